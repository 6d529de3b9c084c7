//! What the Python package and the static site need beyond the library: the commands' answers and defaults.
//!
//! Internal. It changes with `python/` and `web/site/`, in any release.

pub mod batch;
pub mod census;
pub mod cops;
pub mod graph;
pub mod numbers;
pub mod premove;
pub mod rules;
pub mod site;

use crate::budget::{Budget, Meter, Remedies};

/// Starts the clock for one call from Python.
fn start(budget: &Budget) -> Meter {
    let remedies = Remedies { time: Some("time_limit"), memory: Some("memory_limit") };
    #[expect(clippy::disallowed_methods, reason = "the caller's budget enters here")]
    budget.clone().raised_by(remedies).start()
}

/// Starts the clock for a call that shows or saves a result. It has the limits of the solve, which may have been very short.
fn start_showing(budget: &Budget) -> Meter {
    start(budget).with_grace(Meter::GRACE_TO_SHOW)
}

/// Reads a size such as `2G`.
pub fn bytes(text: &str) -> Result<u64, String> {
    crate::size::bytes(text)
}

/// The default memory limit as it is now. An interpreter lives long, and keeps earlier results.
pub fn default_memory() -> u64 {
    crate::budget::most_of_free_memory()
}
