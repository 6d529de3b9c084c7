//! Finds the rounds of a few places among one team's events.

use smallvec::SmallVec;

use super::event::{MOST_WORDS, WORD_BITS, events, set_bits, word_of};
use crate::cops::seen::table::lookup::{Entry, NEVER};

/// The places of one patch that a lookup asks for.
pub(super) struct Wanted<'a> {
    pub(super) patch: usize,
    first_orbit: usize,
    /// In the order of their orbits.
    entries: &'a [Entry],
    /// The words that hold any, each with those places.
    words: SmallVec<[(usize, u32); MOST_WORDS]>,
}

impl<'a> Wanted<'a> {
    #[inline]
    pub(super) fn new(patch: usize, first_orbit: usize, entries: &'a [Entry]) -> Self {
        let word_at = |entry: &Entry| (entry.orbit - first_orbit) / WORD_BITS;
        let bit_at = |entry: &Entry| 1 << ((entry.orbit - first_orbit) % WORD_BITS);
        let by_word = entries.chunk_by(|a, b| word_at(a) == word_at(b));
        let words = by_word.map(|entries| (word_at(&entries[0]), entries.iter().map(bit_at).sum())).collect();
        Self { patch, first_orbit, entries, words }
    }

    /// Writes the round in which each was won, or 0.
    #[inline]
    pub(super) fn read(&self, stretch: &[u32], rounds: &mut [u32]) {
        self.entries.iter().for_each(|entry| rounds[entry.index] = 0);
        let mut missing = self.entries.len();
        for event in events(stretch) {
            for &(word, places) in &self.words {
                for bit in set_bits(word_of(event, word) & places) {
                    let orbit = self.first_orbit + word * WORD_BITS + bit;
                    let entry = self.entries[self.entries.partition_point(|entry| entry.orbit < orbit)];
                    rounds[entry.index] = event[0] >> 16;
                    missing -= 1;
                }
            }
            if missing == 0 {
                return;
            }
        }
    }

    /// The round in which the last was won, or [`NEVER`].
    #[inline(always)]
    pub(super) fn last_round(&self, stretch: &[u32]) -> u32 {
        let words = &self.words[..];
        let mut missing = self.entries.len() as u32;
        for event in events(stretch) {
            for &(word, places) in words {
                missing -= (word_of(event, word) & places).count_ones();
            }
            if missing == 0 {
                return event[0] >> 16;
            }
        }
        NEVER
    }
}
