//! Graphs from text, their edges, and where their vertices are drawn.

use std::io::Cursor;
use std::path::Path;

use crate::Budget;
use crate::graph::formats::graph6;
use crate::graph::{Error, Graph, ReadOptions, Reader, Vertex, is_family};

/// Opens `text` as a file or a family if it names one, and otherwise reads it as a file's content.
pub fn open_text(text: &str, options: &ReadOptions) -> Result<Reader, Error> {
    let line = graph6::trimmed(text.as_bytes());
    // Neither a dot nor a slash is a character of graph6, so a path that has one is reported as missing.
    let is_code = graph6::starts_stream(line) || line.iter().all(|byte| (b'?'..=b'~').contains(byte));
    let is_printed = text.starts_with(['[', '{']) && text.ends_with([']', '}']);
    let is_content =
        is_code || options.format.is_some() && !text.contains(['.', '/']) || text.contains('\n') || is_printed;
    if !is_content || is_family(text) || Path::new(text).is_file() {
        return Reader::open(text, options);
    }
    let format = options.format.or((is_code && !text.trim().contains('\n')).then_some(crate::graph::Format::Graph6));
    Reader::new(Cursor::new(text.to_owned()), "graph", &ReadOptions { format, ..options.clone() })
}

/// The only graph of `reader`, and the notes on it.
pub fn only_graph(mut reader: Reader, budget: &Budget) -> Result<(Graph, Vec<String>), Error> {
    let name = reader.name().to_owned();
    let refusal = |cause: &str| Error::Input { name: name.clone(), cause: cause.to_owned() };
    let mut meter = super::start(budget);
    let graph = reader.next_within(&mut meter)?.ok_or_else(|| refusal("it holds no graph"))?;
    match reader.next_within(&mut meter)? {
        Some(_) => Err(refusal("it holds several graphs; give them one at a time")),
        None => Ok((graph, reader.take_notes())),
    }
}

/// The arcs of a directed graph, and otherwise each edge once.
pub fn pairs(graph: &Graph) -> Vec<(Vertex, Vertex)> {
    if graph.is_directed() { graph.arcs().collect() } else { graph.edges().collect() }
}

/// A column and a row for each vertex of a grid or map.
pub fn cells(graph: &Graph) -> Option<&[(u32, u32)]> {
    graph.cells()
}

/// Marks `graph` as a grid or map, for its pictures.
pub fn with_cells(graph: Graph, cells: Vec<(u32, u32)>) -> Graph {
    if cells.len() == graph.vertex_count() { graph.with_cells(cells) } else { graph }
}

/// The graph's own coordinates, with y upwards.
pub fn points(graph: &Graph) -> Option<&[[f64; 2]]> {
    graph.points()
}
