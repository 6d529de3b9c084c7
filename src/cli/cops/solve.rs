//! `cornered cops solve`.

use std::path::PathBuf;

use clap::Args;

use super::delivery::Delivery;
use super::files::Files;
use super::{Common, form};
use crate::answer::cops::Answer;
use crate::answer::cops::solve::{Detail, Given, Need, Question, Solved, Unread};
use crate::budget::{Limit, Meter};
use crate::cli::exit::{Failure, Outcome, Status, note, print};
use crate::cli::limits::ProgressLine;
use crate::cli::{picture, signals};
use crate::cops::{self, Problem, Rules, Strategy};
use crate::{graph, input};

#[derive(Args)]
#[command(
    after_help = "The default time limit is 30 s with an unseen quarry or --sight, and Ctrl-C then prints the best plan so far. Otherwise there is none."
)]
pub(crate) struct Arguments {
    /// A file, - for standard input, a family such as grid:30x30, or a file that --save wrote
    graph: PathBuf,
    /// How many cops or hunters play [default: the least that win]
    #[arg(long, value_name = "K")]
    cops: Option<u16>,
    /// Give the value and the best move here: the cops' vertices, then the robber's. With the cops alone (and --cops),
    /// the robber takes his best start
    #[arg(long, value_name = "VERTEX", num_args = 1.., allow_negative_numbers = true)]
    from: Vec<String>,
    /// Print one game with perfect play by both sides; with an unseen quarry, list its places however many they are;
    /// with limited sight, print a longest game in place of the plan
    #[arg(long)]
    show_game: bool,
    /// Draw that game, and on a grid or map how long the robber lasts from each cell; or draw where an
    /// unseen quarry may be, and what cops with limited sight see
    #[arg(long, value_name = "FILE", value_parser = picture::svg_path())]
    svg: Option<PathBuf>,
    /// Make --svg draw only the position after this round, with no title or legend. Round 0 is the start, or the
    /// position of --from
    #[arg(long, value_name = "ROUND", requires = "svg")]
    panel: Option<usize>,
    /// Write the strategy or the plan to a file, with the proof of an escape or that the plan is the best, for
    /// `cops verify` and for later questions
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

/// One run of the command, with its arguments checked.
struct Run<'a> {
    arguments: &'a Arguments,
    /// What messages call the input.
    name: String,
    /// The rules that the options state.
    rules: Rules,
    delivery: Delivery,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let Arguments { graph, from, show_game, svg, panel, save, common, .. } = arguments;
    let rules = common.rules()?;
    let delivery = Delivery {
        form: form(common.json),
        detail: if *show_game { Detail::WholeGame } else { Detail::Usual },
        wants_game: *show_game || svg.is_some() || !from.is_empty(),
        files: Files::claim(graph, save, svg, *panel)?,
    };
    let (meter, line) = common.start(&rules);
    let run = Run { arguments, name: input::name(graph), rules, delivery };
    if Strategy::is_saved(graph) { run.answer_from_file(&meter) } else { run.solve_each_graph(&meter, &line) }
}

impl Run<'_> {
    fn solve_each_graph(&self, meter: &Meter, line: &ProgressLine) -> Outcome {
        let Self { arguments, name, rules, delivery } = self;
        Given::check_applies(&arguments.from, rules).map_err(bad_position)?;
        let mut reader = arguments.common.input.open(&arguments.graph, rules.directed)?;
        let mut status = Status::Answered;
        for count in 1.. {
            let label = if count > 1 { format!("{name}#{count}") } else { name.clone() };
            let mut meter = meter.restarted();
            let graph = match reader.next_within(&mut meter) {
                Ok(None) if count > 1 => break,
                Err(graph::Error::Limit { limit, .. }) => {
                    print(Unread { label: &label, rules, limit }.written(delivery.form))?;
                    return Ok(Status::Undecided);
                }
                _ if signals::is_interrupted() => return Err(Failure::Interrupted),
                graph => graph?.ok_or_else(|| Failure::at(name, "it holds no graph"))?,
            };
            let notes = reader.take_notes();
            if !arguments.common.limits.quiet {
                notes.iter().for_each(|text| note(format_args!("note: {text}")));
            }
            if delivery.files.are_wanted() && reader.next_within(&mut meter)?.is_some() {
                return Err(Failure::at(name, "it holds several graphs, but --save and --svg take one"));
            }
            let problem = Problem::new(&graph, rules)?;
            let given = Given::read(&arguments.from, &problem, self.cops()).map_err(bad_position)?;
            let cops = given.as_ref().map(|given| given.cops.len()).or(self.cops());
            let question = Question { label: label.clone(), notes, problem, cops, need: self.need() };
            let solved = line.during(|| question.solve(&meter, note_fall_back));
            let solved = solved.map_err(|error| Failure::at(&label, error))?;
            match delivery.deliver(solved, given.as_ref(), &meter) {
                // Nobody reads the answers, but the exit code must still tell whether these cops lose on a later graph.
                Err(Failure::ClosedPipe(Status::Answered)) if cops.is_some() && status == Status::Answered => {}
                Err(Failure::ClosedPipe(last)) => return Ok(status.max(last)),
                delivered => status = status.max(delivered?),
            }
        }
        Ok(status)
    }

    /// The file has its own rules and cops. Options that state either must state the same.
    fn answer_from_file(&self, meter: &Meter) -> Outcome {
        let Self { arguments, name, rules, delivery } = self;
        let solved = match Solved::load(name.clone(), &arguments.graph, meter) {
            Err(cops::Error::Limit(limit)) => return Err(Failure::at_limit(format_args!("{name}: unknown"), limit)),
            solved => solved?,
        };
        let saved_rules = solved.problem.rules();
        let saved_cops = solved.solution.cops;
        let asks_other_rules = arguments.common.has_rules() && !rules.is_same_as(saved_rules);
        let asks_other_cops = self.cops().is_some_and(|cops| cops != saved_cops);
        if asks_other_rules || asks_other_cops {
            let saved = saved_rules.team(saved_cops);
            let advice = "give all of its rules or none, and solve the graph for another game";
            return Err(Failure::at(name, format!("this file is for {saved}; {advice}")));
        }
        let given = Given::read(&arguments.from, &solved.problem, Some(saved_cops)).map_err(bad_position)?;
        delivery.deliver(solved, given.as_ref(), meter)
    }

    fn cops(&self) -> Option<usize> {
        self.arguments.cops.map(usize::from)
    }

    fn need(&self) -> Need {
        if !self.arguments.from.is_empty() {
            // The value of a given position is in the strategy alone.
            Need::Strategy
        } else if self.arguments.save.is_some() {
            Need::Proof
        } else if self.delivery.wants_strategy() {
            Need::StrategyIfItFits
        } else {
            Need::Verdict
        }
    }
}

fn note_fall_back(limit: Limit) {
    note(format_args!("note: solving without a strategy, for which {limit}"));
}

fn bad_position(cause: String) -> Failure {
    Failure::at("--from", cause)
}
