//! A graph as a file lists it. Every format gives one, but for short graph6 lines, and only here does it become a [`Graph`].

use std::borrow::Cow;
use std::ops::Range;

use super::allowance::Allowance;
use super::cursor::Fault;
use super::table::Arrow;
use crate::budget::{Limit, Meter};
use crate::graph::Graph;

/// What a short string takes beside its letters.
pub(super) const STRING_BYTES: usize = 56;

pub(super) struct Listing {
    pub(super) vertices: usize,
    /// Each edge in the direction that the file gives it, with any loops and repeats.
    pub(super) arcs: Vec<(u32, u32)>,
    /// The runs of `arcs` that have no direction, by the file's own word.
    two_way: Vec<Range<usize>>,
    pub(super) naming: Naming,
    /// Where the file draws each vertex.
    pub(super) points: Option<Vec<[f64; 2]>>,
}

pub(super) enum Naming {
    FromZero,
    FromOne,
    /// All differ.
    Listed(Vec<String>),
    /// A column and a row for each vertex.
    Cells(Vec<(u32, u32)>),
}

impl Listing {
    /// For a format that has no names.
    pub(super) fn of_arcs(vertices: usize, arcs: Vec<(u32, u32)>) -> Self {
        Self { vertices, arcs, two_way: Vec::new(), naming: Naming::FromZero, points: None }
    }

    /// The same listing, of a file which says that no edge has a direction.
    pub(super) fn without_directions(self) -> Self {
        let all = 0..self.arcs.len();
        Self { two_way: Vec::from_iter((!all.is_empty()).then_some(all)), ..self }
    }

    pub(super) fn has_two_way_edges(&self) -> bool {
        !self.two_way.is_empty()
    }

    pub(super) fn memory(&self) -> usize {
        let names = match &self.naming {
            Naming::FromZero | Naming::FromOne => 0,
            Naming::Listed(names) => names.iter().map(|name| STRING_BYTES + name.len()).sum(),
            Naming::Cells(cells) => size_of_val(&cells[..]),
        };
        let points = self.points.as_deref().map_or(0, size_of_val);
        size_of::<Self>() + size_of_val(&self.arcs[..]) + size_of_val(&self.two_way[..]) + names + points
    }

    pub(super) fn into_graph(self, directed: bool, meter: &Meter) -> Result<Graph, Limit> {
        // A census builds millions of small graphs, and a narrower meter takes time to make.
        let meter = match self.memory() {
            0..4096 => Cow::Borrowed(meter),
            bytes => Cow::Owned(meter.holding(bytes)?),
        };
        let listed = self.arcs.iter().map(|&(from, to)| (from as usize, to as usize));
        let graph = if !directed {
            Graph::from_edges_within(self.vertices, listed, &meter)?
        } else if self.two_way.first() == Some(&(0..self.arcs.len())) {
            Graph::from_edges_within(self.vertices, listed, &meter)?.into_directed()
        } else {
            let two_way = self.two_way.iter().flat_map(|run| &self.arcs[run.clone()]);
            let returns = two_way.map(|&(from, to)| (to as usize, from as usize));
            Graph::from_arcs_within(self.vertices, listed.chain(returns), &meter)?
        };
        let graph = match self.points {
            Some(points) => graph.with_points(points),
            None => graph,
        };
        Ok(match self.naming {
            Naming::FromZero => graph,
            Naming::FromOne => graph.named_from_one(),
            Naming::Listed(names) => graph.with_distinct_names(names),
            Naming::Cells(cells) => graph.named_by_cells(cells),
        })
    }
}

/// The edges so far, each from the end that is listed first. It keeps them within the allowance.
pub(super) struct Arcs<'a> {
    allowance: &'a Allowance,
    pub(super) listed: Vec<(u32, u32)>,
    /// The runs of `listed` that have no direction.
    two_way: Vec<Range<usize>>,
}

impl<'a> Arcs<'a> {
    pub(super) fn new(allowance: &'a Allowance) -> Self {
        Self { allowance, listed: Vec::new(), two_way: Vec::new() }
    }

    pub(super) fn push(&mut self, from: u32, to: u32, line: usize) -> Result<(), Fault> {
        self.allowance.check_size(0, self.listed.len() as u64 + 1, line)?;
        self.allowance.hold(size_of::<(u32, u32)>())?;
        self.allowance.visit(1)?;
        self.listed.push((from, to));
        Ok(())
    }

    /// Says which way a run of the listed edges goes. It is said at most once of each edge.
    pub(super) fn orient(&mut self, run: Range<usize>, arrow: Arrow) -> Result<(), Fault> {
        self.allowance.visit(run.len())?;
        match (arrow, self.two_way.last_mut()) {
            (Arrow::Forward, _) => {}
            (Arrow::Backward, _) => self.listed[run].iter_mut().for_each(|(from, to)| std::mem::swap(from, to)),
            (Arrow::Both, _) if run.is_empty() => {}
            (Arrow::Both, Some(last)) if last.end == run.start => last.end = run.end,
            (Arrow::Both, _) => {
                self.allowance.hold(size_of_val(&run))?;
                self.two_way.push(run);
            }
        }
        Ok(())
    }

    /// An edge that is listed in one direction only.
    pub(super) fn one_way(&self) -> Result<Option<(u32, u32)>, Fault> {
        self.allowance.hold(self.listed.len() * size_of::<u64>())?;
        // The lower end, the higher end, and a last bit that is set if the higher one is listed first.
        let key = |&(from, to): &(u32, u32)| {
            u64::from(from.min(to)) << 32 | u64::from(from.max(to)) << 1 | u64::from(from > to)
        };
        let mut keys: Vec<u64> = self.listed.iter().filter(|(from, to)| from != to).map(key).collect();
        self.allowance.sort(&mut keys)?;
        let lone = keys.chunk_by(|a, b| a >> 1 == b >> 1).find(|alike| alike.first() == alike.last());
        Ok(lone.map(|alike| {
            let lower = (alike[0] >> 32) as u32;
            let higher = alike[0] as u32 >> 1;
            if alike[0] & 1 == 0 { (lower, higher) } else { (higher, lower) }
        }))
    }

    pub(super) fn into_listing(self, vertices: usize, naming: Naming) -> Listing {
        Listing { vertices, arcs: self.listed, two_way: self.two_way, naming, points: None }
    }
}
