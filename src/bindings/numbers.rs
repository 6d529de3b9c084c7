//! The numbers of many small graphs, in order, by the path that a census takes.

use std::collections::VecDeque;
use std::io::Cursor;
use std::sync::Arc;

use super::start;
use crate::Budget;
use crate::cops::census::ByNumber;
use crate::cops::census::stream::{CensusRun, Subject};
use crate::cops::{Number, Rules};
use crate::graph::formats::graph6;
use crate::graph::{Error, Format, Graph, ReadOptions, Reader};

/// A larger graph is better solved alone, with all the threads and with its cells.
const MOST_VERTICES: usize = 64;

/// Graphs that wait for their numbers.
#[derive(Default)]
pub struct Batch {
    /// A line of graph6, sparse6 or digraph6 for each.
    lines: VecDeque<u8>,
    count: usize,
}

/// What a [`Batch`] gives.
#[derive(Default)]
pub struct Numbers {
    /// `None` for a graph that a limit left undecided.
    pub numbers: Vec<Option<usize>>,
    /// What the reader ignored or assumed.
    pub notes: Vec<String>,
    /// What is wrong with the graph after the last that has its number.
    pub error: Option<Error>,
}

impl Batch {
    /// How many graphs it holds.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The bytes of its lines.
    pub fn bytes(&self) -> usize {
        self.lines.len()
    }

    /// Adds `text` if it is one line of graph6, sparse6 or digraph6, and returns whether it is.
    #[inline]
    pub fn add_line(&mut self, text: &[u8]) -> bool {
        let is_line = graph6::is_well_formed(text);
        if is_line {
            self.lines.extend(graph6::trimmed(text));
            self.lines.push_back(b'\n');
            self.count += 1;
        }
        is_line
    }

    /// Whether `text` is a line of a file that holds no graph: it is blank, or a header.
    pub fn is_blank(text: &[u8]) -> bool {
        graph6::trimmed(text).is_empty()
    }

    /// Adds `graph` if it is small, and returns whether it did. A line has no names, so it cannot keep any exits.
    pub fn add_graph(&mut self, graph: &Graph, rules: &Rules) -> bool {
        if graph.vertex_count() > MOST_VERTICES || !rules.exits.is_empty() {
            return false;
        }
        let line = if rules.directed { graph.clone().into_directed().to_line() } else { graph.to_line() };
        self.add_line(line.as_bytes())
    }

    /// Solves up to `most` of its first graphs, and drops those that get a number. The budget's time limit is for each.
    /// If the budget is cancelled, the graphs that were not finished stay.
    pub fn solve(&mut self, most: usize, rules: &Rules, budget: &Budget) -> Numbers {
        let length = self.length_of(most);
        let lines = self.lines.make_contiguous()[..length].to_vec();
        let mut all = Numbers::default();
        let add = |part: &mut Numbers, subject: Subject<'_>, number: &Number| {
            part.numbers.push(number.value());
            part.notes.extend_from_slice(subject.notes());
        };
        let take = |part: Numbers| {
            all.numbers.extend(part.numbers);
            all.notes.extend(part.notes);
            Ok::<(), Error>(())
        };
        let options = ReadOptions { format: Some(Format::Graph6), directed: rules.directed, ..ReadOptions::default() };
        let meter = start(budget);
        let run = CensusRun { rules: Arc::new(rules.clone()), meter: &meter, measure: &ByNumber, add };
        let reader = Reader::new(Cursor::new(lines), "graph", &options);
        all.error = reader.and_then(|mut reader| run.run(&mut reader, take)).err();
        if meter.is_cancelled() {
            // Being cancelled may be all that left a graph undecided, or unread.
            all.numbers.truncate(all.numbers.iter().take_while(|number| number.is_some()).count());
            all.error = None;
        }
        let solved = self.length_of(all.numbers.len());
        self.lines.drain(..solved);
        self.count -= all.numbers.len();
        all
    }

    /// The bytes of its first `graphs`.
    fn length_of(&mut self, graphs: usize) -> usize {
        if graphs >= self.count {
            return self.lines.len();
        }
        memchr::memchr_iter(b'\n', self.lines.make_contiguous()).take(graphs).last().map_or(0, |end| end + 1)
    }
}
