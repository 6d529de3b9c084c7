//! Games against a branching plan: a longest one, and one in which the caller moves the robber.

use super::plan::{BranchingPlan, Step};
use crate::budget::{Limit, Meter};
use crate::cops::seen::play::Position;
use crate::graph::Vertex;

/// The start of a game, or the end of one of its rounds.
pub(crate) struct Scene {
    /// Each cop keeps his place in the team throughout the game.
    pub(crate) position: Position,
    /// The step that was played.
    pub(crate) step: usize,
    /// Whether the cops see the robber now.
    pub(crate) is_seen: bool,
    /// Where he may be, by all that they have seen in this game, in rising order. It is empty once he is caught.
    pub(crate) hiding: Vec<Vertex>,
}

/// A game in which the caller moves the robber, at his turn or at its end.
pub(crate) struct Evasion {
    pub(crate) cops: Vec<Vertex>,
    /// `None` until he has placed himself.
    pub(crate) robber: Option<Vertex>,
    /// Where he may go or start. There is nowhere once he is caught.
    pub(crate) options: Vec<Vertex>,
    /// Where he may be, by all that the cops have seen.
    pub(crate) hiding: Vec<Vertex>,
    /// The rounds that the cops have played.
    pub(crate) rounds: usize,
}

/// A step, and where the robber is before it.
#[derive(Clone, Copy)]
struct Visit {
    step: usize,
    robber: Vertex,
}

impl BranchingPlan {
    /// The start and each round of a game that lasts all its [`rounds`](Self::rounds).
    pub(crate) fn longest_game(&self, meter: &Meter) -> Result<Vec<Scene>, Limit> {
        let problem = self.problem();
        let visits = self.longest_line(meter)?;
        let scene_bytes = size_of::<Scene>() + (self.cops() + problem.graph().vertex_count()) * size_of::<Vertex>();
        meter.fit((visits.len() + 1) * scene_bytes)?;
        // A robber who has no free start is caught where he stands.
        let Some(robber) = visits.first().map(|first| first.robber).or(problem.starts().next()) else {
            return Ok(Vec::new());
        };
        let position = Position { cops: self.start().to_vec(), robber };
        let mut game = vec![self.scene(position, 0, self.steps()[0].robber.clone())];
        for (round, visit) in visits.iter().enumerate() {
            meter.check()?;
            let before = &game[round];
            let cops = moved(&before.position.cops, &self.steps()[visit.step]);
            let suspects = self.alike(&cops, visit.robber, before.hiding.clone());
            let places = problem.robbers_moves(&cops, &suspects);
            let robber = visits.get(round + 1).unwrap_or(visit).robber;
            game.push(self.scene(Position { cops, robber }, visit.step, places));
        }
        Ok(game)
    }

    /// The game after the robber has started on the first vertex of `path`, and gone on to each of the others.
    pub(crate) fn evasion(&self, path: &[Vertex]) -> Result<Evasion, String> {
        let problem = self.problem();
        let mut step = &self.steps()[0];
        let starts = step.robber.clone();
        let mut game =
            Evasion { cops: self.start().to_vec(), robber: None, options: starts.clone(), hiding: starts, rounds: 0 };
        for &robber in path {
            if !game.options.contains(&robber) {
                return Err(format!("the robber cannot go to {:?}", problem.graph().name(robber)));
            }
            let next = self.next_step(step, &game.cops, game.robber, robber);
            step = &self.steps()[next.expect("the checker has confirmed a step for each free robber")];
            let places =
                if game.robber.is_some() { problem.robbers_moves(&game.cops, &game.hiding) } else { game.hiding };
            let suspects = self.alike(&game.cops, robber, places);
            let cops = moved(&game.cops, step);
            let options = problem.robber_moves(&cops, robber);
            let mut hiding = self.alike(&cops, robber, suspects);
            hiding.retain(|&place| !problem.is_caught(&cops, place) && !options.is_empty());
            game = Evasion { cops, robber: Some(robber), options, hiding, rounds: game.rounds + 1 };
        }
        Ok(game)
    }

    /// `places` are where the robber may be before the cops look.
    fn scene(&self, position: Position, step: usize, places: Vec<Vertex>) -> Scene {
        let Position { cops, robber } = &position;
        let is_caught = self.problem().is_caught(cops, *robber);
        let mut hiding = if is_caught { Vec::new() } else { self.alike(cops, *robber, places) };
        hiding.sort_unstable();
        let is_seen = is_caught || self.problem().seen_by(cops).contains(robber);
        Scene { position, step, is_seen, hiding }
    }

    /// The `places` that `cops` cannot tell from that of `robber`.
    fn alike(&self, cops: &[Vertex], robber: Vertex, mut places: Vec<Vertex>) -> Vec<Vertex> {
        let in_sight = self.problem().seen_by(cops);
        places.retain(|place| *place == robber || !in_sight.contains(&robber) && !in_sight.contains(place));
        places
    }

    /// A visit for each round, found backwards from the latest capture.
    fn longest_line(&self, meter: &Meter) -> Result<Vec<Visit>, Limit> {
        let mut line: Vec<Visit> = Vec::new();
        let mut pace = meter.pace();
        let mut rounds_left = self.rounds().0 as usize;
        // Branches go forwards, so one sweep from the last step meets the visits in turn.
        for (index, step) in self.steps().iter().enumerate().skip(1).rev() {
            pace.visit(1 + step.robber.len())?;
            let later = line.last().copied();
            if later.is_some_and(|later| step.branches().all(|next| next != later.step)) {
                continue;
            }
            for (&robber, &latest) in step.robber.iter().zip(&self.latest[index]) {
                if latest + 1 != rounds_left {
                    continue;
                }
                meter.check()?;
                if later.is_none_or(|later| self.leads_to(step, robber, later)) {
                    line.push(Visit { step: index, robber });
                    rounds_left -= 1;
                    break;
                }
            }
        }
        debug_assert_eq!(rounds_left, 0);
        line.reverse();
        Ok(line)
    }

    fn leads_to(&self, step: &Step, robber: Vertex, later: Visit) -> bool {
        self.problem().robber_moves(&step.to, robber).contains(&later.robber)
            && self.next_step(step, &step.to, Some(robber), later.robber) == Some(later.step)
    }

    /// The step that follows, once the robber has gone from `origin` to `target` under the eyes of `cops`.
    fn next_step(&self, step: &Step, cops: &[Vertex], origin: Option<Vertex>, target: Vertex) -> Option<usize> {
        let in_sight = self.problem().seen_by(cops);
        let sighting = |vertex: Vertex| in_sight.contains(&vertex).then_some(vertex);
        step.next(origin.and_then(sighting), sighting(target))
    }
}

/// Where each of `cops` goes in `step`, which lists them in rising order.
fn moved(cops: &[Vertex], step: &Step) -> Vec<Vertex> {
    let mut by_vertex: Vec<usize> = (0..cops.len()).collect();
    by_vertex.sort_by_key(|&cop| cops[cop]);
    let mut moved = cops.to_vec();
    for (cop, &to) in by_vertex.into_iter().zip(&step.to) {
        moved[cop] = to;
    }
    moved
}
