//! Values kept as the rounds in which each team's won places grew. On a large map that takes a quarter of a byte a position.
//!
//! An *event* is a header and the words of new places that are not zero. The header's low half tells which of a patch's
//! words those are. Its high half is the team's column while the game is solved, and the round afterwards.

use std::ops::Range;

use smallvec::SmallVec;

use super::Values;
use super::lookup::Entry;
use crate::budget::{Limit, Meter};
use crate::cops::team::{self, Ranking};
use crate::graph::Vertex;

const WORD_BITS: usize = 32;
const MOST_WORDS: usize = 16;
/// A header that names no word. The next item is the place of a row's first team.
const ROW_MARK: u32 = 0;
/// The teams whose sorted events share an allocation. Small ones fit in the gaps that the journals leave.
const PAGE_TEAMS: usize = 64;
const ITEMS_PER_CACHE_LINE: usize = 16;
const TOO_LONG: Limit = Limit::size("a table of this size keeps values of up to 65,535 rounds");
const TOO_LARGE: Limit = Limit::size("one part of the table has outgrown 16 GB");

/// The events of some teams in one patch, in the order in which they happen.
pub(in crate::cops) struct Journal {
    ranks: Range<usize>,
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
    fn into_piece(self) -> Result<Piece, Limit> {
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

/// Where the events of `team` are in its page.
fn within_page(bounds: &[u32], team: usize) -> Range<usize> {
    let page_start = bounds[team - team % PAGE_TEAMS];
    (bounds[team] - page_start) as usize..(bounds[team + 1] - page_start) as usize
}

#[inline]
fn event_length(header: u32) -> usize {
    1 + (header as u16).count_ones() as usize
}

/// The places that `event` adds in a `word` that its header names.
#[inline]
fn word_of(event: &[u32], word: usize) -> u32 {
    event[event_length(event[0] & ((1 << word) - 1))]
}

#[inline]
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// The events of some teams in one patch, team by team.
#[derive(Clone, Debug)]
struct Piece {
    /// Where the events of each team start, and where the last end.
    bounds: Vec<u32>,
    pages: Vec<Vec<u32>>,
}

#[derive(Clone, Debug)]
pub(in crate::cops) struct History {
    /// By vertex, the number under which a cop there is ranked.
    posts: Vec<u16>,
    /// By patch, its first orbit. Then comes the number of orbits.
    first_orbits: Vec<usize>,
    /// By band, the rank of its first team.
    first_ranks: Vec<usize>,
    /// By band, and then by patch.
    pieces: Vec<Vec<Piece>>,
}

impl History {
    /// The `journals` are by band and then by patch. The orbits are those of the `cores`, in their order.
    pub(in crate::cops) fn new(
        posts: Vec<u16>,
        cores: &[&[Vertex]],
        journals: Vec<Vec<Journal>>,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let mut first_orbits = vec![0];
        cores.iter().for_each(|core| first_orbits.push(first_orbits[first_orbits.len() - 1] + core.len()));
        let first_ranks = journals.iter().map(|band| band[0].ranks.start).collect();
        let pieces = meter.map(journals, |band| {
            band.into_iter().map(|journal| meter.check().and_then(|()| journal.into_piece())).collect()
        });
        Ok(Self { posts, first_orbits, first_ranks, pieces: pieces.into_iter().collect::<Result<_, Limit>>()? })
    }

    /// The number under which a cop on `vertex` is ranked.
    #[inline]
    pub(super) fn post(&self, vertex: usize) -> usize {
        self.posts[vertex].into()
    }

    /// The patch that holds `orbit`, and its place there.
    fn locate(&self, orbit: usize) -> (usize, usize) {
        let patch = self.first_orbits.partition_point(|&first| first <= orbit) - 1;
        (patch, orbit - self.first_orbits[patch])
    }

    /// The events of the team of `rank` in one patch, end to end.
    #[inline(always)]
    fn stretch(&self, rank: usize, patch: usize) -> &[u32] {
        let band = self.first_ranks.partition_point(|&first| first <= rank) - 1;
        let Piece { bounds, pages } = &self.pieces[band][patch];
        let team = rank - self.first_ranks[band];
        &pages[team / PAGE_TEAMS][within_page(bounds, team)]
    }

    /// Touches the events of these teams in the patch of `orbit`, in a loop so short that many loads are under way at once.
    #[inline]
    pub(super) fn prefetch(&self, ranks: impl Iterator<Item = usize>, orbit: usize) {
        let (patch, _) = self.locate(orbit);
        let ranks: SmallVec<[usize; 32]> = ranks.collect();
        let stretches: SmallVec<[&[u32]; 32]> = ranks.into_iter().map(|rank| self.stretch(rank, patch)).collect();
        let lines = stretches
            .into_iter()
            .flat_map(|stretch| stretch.iter().step_by(ITEMS_PER_CACHE_LINE).chain(stretch.last()));
        std::hint::black_box(lines.fold(0, |all, item| all ^ item));
    }

    #[inline]
    fn events(&self, rank: usize, patch: usize) -> impl Iterator<Item = &[u32]> {
        let mut rest = self.stretch(rank, patch);
        std::iter::from_fn(move || rest.split_off(..event_length(*rest.first()?)))
    }

    /// The rounds in which the team of `rank` won places in one word of a patch, each with those places.
    fn growth(&self, rank: usize, patch: usize, word: usize) -> impl Iterator<Item = (u32, u32)> + '_ {
        let events = self.events(rank, patch).filter(move |event| event[0] >> word & 1 == 1);
        events.map(move |event| (event[0] >> 16, word_of(event, word)))
    }

    /// Writes the value of each of `entries`, which are in the order of their orbits. It goes through the events once.
    #[inline]
    pub(super) fn read(&self, rank: usize, mut entries: &[Entry], rounds: &mut [u32]) {
        while let Some(first) = entries.first() {
            let (patch, _) = self.locate(first.orbit);
            let in_patch;
            (in_patch, entries) =
                entries.split_at(entries.partition_point(|entry| entry.orbit < self.first_orbits[patch + 1]));
            self.read_patch(rank, patch, in_patch, rounds);
        }
    }

    #[inline]
    fn read_patch(&self, rank: usize, patch: usize, entries: &[Entry], rounds: &mut [u32]) {
        let first_orbit = self.first_orbits[patch];
        let mut wanted_places = [0u32; MOST_WORDS];
        let mut wanted_words = 0u32;
        for entry in entries {
            let place = entry.orbit - first_orbit;
            wanted_places[place / WORD_BITS] |= 1 << (place % WORD_BITS);
            wanted_words |= 1 << (place / WORD_BITS);
            rounds[entry.index] = 0;
        }
        let mut missing = entries.len();
        for event in self.events(rank, patch) {
            for word in set_bits(event[0] & wanted_words) {
                for bit in set_bits(word_of(event, word) & wanted_places[word]) {
                    let orbit = first_orbit + word * WORD_BITS + bit;
                    rounds[entries[entries.partition_point(|entry| entry.orbit < orbit)].index] = event[0] >> 16;
                    missing -= 1;
                }
            }
            if missing == 0 {
                return;
            }
        }
    }

    #[inline]
    pub(super) fn get(&self, rank: usize, orbit: usize) -> u32 {
        let (patch, place) = self.locate(orbit);
        let mut growth = self.growth(rank, patch, place / WORD_BITS);
        growth.find(|(_, places)| places >> (place % WORD_BITS) & 1 == 1).map_or(0, |(round, _)| round)
    }

    /// The plain values of at most `most` orbits from `first` on: those that share its word.
    pub(super) fn expand(
        &self,
        ranking: &Ranking,
        cops: usize,
        first: usize,
        most: usize,
        meter: &Meter,
    ) -> Result<Vec<Values>, Limit> {
        let (patch, place) = self.locate(first);
        let shift = place % WORD_BITS;
        let count = most.min(WORD_BITS - shift).min(self.first_orbits[patch + 1] - first);
        let mut values = vec![Values::new(ranking.count(cops)); count];
        let mut team = vec![0; cops];
        let mut pace = meter.pace();
        for rank in 0..ranking.count(cops) {
            pace.visit(count)?;
            for (round, places) in
                self.growth(ranking.rank_in_any_order(&team, |cop| self.post(cop)), patch, place / WORD_BITS)
            {
                set_bits(places >> shift & u32::MAX >> (WORD_BITS - count))
                    .for_each(|bit| values[bit].set(rank, round));
            }
            team::advance(&mut team);
        }
        Ok(values)
    }

    pub(super) fn memory(&self) -> usize {
        let of_piece = |Piece { bounds, pages }: &Piece| {
            let events: usize = pages.iter().map(|page| size_of_val(&page[..])).sum();
            size_of_val(&bounds[..]) + size_of_val(&pages[..]) + events
        };
        self.pieces.iter().flatten().map(of_piece).sum()
    }
}
