//! Teams: placements of cops, in which order does not matter and vertices may repeat.
//!
//! A team is written in rising order. Teams of one size are ranked by their last cop, then the one before, and so on.
//! So the teams on the vertices below v come first, and those that end in v follow in the order of their other cops.

/// How many teams of `cops` there are on `vertices`, as a float, since it may be astronomical.
pub(super) fn estimate(vertices: usize, cops: usize) -> f64 {
    (0..cops.min(vertices.saturating_sub(1)))
        .fold(1.0, |count, i| count * (vertices + cops - 1 - i) as f64 / (i + 1) as f64)
}

/// Ranks teams of up to some size. Make one only for teams that fit in memory.
#[derive(Clone, Debug)]
pub(super) struct Ranking {
    vertices: usize,
    /// By size, then by v: how many teams there are on the vertices below v.
    counts: Vec<usize>,
}

impl Ranking {
    pub(super) fn new(vertices: usize, cops: usize) -> Self {
        let mut counts = vec![1; vertices + 1];
        for size in 1..=cops {
            counts.push(0);
            (0..vertices)
                .for_each(|v| counts.push(counts[counts.len() - 1] + counts[(size - 1) * (vertices + 1) + v + 1]));
        }
        Self { vertices, counts }
    }

    /// How many teams of `size` there are on the vertices below `vertex`.
    #[inline(always)]
    pub(super) fn below(&self, size: usize, vertex: usize) -> usize {
        self.counts[size * (self.vertices + 1) + vertex]
    }

    pub(super) fn count(&self, size: usize) -> usize {
        self.below(size, self.vertices)
    }

    pub(super) fn rank(&self, team: &[usize]) -> usize {
        team.iter().enumerate().map(|(place, &vertex)| self.below(place + 1, vertex)).sum()
    }

    /// The rank of the team that has a cop on the `vertex_of` each of `cops`, in whatever order those come. A cop's place
    /// in the sorted team is counted, since the branches of a sort could not be predicted.
    #[inline]
    pub(super) fn rank_in_any_order<C: Copy>(&self, cops: &[C], vertex_of: impl Fn(C) -> usize) -> usize {
        if let [first, second] = *cops {
            let [first, second] = [first, second].map(vertex_of);
            return first.min(second) + self.below(2, first.max(second));
        }
        let mut rank = 0;
        for (index, &cop) in cops.iter().enumerate() {
            let vertex = vertex_of(cop);
            let is_before = |(other_index, &other): (usize, &C)| {
                usize::from(vertex_of(other) < vertex + usize::from(other_index < index))
            };
            let place: usize = cops.iter().enumerate().map(is_before).sum();
            rank += self.below(place + 1, vertex);
        }
        rank
    }

    pub(super) fn team(&self, size: usize, mut rank: usize) -> Vec<usize> {
        let mut team = vec![0; size];
        for place in (0..size).rev() {
            let counts = &self.counts[(place + 1) * (self.vertices + 1)..][..self.vertices];
            team[place] = counts.partition_point(|&count| count <= rank) - 1;
            rank -= counts[team[place]];
        }
        team
    }

    /// Writes, for each vertex, the rank of `team` with one more cop there.
    #[inline(always)]
    pub(super) fn ranks_with_one_more(&self, team: &[usize], ranks: &mut [usize]) {
        let mut others: usize = team.iter().enumerate().map(|(place, &cop)| self.below(place + 2, cop)).sum();
        let mut place = 0;
        for (vertex, rank) in ranks.iter_mut().enumerate() {
            while let Some(&cop) = team.get(place).filter(|&&cop| cop < vertex) {
                others = others - self.below(place + 2, cop) + self.below(place + 1, cop);
                place += 1;
            }
            *rank = others + self.below(place + 1, vertex);
        }
    }
}

/// Steps to the team of the next rank.
#[inline(always)]
pub(super) fn advance(team: &mut [usize]) {
    for place in 0..team.len() {
        if team.get(place + 1).is_none_or(|&next| team[place] < next) {
            team[place] += 1;
            return;
        }
        team[place] = 0;
    }
}
