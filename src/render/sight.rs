//! A game with limited sight: a frame for each round, with what the cops see and where the robber may be.

use super::badge::{self, Piece};
use super::frames::{self, HIDING, Panel};
use super::ground::Ground;
use super::legend::Key;
use crate::budget::{Limit, Meter};
use crate::cops::seen::play::Position;
use crate::cops::{Problem, Scene};

/// It is translucent, so that the names show through.
const IN_SIGHT: &str = "rgba(245, 197, 24, .4)";

pub(super) fn svg(problem: &Problem, game: &[Scene], title: &str, meter: &Meter) -> Result<String, Limit> {
    let ground = Ground::new(problem, meter)?;
    let mut keys = vec![
        Key::swatch(IN_SIGHT, "in sight"),
        Key::swatch(HIDING, "where the cops know that the robber may be"),
        Piece::Cop(0).key("a cop"),
        Piece::Robber.key("the robber"),
    ];
    keys.extend(ground.cover_key("covered"));
    keys.extend(ground.keys());
    let rounds = game.len().saturating_sub(1);
    frames::svg(&ground, title, &keys, rounds, meter.paced(game), |scene| panel(&ground, scene))
}

fn panel(ground: &Ground<'_>, scene: &Scene) -> Result<Panel, Limit> {
    let is_seen_alive = scene.is_seen && !scene.hiding.is_empty();
    let caption = if is_seen_alive { "seen".to_owned() } else { frames::caption(scene.hiding.len()) };
    Ok(Panel { caption, marks: marks(ground, scene)? })
}

/// What one frame adds to the ground.
pub(super) fn marks(ground: &Ground<'_>, scene: &Scene) -> Result<String, Limit> {
    let Position { cops, robber } = &scene.position;
    let marks = [
        ground.shade(&ground.problem.seen_by(cops), IN_SIGHT)?,
        ground.shade(&scene.hiding, HIDING)?,
        ground.cover(cops)?,
        badge::badges(ground, cops, Some(*robber))?,
    ];
    Ok(marks.concat())
}
