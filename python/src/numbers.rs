//! Gathers small graphs from a Python iterator, and finds all their numbers at one go.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{mem, thread};

use cornered::Cancel;
use cornered::bindings::numbers::{self as internal, Numbers};
use cornered::bindings::rules::default_time_limit;
use cornered::graph::Error;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyString};

use crate::errors::of_limit;
use crate::graph::Graph;
use crate::limits::{Limits, interruptible};
use crate::rules::Rules;

/// A batch ends at this many bytes, however few its lines.
const MOST_BYTES: usize = 16 << 20;

/// The numbers, the reader's notes, and what is wrong with the graph after the last that has its number.
type Outcome = (Vec<Option<usize>>, Vec<String>, Option<String>);

#[pyclass(module = "cornered._native")]
pub(crate) struct Batch {
    batch: internal::Batch,
    /// Whether a text may be graph6. It may not if the caller has named another format.
    takes_lines: bool,
    /// Whether the items are the lines of a file, where a blank one is no graph.
    is_file: bool,
    /// Whether the iterator has ended.
    #[pyo3(get)]
    is_last: bool,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(takes_lines: bool, is_file: bool) -> Self {
        Self { batch: internal::Batch::default(), takes_lines, is_file, is_last: false }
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
            let is_taken = text_of(&item).is_some_and(|text| {
                self.takes_lines && self.batch.add_line(text) || self.is_file && internal::Batch::is_blank(text)
            });
            if !is_taken {
                return Ok(Some((item,)));
            }
        }
        Ok(None)
    }

    /// Adds `graph` if it is small, and returns whether it did.
    fn add(&mut self, graph: &Graph, rules: &Rules) -> bool {
        self.batch.add_graph(&graph.graph, &rules.0)
    }

    /// Solves up to `most` of its first graphs. After so many `seconds`, it stops and keeps those that it has not finished.
    fn solve(
        &mut self,
        py: Python<'_>,
        most: usize,
        seconds: Option<f64>,
        rules: &Rules,
        limits: &Limits,
    ) -> PyResult<Outcome> {
        let mut batch = mem::take(&mut self.batch);
        let rules = rules.0.clone();
        let budget = limits.whole_budget(default_time_limit(&rules));
        let time = seconds.map_or(Duration::MAX, Duration::from_secs_f64);
        let (rest, Numbers { numbers, notes, error }) = interruptible(py, move |cancel| {
            let solved = cancelled_after(time, cancel, || batch.solve(most, &rules, &budget.cancelled_by(cancel)));
            (batch, solved)
        })?;
        self.batch = rest;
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

/// Does `work`, and raises `cancel` if it is not done within `time`.
fn cancelled_after<T>(time: Duration, cancel: &Cancel, work: impl FnOnce() -> T) -> T {
    let (working, done) = mpsc::channel::<()>();
    let cancel = cancel.clone();
    // If the system refuses a thread, the work only takes longer to report.
    let _ = thread::Builder::new().spawn(move || {
        if done.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
            cancel.raise();
        }
    });
    let result = work();
    drop(working);
    result
}

fn text_of<'a>(item: &'a Bound<'_, PyAny>) -> Option<&'a [u8]> {
    match item.cast::<PyString>() {
        Ok(text) => text.to_str().ok().map(str::as_bytes),
        Err(_) => item.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes()),
    }
}
