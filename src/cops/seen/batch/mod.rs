//! The values of many positions, or of all their moves, at once. Programs that learn to play ask for millions.
//!
//! A value is the cops' moves that are left with perfect play, and infinity if the robber escapes.

mod actions;
mod cop_moves;
mod survey;

use std::collections::btree_map::{BTreeMap, Entry};
use std::slice::ChunksMut;

use smallvec::SmallVec;

pub(crate) use actions::Actions;
use cop_moves::CopMoves;
use survey::Survey;

use super::play::Ending;
use crate::budget::{Limit, Meter, Stop};
use crate::cops::{Error, Problem, Strategy};
use crate::graph::Vertex;

/// A few milliseconds' worth. A thread takes this many values at a time, and then looks whether it is cancelled.
const VALUES_PER_JOB: usize = 1 << 15;

/// Who is to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Cops,
    Robber,
}

type Vertices = SmallVec<[Vertex; 16]>;

impl Strategy {
    /// For each position, the value of each of the `actions`, or NaN if it is illegal. A move of the cops counts
    /// itself, so that a best move has the value of its position.
    ///
    /// `positions` holds the cops and then the robber of each.
    pub(crate) fn move_values(
        &self,
        actions: &Actions,
        positions: &[Vertex],
        meter: &Meter,
    ) -> Result<Vec<f32>, Error> {
        let stride = self.cops() + 1;
        in_jobs(positions.len() / stride, actions.count(), meter, |first, rows| {
            let mut cop_moves = CopMoves::new(self, actions);
            for (position, values) in positions.chunks(stride).skip(first).zip(rows) {
                let cops = &position[..self.cops()];
                let robber = position[self.cops()];
                match actions.side() {
                    _ if Ending::of(self.problem(), cops, robber).is_some() => {}
                    Side::Cops => cop_moves.value(cops, robber, values)?,
                    Side::Robber => self.value_moves_of_robber(actions, cops, robber, values)?,
                }
            }
            Ok(())
        })
    }

    /// For each of `count` teams, the value with the robber on each vertex. `teams` holds one after another.
    pub(crate) fn team_values(
        &self,
        side: Side,
        teams: &[Vertex],
        count: usize,
        meter: &Meter,
    ) -> Result<Vec<f32>, Error> {
        in_jobs(count, self.graph().vertex_count(), meter, |first, rows| {
            let mut rows: Vec<&mut [f32]> = rows.collect();
            for (component, part) in self.parts.iter().enumerate() {
                let places: Vec<Vertex> = part.problem.graph().vertices().collect();
                // By the number of cops in the component. Making one takes longer than reading a team.
                let mut surveys = BTreeMap::new();
                for (team, values) in (first..).zip(&mut rows) {
                    let chasers = self.chasers(&teams[team * self.cops()..][..self.cops()], component);
                    let survey = match surveys.entry(chasers.len()) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(new) => new.insert(Survey::new(part, chasers.len(), &places)?),
                    };
                    survey.read(&chasers);
                    for (&place, robber) in places.iter().zip(self.components.vertices(component)) {
                        values[robber.index()] = survey.value(&chasers, place, side);
                    }
                }
            }
            Ok(())
        })
    }

    fn value_moves_of_robber(
        &self,
        actions: &Actions,
        cops: &[Vertex],
        robber: Vertex,
        values: &mut [f32],
    ) -> Result<(), Error> {
        let place = self.components.place(robber);
        let part = &self.parts[place.component()];
        let chasers = self.chasers(cops, place.component());
        let legal = robber_moves(&part.problem, &chasers, place.vertex);
        let mut survey = Survey::new(part, chasers.len(), &legal)?;
        survey.read(&chasers);
        for (target, value) in actions.slots_of(robber).iter().zip(values) {
            let target = target.map(|target| self.components.place(target).vertex);
            if let Some(target) = target.filter(|target| legal.binary_search(target).is_ok()) {
                *value = survey.value_if_uncaught(target);
            }
        }
        Ok(())
    }

    /// Those of `cops` who are in `component`, by its own vertices.
    #[inline]
    fn chasers(&self, cops: &[Vertex], component: usize) -> Vertices {
        let mut chasers = Vertices::new();
        for &cop in cops {
            let place = self.components.place(cop);
            if place.component() == component {
                chasers.push(place.vertex);
            }
        }
        chasers
    }
}

/// In rising order.
fn robber_moves(problem: &Problem, cops: &[Vertex], robber: Vertex) -> Vertices {
    let mut moves = Vertices::new();
    problem.each_robber_move(cops, robber, |target| moves.push(target));
    moves.sort_unstable();
    moves
}

/// `count` rows of `length` values, which start as NaN. `fill` gets some of the rows, after the index of their first.
fn in_jobs(
    count: usize,
    length: usize,
    meter: &Meter,
    fill: impl Fn(usize, ChunksMut<'_, f32>) -> Result<(), Error> + Sync,
) -> Result<Vec<f32>, Error> {
    meter.fit(count.saturating_mul(length).saturating_mul(size_of::<f32>()))?;
    let mut values = vec![f32::NAN; count * length];
    if values.is_empty() {
        return Ok(values);
    }
    let rows_per_job = VALUES_PER_JOB.div_ceil(length);
    let jobs = values.chunks_mut(rows_per_job * length).enumerate().collect();
    let outcomes = meter.map(jobs, |(job, values): (usize, &mut [f32])| {
        // The time limit was for the solve. Looking its results up ends only when the caller says so.
        if meter.is_cancelled() {
            return Err(Limit::from(Stop::Cancelled).into());
        }
        fill(job * rows_per_job, values.chunks_mut(length))
    });
    outcomes.into_iter().collect::<Result<(), Error>>()?;
    Ok(values)
}
