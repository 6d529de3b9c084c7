//! The values of some places of the robber, against one team after another. It is all within one component, and in that
//! component's own vertices.

use smallvec::{SmallVec, smallvec};

use super::Side;
use crate::cops::seen::strategy::Part;
use crate::cops::seen::table::{ByTeam, Lookup, NEVER};
use crate::cops::{Error, Problem};
use crate::graph::Vertex;

pub(super) struct Survey<'a> {
    problem: &'a Problem,
    /// In rising order.
    places: &'a [Vertex],
    /// `None` if the component has no cop.
    lookup: Option<Lookup<'a>>,
    /// By place, what the table holds for the last team.
    rounds: SmallVec<[u32; 16]>,
}

impl<'a> Survey<'a> {
    /// For teams of so many `cops`.
    pub(super) fn new(part: &'a Part, cops: usize, places: &'a [Vertex]) -> Result<Self, Error> {
        debug_assert!(places.is_sorted());
        let lookup = part.tables.get(&cops).map(|table| Lookup::new(table, places));
        if lookup.is_none() && cops > 0 {
            return Err(Error::NotCovered { cops });
        }
        Ok(Self { problem: &part.problem, places, lookup, rounds: smallvec![0; places.len()] })
    }

    /// For each of `teams`, the greatest value of all the places. That holds only for a team that covers none of them.
    pub(super) fn longest<'t>(&mut self, teams: impl ExactSizeIterator<Item = &'t [Vertex]> + Clone) -> ByTeam<f32> {
        let longest = match &mut self.lookup {
            Some(lookup) => lookup.longest(teams),
            None => smallvec![NEVER; teams.len()],
        };
        longest.iter().map(|&rounds| if rounds == NEVER { f32::INFINITY } else { rounds as f32 }).collect()
    }

    /// Reads the values for `cops`, which the other methods then give.
    #[inline]
    pub(super) fn read(&mut self, cops: &[Vertex]) {
        if let Some(lookup) = &mut self.lookup {
            lookup.read(cops, &mut self.rounds);
        }
    }

    /// `cops` are those that were read. The places must hold the robber, and his moves if the turn is his.
    #[inline]
    pub(super) fn value(&self, cops: &[Vertex], robber: Vertex, to_move: Side) -> f32 {
        if self.problem.is_caught(cops, robber) {
            return 0.0;
        }
        if to_move == Side::Cops || self.problem.is_exit(robber) {
            return self.value_if_uncaught(robber);
        }
        let mut longest = 0.0;
        self.problem.each_robber_move(cops, robber, |target| longest = self.value_if_uncaught(target).max(longest));
        longest
    }

    /// With the cops to move, for a robber whom they do not cover.
    #[inline]
    pub(super) fn value_if_uncaught(&self, robber: Vertex) -> f32 {
        // A survey of a whole component needs no search.
        let is_whole = self.places.len() == self.problem.graph().vertex_count();
        let index = if is_whole { robber.index() } else { self.places.partition_point(|&place| place < robber) };
        // For a robber who is not caught, 0 in a table means that he escapes.
        if self.rounds[index] == 0 { f32::INFINITY } else { self.rounds[index] as f32 }
    }
}
