//! Makes a graph from edges, from arcs, or from a part of another.

use std::sync::Arc;

use super::{Graph, MAX_VERTICES};
use crate::budget::{Limit, Meter};
use crate::graph::adjacency::Adjacency;
use crate::graph::names::Names;
use crate::graph::{Error, Vertex};

impl Graph {
    /// The graph on the vertices `0..vertices`. Doubled edges are merged, and loops dropped.
    ///
    /// # Errors
    /// If there are more than [`MAX_VERTICES`], or an edge ends outside them.
    pub fn from_edges(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, Error> {
        let edges = checked_pairs(vertices, edges)?;
        #[expect(clippy::disallowed_methods, reason = "the caller gave no budget")]
        let graph = Self::from_edges_within(vertices, edges.iter().copied(), &Meter::unlimited());
        Ok(graph.expect("there is no limit"))
    }

    /// The directed graph on the vertices `0..vertices`, with an arc from the first of each pair to the second.
    ///
    /// # Errors
    /// As for [`from_edges`](Self::from_edges).
    pub fn from_arcs(vertices: usize, arcs: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, Error> {
        let arcs = checked_pairs(vertices, arcs)?;
        #[expect(clippy::disallowed_methods, reason = "the caller gave no budget")]
        let graph = Self::from_arcs_within(vertices, arcs.iter().copied(), &Meter::unlimited());
        Ok(graph.expect("there is no limit"))
    }

    /// As [`from_arcs`](Self::from_arcs), for arcs that are known to end within the vertices.
    pub(crate) fn from_arcs_within(
        vertices: usize,
        arcs: impl Iterator<Item = (usize, usize)> + Clone,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let forward = Adjacency::of_pairs(vertices, arcs.clone(), |arc| [arc], meter)?;
        let meter = meter.holding(2 * forward.memory())?;
        let backward = Adjacency::of_pairs(vertices, arcs.clone(), |(from, to)| [(to, from)], &meter)?;
        let undirected = Self::from_edges_within(vertices, arcs, &meter)?;
        Ok(Self { forward: Arc::new(forward), backward: Arc::new(backward), is_directed: true, ..undirected })
    }

    /// As [`from_edges`](Self::from_edges), for edges that are known to end within the vertices. It goes through them twice.
    pub(crate) fn from_edges_within(
        vertices: usize,
        edges: impl Iterator<Item = (usize, usize)> + Clone,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        Adjacency::of_pairs(vertices, edges, |(a, b)| [(a, b), (b, a)], meter).map(Self::of)
    }

    /// Needs no sorting: `edges` are distinct pairs `(low, high)`, in order of `high` and then of `low`.
    pub(in crate::graph) fn from_ordered_edges(
        vertices: usize,
        edges: impl Iterator<Item = (usize, usize)> + Clone,
    ) -> Self {
        Self::of(Adjacency::of_ordered_edges(vertices, edges))
    }

    fn of(adjacency: Adjacency) -> Self {
        let adjacency = Arc::new(adjacency);
        Self {
            forward: adjacency.clone(),
            backward: adjacency.clone(),
            adjacency,
            is_directed: false,
            names: Names::Indices,
            cells: None,
            points: None,
        }
    }

    /// The graph on `kept`, which is sorted, without names. `place` gives the new number of a vertex that is kept.
    pub(crate) fn induced(
        &self,
        kept: &[Vertex],
        place: impl Fn(Vertex) -> Option<Vertex>,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        if kept.len() == self.vertex_count() {
            return Ok(self.bare());
        }
        let mut induced = Self::of(self.adjacency.induced(kept, &place, meter)?);
        induced.is_directed = self.is_directed;
        if self.has_arc_lists() {
            induced.forward = Arc::new(self.forward.induced(kept, &place, meter)?);
            induced.backward = Arc::new(self.backward.induced(kept, &place, meter)?);
        }
        Ok(induced)
    }
}

fn checked_pairs(
    vertices: usize,
    pairs: impl IntoIterator<Item = (usize, usize)>,
) -> Result<Vec<(usize, usize)>, Error> {
    if vertices > MAX_VERTICES {
        return Err(Error::invalid(format!("{vertices} vertices are past the limit of {MAX_VERTICES}")));
    }
    let pairs: Vec<(usize, usize)> = pairs.into_iter().collect();
    match pairs.iter().find(|&&(a, b)| a.max(b) >= vertices) {
        Some((a, b)) => Err(Error::invalid(format!("the edge ({a}, {b}) ends outside the {vertices} vertices"))),
        None => Ok(pairs),
    }
}
