//! Values of many positions at once, for arrays.

use super::start;
use crate::cops::seen::batch::{self, Side};
use crate::cops::{Error, Strategy};
use crate::graph::Vertex;
use crate::{Budget, Limit};

/// The moves of one side, numbered alike in every position. An action chooses a slot for each piece.
pub struct Actions(batch::Actions);

impl Actions {
    /// The robber's actions if `is_robbers`, and otherwise the cops'.
    pub fn new(strategy: &Strategy, is_robbers: bool, budget: &Budget) -> Result<Self, Limit> {
        batch::Actions::new(strategy.problem(), strategy.cops(), side(is_robbers), &start(budget)).map(Self)
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.count()
    }

    /// How many slots a vertex has.
    pub fn width(&self) -> usize {
        self.0.width()
    }

    /// By vertex and then by slot, where a piece goes from there.
    pub fn slots(&self) -> &[Option<Vertex>] {
        self.0.slots()
    }

    /// By action and then by piece, its slot.
    pub fn choices(&self) -> &[u32] {
        self.0.choices()
    }

    /// The value of each action in each position, or NaN. `positions` holds the cops and then the robber of each.
    pub fn values(&self, strategy: &Strategy, positions: &[Vertex], budget: &Budget) -> Result<Vec<f32>, Error> {
        strategy.move_values(&self.0, positions, &start(budget))
    }
}

/// For each of `count` teams, the value with the robber on each vertex.
pub fn team_values(
    strategy: &Strategy,
    is_robbers: bool,
    teams: &[Vertex],
    count: usize,
    budget: &Budget,
) -> Result<Vec<f32>, Error> {
    strategy.team_values(side(is_robbers), teams, count, &start(budget))
}

/// Fails unless an array of so many `bytes` is within the memory limit.
pub fn fit(bytes: f64, budget: &Budget) -> Result<(), Limit> {
    let meter = start(budget);
    meter.fit(bytes as usize).map_err(|_| meter.too_large(bytes))
}

fn side(is_robbers: bool) -> Side {
    if is_robbers { Side::Robber } else { Side::Cops }
}
