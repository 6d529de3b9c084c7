//! graph6: the number of vertices, then the upper triangle of the adjacency matrix by columns, six bits to a byte.
//!
//! Lines of [`sparse6`] and [`digraph6`] may stand among those of graph6, so they are told apart here.

use std::ops::Range;

use super::listing::Listing;
pub(crate) use super::six_bits::LineError;
use super::six_bits::{self, BIAS, SHORT, split_order};
use super::{Ceiling, digraph6, sparse6};
use crate::budget::Meter;
use crate::graph::Graph;

const HEADERS: [&[u8]; 3] = [b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];

/// A line without its byte order mark, header and white space.
pub(crate) fn trimmed(line: &[u8]) -> &[u8] {
    let mut line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    // nauty writes a header even for no graphs, so joined files can have several in a row.
    while let Some(rest) = HEADERS.iter().find_map(|header| line.strip_prefix(*header)) {
        line = rest.trim_ascii_start();
    }
    line
}

/// The graph on a line, or `None` if the line holds a header at most. Only digraph6 gives a directed graph.
pub(crate) fn read_line(line: &[u8], ceiling: Ceiling, meter: &Meter) -> Result<Option<Graph>, LineError> {
    match trimmed(line) {
        [] => Ok(None),
        [b':', code @ ..] => sparse6::read(code, ceiling, meter).map(Some),
        [b';', ..] => Err("incremental sparse6 is not read; convert it with nauty's `copyg -s`".to_owned().into()),
        [b'&', code @ ..] => digraph6::read(code, ceiling, meter).map(Some),
        code => read(code, ceiling, meter).map(Some),
    }
}

/// Where each line is, with its line end if it has one.
fn spans(lines: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', lines).map(|end| end + 1).chain([lines.len()]);
    ends.map(move |end| std::mem::replace(&mut start, end)..end)
}

/// Whether the first of these lines settles that they are graph6, sparse6 or digraph6.
pub(crate) fn starts_stream(lines: &[u8]) -> bool {
    let first = spans(lines).map(|span| &lines[span]).find(|line| !trimmed(line).is_empty());
    first.is_some_and(|line| HEADERS.iter().any(|header| line.starts_with(header)) || is_well_formed(line))
}

/// The first of these lines that is digraph6.
pub(in crate::graph) fn first_directed(lines: &[u8]) -> Option<Range<usize>> {
    // A census of graph6 searches all its input in vain, so the search does not go line by line.
    let mark = memchr::memchr(b'&', lines)?;
    spans(lines).find(|span| span.contains(&mark))
}

/// The first of these lines that is graph6 or sparse6.
pub(in crate::graph) fn first_undirected(lines: &[u8]) -> Option<Range<usize>> {
    spans(lines).find(|span| !matches!(trimmed(&lines[span.clone()]), [] | [b'&', ..]))
}

/// The name of the format that a line is in, if it is in any.
pub(in crate::graph) fn format_of(line: &[u8]) -> &'static str {
    match trimmed(line) {
        [b':', ..] => "sparse6",
        [b'&', ..] => "digraph6",
        _ => "graph6",
    }
}

pub(crate) fn is_well_formed(line: &[u8]) -> bool {
    padding(line).is_some()
}

/// Whether a line is well formed, and is padded as the formats say. The readers are as lenient as nauty is.
pub(in crate::graph) fn is_exact(line: &[u8]) -> bool {
    padding(line) == Some(0)
}

/// The bits after the matrix of a well-formed line.
fn padding(line: &[u8]) -> Option<u8> {
    let (code, places): (_, fn(usize) -> u64) = match trimmed(line) {
        [b':', code @ ..] => return split_order(code, "sparse6").ok().map(|_| 0),
        [b'&', code @ ..] => (code, digraph6::places),
        code => (code, places),
    };
    let (order, bits) = split_order(code, "graph6").ok()?;
    let spare = (6 * bits.len() as u64).checked_sub(places(order)).filter(|&spare| spare < 6)?;
    Some(bits.last().map_or(0, |last| (last - BIAS) & ((1 << spare) - 1)))
}

/// How many bits the triangle has.
fn places(order: usize) -> u64 {
    order as u64 * order.saturating_sub(1) as u64 / 2
}

/// The bytes that the bits of a line take. It refuses a line that could not be read back.
pub(crate) fn length(order: usize) -> Result<usize, String> {
    six_bits::length(order, places(order), "graph6")
}

fn read(code: &[u8], ceiling: Ceiling, meter: &Meter) -> Result<Graph, LineError> {
    let (order, bits) = split_order(code, "graph6")?;
    if bits.len() as u64 != places(order).div_ceil(6) {
        let needed = (code.len() - bits.len()) as u64 + places(order).div_ceil(6);
        return Err(format!("a graph6 line for {order} vertices has {needed} characters, not {}", code.len()).into());
    }
    if bits.len() <= SHORT {
        ceiling.check(order as u64, six_bits::count_set(bits))?;
        return Ok(Graph::from_ordered_edges(order, edges(order, bits, 0)));
    }
    let listed = six_bits::pairs(order, bits, |chunk, offset| edges(order, chunk, offset), ceiling, meter)?;
    Ok(Listing::of_arcs(order, listed).into_graph(false, &meter.holding(code.len())?)?)
}

/// The edges in `bits`, which start `offset` bytes into the triangle. Like nauty, this pays no heed to the padding.
fn edges(order: usize, bits: &[u8], offset: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    // A column that starts at or before the first place, and the place of its top.
    let mut column = (12 * offset).isqrt().max(1);
    let mut top = column * (column - 1) / 2;
    let edges = six_bits::set_places(bits, offset).map(move |place| {
        while place >= top + column {
            top += column;
            column += 1;
        }
        (place - top, column)
    });
    edges.filter(move |&(_, column)| column < order)
}

/// The vertices and edges of a graph6 line that is known to be short and well formed.
pub(crate) fn size(line: &[u8]) -> (usize, usize) {
    split_order(trimmed(line), "graph6").map_or((0, 0), |(order, bits)| (order, edges(order, bits, 0).count()))
}

impl Graph {
    /// Its graph6 line, with no header, line end or directions. That takes a byte for every six pairs of vertices.
    pub fn to_graph6(&self) -> String {
        let order = self.vertex_count();
        let set_places = self.edges().map(|(low, high)| high.index() * (high.index() - 1) / 2 + low.index());
        six_bits::written("", order, places(order), set_places)
    }

    /// About how many bytes [`to_line`](Self::to_line) makes. It refuses a line that could not be read back.
    pub(crate) fn line_length(&self) -> Result<usize, String> {
        let order = self.vertex_count();
        if self.is_directed() { digraph6::length(order) } else { length(order) }
    }

    /// Its line in digraph6 if it is directed, and otherwise in graph6.
    pub(crate) fn to_line(&self) -> String {
        if self.is_directed() { self.to_digraph6() } else { self.to_graph6() }
    }
}
