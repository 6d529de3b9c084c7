//! Each kind of work stops when it is cancelled. No test here reads a clock: the flag is up before the work starts, or
//! goes up at its first report, and work that did not look at it would give its answer.

use crate::answer::cops::Form;
use crate::answer::cops::solve::{Detail, Solved, places};
use crate::budget::{Budget, Cancel, Limit, Meter, Stop};
use crate::cops::{self, Game, Options, Solution, Verdict};
use crate::graph::{self, Components, Graph, ReadOptions, Reader, Symmetry, family};
use crate::premove::{self, Problem, Queue, Rules, trace};
use crate::render;

const GAMES: [Game; 4] = [Game::Classic, Game::Lazy, Game::Blind, Game::Hunters];
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";

fn cancelled() -> Meter {
    let cancel = Cancel::default();
    cancel.raise();
    Budget::default().cancelled_by(&cancel).start()
}

fn is_cancelled<T>(result: Result<T, Limit>) -> bool {
    result.is_err_and(|limit| limit.stop == Stop::Cancelled)
}

fn ended_by_cancel<T>(result: Result<T, cops::Error>) -> bool {
    matches!(result, Err(cops::Error::Limit(Limit { stop: Stop::Cancelled, .. })))
}

fn star(leaves: usize) -> Graph {
    Graph::from_edges(leaves + 1, (1..=leaves).map(|leaf| (0, leaf))).unwrap()
}

fn solved(graph: &Graph, game: Game) -> Solution {
    cops::solve(graph, &Options { game, cops: None, strategy: true }, &Budget::default())
}

#[test]
fn building_stops() {
    for name in [
        "grid:300x300",
        "complete:400",
        "cube:14",
        "queen:40",
        "path:100000",
        "plane:49",
        "paley:729",
        "grid:40x40x40",
        "tensor:complete:40+complete:40",
    ] {
        let built = Reader::open(name, &ReadOptions::default()).unwrap().next_within(&mut cancelled());
        assert!(matches!(built, Err(graph::Error::Limit { limit, .. }) if limit.stop == Stop::Cancelled), "{name}");
    }
    assert!(is_cancelled(Components::of(&Graph::from_edges(100_000, []).unwrap(), &cancelled())));
}

#[test]
fn the_search_for_symmetry_stops() {
    let cycle = family("cycle:1000").unwrap();
    assert!(is_cancelled(graph::generators(&cycle, &[], &cancelled())));
    let generators = graph::generators(&cycle, &[], &Meter::unlimited()).unwrap();
    assert!(is_cancelled(Symmetry::generated_by(&cycle, &generators, &cancelled())));
}

#[test]
fn solving_stops_with_true_bounds() {
    let no_edges = Graph::from_edges(20_000, []).unwrap();
    for game in GAMES {
        let isolated = if game == Game::Hunters { 1 } else { 20_000 };
        for (graph, number) in [(&star(50_000), 1), (&no_edges, isolated)] {
            let solution = cops::Problem::of_game(graph, game).solve_within(None, cops::Keep::Strategy, &cancelled());
            assert_eq!(solution.verdict, Verdict::Unknown(Stop::Cancelled.into()), "{game}");
            assert!((solution.number.lower_bound..=solution.number.upper_bound).contains(&number), "{game}");
        }
        assert_eq!(
            cops::Problem::of_game(&star(50_000), game).number_within(&cancelled()).limit,
            Some(Stop::Cancelled.into())
        );
    }
}

#[test]
fn solving_stops_half_way() {
    for game in GAMES {
        let cancel = Cancel::default();
        let budget = Budget::default().cancelled_by(&cancel).on_progress(move |_| cancel.raise());
        let solution = cops::solve(&family("torus:9x9").unwrap(), &Options { game, ..Options::default() }, &budget);
        let limit = if let Verdict::Unknown(limit) = solution.verdict { Some(limit) } else { solution.number.limit };
        assert_eq!(limit, Some(Stop::Cancelled.into()), "{game}");
    }
}

#[test]
fn playing_drawing_printing_and_saving_stop() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept");
    std::fs::write(&path, "old").unwrap();

    let no_edges = Graph::from_edges(10_000, []).unwrap();
    let seen = solved(&no_edges, Game::Classic);
    let strategy = seen.strategy.as_ref().unwrap();
    assert!(ended_by_cancel(render::pursuit(
        strategy.problem(),
        render::Pursuit::Seen { strategy, game: &[] },
        "",
        &cancelled()
    )));
    let answer = Solved::new(String::new(), strategy.problem().clone(), seen.clone());
    assert!(is_cancelled(answer.written(Form::Json, Detail::Usual, &cancelled())));
    assert!(ended_by_cancel(seen.save_within(&path, &cancelled())));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert!(strategy.play_from(strategy.starting_cops(), None, &Meter::unlimited()).is_ok());

    let strategy = solved(&family("path:9").unwrap(), Game::Classic).strategy.unwrap();
    assert!(ended_by_cancel(strategy.play_from(strategy.starting_cops(), None, &cancelled())));

    let unseen = solved(&family("path:5000").unwrap(), Game::Blind);
    let plan = unseen.plan.as_ref().unwrap();
    assert!(is_cancelled(places(plan, &cancelled())));
    assert!(ended_by_cancel(render::pursuit(plan.problem(), render::Pursuit::Unseen(plan), "", &cancelled())));
    assert!(ended_by_cancel(render::panel::svg(plan.problem(), render::Pursuit::Unseen(plan), 1, "", &cancelled())));
}

#[test]
fn reading_tracing_and_drawing_a_queue_stop() {
    let problem = Problem::new(START, &premove::Options { rules: Rules::Skip, ..Default::default() }).unwrap();
    let queue: Queue = "g1f3 f3g1 ".repeat(20).parse().unwrap();
    let traced = trace::trace(&problem, queue.entries(), 1, &cancelled());
    assert!(traced.steps.len() < 10 && traced.limit == Some(Stop::Cancelled.into()));
    assert!(render::queue::draw(&problem, queue.entries(), "", &cancelled()).contains("it was interrupted"));

    let read = Queue::read_within(&format!("{queue} Nf3"), &problem, &cancelled());
    assert!(matches!(read, Err(premove::Error::Undecided { stop: Stop::Cancelled, .. })), "{read:?}");
}

#[test]
fn the_search_behind_a_hint_stops() {
    let hopeless = Problem::new("8/8/8/4k3/8/8/P7/K7 w", &premove::Options::default()).unwrap();
    assert!(premove::is_hopeless(&hopeless, &Meter::unlimited()));
    assert!(!premove::is_hopeless(&hopeless, &cancelled()));
}
