//! One position of a pursuit with nothing around it, for a paper, which has its own caption.

use super::ground::Ground;
use super::layout::Point;
use super::page::{MARGIN, Page, moved};
use super::{Pursuit, badge, frames, plan, sight};
use crate::budget::Meter;
use crate::cops::seen::play::Position;
use crate::cops::{Error, Problem};

/// The position after `round`, where round 0 is the start. The `title` is not shown, but a screen reader says it.
pub(crate) fn svg(
    problem: &Problem,
    pursuit: Pursuit<'_>,
    round: usize,
    title: &str,
    meter: &Meter,
) -> Result<String, Error> {
    let last_round = pursuit.last_round();
    if round > last_round {
        return Err(Error::Position { cause: format!("expected a round from 0 to {last_round}, found {round}") });
    }
    let ground = Ground::new(problem, meter)?;
    // A graph with no start for the robber has no game, and is drawn bare.
    let marks = match pursuit {
        Pursuit::Seen { game, .. } => game
            .get(round)
            .map(|Position { cops, robber }| Ok(ground.cover(cops)? + &badge::badges(&ground, cops, Some(*robber))?)),
        Pursuit::Nearby(scenes) => scenes.get(round).map(|scene| sight::marks(&ground, scene)),
        Pursuit::Unseen(plan) => {
            let shown = plan.frames(meter)?.take(round + 1).try_fold(None, |_, frame| frame.map(Some))?;
            shown.map(|frame| plan::marks(&ground, &frame))
        }
    };
    let picture = ground.draw(|_| None)? + &marks.transpose()?.unwrap_or_default();
    let page = Page { svg: moved(Point::new(MARGIN, MARGIN), &picture), top: MARGIN + ground.size.y };
    Ok(page.finish(title, ground.size.x, frames::HATCH))
}
