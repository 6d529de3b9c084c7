//! A solved game on a graph. Its methods know vertices by their index.

use std::path::PathBuf;
use std::sync::Arc;

use cornered::Budget;
use cornered::bindings::batch::fit;
use cornered::bindings::cops::Answer;
use cornered::cops::{Error, Strategy};
use cornered::graph::{self, Vertex};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::batch::array;
use crate::errors::{bad_argument, bad_input, of_cops, of_limit};
use crate::graph::Graph;
use crate::limits::{Limits, interruptible};
use crate::strategy::{self, Asker, Shared};

#[pyclass(frozen, module = "cornered._native")]
pub(crate) struct Solution {
    pub(crate) graph: Arc<graph::Graph>,
    answer: Arc<Shared>,
    /// The limits of the solve, which later questions keep too.
    limits: Limits,
}

#[pymethods]
impl Solution {
    fn graph(&self) -> Graph {
        Graph::of(self.graph.clone())
    }

    fn json(&self, py: Python<'_>) -> String {
        py.detach(|| self.answer.read().json())
    }

    fn headline(&self) -> String {
        self.answer.read().headline()
    }

    fn is_bare(&self) -> bool {
        self.answer.read().is_bare()
    }

    fn unproved(&self) -> Option<String> {
        self.answer.read().unproved()
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        self.ask(py, |asker| Ok(asker.shared.read().text(&asker.budget)))
    }

    fn hiding(&self, py: Python<'_>) -> PyResult<Option<Vec<Vec<usize>>>> {
        let rounds = self.ask(py, |asker| asker.shared.read().hiding(&asker.budget).map_err(of_limit))?;
        Ok(rounds.map(|rounds| rounds.iter().map(|places| indices(places)).collect()))
    }

    /// `start` holds the cops and the robber.
    fn svg(
        &self,
        py: Python<'_>,
        headline: String,
        start: Option<(Vec<usize>, usize)>,
        panel: Option<usize>,
    ) -> PyResult<Option<String>> {
        let start = match start {
            Some((cops, robber)) => Some((self.team(&cops)?, strategy::vertex(&self.graph, robber)?)),
            None => None,
        };
        let refusal = |error| match error {
            Error::Position { cause, .. } => bad_argument("panel", cause),
            _ => of_cops(error),
        };
        self.ask(py, move |asker| asker.shared.write().svg(&headline, start, panel, &asker.budget).map_err(refusal))
    }

    /// Draws the vertices on `points` from now on, with y upwards.
    fn draw_at(&self, points: Vec<[f64; 2]>) -> PyResult<()> {
        if points.len() != self.graph.vertex_count() || !points.as_flattened().iter().all(|x| x.is_finite()) {
            return Err(bad_input("expected a finite point for each vertex"));
        }
        self.answer.write().draw_at(points);
        Ok(())
    }

    /// Raises `LimitError` unless an array of so many `bytes` fits the solve's memory limit, or what is free now.
    fn fit(&self, bytes: f64) -> PyResult<()> {
        fit(bytes, &self.limits.whole_budget(None)).map_err(of_limit)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let is_saved = self.ask(py, move |asker| asker.shared.read().save(&path, &asker.budget).map_err(of_cops))?;
        if is_saved { Ok(()) } else { Err(bad_input("there is no strategy or plan to save")) }
    }

    fn cops_move(&self, py: Python<'_>, cops: Vec<usize>, robber: usize) -> PyResult<Vec<usize>> {
        let robber = strategy::vertex(&self.graph, robber)?;
        let moved = self.look_up(py, &cops, move |strategy, cops| strategy.cops_move(cops, robber))?;
        Ok(indices(&moved))
    }

    fn robber_move(&self, py: Python<'_>, cops: Vec<usize>, robber: usize) -> PyResult<usize> {
        let robber = strategy::vertex(&self.graph, robber)?;
        self.look_up(py, &cops, move |strategy, cops| strategy.robber_move(cops, robber)).map(Vertex::index)
    }

    fn robber_start(&self, py: Python<'_>, cops: Vec<usize>) -> PyResult<Option<usize>> {
        Ok(self.look_up(py, &cops, Strategy::robber_start)?.map(Vertex::index))
    }

    /// `rows` holds native 32-bit indices: the cops and the robber of each position. The answer holds doubles.
    fn values<'py>(&self, py: Python<'py>, rows: &[u8], robber_moves: bool) -> PyResult<Bound<'py, PyByteArray>> {
        let positions = strategy::vertices(&self.graph, rows)?;
        let values = self.ask(py, move |asker| strategy::values(asker, &positions, robber_moves))?;
        array(py, &values, f64::to_ne_bytes)
    }
}

impl Solution {
    pub(crate) fn new(answer: Answer, limits: &Limits) -> Self {
        let graph = Arc::new(answer.problem().graph().clone());
        Self { graph, answer: Arc::new(Shared::new(answer)), limits: limits.clone() }
    }

    pub(crate) fn budget(&self) -> Budget {
        self.limits.budget(None)
    }

    pub(crate) fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Asker<'_>) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let shared = self.answer.clone();
        let budget = self.budget();
        interruptible(py, move |cancel| {
            question(&Asker { shared: &shared, budget: budget.cancelled_by(cancel), cancel })
        })?
    }

    /// The answer to a quick `question`, on this thread. `None` if the strategy is busy, or lacks a table for it.
    pub(crate) fn at_once<T>(&self, question: impl FnOnce(&Strategy) -> Result<T, Error>) -> Option<T> {
        question(self.answer.read_if_free()?.strategy()?).ok()
    }

    fn team(&self, cops: &[usize]) -> PyResult<Vec<Vertex>> {
        cops.iter().map(|&cop| strategy::vertex(&self.graph, cop)).collect()
    }

    /// Answers at once if the strategy can, since a game asks very often.
    fn look_up<T: Send + 'static>(
        &self,
        py: Python<'_>,
        cops: &[usize],
        question: impl Fn(&Strategy, &[Vertex]) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let cops = self.team(cops)?;
        match self.at_once(|strategy| question(strategy, &cops)) {
            Some(found) => Ok(found),
            None => self.ask(py, move |asker| asker.about(&cops, |strategy| question(strategy, &cops))),
        }
    }
}

fn indices(vertices: &[Vertex]) -> Vec<usize> {
    vertices.iter().map(|vertex| vertex.index()).collect()
}
