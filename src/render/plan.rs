//! A plan against an unseen quarry: a frame for each round, in which the places where it may be shrink to none.

use super::badge::{self, Piece};
use super::frames::{self, HIDING, Panel, caption};
use super::ground::{Ground, INK};
use super::layout::Point;
use super::legend::Key;
use crate::budget::{Limit, Meter};
use crate::cops::{Frame, Plan, Problem};
use crate::graph::Vertex;

pub(super) fn svg(problem: &Problem, plan: &Plan, title: &str, meter: &Meter) -> Result<String, Limit> {
    let ground = Ground::new(problem, meter)?;
    let draw = |frame: Frame<'_>| Ok(Panel { caption: caption(frame.hiding.len()), marks: marks(&ground, &frame)? });
    frames::svg(&ground, title, &keys(&ground), plan.moves().len(), plan.frames(meter)?, draw)
}

fn keys(ground: &Ground<'_>) -> Vec<Key> {
    let pursuer = match ground.problem.has_cops() {
        true => Piece::Cop(0).key("a cop"),
        false => {
            Key { sample: shot(Point::new(9.0, 0.0), 6.0), width: 18.0, meaning: "a shot, before the rabbit hops" }
        }
    };
    let mut keys = vec![Key::swatch(HIDING, "where the quarry may be after the round"), pursuer];
    keys.extend(ground.cover_key("covered"));
    keys.extend(ground.keys());
    keys
}

/// What one frame adds to the ground.
pub(super) fn marks(ground: &Ground<'_>, Frame { pursuers, hiding }: &Frame<'_>) -> Result<String, Limit> {
    let places = ground.shade(hiding, HIDING)?;
    if ground.problem.has_cops() {
        return Ok(places + &ground.cover(pursuers)? + &badge::badges(ground, pursuers, None)?);
    }
    let shot_at = |&target: &Vertex| shot(ground.centre(target), ground.radius().min(17.0) + 1.0);
    let shots: String = ground.meter.paced(pursuers.iter().map(shot_at)).collect::<Result<_, _>>()?;
    Ok(places + &shots)
}

/// Cross hairs, with the middle left open for a name.
fn shot(at: Point, radius: f64) -> String {
    let hair = |share: f64| {
        let outward = Point::on_circle(share) * radius;
        format!("M{}L{}", at + outward * 0.6, at + outward * 1.4)
    };
    format!(
        "<g fill=\"none\" stroke=\"{INK}\" stroke-width=\"2.2\"><circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"{radius:.1}\"/><path d=\"{}\"/></g>\n",
        at.x,
        at.y,
        [0.0, 0.25, 0.5, 0.75].map(hair).concat()
    )
}
