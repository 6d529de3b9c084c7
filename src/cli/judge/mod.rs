//! `cornered judge`: a checker and an interactor for contest systems, and a test suite for people who practise.
//!
//! These commands end with their contest system's exit codes, not with those of [`super::exit`].

mod call;
mod slip;
mod suite;
mod validator_flags;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};

use super::exit::note;
use crate::contest::program::Program;
use crate::contest::verdict::{Judgement, Verdict};
use call::Call;
pub(super) use validator_flags::without_validator_flags;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

const PREMOVE_USAGE: &str = "cornered judge premove INPUT OUTPUT ANSWER [REPORT [-appes]]
       cornered judge premove --kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT
       cornered judge premove [--time-limit SECONDS] [INPUT...] -- PROGRAM [ARGUMENT...]";

const CATCH_USAGE: &str = "cornered judge catch INPUT LOG [ANSWER [REPORT [-appes]]]
       cornered judge catch --kattis INPUT ANSWER FEEDBACK_DIR
       cornered judge catch [--time-limit SECONDS] [INPUT...] -- PROGRAM [ARGUMENT...]";

#[derive(Subcommand)]
pub(super) enum Command {
    /// Check a contestant's queue for Premove Checkmate, or run a program and check the queue that it prints
    #[command(override_usage = PREMOVE_USAGE)]
    Premove(Arguments),
    /// Play the robber in Confined Catching: one game as an interactor, or a suite against a program
    #[command(override_usage = CATCH_USAGE)]
    Catch(Arguments),
}

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    call: Call,
    /// How long the program may take over each test [default: 2]
    #[arg(long, value_name = "SECONDS", requires = "program", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// A solution to run through the judge's own tests, or through the given inputs
    #[arg(last = true, conflicts_with_all = ["kattis", "appes"])]
    program: Vec<OsString>,
}

/// Runs a program through the given inputs, or through the judge's own if there are none.
type Suite = fn(&[PathBuf], &Program) -> Result<Verdict, Judgement>;

impl Arguments {
    fn judge(&self, for_system: fn(&Call) -> u8, suite: Suite) -> u8 {
        let Some((path, arguments)) = self.program.split_first() else { return for_system(&self.call) };
        let time_limit = self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        let program = Program { path: path.clone(), arguments: arguments.to_vec(), time_limit };
        let verdict = suite(&self.call.paths, &program).inspect_err(|failure| note(failure));
        verdict.unwrap_or(Verdict::Failure) as u8
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above zero")
}

/// Ends the process for arguments that clap refused. Its own code, 2, would blame the contestant under testlib.
pub(super) fn refuse(error: &clap::Error, words: &[OsString]) -> u8 {
    if error.use_stderr() && words.get(1).is_some_and(|command| command == "judge") {
        let _ = error.print();
        return Verdict::Failure as u8;
    }
    error.exit()
}

pub(super) fn run(command: Command) -> u8 {
    match command {
        Command::Premove(arguments) => arguments.judge(Call::judge_premove, suite::premove),
        Command::Catch(arguments) => arguments.judge(Call::judge_catch, suite::catch),
    }
}
