//! Gathers small graphs from a Python iterator, and finds all their numbers at one go.

use std::mem;

use cornered::bindings::numbers::{self as internal, Numbers};
use cornered::bindings::rules::default_time_limit;
use cornered::graph::Error;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyString};

use crate::errors::of_limit;
use crate::graph::Graph;
use crate::limits::Limits;
use crate::rules::Rules;

/// A batch ends at this many bytes, however few its lines.
const MOST_BYTES: usize = 16 << 20;

/// The numbers, the reader's notes, and what is wrong with the graph after the last that has its number.
type Outcome = (Vec<Option<usize>>, Vec<String>, Option<String>);

#[pyclass(module = "cornered._native")]
#[derive(Default)]
pub(crate) struct Batch {
    batch: internal::Batch,
    /// Whether the iterator has ended.
    #[pyo3(get)]
    is_last: bool,
}

#[pymethods]
impl Batch {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __len__(&self) -> usize {
        self.batch.count()
    }

    /// Takes lines of graph6 from `items` until it holds `most`. If it meets any other item, it stops and returns that,
    /// in a tuple.
    fn fill<'py>(&mut self, mut items: Bound<'py, PyIterator>, most: usize) -> PyResult<Option<(Bound<'py, PyAny>,)>> {
        while self.batch.count() < most && self.batch.bytes() < MOST_BYTES {
            let Some(item) = items.next().transpose()? else {
                self.is_last = true;
                break;
            };
            if !text_of(&item).is_some_and(|text| self.batch.add_line(text)) {
                return Ok(Some((item,)));
            }
        }
        Ok(None)
    }

    /// Adds `graph` if it is small, and returns whether it did.
    fn add(&mut self, graph: &Graph, rules: &Rules) -> bool {
        self.batch.add_graph(&graph.graph, &rules.0)
    }

    /// It leaves the batch empty.
    fn solve(&mut self, py: Python<'_>, rules: &Rules, limits: &Limits) -> PyResult<Outcome> {
        let batch = mem::take(&mut self.batch);
        let rules = rules.0.clone();
        let default_time = default_time_limit(&rules);
        let Numbers { numbers, notes, error } =
            limits.run(py, default_time, move |budget| batch.numbers(&rules, budget))?;
        // The place that the error names is in the batch, which the caller knows nothing of.
        let cause = match error {
            None => None,
            Some(Error::Limit { limit, .. }) => return Err(of_limit(limit)),
            Some(Error::Line { cause, .. } | Error::Input { cause, .. }) => Some(cause),
            Some(other) => Some(other.to_string()),
        };
        Ok((numbers, notes, cause))
    }
}

fn text_of<'a>(item: &'a Bound<'_, PyAny>) -> Option<&'a [u8]> {
    match item.cast::<PyString>() {
        Ok(text) => text.to_str().ok().map(str::as_bytes),
        Err(_) => item.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes()),
    }
}
