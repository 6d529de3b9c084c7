//! Places the vertices of any graph in the plane, the same way every time.
//!
//! Each component gets the most readable of a few drawings. A unit is the room that one vertex needs.

mod given;
mod point;
mod rings;
mod stress;

pub(super) use given::fitted;
pub(super) use point::Point;

use crate::budget::{Limit, Meter};
use crate::graph::{Components, Graph, Vertex};

/// How near an edge may pass a vertex that is not its end.
const CLEARANCE: f64 = 0.42;
/// Past this many pairs of a vertex or an edge with another, drawings are neither tidied nor compared.
const MOST_PAIRS: usize = 250_000;
const ATTEMPTS: u64 = 8;
/// A vertex on an edge misleads, where a crossing only clutters.
const CROSSINGS_PER_CLASH: usize = 12;
const COMPONENT_GAP: f64 = 1.4;

/// The drawing of one component.
struct Drawing<'a> {
    vertices: &'a [Vertex],
    /// A point for each of `vertices`.
    points: Vec<Point>,
}

impl Drawing<'_> {
    /// Its width and height, with the gap to the next.
    fn room(&self) -> Point {
        Point::greatest(&self.points) + Point::new(COMPONENT_GAP, COMPONENT_GAP)
    }
}

/// A drawing that may be chosen for a component.
struct Candidate {
    points: Vec<Point>,
    /// What its clutter is multiplied by. A regular figure reads better than its count of crossings says.
    weight: usize,
}

/// A point for each vertex. The least of each coordinate is 0. The components go in rows, the largest first.
pub(super) fn points(graph: &Graph, meter: &Meter) -> Result<Vec<Point>, Limit> {
    let components = Components::of(graph, meter)?;
    let mut drawings = Vec::new();
    for index in 0..components.count() {
        meter.check()?;
        let points = component(&components.graph(graph, index, meter)?, meter)?;
        drawings.push(Drawing { vertices: components.vertices(index), points });
    }
    drawings.sort_by_key(|drawing| std::cmp::Reverse(drawing.vertices.len()));
    let area: f64 = drawings.iter().map(Drawing::room).map(|room| room.x * room.y).sum();
    let width = drawings.iter().map(|drawing| drawing.room().x).fold(1.4 * area.sqrt(), f64::max);

    let mut placed = vec![Point::default(); graph.vertex_count()];
    let mut corner = Point::default();
    let mut bottom = 0.0;
    for drawing in &drawings {
        let room = drawing.room();
        if corner.x + room.x > width {
            corner = Point::new(0.0, bottom);
        }
        for (vertex, &point) in drawing.vertices.iter().zip(&drawing.points) {
            placed[vertex.index()] = corner + point;
        }
        corner.x += room.x;
        bottom = f64::max(bottom, corner.y + room.y);
    }
    Ok(placed)
}

fn component(graph: &Graph, meter: &Meter) -> Result<Vec<Point>, Limit> {
    let edges: Vec<(usize, usize)> = graph.edges().map(|(a, b)| (a.index(), b.index())).collect();
    let size = graph.vertex_count() + edges.len();
    let mut best = if edges.is_empty() {
        vec![Point::default()]
    } else if size.saturating_mul(size) > MOST_PAIRS {
        stress::points(graph, 0, meter)?
    } else {
        let concentric = rings::concentric(graph, meter)?;
        let circle_weight = if concentric.is_some() { 2 } else { 1 };
        let mut candidates = Vec::from_iter(concentric.map(|points| Candidate { points, weight: 1 }));
        candidates.push(Candidate { points: rings::circle(graph), weight: circle_weight });
        for seed in 0..ATTEMPTS.min(graph.vertex_count() as u64 - 1) {
            candidates.push(Candidate { points: tidied(stress::points(graph, seed, meter)?, &edges), weight: 2 });
        }
        let best = candidates.into_iter().min_by_key(|candidate| candidate.weight * clutter(&candidate.points, &edges));
        best.map(|candidate| candidate.points).unwrap_or_default()
    };
    let least = Point::least(&best);
    best.iter_mut().for_each(|point| *point = *point - least);
    Ok(best)
}

/// Calls `found` with each vertex that is too near another or an edge, and the shift that would clear it.
fn clashes(points: &[Point], edges: &[(usize, usize)], slack: f64, mut found: impl FnMut(usize, Point)) {
    for (vertex, &point) in points.iter().enumerate() {
        let mut keep_clear = |obstacle: Point, room: f64| {
            let away = point - obstacle;
            if away.length() < room {
                found(vertex, away.direction() * (room - away.length()));
            }
        };
        for other in (0..points.len()).filter(|&other| other != vertex) {
            keep_clear(points[other], slack);
        }
        for &(a, b) in edges.iter().filter(|&&(a, b)| a != vertex && b != vertex) {
            keep_clear(point.nearest(points[a], points[b]), CLEARANCE * slack);
        }
    }
}

fn tidied(mut points: Vec<Point>, edges: &[(usize, usize)]) -> Vec<Point> {
    for _ in 0..60 {
        let mut moved = points.clone();
        clashes(&points, edges, 1.0, |vertex, shift| moved[vertex] = moved[vertex] + shift * 0.4);
        points = moved;
    }
    points
}

fn clutter(points: &[Point], edges: &[(usize, usize)]) -> usize {
    let mut clutter = 0;
    clashes(points, edges, 0.7, |_, _| clutter += CROSSINGS_PER_CLASH);
    let separates = |(a, b): (usize, usize), (c, d): (usize, usize)| {
        let side = |end: usize| (points[b] - points[a]).turned().dot(points[end] - points[a]);
        side(c) * side(d) < -1e-9
    };
    for (index, &edge) in edges.iter().enumerate() {
        clutter += edges[..index].iter().filter(|&&other| separates(edge, other) && separates(other, edge)).count();
    }
    clutter
}
