//! Looks up the same vertices of the robber for many teams. Finding a team costs most, so it is done once for all the
//! vertices that share a map of the symmetry, as neighbours on a grid mostly do.

use smallvec::SmallVec;

use super::{Form, Table};
use crate::graph::{ImageSearch, Vertex};

pub(in crate::cops) struct Lookup<'a> {
    table: &'a Table,
    robbers: &'a [Vertex],
    /// One for each of the robbers, in rising order.
    entries: SmallVec<[Entry; 16]>,
    /// Working memory for a table by orbit.
    search: ImageSearch,
    images: Vec<Vertex>,
}

/// One vertex of the robber.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    map: usize,
    pub(super) orbit: usize,
    /// Where its value goes.
    pub(super) index: usize,
}

impl<'a> Lookup<'a> {
    /// The `robbers` all differ.
    pub(in crate::cops) fn new(table: &'a Table, robbers: &'a [Vertex]) -> Self {
        let entry = |(index, &robber): (usize, &Vertex)| {
            let route = table.symmetry.routes[robber.index()];
            Entry { map: route.map, orbit: route.orbit, index }
        };
        let mut entries: SmallVec<_> = robbers.iter().enumerate().map(entry).collect();
        entries.sort_unstable();
        Self { table, robbers, entries, search: ImageSearch::default(), images: Vec::new() }
    }

    /// Starts to load the values of `teams`. A history is far larger than the cache, and loads that are started together
    /// take little longer than one.
    #[inline]
    pub(in crate::cops) fn prefetch<'t>(&self, teams: impl Iterator<Item = &'t [Vertex]>) {
        if let (Form::History(history), Some(first)) = (&self.table.form, self.entries.first()) {
            history.prefetch(teams.map(|cops| self.table.rank(cops, first.map)), first.orbit);
        }
    }

    /// Writes the rounds for each of the robbers, with the `cops` to move. As in a table, 0 stands for an escape, and for
    /// a robber who is caught or on an exit.
    #[inline]
    pub(in crate::cops) fn read(&mut self, cops: &[Vertex], rounds: &mut [u32]) {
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
                self.robbers.clone_into(&mut self.images);
                let found = values.read(cops, &mut self.images, &mut self.search);
                rounds.iter_mut().zip(found).for_each(|(rounds, found)| *rounds = found);
            }
        }
    }
}
