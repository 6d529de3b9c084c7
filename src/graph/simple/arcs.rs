//! The directions of a graph. Where it has none, each edge is an arc each way.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Graph;
use crate::budget::{Limit, Meter};
use crate::graph::Vertex;

impl Graph {
    /// Whether the graph was made of arcs, or read as a directed one. If not, each edge goes both ways.
    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    /// Whether its arcs are stored apart from its edges.
    pub(super) fn has_arc_lists(&self) -> bool {
        !Arc::ptr_eq(&self.forward, &self.adjacency)
    }

    /// The same graph with no directions.
    pub(crate) fn undirected(&self) -> Self {
        Self { forward: self.adjacency.clone(), backward: self.adjacency.clone(), is_directed: false, ..self.clone() }
    }

    /// The same graph as a directed one. An edge with no direction becomes an arc each way, which takes no memory.
    pub(crate) fn into_directed(self) -> Self {
        Self { is_directed: true, ..self }
    }

    /// The same graph, in which each of `edges` can be walked only from its first end to its second.
    pub(crate) fn with_one_way(self, edges: &[(Vertex, Vertex)], meter: &Meter) -> Result<Self, Limit> {
        let closed: BTreeSet<(Vertex, Vertex)> = edges.iter().map(|&(from, to)| (to, from)).collect();
        let arcs = self.arcs().filter(|arc| !closed.contains(arc)).chain(edges.iter().copied());
        let indices = arcs.map(|(from, to)| (from.index(), to.index()));
        let directed = Self::from_arcs_within(self.vertex_count(), indices, meter)?;
        Ok(Self { names: self.names, cells: self.cells, points: self.points, ..directed })
    }

    /// Where one step along an arc leads from `vertex`, in order. Without directions, these are its neighbours.
    ///
    /// # Panics
    /// If `vertex` is from a larger graph.
    #[inline]
    pub fn successors(&self, vertex: Vertex) -> &[Vertex] {
        self.forward.of(vertex)
    }

    /// From where one step along an arc leads to `vertex`, in order.
    #[inline]
    pub(crate) fn predecessors(&self, vertex: Vertex) -> &[Vertex] {
        self.backward.of(vertex)
    }

    /// `vertex`, then its successors: where a piece on it can be after a move.
    pub(crate) fn steps(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone + '_ {
        std::iter::once(vertex).chain(self.successors(vertex).iter().copied())
    }

    /// Each arc. An edge with no direction is two.
    pub(crate) fn arcs(&self) -> impl Iterator<Item = (Vertex, Vertex)> + Clone + '_ {
        self.vertices().flat_map(|from| self.successors(from).iter().map(move |&to| (from, to)))
    }

    pub(crate) fn arc_count(&self) -> usize {
        self.forward.arc_count()
    }

    pub(crate) fn is_arc(&self, from: Vertex, to: Vertex) -> bool {
        self.successors(from).binary_search(&to).is_ok()
    }
}
