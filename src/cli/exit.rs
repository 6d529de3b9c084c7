//! How a command ends: its exit code, and the message for a failure.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::Limit;
use crate::answer::cops::Verified;
use crate::cops::Verification;
use crate::output::{Target, Targets};

const BAD_INPUT: u8 = 2;

/// What a command that understood its input found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Answered = 0,
    /// Refuted, impossible, or the quarry escapes.
    DefiniteNo = 1,
    /// A limit was reached with no answer.
    Undecided = 3,
}

impl From<&Verified> for Status {
    fn from(verified: &Verified) -> Self {
        match verified {
            Verified::Checked(Verification::Valid { .. }) => Self::Answered,
            Verified::Checked(Verification::Refuted { .. }) => Self::DefiniteNo,
            Verified::Unknown(_) => Self::Undecided,
        }
    }
}

/// Why a command stopped early.
#[derive(Debug)]
pub(super) enum Failure {
    /// The message names the place and the cause.
    BadInput(String),
    /// Nobody reads the output any more, which is no error. The status is that of the answers so far.
    ClosedPipe(Status),
    /// Ctrl-C or SIGTERM came while there was input left.
    Interrupted,
    /// A limit kept the command from an answer, or from a file. The message names both.
    Limit(String),
}

pub(super) type Outcome = Result<Status, Failure>;

impl Failure {
    /// A failure in `place`, such as a file or an option.
    pub(super) fn at(place: impl Display, cause: impl Display) -> Self {
        Self::BadInput(format!("{place}: {cause}"))
    }

    /// `what` says what the limit prevented. An internal error is no limit of the user's, and is reported as an error.
    pub(super) fn at_limit(what: impl Display, limit: Limit) -> Self {
        let message = format!("{what}: {limit}");
        if limit.is_internal_error() { Self::BadInput(message) } else { Self::Limit(message) }
    }

    /// A failed write to standard output. There is no `From<io::Error>`, so that `?` cannot lose the status `so_far`.
    pub(super) fn of_output(error: io::Error, so_far: Status) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe(so_far),
            _ => Self::at("standard output", error),
        }
    }
}

/// Checks the file that `option` names, before the work that fills it.
pub(super) fn claim(targets: &mut Targets, option: &str, path: &Path) -> Result<Target, Failure> {
    targets.claim(option, path).map_err(|cause| Failure::at(path.display(), cause))
}

/// Prints a command's answer. If nobody reads it, the command goes on to its exit code.
pub(super) fn print(answer: impl AsRef<[u8]>) -> Result<(), Failure> {
    match print_one_of_many(answer, Status::Answered) {
        Err(Failure::ClosedPipe(_)) => Ok(()),
        printed => printed,
    }
}

/// Prints an answer of a command that stops when nobody reads. `so_far` counts this answer too.
pub(super) fn print_one_of_many(answer: impl AsRef<[u8]>, so_far: Status) -> Result<(), Failure> {
    io::stdout().write_all(answer.as_ref()).map_err(|error| Failure::of_output(error, so_far))
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub(super) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn note_interruption() {
    note("interrupted before the end");
}

/// Reports a failure, and returns the exit code.
pub(super) fn finish(outcome: Outcome) -> u8 {
    match outcome {
        Ok(status) | Err(Failure::ClosedPipe(status)) => status as u8,
        Err(Failure::Interrupted) => {
            note_interruption();
            Status::Undecided as u8
        }
        Err(Failure::Limit(message)) => {
            note(message);
            Status::Undecided as u8
        }
        Err(Failure::BadInput(message)) => {
            note(format_args!("error: {message}"));
            BAD_INPUT
        }
    }
}
