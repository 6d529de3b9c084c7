//! `cornered._native`. It knows vertices by their index; the Python modules add labels, results and sweeps.

mod batch;
mod census;
mod command;
mod cops;
mod errors;
mod graph;
mod limits;
mod numbers;
mod premove;
mod rules;
mod scan;
mod solution;
mod strategy;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::{Actions, team_values},
        census::{Sum, census, merge},
        command::run_command,
        cops::{load, number, number_as_json, solve, verify},
        graph::Graph,
        limits::Limits,
        numbers::Batch,
        premove::{Answer, Problem, save_proof, verify_proof},
        rules::{Rules, Setting, settings},
        scan::scan,
        solution::Solution,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
