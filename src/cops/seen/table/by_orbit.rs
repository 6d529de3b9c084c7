//! Values kept for one team of each orbit. Any other team is first taken to that one.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Values;
use crate::budget::{Limit, Meter};
use crate::cops::team::Ranking;
use crate::graph::{Group, ImageSearch, Kinds, Permutation, Pieces, Vertex};

#[derive(Clone, Debug)]
pub(in crate::cops) struct ByOrbit {
    pub(in crate::cops) group: Arc<Group>,
    /// The number of each least image.
    pub(in crate::cops) numbers: FxHashMap<Pieces, u32>,
    /// The teams in a block.
    pub(in crate::cops) block_teams: usize,
    /// By block, the values of each of its teams for every vertex of the robber.
    pub(in crate::cops) blocks: Vec<Values>,
}

impl ByOrbit {
    /// The value for each of `robbers`, which it changes into their images. `search` only lends its memory.
    #[inline]
    pub(super) fn read<'a>(
        &'a self,
        cops: &[Vertex],
        robbers: &'a mut [Vertex],
        search: &mut ImageSearch,
    ) -> impl Iterator<Item = u32> + use<'a> {
        let mut pieces = Pieces::default();
        pieces.iter_mut().zip(cops).for_each(|(piece, cop)| *piece = cop.index() as u16);
        let image = search.least_again(&self.group, pieces, Kinds::all_alike(cops.len()));
        for map in image.factors(&self.group) {
            robbers.iter_mut().for_each(|robber| *robber = map[robber.index()]);
        }
        let (block, first) = self.locate(self.numbers[&image.pieces]);
        robbers.iter().map(move |robber| block.get(first + robber.index()))
    }

    /// The block of the team with this `number`, and where its values start there.
    #[inline]
    fn locate(&self, number: u32) -> (&Values, usize) {
        let vertices = self.group.root.symmetry.routes.len();
        let number = number as usize;
        (&self.blocks[number / self.block_teams], number % self.block_teams * vertices)
    }

    /// The plain values for the representative of `orbit`. Each stored value is taken there, and then spread over the
    /// teams that the representative's stabiliser joins. That is far cheaper than the least image of every team.
    pub(super) fn expand(&self, ranking: &Ranking, cops: usize, orbit: usize, meter: &Meter) -> Result<Values, Limit> {
        let root = &self.group.root;
        let stabiliser = self.group.stabiliser(root, orbit, meter)?;
        let generators = stabiliser.map_or(&[][..], |stabiliser| &stabiliser.generators);
        let robbers = root.members(orbit);
        let mut values = Values::new(ranking.count(cops));
        let mut waiting = Vec::new();
        let mut pace = meter.pace();
        for (&team, &number) in &self.numbers {
            pace.visit(robbers.len())?;
            let (block, first) = self.locate(number);
            for &robber in &robbers {
                let rounds = block.get(first + robber);
                if rounds == 0 {
                    continue;
                }
                let mut reach = |team: &Pieces, map: &Permutation, waiting: &mut Vec<Pieces>| {
                    let (image, rank) = mapped(team, cops, map, ranking);
                    if values.get(rank) == 0 {
                        values.set(rank, rounds);
                        waiting.push(image);
                    }
                };
                reach(&team, &root.symmetry.maps[root.symmetry.routes[robber].map], &mut waiting);
                while let Some(team) = waiting.pop() {
                    pace.visit(generators.len())?;
                    generators.iter().for_each(|generator| reach(&team, generator, &mut waiting));
                }
            }
        }
        Ok(values)
    }

    pub(super) fn memory(&self) -> usize {
        let of_numbers = self.numbers.capacity() * size_of::<(Pieces, u32)>();
        self.group.memory() + of_numbers + self.blocks.iter().map(Values::memory).sum::<usize>()
    }
}

/// The image of a team of `cops` under `map`, and its rank.
#[inline]
fn mapped(team: &Pieces, cops: usize, map: &Permutation, ranking: &Ranking) -> (Pieces, usize) {
    let mut image = Pieces::default();
    image.iter_mut().zip(&team[..cops]).for_each(|(image, &cop)| *image = map[usize::from(cop)].index() as u16);
    let rank = ranking.rank_in_any_order(&image[..cops], usize::from);
    (image, rank)
}
