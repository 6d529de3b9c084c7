//! Numbers the moves of one side, alike in every position, as a learning program needs them.
//!
//! Each vertex has the same number of *slots*. A slot holds a vertex that a piece can go to from there, or is empty. Slot
//! 0 is to stay. An *action* chooses a slot for each piece, and action 0 is for all to stay.

use super::Side;
use crate::budget::{Limit, Meter};
use crate::cops::Problem;
use crate::graph::Vertex;

/// The steps in column and row that the slots of a map stand for: stay, up, down, left, right, and the diagonals.
const DIRECTIONS: [(i64, i64); 9] = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
const STRAIGHT_DIRECTIONS: usize = 5;

pub(crate) struct Actions {
    side: Side,
    pieces: usize,
    /// How many slots a vertex has.
    width: usize,
    /// By vertex, and then by slot.
    slots: Vec<Option<Vertex>>,
    count: usize,
    /// By action and then by piece, its slot.
    choices: Vec<u32>,
}

impl Actions {
    /// The actions of `side`, in a game with this many `cops`.
    pub(crate) fn new(problem: &Problem, cops: usize, side: Side, meter: &Meter) -> Result<Self, Limit> {
        let reaches = reaches(problem, side, meter)?;
        let takes_one_step = side == Side::Cops || problem.speed() == 1;
        let (width, slots) = match takes_one_step.then(|| slots_by_direction(problem, &reaches)).flatten() {
            Some(by_direction) => by_direction,
            None => slots_in_order(&reaches, meter)?,
        };
        let pieces = if side == Side::Cops { cops } else { 1 };
        let movers = if side == Side::Cops { problem.movers(cops) } else { 1 };
        let count = action_count(pieces, movers, width);
        meter.fit((count * (pieces * size_of::<u32>()) as f64) as usize)?;
        let count = count.round() as usize;
        let choices = choices(count, pieces, movers, width, meter)?;
        Ok(Self { side, pieces, width, slots, count, choices })
    }

    pub(crate) fn side(&self) -> Side {
        self.side
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// By vertex, and then by slot.
    pub(crate) fn slots(&self) -> &[Option<Vertex>] {
        &self.slots
    }

    /// By action and then by piece, its slot.
    pub(crate) fn choices(&self) -> &[u32] {
        &self.choices
    }

    #[inline]
    pub(super) fn slots_of(&self, vertex: Vertex) -> &[Option<Vertex>] {
        &self.slots[vertex.index() * self.width..][..self.width]
    }

    /// For each piece, the slot that `action` chooses.
    #[inline]
    pub(super) fn chosen(&self, action: usize) -> &[u32] {
        &self.choices[action * self.pieces..][..self.pieces]
    }
}

/// By vertex, where a piece can go if no other is in its way. The first is to stay.
fn reaches(problem: &Problem, side: Side, meter: &Meter) -> Result<Vec<Vec<Vertex>>, Limit> {
    let mut reaches = Vec::new();
    let mut bytes = 0;
    let mut pace = meter.pace();
    for vertex in problem.graph().vertices() {
        let reach: Vec<Vertex> = match side {
            Side::Cops => problem.cop_steps(vertex).collect(),
            Side::Robber => problem.robber_moves(&[], vertex),
        };
        pace.visit(reach.len())?;
        bytes += size_of_val(&reach) + size_of_val(&reach[..]);
        meter.fit_so_far(bytes)?;
        reaches.push(reach);
    }
    Ok(reaches)
}

/// The width and the slots, where each slot is one of the [`DIRECTIONS`]. `None` unless all moves are such steps on a map.
fn slots_by_direction(problem: &Problem, reaches: &[Vec<Vertex>]) -> Option<(usize, Vec<Option<Vertex>>)> {
    let cells = problem.graph().cells()?;
    let mut width = STRAIGHT_DIRECTIONS;
    let mut rows = vec![[None; DIRECTIONS.len()]; reaches.len()];
    for ((reach, &(column, row)), slots) in reaches.iter().zip(cells).zip(&mut rows) {
        for &target in reach {
            let (target_column, target_row) = cells[target.index()];
            let step = (i64::from(target_column) - i64::from(column), i64::from(target_row) - i64::from(row));
            let slot = DIRECTIONS.iter().position(|&direction| direction == step)?;
            if slots[slot].replace(target).is_some() {
                return None;
            }
            if slot >= STRAIGHT_DIRECTIONS {
                width = DIRECTIONS.len();
            }
        }
    }
    Some((width, rows.iter().flat_map(|slots| &slots[..width]).copied().collect()))
}

/// The width and the slots, where a vertex's empty slots come last.
fn slots_in_order(reaches: &[Vec<Vertex>], meter: &Meter) -> Result<(usize, Vec<Option<Vertex>>), Limit> {
    let width = reaches.iter().map(Vec::len).max().unwrap_or(1);
    meter.fit(reaches.len() * width * size_of::<Option<Vertex>>())?;
    let slots = reaches.iter().flat_map(|reach| (0..width).map(|slot| reach.get(slot).copied()));
    Ok((width, meter.collect(slots)?))
}

/// In how many ways at most `movers` of the pieces choose a slot other than 0. It is a float, as it may be astronomical.
fn action_count(pieces: usize, movers: usize, width: usize) -> f64 {
    let mut total = 1.0;
    let mut with_so_many_moving = 1.0;
    for moving in 1..=movers {
        with_so_many_moving *= ((pieces + 1 - moving) * (width - 1)) as f64 / moving as f64;
        total += with_so_many_moving;
    }
    total
}

/// All `count` actions, in lexicographic order.
fn choices(count: usize, pieces: usize, movers: usize, width: usize, meter: &Meter) -> Result<Vec<u32>, Limit> {
    let mut all = Vec::with_capacity(count * pieces);
    let mut chosen = vec![0; pieces];
    let mut pace = meter.pace();
    loop {
        pace.visit(pieces)?;
        all.extend_from_slice(&chosen);
        let can_advance = |&piece: &usize| {
            let moving_before = chosen[..piece].iter().filter(|&&slot| slot > 0).count();
            moving_before < movers && chosen[piece] as usize + 1 < width
        };
        let Some(piece) = (0..pieces).rev().find(can_advance) else { return Ok(all) };
        chosen[piece] += 1;
        chosen[piece + 1..].fill(0);
    }
}
