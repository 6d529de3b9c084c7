//! Results as SVG.

mod badge;
mod board;
mod chase;
mod frames;
mod ground;
mod heat;
mod layout;
mod legend;
mod moves;
mod page;
pub(crate) mod panel;
mod pieces;
mod plan;
pub(crate) mod queue;
mod routine_boards;
pub(crate) mod routines;
mod sheet;
mod sight;
#[cfg(test)]
mod tests;
mod trail;
mod words;

use crate::budget::Meter;
use crate::cops::seen::play::Position;
use crate::cops::{Error, Plan, Problem, Scene, Strategy};
pub(crate) use ground::Placement;

/// One game on a graph, by what the pursuers see of the quarry.
#[derive(Clone, Copy)]
pub(crate) enum Pursuit<'a> {
    /// `game` holds the position at the start, and after each round.
    Seen {
        strategy: &'a Strategy,
        game: &'a [Position],
    },
    Nearby(&'a [Scene]),
    Unseen(&'a Plan),
}

impl Pursuit<'_> {
    fn last_round(self) -> usize {
        match self {
            Self::Seen { game, .. } => game.len().saturating_sub(1),
            Self::Nearby(scenes) => scenes.len().saturating_sub(1),
            Self::Unseen(plan) => plan.moves().len(),
        }
    }
}

/// The whole pursuit: a frame for each round of a plan, or a game with a heat map against its first cops.
pub(crate) fn pursuit(problem: &Problem, pursuit: Pursuit<'_>, title: &str, meter: &Meter) -> Result<String, Error> {
    Ok(match pursuit {
        Pursuit::Seen { strategy, game } => {
            let meter = meter.holding(strategy.memory())?;
            let heat = game.first().map(|start| strategy.lasting(&start.cops, &meter)).transpose()?;
            chase::svg(problem, game, heat.as_deref(), title, &meter)?
        }
        Pursuit::Nearby(scenes) => sight::svg(problem, scenes, title, meter)?,
        Pursuit::Unseen(plan) => plan::svg(problem, plan, title, meter)?,
    })
}

/// The chess men, for a page to use.
pub(crate) fn pieces_svg() -> String {
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\"><defs>\n{}</defs></svg>\n", pieces::definitions())
}

/// A line of text whose baseline starts at `x`, `y`. `style` holds attributes.
fn text(x: usize, y: usize, style: &str, words: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{}</text>\n", escaped(words))
}

fn escaped(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
