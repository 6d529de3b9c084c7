//! A solver for pursuit games: can these pursuers force a capture, whatever the quarry does, and how?

#![cfg_attr(not(any(test, fuzzing)), deny(clippy::disallowed_methods))]
// The core knows no front end, so without them it has parts that nothing calls.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

mod answer;
#[doc(hidden)]
pub mod bindings;
mod budget;
#[cfg(test)]
mod cancellation_tests;
#[cfg(feature = "cli")]
mod cli;
mod contest;
pub mod cops;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod graph;
mod input;
mod output;
pub mod premove;
mod render;
mod routes;
mod search;
#[cfg(test)]
mod seeded;
#[cfg(feature = "server")]
mod server;
mod size;

pub use budget::{Budget, Cancel, Limit, Progress, Stop};
/// The entry points of the `cornered` binary, and of the wheel's command. Not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{run as run_command_line, run_words as run_command_words};

/// Runs the Rust examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/cops.md")]
#[doc = include_str!("../docs/rules.md")]
struct Manual;
