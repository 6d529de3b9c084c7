//! A sheet with a frame for each round of a pursuit, all on the same ground.

use super::ground::Ground;
use super::layout::Point;
use super::legend::{Key, legend};
use super::page::{LINE, MARGIN, Page, moved};
use super::text;
use crate::budget::Limit;

/// A longer plan is shown at even intervals, and so is a plan on a graph so large that the file would be.
const MOST_FRAMES: usize = 24;
const MOST_MARKS: usize = 500_000;
const WIDTH: f64 = 1240.0;
const NARROWEST_FRAME: f64 = 190.0;
/// A wider frame is shrunk to this, but no further than the least scale.
const WIDEST_FRAME: f64 = 400.0;
const LEAST_SCALE: f64 = 0.55;
/// What [`HIDING`] refers to, to go in `<defs>`.
pub(super) const HATCH: &str = r##"<pattern id="hiding" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="7" height="7" fill="#ec7454" opacity=".35"/><rect width="1.6" height="7" fill="#d1242f" opacity=".45"/></pattern>"##;
/// The fill for where the quarry may be.
pub(super) const HIDING: &str = "url(#hiding)";

/// What one frame adds to the ground.
pub(super) struct Panel {
    /// It follows the round's number.
    pub(super) caption: String,
    pub(super) marks: String,
}

/// `all` has an item for the start and for each of the `rounds`, and `draw` makes a panel of those that are shown.
pub(super) fn svg<T>(
    ground: &Ground<'_>,
    title: &str,
    keys: &[Key],
    rounds: usize,
    all: impl Iterator<Item = Result<T, Limit>>,
    draw: impl Fn(T) -> Result<Panel, Limit>,
) -> Result<String, Limit> {
    let scale = (WIDEST_FRAME / ground.size.x).clamp(LEAST_SCALE, 1.0);
    let frame_size = Point::new((scale * ground.size.x).max(NARROWEST_FRAME), scale * ground.size.y + LINE);
    let pitch = frame_size + Point::new(MARGIN, MARGIN);
    let frames = (MOST_MARKS / ground.problem.graph().vertex_count().max(1)).clamp(3, MOST_FRAMES).min(rounds + 1);
    let across = (((WIDTH + MARGIN) / pitch.x) as usize).clamp(1, frames);
    let width = (across as f64 * pitch.x - MARGIN).max(2.0 * NARROWEST_FRAME);

    let mut page = Page::new(title, width);
    let legend = legend(keys, page.top + LINE / 2.0 + 4.0, width);
    page.svg += &moved(Point::new(MARGIN, 0.0), &legend.svg);

    let round_shown_at = |index: usize| index * rounds / (frames - 1).max(1);
    let mut indices = (0..frames).peekable();
    for (round, frame) in all.enumerate() {
        let frame = frame?;
        let Some(index) = indices.next_if(|&index| round_shown_at(index) == round) else { continue };
        ground.meter.fit(3 * page.svg.len())?;
        let Panel { caption, marks } = draw(frame)?;
        let when = if round == 0 { "Start".to_owned() } else { format!("Round {round}") };
        let heading = text(0, 14, r#"font-size="14""#, &format!("{when}: {caption}"));
        let picture =
            format!("<g transform=\"translate(0 {LINE}) scale({scale:.3})\"><use href=\"#ground\"/>\n{marks}</g>\n");
        let left = MARGIN + (index % across) as f64 * pitch.x;
        let top = legend.bottom + (index / across) as f64 * pitch.y;
        page.svg += &moved(Point::new(left, top), &(heading + &picture));
        page.top = top + frame_size.y;
    }
    Ok(page.finish(title, width, &format!("{HATCH}<g id=\"ground\">\n{}</g>", ground.draw(|_| None)?)))
}

/// The caption for a quarry that may be on this many `places`.
pub(super) fn caption(places: usize) -> String {
    match places {
        0 => "caught".to_owned(),
        1 => "1 place".to_owned(),
        _ => format!("{places} places"),
    }
}
