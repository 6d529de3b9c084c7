//! The games in which the robber is in sight. `docs/tables.md` explains the method.

pub(crate) mod batch;
mod best_move;
pub(super) mod layout;
pub(super) mod number;
pub(crate) mod play;
pub(super) mod shares;
pub(super) mod simd;
pub(super) mod small;
mod small_rounds;
pub(super) mod strategy;
pub(super) mod table;
pub(crate) mod turn;
