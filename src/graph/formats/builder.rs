//! Collects the vertices and edges of a file that calls vertices by name.

use std::num::NonZeroU32;
use std::ops::Range;

use super::allowance::Allowance;
use super::coordinates::{Axis, Coordinates};
use super::cursor::{Cursor, Fault, is_integer, shown};
use super::listing::{Arcs, Listing, Naming, STRING_BYTES};
use super::name_table::NameTable;
use super::table::Arrow;

pub(super) struct Builder<'a> {
    allowance: &'a Allowance,
    names: NameTable,
    vertices: Vec<Facts>,
    labels: NameTable,
    coordinates: Coordinates,
    arcs: Arcs<'a>,
}

/// What is known of a vertex beside its name.
#[derive(Default)]
struct Facts {
    /// If only edges have named it, and it must be declared, the line of the first.
    undeclared_at: Option<NonZeroU32>,
    /// The place of the vertex's label, unless it has none or shares it.
    label: Option<u32>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(cursor: &Cursor<'a>) -> Self {
        let allowance = cursor.allowance;
        Self {
            allowance,
            names: NameTable::default(),
            vertices: Vec::new(),
            labels: NameTable::default(),
            coordinates: Coordinates::default(),
            arcs: Arcs::new(allowance),
        }
    }

    pub(super) fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.names.len()).map(|index| self.names.get(index))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.names.find(name).is_some()
    }

    pub(super) fn edges(&self) -> &[(u32, u32)] {
        &self.arcs.listed
    }

    /// Whether each edge is listed in both directions.
    pub(super) fn is_symmetric(&self) -> Result<bool, Fault> {
        Ok(self.arcs.one_way()?.is_none())
    }

    /// The vertex with this name, which is added if it is new.
    pub(super) fn vertex(&mut self, name: &str, line: usize) -> Result<u32, Fault> {
        self.allowance.visit(1 + name.len())?;
        if let Some(vertex) = self.names.find(name) {
            return Ok(vertex);
        }
        self.allowance.check_size(self.names.len() as u64 + 1, 0, line)?;
        self.allowance.hold(NameTable::BYTES_PER_NAME + size_of::<Facts>() + name.len())?;
        self.vertices.push(Facts::default());
        Ok(self.names.add(name))
    }

    pub(super) fn numbered_vertices(&mut self, mut numbers: Range<u64>, line: usize) -> Result<(), Fault> {
        numbers.try_for_each(|number| self.vertex(&number.to_string(), line).map(drop))
    }

    /// Adds a vertex in a format that lists each exactly once.
    pub(super) fn declare(&mut self, name: &str, line: usize) -> Result<u32, Fault> {
        let is_new = !self.has(name);
        let vertex = self.vertex(name, line)?;
        if is_new || self.vertices[vertex as usize].undeclared_at.take().is_some() {
            Ok(vertex)
        } else {
            Err(Fault::new(line, format!("the vertex {} is listed twice", shown(name))))
        }
    }

    pub(super) fn edge(&mut self, from: u32, to: u32, line: usize) -> Result<(), Fault> {
        self.arcs.push(from, to, line)
    }

    pub(super) fn edge_between(&mut self, [from, to]: [&str; 2], line: usize) -> Result<(), Fault> {
        let from = self.vertex(from, line)?;
        let to = self.vertex(to, line)?;
        self.edge(from, to, line)
    }

    /// Says which way a run of the [`edges`](Self::edges) goes. Otherwise, they go as they are listed.
    pub(super) fn orient(&mut self, run: Range<usize>, arrow: Arrow) -> Result<(), Fault> {
        self.arcs.orient(run, arrow)
    }

    pub(super) fn orient_last(&mut self, arrow: Arrow) -> Result<(), Fault> {
        let count = self.edges().len();
        self.orient(count - 1..count, arrow)
    }

    /// Adds an edge whose ends must be declared, before or after it.
    pub(super) fn edge_between_declared(&mut self, ends: [&str; 2], line: usize) -> Result<(), Fault> {
        let known = self.vertices.len();
        self.edge_between(ends, line)?;
        for facts in &mut self.vertices[known..] {
            facts.undeclared_at = NonZeroU32::new(line as u32);
        }
        Ok(())
    }

    /// Labels replace the names if every vertex has one of its own.
    pub(super) fn label(&mut self, vertex: u32, label: &str) -> Result<(), Fault> {
        let facts = &mut self.vertices[vertex as usize];
        if !label.is_empty() && facts.label.is_none() && self.labels.find(label).is_none() {
            self.allowance.hold(NameTable::BYTES_PER_NAME + label.len())?;
            facts.label = Some(self.labels.add(label));
        }
        Ok(())
    }

    /// Notes one coordinate of `vertex`, as the file writes it.
    pub(super) fn locate(&mut self, vertex: u32, axis: Axis, text: &str) -> Result<(), Fault> {
        self.coordinates.set(vertex, axis, text, self.allowance)
    }

    pub(super) fn drop_labels(&mut self) {
        self.labels = NameTable::default();
    }

    /// Vertices come in order of first mention, or of value if all names are whole numbers.
    pub(super) fn finish(mut self) -> Result<Listing, Fault> {
        let undeclared = |(vertex, facts): (usize, &Facts)| Some((vertex, facts.undeclared_at?));
        if let Some((vertex, line)) = self.vertices.iter().enumerate().find_map(undeclared) {
            let cause = format!("the edge ends at {}, but no node has that id", shown(self.names.get(vertex)));
            return Err(Fault::new(line.get() as usize, cause));
        }
        let count = self.vertices.len();
        self.allowance.hold(count * (size_of::<Rank>() + size_of::<u32>()))?;
        let name = |vertex: usize| match self.vertices[vertex].label.filter(|_| self.labels.len() == count) {
            Some(label) => self.labels.get(label as usize),
            None => self.names.get(vertex),
        };
        let mut ranks = Vec::with_capacity(count);
        for vertex in 0..count {
            self.allowance.visit(name(vertex).len())?;
            ranks.push(Rank::of(vertex, name(vertex)));
        }
        if ranks.iter().all(|rank| is_integer(rank.name)) {
            self.allowance.sort(&mut ranks)?;
        }
        let mut place = vec![0; count];
        let mut names = Vec::with_capacity(count);
        for rank in ranks {
            self.allowance.hold(STRING_BYTES + rank.name.len())?;
            self.allowance.visit(STRING_BYTES)?;
            place[rank.vertex as usize] = names.len() as u32;
            names.push(rank.name.to_owned());
        }
        for (from, to) in &mut self.arcs.listed {
            self.allowance.visit(1)?;
            *from = place[*from as usize];
            *to = place[*to as usize];
        }
        let mut listing = self.arcs.into_listing(count, Naming::Listed(names));
        listing.points = self.coordinates.into_points(&place);
        Ok(listing)
    }
}

/// Orders whole numbers of any length by value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank<'a> {
    digits: u32,
    /// The parsed name, which spares most comparisons of the names, which are far apart in memory.
    value: u64,
    name: &'a str,
    vertex: u32,
}

impl<'a> Rank<'a> {
    fn of(vertex: usize, name: &'a str) -> Self {
        Self { digits: name.len() as u32, value: name.parse().unwrap_or(u64::MAX), name, vertex: vertex as u32 }
    }
}
