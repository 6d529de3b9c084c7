//! The coordinates that a file gives its vertices. They serve only for drawing, so a bad one is no error.

use super::allowance::Allowance;
use super::cursor::Fault;

/// What one coordinate measures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Right,
    Up,
    /// As on a screen.
    Down,
    Longitude,
    Latitude,
}

impl Axis {
    /// The axis that an attribute of a vertex stands for.
    pub(super) fn named(attribute: &str) -> Option<Self> {
        match &*attribute.to_ascii_lowercase() {
            "x" => Some(Self::Right),
            "y" => Some(Self::Up),
            "lon" | "lng" | "longitude" => Some(Self::Longitude),
            "lat" | "latitude" => Some(Self::Latitude),
            _ => None,
        }
    }
}

/// Both lists are by vertex, with NaN for what is not given. They stay empty for a file with no coordinates.
#[derive(Default)]
pub(super) struct Coordinates {
    in_plane: Vec<[f64; 2]>,
    in_degrees: Vec<[f64; 2]>,
}

impl Coordinates {
    pub(super) fn set(&mut self, vertex: u32, axis: Axis, text: &str, allowance: &Allowance) -> Result<(), Fault> {
        let Ok(value) = text.trim().parse::<f64>() else { return Ok(()) };
        let (points, index, value) = match axis {
            Axis::Right => (&mut self.in_plane, 0, value),
            Axis::Up => (&mut self.in_plane, 1, value),
            Axis::Down => (&mut self.in_plane, 1, -value),
            Axis::Longitude => (&mut self.in_degrees, 0, value),
            Axis::Latitude => (&mut self.in_degrees, 1, value),
        };
        let vertex = vertex as usize;
        if points.len() <= vertex {
            // The list is copied once more, into the graph's order.
            allowance.hold(2 * (vertex + 1 - points.len()) * size_of::<[f64; 2]>())?;
            points.resize(vertex + 1, [f64::NAN; 2]);
        }
        points[vertex][index] = value;
        Ok(())
    }

    /// A point for each vertex, with y upwards, if every vertex has one. `places` gives each vertex's new number.
    pub(super) fn into_points(self, places: &[u32]) -> Option<Vec<[f64; 2]>> {
        let is_whole = |points: &[[f64; 2]]| {
            !points.is_empty() && points.len() == places.len() && points.as_flattened().iter().all(|x| x.is_finite())
        };
        let given = if is_whole(&self.in_plane) {
            self.in_plane
        } else if is_whole(&self.in_degrees) {
            projected(self.in_degrees)
        } else {
            return None;
        };
        let mut points = given.clone();
        for (&place, point) in places.iter().zip(given) {
            points[place as usize] = point;
        }
        Some(points)
    }
}

/// A degree of longitude is shorter than one of latitude, by the cosine of the latitude.
fn projected(degrees: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let middle = degrees.iter().map(|[_, latitude]| latitude).sum::<f64>() / degrees.len() as f64;
    let shortening = middle.to_radians().cos();
    degrees.into_iter().map(|[longitude, latitude]| [longitude * shortening, latitude]).collect()
}
