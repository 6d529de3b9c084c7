//! Rules on one graph, and the questions that solvers ask of them: who may move where, and what is covered.

use std::sync::Arc;

use cornered_checker::cops as checker;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Rules, Shortcut, Speed};
use crate::budget::{Limit, Meter};
use crate::cops::{Error, Game};
use crate::graph::{Components, Graph, Vertex};

/// What the checker takes for a vertex, beside its neighbours.
const CHECKER_BYTES_PER_VERTEX: usize = 80;

/// A graph with the rules that are played on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// It has directions only if the rules heed them.
    graph: Graph,
    rules: Arc<Rules>,
    /// In rising order.
    exits: Vec<Vertex>,
}

impl Problem {
    /// Without [`Rules::directed`], the directions of a directed graph are ignored.
    ///
    /// # Errors
    /// [`Error::Rule`] if the rules contradict each other, or an exit is no vertex of the graph.
    pub fn new(graph: &Graph, rules: &Rules) -> Result<Self, Error> {
        rules.validate()?;
        Self::sharing(graph, &Arc::new(rules.clone()))
    }

    /// As [`new`](Self::new), for valid rules that many graphs are played under.
    pub(crate) fn sharing(graph: &Graph, rules: &Arc<Rules>) -> Result<Self, Error> {
        let no_vertex = |name: &str| {
            Error::rule("exit", format!("{name:?} is not one of the graph's vertices{}", graph.example_of_a_name()))
        };
        let find = |name: &String| graph.vertex_named(name).ok_or_else(|| no_vertex(name));
        let mut exits = rules.exits.iter().map(find).collect::<Result<Vec<Vertex>, Error>>()?;
        exits.sort_unstable();
        exits.dedup();
        let graph = if rules.directed { graph.clone() } else { graph.undirected() };
        Ok(Self { graph, rules: rules.clone(), exits })
    }

    pub(crate) fn of_game(graph: &Graph, game: Game) -> Self {
        Self { graph: graph.undirected(), rules: Arc::new(game.into()), exits: Vec::new() }
    }

    /// The graph that is played on.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The rules that are played.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The same game within one component, in that component's own vertices.
    pub(in crate::cops) fn component(
        &self,
        components: &Components,
        index: usize,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let places = self.exits.iter().map(|&exit| components.place(exit));
        let exits = places.filter(|place| place.component() == index).map(|place| place.vertex).collect();
        Ok(Self { graph: components.graph(&self.graph, index, meter)?, rules: self.rules.clone(), exits })
    }

    /// The same game with numbers for names, and with only the exits that this graph has. A file can then hold it alone.
    pub(in crate::cops) fn unnamed(self) -> Self {
        let exits = self.exits.iter().map(|exit| exit.index().to_string()).collect();
        Self { graph: self.graph.bare(), rules: Arc::new(Rules { exits, ..*self.rules }), exits: self.exits }
    }

    /// The same game, drawn with its vertices on `points`.
    pub(crate) fn drawn_at(&self, points: Vec<[f64; 2]>) -> Self {
        Self { graph: self.graph.clone().with_points(points), ..self.clone() }
    }

    /// The same rules on another graph. They have no exits.
    pub(in crate::cops) fn on(&self, graph: Graph) -> Self {
        debug_assert!(self.exits.is_empty());
        Self { graph, rules: self.rules.clone(), exits: Vec::new() }
    }

    /// The same game for cops who have another `sight`.
    pub(in crate::cops) fn with_sight(&self, sight: Option<usize>) -> Self {
        Self { rules: Arc::new(Rules { sight, ..Rules::clone(&self.rules) }), ..self.clone() }
    }

    /// The game in which a cop covers all that he covers here after one step towards a robber whom he sees.
    pub(in crate::cops) fn with_reach_as_radius(&self) -> Self {
        let Rules { radius, sight, .. } = *self.rules;
        let radius = radius.saturating_add(sight.is_none_or(|sight| sight > radius).into());
        Self { rules: Arc::new(Rules { radius, ..Rules::clone(&self.rules) }), ..self.clone() }
    }

    pub(in crate::cops) fn allows(&self, shortcut: Shortcut) -> bool {
        let has_one_way_arc = self.graph.arc_count() < 2 * self.graph.edge_count();
        self.rules.allow_on(shortcut, has_one_way_arc)
    }

    /// Whether the pursuers stand on the graph. Hunters do not, and so have no start and no moves.
    pub(crate) fn has_cops(&self) -> bool {
        !self.rules.hunters
    }

    /// Where a cop on `vertex` can be after a round. The first is to stay.
    #[inline]
    pub(crate) fn cop_steps(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone + '_ {
        self.graph.steps(vertex)
    }

    /// From where a cop can be on `vertex` after a round.
    pub(crate) fn cop_sources(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone + '_ {
        std::iter::once(vertex).chain(self.graph.predecessors(vertex).iter().copied())
    }

    /// How many of `cops` may leave their vertex in one round.
    pub(crate) fn movers(&self, cops: usize) -> usize {
        self.rules.movers_of(cops)
    }

    /// Whether one step of the quarry may leave it on `vertex`.
    #[inline]
    fn may_stay(&self, vertex: Vertex) -> bool {
        // Every rule is named, so that a new one must say here whether it bears on the quarry's steps.
        let Rules { hunters, movers: _, radius: _, speed: _, exits: _, directed: _, sight: _ } = *self.rules;
        !hunters || self.graph.successors(vertex).is_empty()
    }

    /// Where one step takes the quarry from `vertex`, if no pursuer is in the way.
    #[inline]
    pub(crate) fn quarry_steps(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone + '_ {
        self.may_stay(vertex).then_some(vertex).into_iter().chain(self.graph.successors(vertex).iter().copied())
    }

    /// From where one step takes the quarry to `vertex`.
    #[inline]
    pub(crate) fn quarry_sources(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone + '_ {
        self.may_stay(vertex).then_some(vertex).into_iter().chain(self.graph.predecessors(vertex).iter().copied())
    }

    /// The quarry's steps in a turn, at least 1. No run is longer than the graph.
    pub(crate) fn speed(&self) -> usize {
        let longest_run = self.graph.vertex_count().max(1);
        match self.rules.speed {
            Speed::Steps(steps) => steps.min(longest_run),
            Speed::Unbounded => longest_run,
        }
    }

    /// In rising order.
    pub(crate) fn exits(&self) -> &[Vertex] {
        &self.exits
    }

    #[inline]
    pub(crate) fn is_exit(&self, vertex: Vertex) -> bool {
        self.exits.binary_search(&vertex).is_ok()
    }

    /// Where the quarry may place itself, unless a pursuer covers the vertex.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Vertex> + Clone + '_ {
        self.graph.vertices().filter(|&vertex| !self.is_exit(vertex))
    }

    pub(crate) fn start_count(&self) -> usize {
        self.graph.vertex_count() - self.exits.len()
    }

    /// Whether a cop covers more than his own vertex.
    pub(crate) fn has_radius(&self) -> bool {
        self.rules.radius > 0
    }

    /// The vertices on which `cops` catch the robber, nearest first.
    pub(crate) fn covered_by(&self, cops: &[Vertex]) -> Vec<Vertex> {
        within(cops, self.rules.radius, |vertex| self.graph.successors(vertex).iter().copied())
    }

    /// The vertices on which `cops` see the robber.
    pub(crate) fn seen_by(&self, cops: &[Vertex]) -> Vec<Vertex> {
        match self.rules.sight {
            Some(sight) => within(cops, sight, |vertex| self.graph.successors(vertex).iter().copied()),
            None => self.graph.vertices().collect(),
        }
    }

    /// The vertices from which a cop catches a robber on `robber`, nearest first.
    pub(crate) fn covering(&self, robber: Vertex) -> Vec<Vertex> {
        self.leading_to(&[robber], self.rules.radius)
    }

    /// The vertices from which a piece gets to one of `targets` within `steps`, nearest first.
    pub(crate) fn leading_to(&self, targets: &[Vertex], steps: usize) -> Vec<Vertex> {
        within(targets, steps, |vertex| self.graph.predecessors(vertex).iter().copied())
    }

    #[inline]
    pub(crate) fn is_caught(&self, cops: &[Vertex], robber: Vertex) -> bool {
        cops.contains(&robber) || self.has_radius() && self.covering(robber).iter().any(|post| cops.contains(post))
    }

    /// Where the robber can end his turn without being caught, nearest first. There is nowhere if he is caught already.
    pub(crate) fn robber_moves(&self, cops: &[Vertex], robber: Vertex) -> Vec<Vertex> {
        self.robbers_moves(cops, &[robber])
    }

    /// Whether the robber's moves are just his steps to vertices with no cop, which take no search to find.
    #[inline]
    pub(crate) fn has_plain_robber_moves(&self) -> bool {
        !self.has_radius() && self.speed() == 1
    }

    /// Visits the [`robber_moves`](Self::robber_moves). It makes no list of plain ones.
    #[inline]
    pub(crate) fn each_robber_move(&self, cops: &[Vertex], robber: Vertex, visit: impl FnMut(Vertex)) {
        if !self.has_plain_robber_moves() {
            self.robber_moves(cops, robber).into_iter().for_each(visit);
        } else if !cops.contains(&robber) {
            self.quarry_steps(robber).filter(|step| !cops.contains(step)).for_each(visit);
        }
    }

    /// As [`robber_moves`](Self::robber_moves), for a robber who is on any of `places`.
    pub(crate) fn robbers_moves(&self, cops: &[Vertex], places: &[Vertex]) -> Vec<Vertex> {
        let mut covered = self.covered_by(cops);
        covered.sort_unstable();
        let is_free = |vertex: &Vertex| covered.binary_search(vertex).is_err();
        // The robber may always stay, so his places are among his moves.
        let free_places: Vec<Vertex> = places.iter().copied().filter(is_free).collect();
        within(&free_places, self.speed(), |vertex| self.quarry_steps(vertex).filter(is_free))
    }

    /// The graph with an arc from each vertex to every other that a cop there covers.
    pub(in crate::cops) fn cover_graph(&self, meter: &Meter) -> Result<Graph, Limit> {
        let mut arcs: Vec<(u32, Vertex)> = Vec::new();
        let mut pace = meter.pace();
        for (index, cop) in (0..).zip(self.graph.vertices()) {
            let covered = self.covered_by(&[cop]);
            pace.visit(covered.len())?;
            // The list doubles as it grows, and the graph holds each arc four times.
            meter.fit_so_far((arcs.len() + covered.len()) * 4 * size_of::<(u32, Vertex)>())?;
            arcs.extend(covered.into_iter().map(|vertex| (index, vertex)));
        }
        let arcs = arcs.iter().map(|&(cop, vertex)| (cop as usize, vertex.index()));
        Graph::from_arcs_within(self.graph.vertex_count(), arcs, meter)
    }

    /// The graph in the checker's own terms.
    pub(in crate::cops) fn successors_for_checker(&self, meter: &Meter) -> Result<Vec<Vec<usize>>, Limit> {
        let graph = &self.graph;
        meter.fit(graph.vertex_count() * CHECKER_BYTES_PER_VERTEX + graph.arc_count() * size_of::<usize>())?;
        meter.collect(graph.vertices().map(|vertex| graph.successors(vertex).iter().map(|to| to.index()).collect()))
    }

    /// The rules in the checker's own terms.
    pub(in crate::cops) fn rules_for_checker(&self) -> checker::Rules {
        let Rules { movers, radius, speed, exits: _, directed, sight, hunters } = *self.rules;
        let speed = match speed {
            Speed::Steps(steps) => Some(steps),
            Speed::Unbounded => None,
        };
        let exits = self.exits.iter().map(|exit| exit.index()).collect();
        checker::Rules { hunters, sight, movers, radius, speed, exits, directed }
    }
}

/// `roots`, and what up to `steps` steps by `next` reach from them, in breadth-first order. Its cost grows with the
/// result, and not with the graph.
fn within<N: Iterator<Item = Vertex>>(roots: &[Vertex], steps: usize, next: impl Fn(Vertex) -> N) -> Vec<Vertex> {
    if steps == 0 {
        return roots.to_vec();
    }
    // Most searches reach few vertices, and growing to that size would take longer than they do.
    const USUAL_REACH: usize = 28;
    let mut known = FxHashSet::with_capacity_and_hasher(USUAL_REACH, FxBuildHasher);
    let mut reached = Vec::with_capacity(USUAL_REACH);
    reached.extend(roots.iter().copied().filter(|&root| known.insert(root)));
    let mut frontier = 0..reached.len();
    for _ in 0..steps {
        for index in frontier.clone() {
            reached.extend(next(reached[index]).filter(|&vertex| known.insert(vertex)));
        }
        frontier = frontier.end..reached.len();
        if frontier.is_empty() {
            break;
        }
    }
    reached
}
