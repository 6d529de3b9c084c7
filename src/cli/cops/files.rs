//! The files that `cops solve` writes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::answer::cops::solve::Solved;
use crate::budget::Meter;
use crate::cli::exit::{Failure, claim, note};
use crate::cops::Error;
use crate::output::{Target, Targets};

/// Past a limit, the time in which a plan is written once its proof has been given up.
const GRACE_FOR_THE_PLAN: Duration = Duration::from_millis(750);

pub(super) struct Files {
    save: Option<Target>,
    svg: Option<Target>,
    /// The round after which the position is drawn alone.
    panel: Option<usize>,
}

impl Files {
    /// Refuses a bad target now, and not after a long solve.
    pub(super) fn claim(
        graph: &Path,
        save: &Option<PathBuf>,
        svg: &Option<PathBuf>,
        panel: Option<usize>,
    ) -> Result<Self, Failure> {
        let mut targets = Targets::apart_from([graph]);
        let save = save.as_ref().map(|path| claim(&mut targets, "--save", path)).transpose()?;
        let svg = svg.as_ref().map(|path| claim(&mut targets, "--svg", path)).transpose()?;
        Ok(Self { save, svg, panel })
    }

    pub(super) fn are_wanted(&self) -> bool {
        self.save.is_some() || self.svg.is_some()
    }

    pub(super) fn save(&self, solved: &Solved, meter: &Meter) -> Result<(), Failure> {
        let Some(target) = &self.save else { return Ok(()) };
        let path = target.path();
        let saved = match solved.solution.save_within(path, meter) {
            // A proof can be far longer than its plan, which may still be written in time.
            Err(Error::Limit(limit)) if solved.solution.has_proved_plan() => {
                note(format_args!("note: {} is left with the plan alone, without its proof: {limit}", path.display()));
                solved.solution.without_proof().save_within(path, &meter.with_grace(GRACE_FOR_THE_PLAN))
            }
            saved => saved,
        };
        match (saved.map_err(|error| unwritten(target, error))?, solved.unproved()) {
            (true, None) => {}
            (true, Some(gap)) => note(format_args!("note: {} holds the plan, but {gap}", path.display())),
            (false, Some(gap)) => note(format_args!(
                "note: {} was not written, since {gap}; `cornered cops number --save` may find a smaller witness",
                path.display()
            )),
            (false, None) => note_nothing_to_write(target),
        }
        Ok(())
    }

    pub(super) fn draw(&self, solved: &mut Solved, meter: &Meter) -> Result<(), Failure> {
        let Some(target) = &self.svg else { return Ok(()) };
        let picture = solved.svg(self.panel, meter).map_err(|error| match error {
            Error::Position { cause } => Failure::at("--panel", cause),
            _ => unwritten(target, error),
        });
        match picture? {
            Some(picture) => target.write(picture).map_err(|cause| Failure::at(target.path().display(), cause)),
            None => {
                note_nothing_to_write(target);
                Ok(())
            }
        }
    }
}

fn note_nothing_to_write(target: &Target) {
    note(format_args!("note: {} was not written, since there is no strategy or plan", target.path().display()));
}

fn unwritten(target: &Target, error: Error) -> Failure {
    match error {
        Error::Limit(limit) => Failure::at_limit(format_args!("{} was not written", target.path().display()), limit),
        _ => error.into(),
    }
}
