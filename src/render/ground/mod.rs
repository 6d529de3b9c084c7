//! The ground that a pursuit is played on: the cells and walls of a map, or the vertices and edges of any other graph.

mod map;
mod marks;
mod network;

use super::layout::{self, Point};
use super::legend::Key;
use super::words::{self, centred};
use crate::budget::{Limit, Meter};
use crate::cops::Problem;
use crate::graph::{Graph, Vertex};

pub(super) const INK: &str = "#1c1f24";
const FAINT: &str = "#59636e";
const PAPER: &str = "#fff";

/// Past this many vertices, nothing is written on each.
const MOST_LABELS: usize = 20_000;
/// Cells that lie further apart are not from a real map.
const LONGEST_SIDE: u32 = 1 << 16;
const LONGEST_NAME: usize = 18;
/// What a picture takes, with the copies that are made as its parts are put together.
const BYTES_PER_VERTEX: usize = 1200;
const BYTES_PER_EDGE: usize = 250;

/// How one vertex is filled, and what is written on it.
pub(super) struct Paint {
    pub(super) fill: String,
    pub(super) label: String,
}

/// Where the vertices of a graph are drawn.
pub(crate) struct Placement {
    /// By vertex.
    pub(super) points: Vec<Point>,
    /// Whether the points are the columns and rows of a map.
    pub(crate) are_cells: bool,
}

impl Placement {
    pub(crate) fn of(graph: &Graph, meter: &Meter) -> Result<Self, Limit> {
        let is_real = |cells: &&[(u32, u32)]| cells.iter().all(|&(column, row)| column.max(row) < LONGEST_SIDE);
        if let Some(cells) = graph.cells().filter(is_real).filter(|cells| !cells.is_empty()) {
            let points = cells.iter().map(|&(column, row)| Point::new(column.into(), row.into())).collect();
            return Ok(Self { points, are_cells: true });
        }
        let points = match graph.points().map(|given| layout::fitted(given, meter)).transpose()?.flatten() {
            Some(points) => points,
            None => layout::points(&graph.undirected(), meter)?,
        };
        Ok(Self { points, are_cells: false })
    }

    /// An x and a y for each vertex.
    pub(crate) fn coordinates(&self) -> impl Iterator<Item = [f64; 2]> {
        self.points.iter().map(|point| [point.x, point.y])
    }
}

pub(super) struct Ground<'a> {
    pub(super) problem: &'a Problem,
    pub(super) meter: &'a Meter,
    /// By vertex, in pixels.
    centres: Vec<Point>,
    /// For a map, the side of a cell.
    pub(super) cell: Option<f64>,
    pub(super) size: Point,
}

impl<'a> Ground<'a> {
    pub(super) fn new(problem: &'a Problem, meter: &'a Meter) -> Result<Self, Limit> {
        let graph = problem.graph();
        // An arrow takes as much as its edge.
        let edge_marks = if graph.is_directed() { 2 * graph.edge_count() } else { graph.edge_count() };
        meter.fit(graph.vertex_count() * BYTES_PER_VERTEX + edge_marks * BYTES_PER_EDGE)?;
        let Placement { points, are_cells } = Placement::of(graph, meter)?;
        let cell = are_cells.then(|| map::cell_side(&points));
        let frame = match cell {
            Some(side) => map::frame(side),
            None => network::frame(graph, meter)?,
        };
        let centres: Vec<Point> = points.into_iter().map(|point| frame.before + point * frame.unit).collect();
        let size = Point::greatest(&centres) + frame.after;
        Ok(Self { problem, meter, centres, cell, size })
    }

    pub(super) fn centre(&self, vertex: Vertex) -> Point {
        self.centres[vertex.index()]
    }

    /// How far a vertex reaches from its centre.
    pub(super) fn radius(&self) -> f64 {
        self.cell.map_or(network::RADIUS, |side| side / 2.0)
    }

    /// The ground with its arrows and exits. The vertices that `paint` passes over are left blank.
    pub(super) fn draw(&self, paint: impl Fn(Vertex) -> Option<Paint>) -> Result<String, Limit> {
        let ground = match self.cell {
            Some(side) => self.map(side, paint)?,
            None => self.network(paint)?,
        };
        Ok(ground + &self.exits()? + &self.arrows()?)
    }

    /// The keys to what [`draw`](Self::draw) shows.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> + use<> {
        [self.exit_key(), self.arrow_key(), self.wall_key()].into_iter().flatten()
    }

    /// Marks on these vertices, to go over [`draw`](Self::draw). They let what is written there show through.
    pub(super) fn shade(&self, vertices: &[Vertex], fill: &str) -> Result<String, Limit> {
        let outline = |&vertex: &Vertex| match self.cell {
            Some(_) => square(self.centre(vertex), self.radius()),
            None => circle(self.centre(vertex), self.radius()),
        };
        let marks: String = self.meter.paced(vertices.iter().map(outline)).collect::<Result<_, _>>()?;
        Ok(format!("<path d=\"{marks}\" fill=\"{fill}\"/>\n"))
    }

    fn graph(&self) -> &'a Graph {
        self.problem.graph()
    }

    /// Whether there is room to write on each vertex.
    fn has_labels(&self) -> bool {
        self.centres.len() <= MOST_LABELS
    }

    fn label(&self, centre: Point, paint: &Paint) -> String {
        let fitting = 1.75 * self.radius() / words::width(&paint.label, 1.0).max(1.1);
        centred(centre, fitting.min(self.radius()).min(14.0), INK, &paint.label)
    }
}

/// How the points of a [`Placement`] become pixels.
struct Frame {
    /// The pixels for a distance of 1.
    unit: f64,
    /// The room above and to the left of the centres.
    before: Point,
    /// The room below and to the right of them.
    after: Point,
}

/// The path of a square whose sides are `reach` from its centre.
fn square(centre: Point, reach: f64) -> String {
    let side = 2.0 * reach;
    format!("M{}h{side}v{side}h-{side}z", centre - Point::new(reach, reach))
}

/// The path of a circle, as two halves.
fn circle(centre: Point, radius: f64) -> String {
    let left = centre - Point::new(radius, 0.0);
    let width = 2.0 * radius;
    format!("M{left}a{radius} {radius} 0 1 0 {width} 0a{radius} {radius} 0 1 0 -{width} 0")
}

/// The name of `vertex`, cut to what a picture has room for.
pub(super) fn name(graph: &Graph, vertex: Vertex) -> String {
    words::cut(&words::visible(&graph.name(vertex)), LONGEST_NAME)
}
