//! The value of every position of one connected graph, for one number of cops.

mod by_orbit;
mod history;
mod lookup;
mod values;

use std::borrow::Cow;

pub(in crate::cops) use by_orbit::ByOrbit;
pub(in crate::cops) use history::{History, Journal};
pub(in crate::cops) use lookup::{ByTeam, Lookup, NEVER};
pub(crate) use values::Values;

use crate::budget::{Limit, Meter};
use crate::cops::Rounds;
use crate::cops::team::Ranking;
use crate::graph::{ImageSearch, Symmetry, Vertex};

/// What even the smallest table takes, with its place among the others. It adds up on a graph of many components.
const BYTES_BESIDE_VALUES: usize = 2000;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    cops: usize,
    pub(crate) symmetry: Symmetry,
    ranking: Ranking,
    form: Form,
}

/// Each layout leaves the values in the form that costs it least.
#[derive(Clone, Debug)]
enum Form {
    /// By orbit of the robber.
    Plain(Vec<Values>),
    History(History),
    ByOrbit(ByOrbit),
}

impl Table {
    /// There are `values` for each representative.
    pub(crate) fn new(cops: usize, symmetry: Symmetry, values: Vec<Values>) -> Self {
        Self::of_form(cops, symmetry, Form::Plain(values))
    }

    pub(in crate::cops) fn of_history(cops: usize, symmetry: Symmetry, history: History) -> Self {
        Self::of_form(cops, symmetry, Form::History(history))
    }

    pub(in crate::cops) fn by_orbit(cops: usize, symmetry: Symmetry, values: ByOrbit) -> Self {
        Self::of_form(cops, symmetry, Form::ByOrbit(values))
    }

    fn of_form(cops: usize, symmetry: Symmetry, form: Form) -> Self {
        Self { cops, ranking: Ranking::new(symmetry.routes.len(), cops), symmetry, form }
    }

    /// With the cops to move, for a robber who is not yet caught; `None` if he escapes.
    pub(in crate::cops) fn rounds(&self, cops: &[Vertex], robber: Vertex) -> Option<Rounds> {
        let route = self.symmetry.routes[robber.index()];
        let rounds = match &self.form {
            Form::Plain(values) => values[route.orbit].get(self.rank(cops, route.map)),
            Form::History(history) => history.get(self.rank(cops, route.map), route.orbit),
            Form::ByOrbit(values) => values.read(cops, &mut [robber], &mut ImageSearch::default()).next().unwrap_or(0),
        };
        (rounds > 0).then_some(Rounds(rounds))
    }

    /// The rank under which the image of `cops` under a map of the symmetry is kept.
    #[inline]
    fn rank(&self, cops: &[Vertex], map: usize) -> usize {
        let map = &self.symmetry.maps[map];
        let image = |cop: Vertex| map[cop.index()].index();
        match &self.form {
            Form::History(history) => self.ranking.rank_in_any_order(cops, |cop| history.post(image(cop))),
            Form::Plain(_) | Form::ByOrbit(_) => self.ranking.rank_in_any_order(cops, image),
        }
    }

    /// The plain values of one or more orbits from `first` on. A table in another form works out as many as suit it
    /// and fit in the meter's memory.
    pub(in crate::cops) fn values_from(&self, first: usize, meter: &Meter) -> Result<Cow<'_, [Values]>, Limit> {
        let most = || {
            // A value takes a second byte in a long game.
            let bytes = 2.0 * crate::cops::team::estimate(self.symmetry.routes.len(), self.cops);
            let meter = meter.holding(self.memory())?;
            meter.fit(bytes as usize)?;
            Ok::<_, Limit>((meter.memory() / bytes as usize).max(1))
        };
        Ok(match &self.form {
            Form::Plain(values) => values[first..].into(),
            Form::History(history) => history.expand(&self.ranking, self.cops, first, most()?, meter)?.into(),
            Form::ByOrbit(values) => {
                most()?;
                vec![values.expand(&self.ranking, self.cops, first, meter)?].into()
            }
        })
    }

    pub(in crate::cops) fn memory(&self) -> usize {
        let of_values = match &self.form {
            Form::Plain(values) => values.iter().map(Values::memory).sum(),
            Form::History(history) => history.memory(),
            Form::ByOrbit(values) => values.memory(),
        };
        BYTES_BESIDE_VALUES + self.symmetry.memory() + of_values
    }

    /// The values of a small table, for tests to damage.
    #[cfg(test)]
    pub(in crate::cops) fn values_mut(&mut self) -> &mut Vec<Values> {
        let mut all = Vec::new();
        while all.len() < self.symmetry.representatives.len() {
            all.extend_from_slice(&self.values_from(all.len(), &Meter::unlimited()).unwrap());
        }
        self.form = Form::Plain(all);
        let Form::Plain(values) = &mut self.form else { unreachable!() };
        values
    }
}
