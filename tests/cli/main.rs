//! Black-box tests of the `cornered` command, one module per command.

mod catch;
#[cfg(unix)]
mod contest_package;
mod contest_premove;
mod contest_source;
mod cops;
mod cops_bounds;
mod cops_census_rounds;
mod cops_merge;
mod cops_number_file;
mod cops_pictures;
mod cops_rules;
mod cops_sight;
mod cops_unseen;
mod cops_verify;
mod graph;
mod graph_directions;
mod graph_families;
mod graph_formats;
mod graph_lines;
mod graph_lookalikes;
mod graph_tables;
mod judge_catch;
mod judge_premove;
mod judge_suite;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod output_files;
mod premove;
mod premove_census;
mod premove_endings;
mod premove_formats;
mod premove_plan;
mod premove_plan_advice;
mod premove_proofs;
mod premove_safe;
mod premove_scan;
mod premove_verify;
mod proof_file;
mod run;
mod serve;
#[cfg(unix)]
mod signals;
mod toolchain;

#[test]
fn prints_its_version() {
    let run = run::cornered(&["--version"], "");
    assert_eq!((run.code, run.out.trim(), run.err.as_str()), (0, concat!("cornered ", env!("CARGO_PKG_VERSION")), ""));
}
