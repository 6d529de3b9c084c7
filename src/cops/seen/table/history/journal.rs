//! Records events while a game is solved, and then sorts them by team.

use std::ops::Range;

use super::event::{MOST_WORDS, event_length};
use super::{PAGE_TEAMS, Piece, within_page};
use crate::budget::Limit;

/// A header that names no word. The next item is the place of a row's first team.
const ROW_MARK: u32 = 0;
const TOO_LONG: Limit = Limit::size("a table of this size keeps values of up to 65,535 rounds");
const TOO_LARGE: Limit = Limit::size("one part of the table has outgrown 16 GB");

/// The events of some teams in one patch, in the order in which they happen.
pub(in crate::cops) struct Journal {
    pub(super) ranks: Range<usize>,
    latest: Vec<u32>,
    rounds: Vec<(u16, Box<[u32]>)>,
}

impl Journal {
    pub(in crate::cops) fn new(ranks: Range<usize>) -> Self {
        Self { ranks, latest: Vec::new(), rounds: Vec::new() }
    }

    /// The columns that follow count from the journal's team at `offset`.
    #[inline(always)]
    pub(in crate::cops) fn start_row(&mut self, offset: usize) {
        self.latest.extend([ROW_MARK, offset as u32]);
    }

    /// Some word is not zero.
    #[inline(always)]
    pub(in crate::cops) fn record<const WORDS: usize>(&mut self, column: u16, words: [u32; WORDS]) {
        let start = self.latest.len();
        self.latest.extend([0; MOST_WORDS + 1]);
        let (header, kept) = self.latest[start..].split_at_mut(1);
        let mut length = 0;
        let mut mask = 0;
        for (index, word) in words.into_iter().enumerate() {
            kept[length % MOST_WORDS] = word;
            length += usize::from(word != 0);
            mask |= u32::from(word != 0) << index;
        }
        header[0] = u32::from(column) << 16 | mask;
        self.latest.truncate(start + 1 + length);
    }

    /// Gives `round` to the events since the last call, and returns their bytes.
    pub(in crate::cops) fn close_round(&mut self, round: u32) -> Result<usize, Limit> {
        let events = std::mem::take(&mut self.latest);
        if !events.is_empty() {
            self.rounds.push((u16::try_from(round).map_err(|_| TOO_LONG)?, events[..].into()));
        }
        Ok(size_of_val(&events[..]))
    }

    /// Calls `visit` with each event's team, its round and itself.
    fn each_event(&self, mut visit: impl FnMut(usize, u16, &[u32])) {
        for (round, events) in &self.rounds {
            let mut rest = &events[..];
            let mut offset = 0;
            while let Some(&header) = rest.first() {
                let event;
                (event, rest) = rest.split_at(if header == ROW_MARK { 2 } else { event_length(header) });
                match header {
                    ROW_MARK => offset = event[1] as usize,
                    _ => visit(offset + (header >> 16) as usize, *round, event),
                }
            }
        }
    }

    /// Sorts the events by team.
    pub(super) fn into_piece(self) -> Result<Piece, Limit> {
        let length: usize = self.rounds.iter().map(|(_, events)| events.len()).sum();
        u32::try_from(length).map_err(|_| TOO_LARGE)?;
        let mut bounds = vec![0; self.ranks.len() + 1];
        self.each_event(|team, _, event| bounds[team + 1] += event.len() as u32);
        (1..bounds.len()).for_each(|team| bounds[team] += bounds[team - 1]);
        let page = |first: usize| vec![0; (bounds[self.ranks.len().min(first + PAGE_TEAMS)] - bounds[first]) as usize];
        let mut pages: Vec<Vec<u32>> = (0..self.ranks.len()).step_by(PAGE_TEAMS).map(page).collect();
        let mut ends: Vec<usize> = (0..self.ranks.len()).map(|team| within_page(&bounds, team).start).collect();
        self.each_event(|team, round, event| {
            let target = &mut pages[team / PAGE_TEAMS][ends[team]..][..event.len()];
            target.copy_from_slice(event);
            target[0] = u32::from(round) << 16 | event[0] & 0xFFFF;
            ends[team] += event.len();
        });
        Ok(Piece { bounds, pages })
    }
}
