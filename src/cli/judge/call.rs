//! One call of a judge by a contest system: which paths it reads, and which it writes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::{CATCH_USAGE, PREMOVE_USAGE, slip};
use crate::cli::exit::note;
use crate::cli::limits;
use crate::contest::catch::interactor;
use crate::contest::premove::judge as premove_judge;
use crate::contest::replaceable::Record;
use crate::contest::verdict::{Judgement, System};
use crate::output::{Target, Targets};

/// The arguments that a contest system passes.
#[derive(Args)]
pub(crate) struct Call {
    /// Follow the ICPC package format (exit 42 or 43) instead of testlib (exit 0 to 3)
    #[arg(long)]
    kattis: bool,
    /// The paths that the usage above names
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
    // testlib's `-appes` has one dash, so clap reads it as `-a ppes`.
    #[arg(short = 'a', short_alias = 'A', value_parser = ["ppes", "PPES"], hide = true, conflicts_with = "kattis")]
    appes: Option<String>,
    // testlib passes these two to any judge. They change no verdict here.
    #[arg(long, hide = true)]
    testset: Option<OsString>,
    #[arg(long, hide = true)]
    group: Option<OsString>,
}

/// Guesses from the paths which command was meant.
type Advice = fn(&[PathBuf]) -> String;

impl Call {
    pub(super) fn judge_premove(&self) -> u8 {
        self.finish(self.premove())
    }

    pub(super) fn judge_catch(&self) -> u8 {
        self.finish(self.catch())
    }

    fn premove(&self) -> Result<Judgement, Judgement> {
        match (self.kattis, self.paths.as_slice()) {
            (true, [input, answer, feedback, ..]) => {
                let report = claim_feedback(feedback, [input, answer])?;
                Ok(self.record(premove_judge::kattis(input, answer, &limits::for_contest()), Some(&report)))
            }
            (false, [input, output, answer] | [input, output, answer, _]) => {
                let mut targets = Targets::apart_from([input, output, answer]);
                let report = self.claim_report(&mut targets, slip::premove)?;
                Ok(self.record(premove_judge::testlib(input, output, answer, &limits::for_contest()), report.as_ref()))
            }
            _ => Err(self.misused(PREMOVE_USAGE)),
        }
    }

    fn catch(&self) -> Result<Judgement, Judgement> {
        match (self.kattis, self.paths.as_slice()) {
            (true, [input, answer, feedback, ..]) => {
                let report = claim_feedback(feedback, [input, answer])?;
                Ok(self.record(interactor::kattis(input), Some(&report)))
            }
            (false, [input, log] | [input, log, _] | [input, log, _, _]) => {
                let answer = self.paths.get(2);
                let mut targets = Targets::apart_from([input].into_iter().chain(answer));
                let log = claim(&mut targets, "LOG", log);
                let report = self.claim_report(&mut targets, slip::catch)?;
                let log = log.and_then(|log| self.replaceable(log, Record::Transcript, slip::catch));
                Ok(self.record(log.and_then(|log| interactor::testlib(input, &log)), report.as_ref()))
            }
            _ => Err(self.misused(CATCH_USAGE)),
        }
    }

    /// Both of testlib's forms have the report fourth.
    fn claim_report(&self, targets: &mut Targets, advice: Advice) -> Result<Option<Target>, Judgement> {
        let Some(path) = self.paths.get(3) else { return Ok(None) };
        self.replaceable(claim(targets, "REPORT", path)?, Record::Report, advice).map(Some)
    }

    fn replaceable(&self, target: Target, record: Record, advice: Advice) -> Result<Target, Judgement> {
        let place = target.path().display();
        if record.may_replace(&target).map_err(|error| Judgement::failure(&place, error))? {
            return Ok(target);
        }
        let cause = format!("it holds something other than a {}, so it is not replaced", record.name());
        Err(Judgement::failure(place, format_args!("{cause}. {}", advice(&self.paths))))
    }

    fn system(&self) -> System {
        if self.kattis { System::Kattis } else { System::Testlib { xml: self.appes.is_some() } }
    }

    fn misused(&self, usage: &str) -> Judgement {
        Judgement::failure("arguments", format_args!("wrong number of paths ({})\nUsage: {usage}", self.paths.len()))
    }

    fn record(&self, judgement: Result<Judgement, Judgement>, report: Option<&Target>) -> Judgement {
        let judgement = judgement.unwrap_or_else(|early| early);
        match report {
            Some(report) => self.system().record(judgement, report),
            None => judgement,
        }
    }

    fn finish(&self, judgement: Result<Judgement, Judgement>) -> u8 {
        let judgement = judgement.unwrap_or_else(|early| early);
        note(&judgement);
        self.system().exit_code(judgement.verdict)
    }
}

fn claim(targets: &mut Targets, role: &str, path: &Path) -> Result<Target, Judgement> {
    targets.claim(role, path).map_err(|error| Judgement::failure(path.display(), error))
}

fn claim_feedback(folder: &Path, inputs: [&PathBuf; 2]) -> Result<Target, Judgement> {
    claim(&mut Targets::apart_from(inputs), "the feedback", &folder.join("judgemessage.txt"))
}
