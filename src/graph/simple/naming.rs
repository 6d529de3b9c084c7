//! The names of a graph's vertices, and where they are drawn: on the cells of a map, or at points of their own.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use super::Graph;
use crate::graph::names::Names;
use crate::graph::{Error, Vertex};

impl Graph {
    /// Names the vertices, in order. Without names, a vertex is called by its index.
    ///
    /// # Errors
    /// If the number of names is wrong, or one is used twice.
    pub fn with_names(self, names: Vec<String>) -> Result<Self, Error> {
        if names.len() != self.vertex_count() {
            return Err(Error::invalid(format!("{} names for {} vertices", names.len(), self.vertex_count())));
        }
        let mut seen = HashSet::new();
        if let Some(twice) = names.iter().find(|&name| !seen.insert(name)) {
            return Err(Error::invalid(format!("two vertices are named {twice:?}")));
        }
        Ok(self.with_distinct_names(names))
    }

    /// As [`with_names`](Self::with_names), for one name a vertex, all known to differ.
    pub(crate) fn with_distinct_names(self, names: Vec<String>) -> Self {
        debug_assert_eq!(names.len(), self.vertex_count());
        Self { names: Names::listed(names), ..self }
    }

    /// Calls the vertices `1`, `2` and so on.
    pub(in crate::graph) fn named_from_one(self) -> Self {
        Self { names: Names::FromOne, ..self }
    }

    /// Places the vertices on a grid. `cells` has a column and a row for each.
    pub(crate) fn with_cells(self, cells: Vec<(u32, u32)>) -> Self {
        Self { cells: Some(Arc::new(cells)), ..self }
    }

    /// Gives the vertices their own coordinates, with y upwards. `points` has a finite one for each.
    pub(crate) fn with_points(self, points: Vec<[f64; 2]>) -> Self {
        debug_assert_eq!(points.len(), self.vertex_count());
        Self { points: Some(Arc::new(points)), ..self }
    }

    /// Places the vertices on distinct `cells`, and names each `column,row`.
    pub(crate) fn named_by_cells(self, cells: Vec<(u32, u32)>) -> Self {
        let cells = Arc::new(cells);
        Self { names: Names::Cells(cells.clone()), cells: Some(cells), ..self }
    }

    /// Names each vertex by a number below each of `sides`, whose product is the number of vertices.
    pub(in crate::graph) fn named_by_coordinates(self, sides: Vec<usize>) -> Self {
        Self { names: Names::Coordinates(sides.into()), ..self }
    }

    /// The same vertices and edges, with no names, cells or points.
    pub(crate) fn bare(&self) -> Self {
        Self { names: Names::Indices, cells: None, points: None, ..self.clone() }
    }

    /// Whether some vertex is not called by its index.
    pub(crate) fn has_names(&self) -> bool {
        !matches!(self.names, Names::Indices) && self.vertices().any(|v| self.name(v) != v.index().to_string())
    }

    /// What the input called `vertex`.
    ///
    /// # Panics
    /// If `vertex` is from a larger graph.
    pub fn name(&self, vertex: Vertex) -> Cow<'_, str> {
        self.names.of(vertex)
    }

    /// Ends a message about an unknown name with `, such as "2,2"`. It is empty if there is no vertex.
    pub(crate) fn example_of_a_name(&self) -> String {
        self.vertices().next_back().map(|last| format!(", such as {:?}", self.name(last))).unwrap_or_default()
    }

    /// The vertex with this name.
    pub fn vertex_named(&self, name: &str) -> Option<Vertex> {
        self.vertex(self.names.index_of(name)?)
    }

    pub(crate) fn cells(&self) -> Option<&[(u32, u32)]> {
        self.cells.as_deref().map(Vec::as_slice)
    }

    pub(crate) fn points(&self) -> Option<&[[f64; 2]]> {
        self.points.as_deref().map(Vec::as_slice)
    }
}
