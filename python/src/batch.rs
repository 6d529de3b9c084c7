//! The values of many positions at once. Arrays come as the bytes of 32-bit indices, and go as those of 32-bit floats.

use std::sync::Arc;

use cornered::bindings::batch as internal;
use cornered::bindings::cops::Answer;
use cornered::cops::Strategy;
use cornered::graph::Vertex;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::of_limit;
use crate::solution::Solution;
use crate::strategy::{self, Asker};

/// So few values take less time than starting a thread. An environment asks for them at every step.
const FEW_VALUES: usize = 1 << 10;

/// The numbered moves of one side.
#[pyclass(frozen, module = "cornered._native")]
pub(crate) struct Actions {
    solution: Py<Solution>,
    actions: Arc<internal::Actions>,
}

#[pymethods]
impl Actions {
    #[new]
    fn new(py: Python<'_>, solution: Py<Solution>, is_robbers: bool) -> PyResult<Self> {
        let actions = solution.get().ask(py, move |asker| {
            let number = |strategy: &Strategy| internal::Actions::new(strategy, is_robbers, &asker.budget);
            asker.with_strategy(number)?.map_err(of_limit)
        })?;
        Ok(Self { solution, actions: Arc::new(actions) })
    }

    #[getter]
    fn count(&self) -> usize {
        self.actions.count()
    }

    #[getter]
    fn width(&self) -> usize {
        self.actions.width()
    }

    /// By vertex and then by slot, where a piece goes, or -1.
    fn slots<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        array(py, self.actions.slots(), |slot| slot.map_or(-1, |vertex| vertex.index() as i32).to_ne_bytes())
    }

    /// By action and then by piece, its slot.
    fn choices<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        array(py, self.actions.choices(), u32::to_ne_bytes)
    }

    /// `rows` holds the cops and the robber of each of `count` positions.
    fn values<'py>(&self, py: Python<'py>, rows: &[u8], count: usize) -> PyResult<Bound<'py, PyByteArray>> {
        let solution = self.solution.get();
        let positions = strategy::vertices(&solution.graph, rows)?;
        let actions = self.actions.clone();
        let at_once = (count * actions.count() <= FEW_VALUES)
            .then(|| solution.at_once(|strategy| actions.values(strategy, &positions, &solution.budget())));
        let values = match at_once.flatten() {
            Some(values) => values,
            None => solution.ask(py, move |asker| move_values(asker, &actions, &positions))?,
        };
        array(py, &values, f32::to_ne_bytes)
    }
}

fn move_values(asker: &Asker<'_>, actions: &internal::Actions, positions: &[Vertex]) -> PyResult<Vec<f32>> {
    let team = asker.with_strategy(Strategy::cops)?;
    let cover = |answer: &mut Answer| {
        let mut positions = positions.chunks_exact(team + 1);
        positions.try_for_each(|position| answer.cover(&position[..team], Some(position[team]), &asker.budget))
    };
    asker.covering(cover, |strategy| actions.values(strategy, positions, &asker.budget))
}

/// For each of the `count` teams in `rows`, the value with the robber on each vertex.
#[pyfunction]
pub(crate) fn team_values<'py>(
    py: Python<'py>,
    solution: &Solution,
    is_robbers: bool,
    rows: &[u8],
    count: usize,
) -> PyResult<Bound<'py, PyByteArray>> {
    let teams = strategy::vertices(&solution.graph, rows)?;
    let values = solution.ask(py, move |asker| {
        let team = asker.with_strategy(Strategy::cops)?;
        let cover = |answer: &mut Answer| {
            teams.chunks(team.max(1)).try_for_each(|cops| answer.cover(cops, None, &asker.budget))
        };
        asker.covering(cover, |strategy| internal::team_values(strategy, is_robbers, &teams, count, &asker.budget))
    })?;
    array(py, &values, f32::to_ne_bytes)
}

/// The bytes of `items`, for `numpy.frombuffer`.
pub(crate) fn array<'py, T: Copy, const BYTES: usize>(
    py: Python<'py>,
    items: &[T],
    bytes_of: impl Fn(T) -> [u8; BYTES],
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, items.len() * BYTES, |bytes| {
        let (slots, _) = bytes.as_chunks_mut();
        slots.iter_mut().zip(items).for_each(|(slot, &item)| *slot = bytes_of(item));
        Ok(())
    })
}
