//! The text of `cops solve`.

use std::io::{self, Write};

use super::hiding::Hiding;
use super::report::Report;
use super::vertices::named;
use super::{PositionValue, Solved, branching};
use crate::answer::cops::number::in_words;
use crate::answer::counted;
use crate::cops::seen::play::{Ending, Position};
use crate::cops::{Capture, Plan, Rounds, Solution, Verdict};

impl Solved {
    /// The verdict with the rules, in one line.
    pub(crate) fn headline(&self) -> String {
        let Solution { verdict, cops, number, .. } = &self.solution;
        let rules = self.problem.rules();
        let team = rules.team(*cops);
        match verdict {
            Verdict::Caught(capture) if rules.is_seen() => {
                format!("caught: by {team}, in {} from the best start", rounds_text(capture.rounds))
            }
            Verdict::Caught(capture) => {
                let proof = if capture.shortest { "shortest" } else { "not proved shortest" };
                format!("caught: by {team}, in {} ({proof})", rounds_text(capture.rounds))
            }
            Verdict::Escapes => {
                let or_out = if self.problem.exits().is_empty() { "" } else { ", or gets out by an exit" };
                format!("escapes: the {} evades {team} for ever{or_out}", rules.quarry())
            }
            Verdict::Unknown(limit) => {
                let are_enough = *cops >= number.upper_bound && *cops > number.lower_bound;
                let so = if are_enough { ", so these do win" } else { "" };
                format!("unknown: with {team}, {limit}; the least that win is {}{so}", in_words(number))
            }
        }
    }

    /// The same for the game from a given position, if one has been played.
    pub(crate) fn headline_of_given(&self) -> Option<String> {
        let team = self.problem.rules().team(self.solution.cops);
        Some(match self.given_value? {
            PositionValue::CaughtIn(rounds) => {
                format!("caught: by {team}, in {} from the given position", rounds_text(rounds))
            }
            PositionValue::Escapes => format!("escapes: the robber evades {team} from the given position"),
        })
    }
}

impl Report<'_> {
    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let solved = self.solved;
        writeln!(out, "{}", solved.headline())?;
        if let Some(plan) = &solved.solution.plan {
            self.write_plan(out, plan)?;
        } else if let Some(plan) = &solved.solution.branching_plan {
            self.write_open_bounds(out)?;
            match self.scenes {
                Some(scenes) => branching::write_game(out, plan, scenes),
                None => branching::write_steps(out, plan),
            }?;
        } else if let Some(capture) = solved.capture() {
            self.write_capture(out, capture)?;
        }
        if let Some(value) = solved.given_value {
            self.write_given(out, value)?;
        }
        for (round, position) in self.game.into_iter().flatten().enumerate() {
            write!(out, "round {round}: ")?;
            self.write_position(out, position)?;
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_capture(&self, out: &mut dyn Write, capture: &Capture) -> io::Result<()> {
        writeln!(out, "start: {}", named(self.solved.problem.graph(), &capture.start))?;
        let worst = capture.worst_rounds.map_or("the robber escapes".to_owned(), rounds_text);
        writeln!(out, "worst position: {worst}")
    }

    /// A plan may have more pursuers than are needed, if a limit ended the search for fewer.
    fn write_open_bounds(&self, out: &mut dyn Write) -> io::Result<()> {
        let number = &self.solved.solution.number;
        if let Some(limit) = number.limit {
            writeln!(out, "the least that win is {}: {limit}", in_words(number))?;
        }
        Ok(())
    }

    fn write_plan(&self, out: &mut dyn Write, plan: &Plan) -> io::Result<()> {
        self.write_open_bounds(out)?;
        let graph = plan.graph();
        let quarry = plan.problem().rules().quarry();
        for (round, team) in std::iter::once(plan.start()).chain(plan.moves()).enumerate() {
            let team = named(graph, team);
            match (plan.problem().has_cops(), round) {
                (true, 0) => write!(out, "start: cops {team}"),
                (true, _) => write!(out, "round {round}: cops {team}"),
                (false, 0) => continue,
                (false, _) => write!(out, "round {round}: shoot {team}"),
            }?;
            match self.hiding.get(round) {
                _ if round == plan.moves().len() => writeln!(out, "; caught"),
                Some(Hiding::Listed(places)) => writeln!(out, "; the {quarry} may be on {}", named(graph, places)),
                Some(Hiding::Counted(count)) => writeln!(out, "; the {quarry} may be on any of {count} vertices"),
                None => writeln!(out),
            }?;
        }
        Ok(())
    }

    fn write_given(&self, out: &mut dyn Write, value: PositionValue) -> io::Result<()> {
        let game = &self.solved.game;
        write!(out, "from ")?;
        self.write_position(out, &game[0])?;
        match value {
            _ if game[0].ending(&self.solved.problem).is_some() => writeln!(out, ": the game is over"),
            PositionValue::CaughtIn(rounds) => writeln!(out, ": caught in {}", rounds_text(rounds)),
            PositionValue::Escapes => writeln!(out, ": the robber escapes"),
        }?;
        if let Some(next) = game.get(1) {
            write!(out, "best move: ")?;
            self.write_position(out, next)?;
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_position(&self, out: &mut dyn Write, position: &Position) -> io::Result<()> {
        let graph = self.solved.problem.graph();
        let ending = match position.ending(&self.solved.problem) {
            Some(Ending::Caught) => ", caught",
            Some(Ending::Out) => ", out by an exit",
            None => "",
        };
        write!(out, "cops {}, robber {}{ending}", named(graph, &position.cops), named(graph, [position.robber]))
    }
}

fn rounds_text(rounds: Rounds) -> String {
    counted(rounds.0 as usize, "round", "rounds")
}
