//! GraphML. Nested graphs are flattened, and no entity or external file is ever expanded.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};

use super::builder::Builder;
use super::check_depth;
use super::coordinates::Axis;
use super::cursor::{Cursor, Fault, Parsed, WEIGHTS, is_integer, shown};
use super::listing::{Listing, STRING_BYTES};
use super::table::Arrow;

/// What an open element is.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Root,
    /// With the way that its edges go, unless they say otherwise.
    Graph(Arrow),
    Node(u32),
    Edge,
    /// Data on this node.
    Data(u32),
    /// Its text is a label of this node.
    Label(u32),
    /// Its text is a coordinate of this node.
    Coordinate(u32, Axis),
    Other,
}

impl Element {
    fn edge_default(&self) -> Option<Arrow> {
        if let Self::Graph(default) = self { Some(*default) } else { None }
    }
}

/// What the value of a graph's `edgedefault`, or of an edge's `directed`, says.
fn direction(value: &str, line: usize, notes: &mut Cursor) -> Result<Option<Arrow>, Fault> {
    match &*value.trim().to_ascii_lowercase() {
        "directed" | "true" | "1" => {
            notes.found_directions();
            Ok(Some(Arrow::Forward))
        }
        "undirected" | "false" | "0" => Ok(Some(Arrow::Both)),
        _ if notes.heeds_directions => {
            Err(Fault::new(line, format!("{} does not say whether edges are directed", shown(value))))
        }
        _ => Ok(None),
    }
}

struct Parser<'a> {
    open: Vec<Element>,
    /// What each key's data is called.
    keys: HashMap<String, String>,
    builder: Builder<'a>,
    text: String,
}

/// Adds each graph to `graphs`. They share the file's keys, so they are read at one go.
pub(super) fn read(cursor: &mut Cursor, graphs: &mut Vec<Listing>) -> Result<(), Fault> {
    let mut xml = quick_xml::Reader::from_str(cursor.rest);
    let mut parser =
        Parser { open: Vec::new(), keys: HashMap::new(), builder: Builder::new(cursor), text: String::new() };
    xml.config_mut().expand_empty_elements = true;
    let length = cursor.rest.len();
    let last_line = cursor.line + memchr::memchr_iter(b'\n', cursor.rest.as_bytes()).count() - 1;
    loop {
        let done = length - cursor.rest.len();
        let step = (xml.buffer_position() as usize).saturating_sub(done);
        cursor.advance((0..=step).rfind(|&at| cursor.rest.is_char_boundary(at)).unwrap_or(0));
        // The XML reader has the text to itself, so it does not see the cursor end at a limit.
        cursor.allowance.visit(1)?;
        let line = cursor.line.min(last_line);
        match xml.read_event().map_err(|error| Fault::new(line, format!("bad XML: {error}")))? {
            Event::Start(tag) => {
                let element = parser.start(&tag, line, cursor)?;
                parser.open.push(element);
                check_depth(parser.open.len(), line)?;
            }
            Event::End(_) => graphs.extend(parser.end(cursor)?),
            Event::Text(text) if parser.open.is_empty() && !text.trim().is_empty() => {
                return Err(Fault::new(line, format!("expected <graphml>, not {}", shown(text.trim()))));
            }
            Event::Text(text) => parser.add_text(&text),
            Event::CData(text) => parser.add_text(&text),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", &*name);
                parser.add_text(quick_xml::escape::unescape(&entity).as_deref().unwrap_or(&entity));
            }
            Event::Eof if parser.open.is_empty() => return Ok(()),
            Event::Eof => return Err(Fault::new(line, "the file ends before </graphml>")),
            _ => {}
        }
    }
}

impl<'a> Parser<'a> {
    fn start(&mut self, tag: &BytesStart, line: usize, cursor: &mut Cursor) -> Result<Element, Fault> {
        let local = tag.local_name();
        let name: &str = local.as_ref();
        let optional = |key: &str| {
            let bad = |error: &dyn std::fmt::Display| Fault::new(line, format!("bad XML: {error}"));
            let Some(found) = tag.try_get_attribute(key).map_err(|error| bad(&error))? else { return Ok(None) };
            quick_xml::escape::unescape(&found.value).map(|value| Some(value.into_owned())).map_err(|error| bad(&error))
        };
        let required = |key: &str| optional(key)?.ok_or_else(|| Fault::new(line, format!("<{name}> has no `{key}`")));
        let declared =
            |key: &str, notes: &mut Cursor| optional(key)?.map_or(Ok(None), |value| direction(&value, line, notes));
        Ok(match (self.open.last().copied(), name) {
            (None, "graphml") => Element::Root,
            (None, _) => return Err(Fault::new(line, format!("expected <graphml>, not {}", shown(name)))),
            (Some(Element::Root), "key") => {
                cursor.allowance.hold(4 * STRING_BYTES + tag.len())?;
                self.keys.extend(optional("id")?.zip(optional("attr.name")?.map(|name| name.to_lowercase())));
                Element::Other
            }
            (Some(Element::Root | Element::Node(_) | Element::Edge), "graph") => {
                let declared = declared("edgedefault", cursor)?;
                Element::Graph(
                    declared
                        .or_else(|| self.open.iter().rev().find_map(Element::edge_default))
                        .unwrap_or(Arrow::Forward),
                )
            }
            (Some(Element::Graph(_)), "node") => Element::Node(self.builder.declare(&required("id")?, line)?),
            (Some(Element::Graph(default)), "edge") => {
                self.builder.edge_between_declared([&required("source")?, &required("target")?], line)?;
                self.builder.orient_last(declared("directed", cursor)?.unwrap_or(default))?;
                Element::Edge
            }
            (Some(Element::Graph(_)), "hyperedge" | "locator") => {
                return Err(Fault::new(line, format!("<{name}> is not read")));
            }
            (Some(Element::Root | Element::Node(_) | Element::Edge), "node" | "edge") => {
                return Err(Fault::new(line, format!("<{name}> belongs directly in a <graph>")));
            }
            (Some(parent @ (Element::Node(_) | Element::Edge)), "data") => {
                let key = optional("key")?.unwrap_or_default();
                match (parent, self.keys.get(&key).unwrap_or(&key).as_str()) {
                    (Element::Node(vertex), "name" | "label") => Element::Label(vertex),
                    (Element::Node(vertex), key) => {
                        Axis::named(key).map_or(Element::Data(vertex), |axis| Element::Coordinate(vertex, axis))
                    }
                    (_, key) => {
                        if key == "weight" {
                            cursor.ignore(WEIGHTS);
                        }
                        Element::Other
                    }
                }
            }
            // yEd keeps its labels and coordinates deep in the data.
            (Some(Element::Data(vertex)), "NodeLabel") => Element::Label(vertex),
            (Some(Element::Data(vertex)), "Geometry") => {
                for (key, axis) in [("x", Axis::Right), ("y", Axis::Down)] {
                    self.builder.locate(vertex, axis, &optional(key).ok().flatten().unwrap_or_default())?;
                }
                Element::Other
            }
            (Some(data @ Element::Data(_)), _) => data,
            _ => Element::Other,
        })
    }

    fn add_text(&mut self, text: &str) {
        if matches!(self.open.last(), Some(Element::Label(_) | Element::Coordinate(..))) {
            self.text.push_str(text);
        }
    }

    /// The graph, if this ends an outermost one.
    fn end(&mut self, cursor: &Cursor<'a>) -> Parsed {
        match self.open.pop() {
            Some(Element::Label(vertex)) => self.builder.label(vertex, std::mem::take(&mut self.text).trim())?,
            Some(Element::Coordinate(vertex, axis)) => {
                self.builder.locate(vertex, axis, &std::mem::take(&mut self.text))?;
            }
            Some(Element::Graph(_)) if self.open.len() == 1 => {
                let mut builder = std::mem::replace(&mut self.builder, Builder::new(cursor));
                cursor.allowance.hold(4 * size_of::<Listing>())?;
                // igraph and yEd make up ids such as `n7` and `n0::n2`. Other ids are the user's own names.
                if !builder.names().all(|id| id.split("::").all(|part| part.strip_prefix('n').is_some_and(is_integer)))
                {
                    builder.drop_labels();
                }
                return builder.finish().map(Some);
            }
            _ => {}
        }
        Ok(None)
    }
}
