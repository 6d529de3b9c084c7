//! Values kept as the rounds in which each team's won places grew. On a large map that takes a quarter of a byte a position.

mod event;
mod journal;
mod wanted;

use std::ops::Range;

use event::{WORD_BITS, events, set_bits, word_of};
pub(in crate::cops) use journal::Journal;
use wanted::Wanted;

use super::Values;
use super::lookup::{ByTeam, Entry};
use crate::budget::{Limit, Meter};
use crate::cops::seen::simd::{Isa, Simd, with_isa};
use crate::cops::team::{self, Ranking};
use crate::graph::Vertex;

/// The teams whose sorted events share an allocation. Small ones fit in the gaps that the journals leave.
const PAGE_TEAMS: usize = 64;
const ITEMS_PER_CACHE_LINE: usize = 16;

/// Where the events of `team` are in its page.
fn within_page(bounds: &[u32], team: usize) -> Range<usize> {
    let page_start = bounds[team - team % PAGE_TEAMS];
    (bounds[team] - page_start) as usize..(bounds[team + 1] - page_start) as usize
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

    /// The rounds in which the team of `rank` won places in one word of a patch, each with those places.
    fn growth(&self, rank: usize, patch: usize, word: usize) -> impl Iterator<Item = (u32, u32)> + '_ {
        let events = events(self.stretch(rank, patch)).filter(move |event| event[0] >> word & 1 == 1);
        events.map(move |event| (event[0] >> 16, word_of(event, word)))
    }

    /// Splits `entries`, which are in the order of their orbits, by patch.
    #[inline]
    fn by_patch<'e>(&self, mut entries: &'e [Entry]) -> impl Iterator<Item = Wanted<'e>> {
        std::iter::from_fn(move || {
            let (patch, _) = self.locate(entries.first()?.orbit);
            let count = entries.partition_point(|entry| entry.orbit < self.first_orbits[patch + 1]);
            Some(Wanted::new(patch, self.first_orbits[patch], entries.split_off(..count)?))
        })
    }

    /// Writes the value of each of `entries`. It goes through the team's events once.
    #[inline]
    pub(super) fn read(&self, rank: usize, entries: &[Entry], rounds: &mut [u32]) {
        self.by_patch(entries).for_each(|wanted| wanted.read(self.stretch(rank, wanted.patch), rounds));
    }

    /// Raises the `longest` of each of `ranks` to the round in which that team won the last of `entries`.
    pub(super) fn raise_to_last(&self, ranks: &[usize], entries: &[Entry], longest: &mut [u32]) {
        for wanted in self.by_patch(entries) {
            let stretches: ByTeam<&[u32]> = ranks.iter().map(|&rank| self.stretch(rank, wanted.patch)).collect();
            with_isa!(Simd::detect(), |isa| {
                // A history is far larger than the cache, and loads that start together take little longer than one.
                for stretch in &stretches {
                    for item in stretch.iter().step_by(ITEMS_PER_CACHE_LINE).chain(stretch.last()) {
                        isa.prefetch(item);
                    }
                }
                for (longest, stretch) in longest.iter_mut().zip(&stretches) {
                    *longest = wanted.last_round(stretch).max(*longest);
                }
            });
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
