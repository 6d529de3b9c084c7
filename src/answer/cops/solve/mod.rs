//! The answer of `cops solve`.
//!
//! A [`Question`] is solved, and what follows is optional: saving, playing a game, listing an unseen quarry's places, and
//! drawing. A limit may cost any of those, but never the verdict.

mod branching;
mod given;
mod hiding;
mod json;
mod question;
mod report;
mod sheet;
mod text;
mod unread;
mod vertices;

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::page;
use crate::budget::{Limit, Meter};
use crate::cops::seen::play::Position;
use crate::cops::{self, Capture, Error, Problem, Rounds, Scene, Solution, Verdict};
use crate::render::{self, Pursuit};
pub(crate) use given::Given;
pub(crate) use hiding::places;
pub(crate) use question::{Need, Question};
pub(crate) use report::Detail;
pub(crate) use unread::Unread;

/// A solved game, with whatever else was asked about it.
pub(crate) struct Solved {
    label: String,
    /// What the reader ignored or assumed.
    notes: Vec<String>,
    pub(crate) problem: Problem,
    pub(crate) solution: Solution,
    /// One game with perfect play. It is empty until it is [played](Self::play).
    game: Vec<Position>,
    /// The same for a branching plan: its longest game.
    scenes: Vec<Scene>,
    /// The value of the game's first position, if the user gave that position.
    given_value: Option<PositionValue>,
}

/// What perfect play makes of a position with the cops to move.
#[derive(Clone, Copy)]
enum PositionValue {
    CaughtIn(Rounds),
    Escapes,
}

/// A verdict without its details.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Conclusion {
    Caught,
    Escapes,
    Unknown,
}

impl Solved {
    pub(crate) fn new(label: String, problem: Problem, solution: Solution) -> Self {
        Self { label, notes: Vec::new(), problem, solution, game: Vec::new(), scenes: Vec::new(), given_value: None }
    }

    /// What the strategy or the plan in a saved file says of its game.
    pub(crate) fn load(label: String, path: &Path, meter: &Meter) -> Result<Self, Error> {
        let solution = cops::load(path, meter)?;
        let problem = solution.problem().expect("a file holds a strategy, a plan or a proof").clone();
        Ok(Self::new(label, problem, solution))
    }

    /// Whether it has no strategy, plan or proof, and so nothing to save, play or draw.
    pub(crate) fn is_bare(&self) -> bool {
        self.solution.problem().is_none()
    }

    /// What a saved file leaves out because a limit cost its proof, as a clause.
    pub(crate) fn unproved(&self) -> Option<String> {
        let limit = self.solution.unproved?;
        let claims = self.solution.unproved_claims().join(", or that ");
        Some(format!("a limit leaves no proof that {claims}: {limit}"))
    }

    /// Plays one game from the `given` position, or else from the best start. It does nothing without a strategy
    /// or a branching plan.
    ///
    /// A given position is what was asked about, so a limit that costs its value makes the verdict "unknown".
    pub(crate) fn play(&mut self, given: Option<&Given>, meter: &Meter) -> Result<(), Error> {
        let played = self.play_to_show(given, meter);
        if let Err(Error::Limit(limit)) = played
            && given.is_some()
        {
            self.solution.verdict = Verdict::Unknown(limit);
        }
        played
    }

    /// As [`play`](Self::play), for a picture. A limit leaves the verdict as it is.
    pub(crate) fn play_to_show(&mut self, given: Option<&Given>, meter: &Meter) -> Result<(), Error> {
        if let Some(plan) = &self.solution.branching_plan {
            self.scenes = plan.longest_game(meter)?;
        }
        let Some(strategy) = &mut self.solution.strategy else { return Ok(()) };
        let cops = given.map_or_else(|| strategy.starting_cops(), |given| given.cops.clone());
        let robber = given.and_then(|given| given.robber);
        strategy.cover_game(&cops, robber, meter)?;
        self.game = strategy.play_from(cops, robber, meter)?;
        self.given_value = match self.game.first().filter(|_| given.is_some()) {
            Some(first) => Some(strategy.rounds(&first.cops, first.robber)?.into()),
            None => None,
        };
        Ok(())
    }

    /// Who wins: from the given position if there is one, and otherwise from the best start.
    pub(crate) fn conclusion(&self) -> Conclusion {
        match self.given_value {
            Some(PositionValue::CaughtIn(_)) => Conclusion::Caught,
            Some(PositionValue::Escapes) => Conclusion::Escapes,
            None => self.verdict(),
        }
    }

    /// The game that was played, or the plan, under the graph's name and the headline. With `panel`, it is only the
    /// position after that round. `None` if it is bare.
    pub(crate) fn svg(&mut self, panel: Option<usize>, meter: &Meter) -> Result<Option<String>, Error> {
        // A picture is published, and the folders of its input are nobody's business.
        let name = Path::new(&self.label).file_name().unwrap_or_default().to_string_lossy();
        let title = format!("{name}: {}", self.headline_of_given().unwrap_or_else(|| self.headline()));
        self.svg_under(&title, panel, meter)
    }

    pub(crate) fn svg_under(
        &mut self,
        title: &str,
        panel: Option<usize>,
        meter: &Meter,
    ) -> Result<Option<String>, Error> {
        // The heat map shades every component, so it may need tables that the game did not.
        if let (Some(strategy), Some(first), None) = (&mut self.solution.strategy, self.game.first(), panel) {
            strategy.cover_within(&first.cops, meter)?;
        }
        let draw = |pursuit| match panel {
            Some(round) => render::panel::svg(&self.problem, pursuit, round, title, meter),
            None => render::pursuit(&self.problem, pursuit, title, meter),
        };
        self.pursuit().map(draw).transpose()
    }

    fn pursuit(&self) -> Option<Pursuit<'_>> {
        let seen = self.solution.strategy.as_ref().map(|strategy| Pursuit::Seen { strategy, game: &self.game });
        let nearby = self.solution.branching_plan.as_ref().map(|_| Pursuit::Nearby(&self.scenes));
        nearby.or(seen).or(self.solution.plan.as_ref().map(Pursuit::Unseen))
    }

    /// The command's JSON, with what the page needs to show a plan.
    pub(crate) fn for_page(&self, meter: &Meter) -> Result<Value, Limit> {
        let meter = meter.with_grace(Meter::GRACE_TO_SHOW);
        let frames = self.solution.plan.as_ref().map(|plan| page::frames(plan, &meter)).transpose()?;
        self.solution.branching_plan.iter().try_for_each(page::check_size)?;
        let mut json = json!(self.brief());
        json["headline"] = self.headline().into();
        json["frames"] = frames.into();
        Ok(json)
    }

    fn verdict(&self) -> Conclusion {
        match self.solution.verdict {
            Verdict::Caught(_) => Conclusion::Caught,
            Verdict::Escapes => Conclusion::Escapes,
            Verdict::Unknown(_) => Conclusion::Unknown,
        }
    }

    fn capture(&self) -> Option<&Capture> {
        if let Verdict::Caught(capture) = &self.solution.verdict { Some(capture) } else { None }
    }
}

impl From<Option<Rounds>> for PositionValue {
    fn from(rounds: Option<Rounds>) -> Self {
        rounds.map_or(Self::Escapes, Self::CaughtIn)
    }
}
