//! The command line: arguments and printing, one file per command, and no game logic.

mod contest;
mod cops;
mod exit;
mod graph;
mod graph_input;
mod judge;
mod limits;
mod paced;
mod picture;
mod premove;
#[cfg(feature = "server")]
mod serve;
mod signals;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Solves pursuit games: can these pursuers force a capture, whatever the quarry does, and how?
#[derive(Parser)]
#[command(name = "cornered", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Mate an unseen king with a fixed queue of moves
    #[command(subcommand)]
    Premove(premove::Command),
    /// Solve Cops and Robbers on graphs and maps
    #[command(subcommand)]
    Cops(cops::Command),
    /// Describe and convert graphs and maps
    #[command(subcommand)]
    Graph(graph::Command),
    /// Solve the two contest puzzles, exactly as their statements say
    #[command(subcommand)]
    Contest(contest::Command),
    /// Judge solutions to the two puzzles, by testlib's or the ICPC package format's conventions
    #[command(subcommand)]
    Judge(judge::Command),
    /// Open a local page to set up, solve and play these games
    #[cfg(feature = "server")]
    Serve(serve::Arguments),
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    ExitCode::from(run_words(std::env::args_os().collect()))
}

/// Runs the command that `words` name, from the program's own name on, and returns its exit code. It takes over the
/// process's signals, so the process must end with it.
pub fn run_words(words: Vec<OsString>) -> u8 {
    signals::install();
    let words = judge::without_validator_flags(words);
    let code = match Arguments::try_parse_from(&words).map(|arguments| arguments.command) {
        Ok(Command::Premove(command)) => exit::finish(premove::run(&command)),
        Ok(Command::Cops(command)) => exit::finish(cops::run(&command)),
        Ok(Command::Graph(command)) => exit::finish(graph::run(&command)),
        Ok(Command::Contest(command)) => exit::finish(contest::run(command)),
        Ok(Command::Judge(command)) => judge::run(command),
        #[cfg(feature = "server")]
        Ok(Command::Serve(arguments)) => exit::finish(serve::run(&arguments)),
        Err(error) => judge::refuse(&error, &words),
    };
    // Within Python, nothing else flushes Rust's buffer.
    let _ = io::stdout().flush();
    code
}
