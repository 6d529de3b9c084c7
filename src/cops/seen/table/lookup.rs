//! Looks up the same vertices of the robber for many teams. Finding a team costs most, so it is done once for all the
//! vertices that share a map of the symmetry, as neighbours on a grid mostly do.

use smallvec::SmallVec;

use super::{Form, Table};
use crate::graph::Vertex;

pub(in crate::cops) struct Lookup<'a> {
    table: &'a Table,
    /// In rising order.
    entries: SmallVec<[Entry; 16]>,
}

/// One vertex of the robber.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    map: usize,
    pub(super) orbit: usize,
    /// Where its value goes.
    pub(super) index: usize,
    robber: Vertex,
}

impl<'a> Lookup<'a> {
    /// The `robbers` all differ.
    pub(in crate::cops) fn new(table: &'a Table, robbers: &[Vertex]) -> Self {
        let entry = |(index, &robber): (usize, &Vertex)| {
            let route = table.symmetry.routes[robber.index()];
            Entry { map: route.map, orbit: route.orbit, index, robber }
        };
        let mut entries: SmallVec<_> = robbers.iter().enumerate().map(entry).collect();
        entries.sort_unstable();
        Self { table, entries }
    }

    /// Writes the rounds for each of the robbers, with the `cops` to move. As in a table, 0 stands for an escape, and for
    /// a robber who is caught or on an exit.
    #[inline]
    pub(in crate::cops) fn read(&self, cops: &[Vertex], rounds: &mut [u32]) {
        let by_map = self.entries.chunk_by(|a, b| a.map == b.map);
        match &self.table.form {
            Form::Plain(values) => {
                for entries in by_map {
                    let rank = self.table.rank(cops, entries[0].map);
                    entries.iter().for_each(|entry| rounds[entry.index] = values[entry.orbit].get(rank));
                }
            }
            Form::History(history) => {
                by_map.for_each(|entries| history.read(self.table.rank(cops, entries[0].map), entries, rounds));
            }
            Form::ByOrbit(values) => {
                let team = values.least_image(cops);
                self.entries.iter().for_each(|entry| rounds[entry.index] = values.get(&team, entry.robber));
            }
        }
    }
}
