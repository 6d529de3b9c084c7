//! The graph type, with its vertices and edges.

mod arcs;
mod building;
mod naming;

use std::sync::Arc;

use super::Vertex;
use super::adjacency::Adjacency;
use super::names::Names;
use crate::budget::Meter;

/// The most vertices that a [`Graph`] may have.
pub const MAX_VERTICES: usize = 1 << 24;

/// A simple graph, whose vertices may have names. Its clones share their memory.
///
/// A directed graph also has *arcs*. Its edges and neighbours are then those of the arcs, with no direction.
///
/// ```
/// let path = cornered::graph::Graph::from_edges(3, [(0, 1), (1, 2), (2, 1), (2, 2)])?;
/// assert_eq!((path.vertex_count(), path.edge_count()), (3, 2));
/// # Ok::<(), cornered::graph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    adjacency: Arc<Adjacency>,
    /// Where the arcs from each vertex lead, and where those to it come from. Without directions, both are `adjacency`.
    forward: Arc<Adjacency>,
    backward: Arc<Adjacency>,
    is_directed: bool,
    names: Names,
    /// For a grid or a map, the column and row of each vertex.
    cells: Option<Arc<Vec<(u32, u32)>>>,
    /// Where the input draws each vertex, with y upwards. Graphs that differ only in this are equal.
    points: Option<Arc<Vec<[f64; 2]>>>,
}

impl Graph {
    /// The bytes that it takes.
    pub(crate) fn memory(&self) -> usize {
        let arcs = if self.has_arc_lists() { 2 * self.forward.memory() } else { 0 };
        let drawing = self.cells().map_or(0, size_of_val) + self.points().map_or(0, size_of_val);
        arcs + self.adjacency.memory() + self.names.memory() + drawing
    }

    /// How many vertices it has.
    pub fn vertex_count(&self) -> usize {
        self.adjacency.vertex_count()
    }

    /// How many edges it has.
    pub fn edge_count(&self) -> usize {
        self.adjacency.arc_count() / 2
    }

    /// The graph's vertices, in order.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + DoubleEndedIterator + Clone + use<> {
        (0..self.vertex_count()).map(Vertex::new)
    }

    /// Each edge once, with its lower end first.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> + Clone + '_ {
        self.vertices().flat_map(|a| self.neighbours(a).iter().filter(move |&&b| a < b).map(move |&b| (a, b)))
    }

    /// The neighbours of `vertex`, in order.
    ///
    /// # Panics
    /// If `vertex` is from a larger graph.
    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        self.adjacency.of(vertex)
    }

    /// The vertex with this index.
    pub fn vertex(&self, index: usize) -> Option<Vertex> {
        (index < self.vertex_count()).then(|| Vertex::new(index))
    }

    /// The vertices of each connected component, in order.
    pub fn components(&self) -> Vec<Vec<Vertex>> {
        #[expect(clippy::disallowed_methods, reason = "the caller gave no budget")]
        let components = super::Components::of(self, &Meter::unlimited()).expect("there is no limit");
        (0..components.count()).map(|index| components.vertices(index).to_vec()).collect()
    }

    pub(crate) fn is_edge(&self, a: Vertex, b: Vertex) -> bool {
        self.neighbours(a).binary_search(&b).is_ok()
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.forward == other.forward
            && self.cells == other.cells
            && self.vertices().all(|vertex| self.name(vertex) == other.name(vertex))
    }
}

impl Eq for Graph {}
