//! Values all the moves of the cops in a position. A move is worth one round, and then the robber's best reply.

use rustc_hash::FxHashMap;

use super::survey::Survey;
use super::{Actions, Side, Vertices, robber_moves};
use crate::cops::seen::table::ByTeam;
use crate::cops::{Error, Strategy};
use crate::graph::Vertex;

/// It keeps its memory from one position to the next.
pub(super) struct CopMoves<'a> {
    strategy: &'a Strategy,
    actions: &'a Actions,
    /// The legal actions of the position.
    legal: Vec<usize>,
    /// For each of those in turn, where it takes the cops of the robber's component, by that component's vertices.
    teams: Vec<Vertex>,
    /// The robber's replies, by the cops who are in his way. Many moves differ only in the other cops.
    replies: FxHashMap<Vertices, Vertices>,
}

impl<'a> CopMoves<'a> {
    pub(super) fn new(strategy: &'a Strategy, actions: &'a Actions) -> Self {
        Self { strategy, actions, legal: Vec::new(), teams: Vec::new(), replies: FxHashMap::default() }
    }

    /// Writes the value of each legal action, in a game that is not over.
    pub(super) fn value(&mut self, cops: &[Vertex], robber: Vertex, values: &mut [f32]) -> Result<(), Error> {
        let robber = self.strategy.components.place(robber);
        let part = &self.strategy.parts[robber.component()];
        let problem = &part.problem;
        self.list_moves(cops, robber.component());
        let size = self.teams.len() / self.legal.len();
        let teams = (0..self.legal.len()).map(|index| &self.teams[index * size..][..size]);

        let reach = robber_moves(problem, &[], robber.vertex);
        let mut survey = Survey::new(part, size, &reach)?;
        let mut in_his_way = problem.leading_to(&reach, problem.rules().radius);
        in_his_way.sort_unstable();
        let is_in_his_way = |cop: &Vertex| in_his_way.binary_search(cop).is_ok();
        let moves = self.legal.iter().copied().zip(teams);
        let (near, far): (ByTeam<_>, ByTeam<_>) = moves.partition(|(_, team)| team.iter().any(is_in_his_way));

        // After most moves no cop is in his way, and so he may go anywhere within reach.
        let longest = survey.longest(far.iter().map(|&(_, team)| team));
        for (&(action, _), left) in far.iter().zip(&longest) {
            values[action] = 1.0 + left;
        }

        self.replies.clear();
        for &(action, team) in &near {
            survey.read(team);
            let left = if problem.has_plain_robber_moves() {
                survey.value(team, robber.vertex, Side::Robber)
            } else {
                let known = self.replies.entry(team.iter().copied().filter(is_in_his_way).collect());
                let replies = known.or_insert_with(|| robber_moves(problem, team, robber.vertex));
                replies.iter().map(|&reply| survey.value_if_uncaught(reply)).fold(0.0, f32::max)
            };
            values[action] = 1.0 + left;
        }
        Ok(())
    }

    /// Fills `legal` and `teams`. To stay is always legal.
    fn list_moves(&mut self, cops: &[Vertex], component: usize) {
        self.legal.clear();
        self.teams.clear();
        'actions: for action in 0..self.actions.count() {
            let start = self.teams.len();
            for (&cop, &slot) in cops.iter().zip(self.actions.chosen(action)) {
                let Some(target) = self.actions.slots_of(cop)[slot as usize] else {
                    self.teams.truncate(start);
                    continue 'actions;
                };
                let place = self.strategy.components.place(target);
                if place.component() == component {
                    self.teams.push(place.vertex);
                }
            }
            self.legal.push(action);
        }
    }
}
