//! Looks up the same vertices of the robber for many teams. Finding a team costs most, so it is done once for all the
//! vertices that share a map of the symmetry, as neighbours on a grid mostly do.

use smallvec::{SmallVec, smallvec};

use super::{Form, Table};
use crate::graph::{ImageSearch, Vertex};

/// More rounds than any capture takes.
pub(in crate::cops) const NEVER: u32 = u32::MAX;

/// One item for each move of the cops. Two cops on a grid have 25.
pub(in crate::cops) type ByTeam<T> = SmallVec<[T; 32]>;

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

    /// For each of `teams`, the most rounds that any of the robbers lasts, or [`NEVER`] if a table has 0 for one.
    pub(in crate::cops) fn longest<'t>(
        &mut self,
        teams: impl ExactSizeIterator<Item = &'t [Vertex]> + Clone,
    ) -> ByTeam<u32> {
        let mut longest = smallvec![0; teams.len()];
        let table = self.table;
        let ranks_under = |map: usize| teams.clone().map(|cops| table.rank(cops, map)).collect::<ByTeam<usize>>();
        let by_map = self.entries.chunk_by(|a, b| a.map == b.map);
        match &table.form {
            Form::Plain(values) => {
                for entries in by_map {
                    let ranks = ranks_under(entries[0].map);
                    for entry in entries {
                        let values = &values[entry.orbit];
                        for (longest, &rank) in longest.iter_mut().zip(&ranks) {
                            *longest = or_never(values.get(rank)).max(*longest);
                        }
                    }
                }
            }
            Form::History(history) => {
                by_map.for_each(|entries| history.raise_to_last(&ranks_under(entries[0].map), entries, &mut longest));
            }
            Form::ByOrbit(values) => {
                for (longest, cops) in longest.iter_mut().zip(teams) {
                    self.robbers.clone_into(&mut self.images);
                    *longest = values.read(cops, &mut self.images, &mut self.search).map(or_never).fold(0, u32::max);
                }
            }
        }
        longest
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

#[inline]
fn or_never(rounds: u32) -> u32 {
    if rounds == 0 { NEVER } else { rounds }
}
