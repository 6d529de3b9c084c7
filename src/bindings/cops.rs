//! The answers for games on graphs, as text, JSON and SVG.

use std::path::Path;

use super::{start, start_showing};
use crate::answer::cops::solve::{self, Detail, Given, Need, Question, Solved};
use crate::answer::cops::{self as answer, Answer as _, Form, Numbered, RuleFields, Verified};
use crate::budget::Meter;
use crate::cops::census::stream::Subject;
use crate::cops::{Error, Number, Problem, ProvedNumber, Strategy};
use crate::graph::Vertex;
use crate::{Budget, Limit};

/// What messages call a graph from Python.
const LABEL: &str = "graph";

/// As [`Problem::number`]. An error is an internal one.
pub fn number(problem: &Problem, budget: &Budget) -> Result<Number, Limit> {
    let number = problem.number_within(&start(budget));
    number.limit.filter(Limit::is_internal_error).map_or(Ok(number), Err)
}

/// What `cops number --json` prints, after saving the proof to `save`, and the limit that kept it from being saved.
pub fn number_as_json(
    problem: &Problem,
    save: Option<&Path>,
    budget: &Budget,
) -> Result<(String, Option<Limit>), Error> {
    let meter = start(budget);
    let (number, saved) = match save {
        None => (problem.number_within(&meter), Ok(())),
        Some(path) => {
            let ProvedNumber { number, proof } = problem.prove_number_within(&meter);
            let meter = meter.with_grace(Meter::GRACE_TO_SHOW);
            (number, proof.map_err(Error::Limit).and_then(|proof| proof.save_within(path, &meter)))
        }
    };
    number.limit.filter(Limit::is_internal_error).map_or(Ok(()), Err)?;
    let unsaved = match saved {
        Err(Error::Limit(limit)) => Some(limit),
        saved => saved.map(|()| None)?,
    };
    let subject = Subject::Graph { label: LABEL, graph: problem.graph(), notes: &[] };
    let answer = Numbered { subject, rules: &RuleFields::of(problem.rules()), number: &number };
    Ok((answer.written(Form::Json), unsaved))
}

/// Why `number` is undecided, and what is known.
pub fn undecided_note(number: &Number) -> String {
    answer::undecided_note(LABEL, number)
}

/// What `cops verify --json` prints. A limit is an error here.
pub fn verify(path: &Path, budget: &Budget) -> Result<String, Error> {
    match Verified::new(path, &start(budget))? {
        Verified::Unknown(limit) => Err(limit.into()),
        checked => Ok(checked.written(Form::Json)),
    }
}

/// The answer of `cops solve`.
pub struct Answer(Solved);

impl Answer {
    /// Solves `problem` for this many `cops`, or else for the least that win. An error is an internal one.
    pub fn of_solve(problem: Problem, cops: Option<usize>, strategy: bool, budget: &Budget) -> Result<Self, Limit> {
        let need = if strategy { Need::Strategy } else { Need::Verdict };
        Self::of_question(problem, cops, need, budget)
    }

    /// As [`of_solve`](Self::of_solve), with all that a file needs to prove the verdict.
    pub fn with_proof(problem: Problem, cops: Option<usize>, budget: &Budget) -> Result<Self, Limit> {
        let need = if problem.rules().is_seen() { Need::Strategy } else { Need::Proof };
        Self::of_question(problem, cops, need, budget)
    }

    fn of_question(problem: Problem, cops: Option<usize>, need: Need, budget: &Budget) -> Result<Self, Limit> {
        let question = Question { label: LABEL.to_owned(), notes: Vec::new(), problem, cops, need };
        question.solve(&start(budget), drop).map(Self)
    }

    /// Reads a strategy or a plan.
    pub fn of_file(path: &Path, budget: &Budget) -> Result<Self, Error> {
        Solved::load(LABEL.to_owned(), path, &start(budget)).map(Self)
    }

    /// The graph and the rules.
    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// Perfect play for both sides, if it was kept.
    pub fn strategy(&self) -> Option<&Strategy> {
        self.0.solution.strategy.as_ref()
    }

    /// Whether it has no strategy, plan or proof.
    pub fn is_bare(&self) -> bool {
        self.0.is_bare()
    }

    /// What a saved file would leave out because a limit cost its proof, and which limit.
    pub fn unproved(&self) -> Option<String> {
        self.0.unproved()
    }

    /// The output of `--json`, without the places of an unseen quarry.
    pub fn json(&self) -> String {
        self.brief(Form::Json)
    }

    /// The default output. At a limit, the places of an unseen quarry are left out.
    pub fn text(&self, budget: &Budget) -> String {
        self.0.written(Form::Text, Detail::Usual, &start(budget)).unwrap_or_else(|_| self.brief(Form::Text))
    }

    /// The verdict with the rules, in one line.
    pub fn headline(&self) -> String {
        self.0.headline()
    }

    /// Where an unseen quarry may be at the start and after each round; `None` without a plan.
    pub fn hiding(&self, budget: &Budget) -> Result<Option<Vec<Vec<Vertex>>>, Limit> {
        self.0.solution.plan.as_ref().map(|plan| solve::places(plan, &start_showing(budget))).transpose()
    }

    /// Draws the plan, or one game: from the best start under `headline`, or else from `start`. With `panel`, it draws only
    /// the position after that round. It gives `None` if it is bare.
    pub fn svg(
        &mut self,
        headline: &str,
        start: Option<(Vec<Vertex>, Vertex)>,
        panel: Option<usize>,
        budget: &Budget,
    ) -> Result<Option<String>, Error> {
        let meter = start_showing(budget);
        let given = start.map(|(cops, robber)| Given { cops, robber: Some(robber) });
        self.0.play_to_show(given.as_ref(), &meter)?;
        let title = self.0.headline_of_given().unwrap_or_else(|| headline.to_owned());
        self.0.svg_under(&title, panel, &meter)
    }

    /// Draws the vertices on `points` from now on. There is a finite one for each, with y upwards.
    pub fn draw_at(&mut self, points: Vec<[f64; 2]>) {
        self.0.problem = self.0.problem.drawn_at(points);
    }

    /// Saves the strategy, the plan or the proof, and returns whether there is one.
    pub fn save(&self, path: &Path, budget: &Budget) -> Result<bool, Error> {
        self.0.solution.save_within(path, &start_showing(budget))
    }

    /// As [`Strategy::cover`], but for the component of the `robber` alone if he is given. It does nothing without a
    /// strategy.
    pub fn cover(&mut self, cops: &[Vertex], robber: Option<Vertex>, budget: &Budget) -> Result<(), Limit> {
        let Some(strategy) = &mut self.0.solution.strategy else { return Ok(()) };
        match robber {
            Some(_) => strategy.cover_game(cops, robber, &start(budget)),
            None => strategy.cover_within(cops, &start(budget)),
        }
    }

    fn brief(&self, form: Form) -> String {
        let mut output = Vec::new();
        self.0.brief().write(&mut output, form).expect("memory takes any bytes");
        String::from_utf8(output).expect("answers are text")
    }
}
