//! A graph, from edges or from anything that the command line reads.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use cornered::bindings::graph as internal;
use cornered::graph::{self, ReadOptions, Reader};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::batch::array;
use crate::errors::{LimitError, bad_argument, bad_input};
use crate::limits::Limits;

#[pyclass(frozen, module = "cornered._native")]
pub(crate) struct Graph {
    pub(crate) graph: Arc<graph::Graph>,
    /// What the reader ignored or assumed.
    #[pyo3(get)]
    notes: Vec<String>,
}

#[derive(FromPyObject)]
enum Source {
    Text(String),
    Content(pyo3::pybacked::PyBackedBytes),
    File(PathBuf),
}

#[pymethods]
impl Graph {
    #[new]
    fn new(
        names: Vec<String>,
        edges: Vec<(usize, usize)>,
        directed: bool,
        cells: Option<Vec<(u32, u32)>>,
    ) -> PyResult<Self> {
        #[expect(clippy::disallowed_methods, reason = "Python already holds these edges, in far more memory")]
        let graph = match directed {
            true => graph::Graph::from_arcs(names.len(), edges),
            false => graph::Graph::from_edges(names.len(), edges),
        };
        let graph = graph.and_then(|graph| graph.with_names(names)).map_err(|cause| bad_argument("graph", cause))?;
        Ok(Self::of(match cells {
            Some(cells) => internal::with_cells(graph, cells),
            None => graph,
        }))
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        source: Source,
        format: Option<&str>,
        columns: Option<&str>,
        diagonal: bool,
        directed: bool,
        limits: &Limits,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.format = format.map(str::parse).transpose().map_err(|cause| bad_argument("format", cause))?;
        options.columns = columns.map(str::parse).transpose().map_err(|cause| bad_argument("columns", cause))?;
        options.diagonal = diagonal;
        options.directed = directed;
        let read = move |budget: &_| {
            let reader = match source {
                Source::Text(text) => internal::open_text(&text, &options),
                Source::Content(bytes) => Reader::new(Cursor::new(bytes.to_vec()), "graph", &options),
                Source::File(path) => Reader::open(path, &options),
            };
            internal::only_graph(reader?, budget)
        };
        let (graph, notes) = limits.run(py, None, read)?.map_err(unread)?;
        Ok(Self { graph: Arc::new(graph), notes })
    }

    fn names(&self) -> Vec<String> {
        self.graph.vertices().map(|vertex| self.graph.name(vertex).into_owned()).collect()
    }

    fn cells(&self) -> Option<Vec<(u32, u32)>> {
        internal::cells(&self.graph).map(<[_]>::to_vec)
    }

    /// Where the file draws each vertex.
    fn points(&self) -> Option<Vec<[f64; 2]>> {
        internal::points(&self.graph).map(<[_]>::to_vec)
    }

    /// The bytes of two 32-bit indices for each edge, or for each arc if it is directed.
    fn edges<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let ends: Vec<_> = internal::pairs(&self.graph).into_iter().flat_map(|(from, to)| [from, to]).collect();
        array(py, &ends, |end| (end.index() as u32).to_ne_bytes())
    }
}

impl Graph {
    pub(crate) fn of(graph: impl Into<Arc<graph::Graph>>) -> Self {
        Self { graph: graph.into(), notes: Vec::new() }
    }
}

fn unread(error: graph::Error) -> PyErr {
    match &error {
        // Nothing is known of the graph, but a pursuer on every vertex is always enough.
        graph::Error::Limit { limit, .. } => {
            LimitError::new_err((error.to_string(), 0, graph::MAX_VERTICES, limit.memory_needed))
        }
        _ => bad_input(error),
    }
}
