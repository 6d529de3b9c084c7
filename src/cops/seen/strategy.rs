//! Perfect play for both sides, read from tables of values.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::best_move::Chase;
use super::layout::{self, Detail, Task};
use super::simd::Simd;
use super::table::Table;
use crate::budget::{Budget, Many, Meter};
use crate::cops::{Capture, Error, Game, Limit, Problem, Rounds};
use crate::graph::{Components, Graph, Place, Vertex};

/// Knows the value of each position, and so the best move of either side.
///
/// A position is a vertex for each cop, in any order, and one for the robber.
///
/// ```
/// use cornered::cops::{Options, Rounds, solve};
///
/// let path = cornered::graph::Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)])?;
/// let mut options = Options::default();
/// options.strategy = true;
/// let strategy = solve(&path, &options, &Default::default()).strategy.unwrap();
/// let [a, b, c, d] = path.vertices().collect::<Vec<_>>()[..] else { unreachable!() };
/// assert_eq!(strategy.rounds(&[a], c)?, Some(Rounds(3)));
/// assert_eq!(strategy.cops_move(&[a], c)?, [b]);
/// assert_eq!(strategy.robber_move(&[b], c)?, d);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strategy {
    problem: Problem,
    cops: usize,
    capture: Option<Capture>,
    pub(super) components: Components,
    /// By component.
    pub(in crate::cops) parts: Many<Part>,
}

/// A connected component, with its tables by number of cops. Both number its vertices from 0.
#[derive(Clone, Debug)]
pub(in crate::cops) struct Part {
    pub(in crate::cops) problem: Problem,
    pub(in crate::cops) tables: BTreeMap<usize, Table>,
}

impl Part {
    pub(in crate::cops) fn new(problem: Problem) -> Self {
        Self { problem, tables: BTreeMap::new() }
    }
}

impl Strategy {
    pub(in crate::cops) fn new(
        problem: Problem,
        cops: usize,
        capture: Option<Capture>,
        components: Components,
        parts: Vec<Part>,
    ) -> Self {
        debug_assert_eq!(parts.len(), components.count());
        Self { problem, cops, capture, components, parts: Many(parts) }
    }

    /// The graph that it plays on.
    pub fn graph(&self) -> &Graph {
        self.problem.graph()
    }

    /// The graph and the rules that it plays.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The named game that its rules are, or add to.
    pub fn game(&self) -> Game {
        self.problem.rules().game()
    }

    /// How many cops play.
    pub fn cops(&self) -> usize {
        self.cops
    }

    /// How the cops win; `None` if the robber escapes.
    pub fn capture(&self) -> Option<&Capture> {
        self.capture.as_ref()
    }

    /// The rounds that the cops need when they are to move; `None` if the robber escapes.
    ///
    /// # Errors
    /// If the position does not fit the graph and the number of cops, or is [not covered](Self::cover).
    pub fn rounds(&self, cops: &[Vertex], robber: Vertex) -> Result<Option<Rounds>, Error> {
        self.deploy(cops)?.rounds(robber)
    }

    /// Where each cop goes, to capture soonest. If the robber escapes anyway, they walk towards him.
    ///
    /// # Errors
    /// As for [`rounds`](Self::rounds).
    pub fn cops_move(&self, cops: &[Vertex], robber: Vertex) -> Result<Vec<Vertex>, Error> {
        let deployment = self.deploy(cops)?;
        let Standing::Chased(chase) = deployment.standing(robber)? else { return Ok(cops.to_vec()) };
        let mut moved = chase.best_move().into_iter();
        let component = self.components.place(robber).component();
        let mut next = |cop: Vertex| match self.components.place(cop).component() == component {
            true => moved.next().map_or(cop, |place| self.components.vertices(component)[place.index()]),
            false => cop,
        };
        Ok(cops.iter().map(|&cop| next(cop)).collect())
    }

    /// Where the robber goes after the cops have moved, to last longest. If he escapes, he makes for an exit. He stays
    /// if he is caught or out.
    ///
    /// # Errors
    /// As for [`rounds`](Self::rounds).
    pub fn robber_move(&self, cops: &[Vertex], robber: Vertex) -> Result<Vertex, Error> {
        let deployment = self.deploy(cops)?;
        if deployment.rounds(robber)? == Some(Rounds(0)) || self.problem.is_exit(robber) {
            return Ok(robber);
        }
        let mut moves = self.problem.robber_moves(cops, robber);
        // Of the moves that escape, he takes the first, which then leads towards an exit.
        let near_exits = self.problem.leading_to(self.problem.exits(), usize::MAX);
        moves.sort_by_cached_key(|step| near_exits.iter().position(|near| near == step).unwrap_or(usize::MAX));
        Ok(deployment.safest(moves.into_iter())?.unwrap_or(robber))
    }

    /// Where the robber starts against these cops, to last longest; `None` if the graph has no vertex but exits.
    ///
    /// # Errors
    /// As for [`rounds`](Self::rounds).
    pub fn robber_start(&self, cops: &[Vertex]) -> Result<Option<Vertex>, Error> {
        self.deploy(cops)?.safest(self.problem.starts())
    }

    /// Makes sure that it can answer for `cops`, wherever the robber is.
    ///
    /// On a connected graph it always can. Otherwise it has tables for the way that the best start shares the cops out
    /// among the components, and this solves those that another way needs.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn cover(&mut self, cops: &[Vertex], budget: &Budget) -> Result<(), Limit> {
        #[expect(clippy::disallowed_methods, reason = "the caller's budget enters here")]
        self.cover_within(cops, &budget.start())
    }

    pub(crate) fn cover_within(&mut self, cops: &[Vertex], meter: &Meter) -> Result<(), Limit> {
        let mut shares = BTreeMap::<usize, usize>::new();
        for cop in meter.paced(cops.iter().filter(|cop| cop.index() < self.graph().vertex_count())) {
            *shares.entry(self.components.place(*cop?).component()).or_default() += 1;
        }
        shares.retain(|&index, cops| !self.parts[index].tables.contains_key(cops));
        if shares.is_empty() {
            return Ok(());
        }
        let mut meter = meter.holding(self.memory())?;
        for (index, cops) in shares {
            let Part { problem, tables } = &mut self.parts[index];
            let task = Task { problem, cops, detail: Detail::Values, simd: Simd::detect() };
            let table = layout::solve(task, &meter)?.table.expect("values were asked for");
            meter = meter.holding(table.memory())?;
            tables.insert(cops, table);
        }
        Ok(())
    }

    /// As [`cover`](Self::cover), for one game alone. That stays in the robber's component, and if he is not given and
    /// some component has no cop, he starts there.
    pub(crate) fn cover_game(&mut self, cops: &[Vertex], robber: Option<Vertex>, meter: &Meter) -> Result<(), Limit> {
        let component = |vertex: Vertex| self.components.place(vertex).component();
        let manned: BTreeSet<usize> = cops.iter().copied().map(component).collect();
        let is_refuge = |index: &usize| !manned.contains(index) && self.parts[*index].problem.start_count() > 0;
        let arena = robber.map(component).or_else(|| (0..self.parts.len()).find(is_refuge));
        let takes_part = |cop: &Vertex| arena.is_none_or(|arena| component(*cop) == arena);
        let chasers: Vec<Vertex> = cops.iter().copied().filter(takes_part).collect();
        self.cover_within(&chasers, meter)
    }

    /// The bytes of its tables.
    pub(crate) fn memory(&self) -> usize {
        self.parts.iter().flat_map(|part| part.tables.values()).map(Table::memory).sum()
    }

    /// Sorts `cops` into their components, once for any number of questions about them.
    pub(crate) fn deploy(&self, cops: &[Vertex]) -> Result<Deployment<'_>, Error> {
        if cops.len() != self.cops {
            return Err(Error::Position {
                cause: format!("the position has {} cops, and the strategy {}", cops.len(), self.cops),
            });
        }
        let mut places = cops.iter().map(|&cop| self.place(cop)).collect::<Result<Places, Error>>()?;
        places.sort_by_key(|place| place.component());
        Ok(Deployment { strategy: self, places })
    }

    fn place(&self, vertex: Vertex) -> Result<Place, Error> {
        match self.graph().vertex(vertex.index()) {
            Some(vertex) => Ok(self.components.place(vertex)),
            None => Err(Error::Position { cause: format!("the graph has no vertex with index {}", vertex.index()) }),
        }
    }
}

type Places = SmallVec<[Place; 8]>;

/// Cops who stand on the graph of a strategy, and are to move.
pub(crate) struct Deployment<'a> {
    strategy: &'a Strategy,
    /// By component, and within one in the order given.
    places: Places,
}

impl Deployment<'_> {
    /// As [`Strategy::rounds`].
    pub(crate) fn rounds(&self, robber: Vertex) -> Result<Option<Rounds>, Error> {
        Ok(match self.standing(robber)? {
            Standing::Caught => Some(Rounds(0)),
            Standing::Free => None,
            Standing::Chased(chase) => chase.rounds(),
        })
    }

    /// The first of `choices` from which the robber escapes, or else lasts longest.
    pub(crate) fn safest(&self, choices: impl Iterator<Item = Vertex>) -> Result<Option<Vertex>, Error> {
        let mut best: Option<(Rounds, Vertex)> = None;
        let mut uncovered = Ok(());
        for choice in choices {
            match self.rounds(choice) {
                Ok(None) => return Ok(Some(choice)),
                Ok(Some(rounds)) if best.is_none_or(|(most, _)| rounds > most) => best = Some((rounds, choice)),
                Ok(Some(_)) => {}
                Err(error) => uncovered = Err(error),
            }
        }
        uncovered.map(|()| best.map(|(_, choice)| choice))
    }

    /// The cops in the robber's component.
    fn beside(&self, robber: Place) -> &[Place] {
        let first = self.places.partition_point(|cop| cop.component() < robber.component());
        let end = self.places.partition_point(|cop| cop.component() <= robber.component());
        &self.places[first..end]
    }

    fn standing(&self, robber: Vertex) -> Result<Standing<'_>, Error> {
        let place = self.strategy.place(robber)?;
        let Part { problem, tables } = &self.strategy.parts[place.component()];
        let cops: Vec<Vertex> = self.beside(place).iter().map(|cop| cop.vertex).collect();
        if problem.is_caught(&cops, place.vertex) {
            return Ok(Standing::Caught);
        }
        if cops.is_empty() || problem.is_exit(place.vertex) {
            return Ok(Standing::Free);
        }
        let table = tables.get(&cops.len()).ok_or(Error::NotCovered { cops: cops.len() })?;
        Ok(Standing::Chased(Chase { problem, table, cops, robber: place.vertex }))
    }
}

/// How the robber stands against the cops.
enum Standing<'a> {
    Caught,
    /// He is on an exit, or no cop is in his component.
    Free,
    Chased(Chase<'a>),
}
