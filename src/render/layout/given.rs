//! Fits a graph's own coordinates to a picture. They are only moved and scaled, so the drawing keeps its shape.

use rustc_hash::FxHashSet;

use super::Point;
use crate::budget::{Limit, Meter};

/// Vertices that share no square of this side are at least half of it apart, and then do not touch.
const SQUARE: f64 = 1.1;
/// The picture grows in steps of this factor, until no vertex is crowded.
const GROWTH: f64 = 1.12;
/// It grows no further than this area for each vertex, since one close pair must not make all the others tiny.
const MOST_AREA: f64 = 16.0;

/// `given` has y upwards. It gives `None` if most vertices would hide each other, as when a tool has put them all at 0.
pub(in crate::render) fn fitted(given: &[[f64; 2]], meter: &Meter) -> Result<Option<Vec<Point>>, Limit> {
    let mut points: Vec<Point> = given.iter().map(|&[x, y]| Point::new(x, -y)).collect();
    let least = Point::least(&points);
    points.iter_mut().for_each(|point| *point = *point - least);
    let size = Point::greatest(&points);
    let extent = size.x.max(size.y);
    if !extent.is_normal() {
        return Ok(None);
    }
    let vertices = points.len() as f64;
    let mut scale = vertices.sqrt() / extent;
    loop {
        let scaled: Vec<Point> = points.iter().map(|&point| point * scale).collect();
        let crowded = crowded(&scaled, meter)?;
        let area = (size.x * scale + 1.0) * (size.y * scale + 1.0);
        if crowded == 0 || area > MOST_AREA * vertices {
            return Ok((2 * crowded < points.len()).then_some(scaled));
        }
        scale *= GROWTH;
    }
}

/// About how many points lie too near an earlier one. Two near points share a square in one of four shifted grids.
fn crowded(points: &[Point], meter: &Meter) -> Result<usize, Limit> {
    let mut most = 0;
    for (right, down) in [(0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5)] {
        let mut squares = FxHashSet::default();
        for point in meter.paced(points) {
            let Point { x, y } = *point?;
            squares.insert(((x / SQUARE + right) as u64) << 32 | (y / SQUARE + down) as u64);
        }
        most = most.max(points.len() - squares.len());
    }
    Ok(most)
}
