//! The formats that people keep graphs in, one file each, and the limits that they share.

mod adjacency;
mod allowance;
mod blocks;
mod builder;
mod cells;
mod columns;
mod coordinates;
mod cursor;
mod detect;
pub(crate) mod digraph6;
mod dimacs;
mod document;
mod dot;
pub(crate) mod edges;
mod foreign;
mod gml;
pub(crate) mod graph6;
mod graphml;
mod listing;
mod map;
mod matrix;
mod maze;
mod metis;
mod name_table;
mod nauty_text;
mod printed;
mod six_bits;
mod sparse6;
mod spellings;
mod table;
#[cfg(test)]
mod tests;
mod tokens;

use std::fmt;
use std::str::FromStr;

pub(crate) use allowance::Ceiling;
pub(crate) use blocks::Lines;
pub(super) use blocks::next_block;
pub use columns::Columns;
use cursor::Fault;
pub(super) use cursor::{DIRECTIONS, Note};
pub(super) use document::Document;

use super::Error;
use crate::budget::Limit;

/// The most edges that a file may list, or a family have.
pub const MAX_EDGES: usize = 1 << 25;

/// The longest line of graph6, sparse6 or digraph6, and the longest text in any other format.
pub(super) const MAX_BYTES: usize = 1 << 29;

/// How deep subgraphs, lists and elements may nest.
const MAX_DEPTH: usize = 100;

/// A way to write graphs in a file. It parses from its name, such as `graph6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// graph6, sparse6 and digraph6, a graph on each line.
    Graph6,
    /// DIMACS and PACE: a `p` line, then an edge on each line.
    Dimacs,
    /// An edge on each line, as in CSV.
    Edges,
    /// A vertex and its neighbours on each line.
    Adjacency,
    /// An adjacency matrix.
    Matrix,
    /// GraphML.
    Graphml,
    /// The Graph Modelling Language.
    Gml,
    /// The language of Graphviz.
    Dot,
    /// A MovingAI map.
    Map,
    /// METIS: a line of counts, then the neighbours of each vertex.
    Metis,
    /// A list or a dictionary, as Python, NetworkX and Sage print them.
    Python,
    /// Rows of `#` and `.`.
    Maze,
}

impl Format {
    /// Each format, with its name and then its other names.
    pub(crate) const NAMES: &[(Self, &[&str])] = &[
        (Self::Graph6, &["graph6", "sparse6", "digraph6", "g6", "s6", "d6"]),
        (Self::Dimacs, &["dimacs", "pace", "col", "gr"]),
        (Self::Edges, &["edges", "edgelist", "edge-list", "csv", "tsv"]),
        (Self::Adjacency, &["adjacency", "adjlist", "adjacency-list", "hog"]),
        (Self::Matrix, &["matrix", "adjacency-matrix"]),
        (Self::Graphml, &["graphml"]),
        (Self::Gml, &["gml"]),
        (Self::Dot, &["dot", "gv"]),
        (Self::Map, &["map", "movingai"]),
        (Self::Metis, &["metis"]),
        (Self::Python, &["python", "sage"]),
        (Self::Maze, &["maze"]),
    ];
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::NAMES.iter().filter(|(format, _)| format == self).try_for_each(|(_, names)| formatter.pad(names[0]))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::NAMES.iter().find(|(_, names)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
        found.map(|&(format, _)| format).ok_or_else(|| {
            let known: Vec<_> = Self::NAMES.iter().map(|(_, names)| names[0]).collect();
            Error::in_input(name, format!("no such format; the formats are {}", known.join(", ")))
        })
    }
}

/// Why a text gave no graph.
pub(crate) enum Failure {
    Fault(Fault),
    Limit(Limit),
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl Failure {
    pub(crate) fn in_file(self, name: &str) -> Error {
        match self {
            Self::Fault(Fault { line, cause }) => Error::at_line(name, line, cause),
            Self::Limit(limit) => Error::at_limit(name, limit),
        }
    }
}

fn check_depth(depth: usize, line: usize) -> Result<(), Fault> {
    if depth > MAX_DEPTH {
        Err(Fault::new(line, format!("the nesting is past the limit of {MAX_DEPTH} levels")))
    } else {
        Ok(())
    }
}
