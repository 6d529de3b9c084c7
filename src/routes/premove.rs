//! The routes under `premove/` that ask about a position.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Request;
use super::fault::{AtField, Code, Fault};
use crate::answer::premove::{Checked, Planned, Solved, Weighed, page};
use crate::budget::Meter;
use crate::premove::defence::Defence;
use crate::premove::{Effort, Error, Options, Problem, Queue, drill};

/// This many bytes hold the longest queue with its move numbers. Reading a queue takes time for each entry.
const LONGEST_QUEUE: usize = 8000;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    position: String,
    king: Option<String>,
    rules: Option<String>,
    attacker: Option<String>,
    max_entries: Option<u16>,
    max_moves: Option<u16>,
    time_limit: Option<f64>,
    #[serde(default)]
    shortest: bool,
    #[serde(default)]
    queue: String,
    start: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

/// A single premove has no rules for a queue, so those fields are refused.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SafetyQuestion {
    position: String,
    king: Option<String>,
    attacker: Option<String>,
    time_limit: Option<f64>,
}

/// The defender plays one game under `cancel`, so the fields for other squares and rules are refused.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ResistFields {
    position: String,
    attacker: Option<String>,
    queue: String,
}

impl Question {
    fn problem(&self) -> Result<Problem, Fault> {
        let king = self.king.as_deref().filter(|squares| !squares.trim().is_empty());
        let usual = Options::default();
        let options = Options {
            king: king.map(str::parse).transpose().at("king")?,
            attacker: self.attacker.as_deref().map(str::parse).transpose().at("attacker")?,
            rules: self.rules.as_deref().map(str::parse).transpose().at("rules")?.unwrap_or_default(),
            max_entries: self.max_entries.unwrap_or(usual.max_entries),
            max_moves: self.max_moves.unwrap_or(usual.max_moves),
        };
        Ok(Problem::new(&self.position, &options)?)
    }

    fn queue(&self, problem: &Problem, meter: &Meter) -> Result<Queue, Fault> {
        if self.queue.len() > LONGEST_QUEUE {
            return Err(Fault::at("queue", format_args!("it is over {LONGEST_QUEUE} bytes long")));
        }
        match Queue::read_within(&self.queue, problem, meter) {
            Err(undecided @ Error::Undecided { .. }) => Err(undecided.into()),
            queue => queue.at("queue"),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::KingSquares { .. } => Self::at("king", error),
            Error::PlanUnderSkip => Self::at("rules", error),
            Error::Undecided { .. } | Error::Limit { .. } => Self::new(Code::Undecided, error),
            Error::Disagreement { .. } | Error::BoundAboveQueue { .. } | Error::PlanDisagreement { .. } => {
                Self::new(Code::Internal, error)
            }
            _ => Self::at("position", error),
        }
    }
}

pub(super) fn position(request: &Request<'_>) -> Result<Value, Fault> {
    Ok(page::position(&request.fields::<Question>()?.problem()?))
}

pub(super) fn solve(request: &Request<'_>) -> Result<Value, Fault> {
    let question: Question = request.fields()?;
    let problem = question.problem()?;
    let effort = if question.shortest { Effort::Shortest } else { Effort::Quick };
    let meter = request.meter(question.time_limit)?;
    let solved = Solved::new(problem, effort, &meter)?;
    let mut answer = solved.for_page(&meter);
    answer["stopped"] = request.stopped(solved.solution.limit);
    Ok(answer)
}

pub(super) fn plan(request: &Request<'_>) -> Result<Value, Fault> {
    let question: Question = request.fields()?;
    let problem = question.problem()?;
    let planned = Planned::new(problem, &request.meter(question.time_limit)?)?;
    let mut answer = planned.for_page();
    answer["stopped"] = request.stopped(planned.solution.limit);
    Ok(answer)
}

pub(super) fn check(request: &Request<'_>) -> Result<Value, Fault> {
    let question: Question = request.fields()?;
    let problem = question.problem()?;
    let meter = request.meter(question.time_limit)?;
    let queue = question.queue(&problem, &meter)?;
    Ok(Checked::new(problem, &queue, &meter)?.for_page(&meter))
}

pub(super) fn safe(request: &Request<'_>) -> Result<Value, Fault> {
    let SafetyQuestion { position, king, attacker, time_limit } = request.fields()?;
    let problem = Question { position, king, attacker, ..Question::default() }.problem()?;
    let weighed = Weighed::new(problem, &request.meter(time_limit)?)?;
    let mut answer = json!(weighed);
    answer["text"] = weighed.text().into();
    Ok(answer)
}

pub(super) fn preview(request: &Request<'_>) -> Result<Value, Fault> {
    let question: Question = request.fields()?;
    let problem = question.problem()?;
    let meter = request.meter(question.time_limit)?;
    Ok(page::preview(&problem, question.queue(&problem, &meter)?.entries(), &meter)?)
}

pub(super) fn resist(request: &Request<'_>) -> Result<Value, Fault> {
    let ResistFields { position, attacker, queue } = request.fields()?;
    let question = Question { position, attacker, queue, ..Question::default() };
    let problem = question.problem()?;
    let meter = request.meter(None)?;
    let queue = question.queue(&problem, &meter)?;
    Ok(page::defence(&drill::resist(&problem, &queue, &meter)?))
}

pub(super) fn defend(request: &Request<'_>) -> Result<Value, Fault> {
    let question: Question = request.fields()?;
    let problem = question.problem()?;
    let queue = question.queue(&problem, &request.meter(None)?)?;
    let start = question.start.ok_or("expected the square of the defending king").at("start")?;
    let king = start.parse().at("start")?;
    let defence = Defence::new(&problem, &queue, king).ok_or_else(|| format!("the king cannot start on {king}"));
    let mut defence = defence.at("start")?;
    for uci in &question.moves {
        if !defence.play(uci) {
            return Err(Fault::at("moves", format_args!("{uci:?} is not a legal move")));
        }
    }
    Ok(page::defence(&defence))
}
