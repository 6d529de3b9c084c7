//! Questions to a strategy, which solve any table that it lacks.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use cornered::bindings::cops::Answer;
use cornered::cops::{Error, Rounds, Strategy};
use cornered::graph::{Graph, Vertex};
use cornered::{Budget, Cancel, Limit};
use pyo3::prelude::*;

use crate::errors::{bad_input, of_cops, of_limit};

/// An answer behind a lock since, on a disconnected graph, a question may add a table to its strategy.
pub(crate) struct Shared(RwLock<Answer>);

impl Shared {
    pub(crate) fn new(answer: Answer) -> Self {
        Self(RwLock::new(answer))
    }

    pub(crate) fn read(&self) -> RwLockReadGuard<'_, Answer> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn read_if_free(&self) -> Option<RwLockReadGuard<'_, Answer>> {
        self.0.try_read().ok()
    }

    pub(crate) fn write(&self) -> RwLockWriteGuard<'_, Answer> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Asker<'a> {
    pub(crate) shared: &'a Shared,
    pub(crate) budget: Budget,
    pub(crate) cancel: &'a Cancel,
}

impl Asker<'_> {
    /// Asks a `question` about a position with these `cops`.
    pub(crate) fn about<T>(&self, cops: &[Vertex], question: impl Fn(&Strategy) -> Result<T, Error>) -> PyResult<T> {
        self.covering(|answer| answer.cover(cops, None, &self.budget), question)
    }

    /// Asks a `question`. If the strategy lacks a table for it, `cover` adds all those that it needs.
    pub(crate) fn covering<T>(
        &self,
        cover: impl FnOnce(&mut Answer) -> Result<(), Limit>,
        question: impl Fn(&Strategy) -> Result<T, Error>,
    ) -> PyResult<T> {
        let mut answer = self.with_strategy(&question)?;
        if let Err(Error::NotCovered { .. }) = answer {
            cover(&mut self.shared.write()).map_err(of_limit)?;
            answer = self.with_strategy(&question)?;
        }
        answer.map_err(of_cops)
    }

    pub(crate) fn with_strategy<T>(&self, read: impl FnOnce(&Strategy) -> T) -> PyResult<T> {
        self.shared.read().strategy().map(read).ok_or_else(|| bad_input("there is no strategy to ask"))
    }
}

pub(crate) fn vertex(graph: &Graph, index: usize) -> PyResult<Vertex> {
    graph.vertex(index).ok_or_else(|| bad_input(format_args!("the graph has no vertex with index {index}")))
}

/// The vertices whose native 32-bit indices are in `bytes`.
pub(crate) fn vertices(graph: &Graph, bytes: &[u8]) -> PyResult<Vec<Vertex>> {
    let (indices, _) = bytes.as_chunks();
    indices.iter().map(|&index| vertex(graph, u32::from_ne_bytes(index) as usize)).collect()
}

/// The value of each position, or infinity if the robber escapes. `positions` holds the cops and then the robber of each.
pub(crate) fn values(asker: &Asker<'_>, positions: &[Vertex], robber_moves: bool) -> PyResult<Vec<f64>> {
    let team = asker.with_strategy(Strategy::cops)?;
    let mut values = Vec::with_capacity(positions.len() / (team + 1));
    for position in positions.chunks_exact(team + 1).take_while(|_| !asker.cancel.is_raised()) {
        let cops = &position[..team];
        let robber = position[team];
        let rounds = asker.about(cops, |strategy| match robber_moves {
            true => strategy.rounds(cops, strategy.robber_move(cops, robber)?),
            false => strategy.rounds(cops, robber),
        })?;
        values.push(rounds.map_or(f64::INFINITY, |Rounds(rounds)| rounds.into()));
    }
    Ok(values)
}
