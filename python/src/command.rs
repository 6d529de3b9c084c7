//! The `cornered` command, which the wheel runs from here and so need not hold twice.

use std::ffi::OsString;

use pyo3::prelude::*;

/// `words` start with the program's name. Returns the exit code.
#[pyfunction]
pub(crate) fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| cornered::run_command_words(words))
}
