//! DOT, the language of Graphviz. A vertex is named by its id, without a port.
//!
//! An edge goes the way that Graphviz draws it: as its attribute `dir` says, and otherwise as its `->` or `--` does.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::builder::Builder;
use super::check_depth;
use super::coordinates::Axis;
use super::cursor::{Cursor, Fault, Parsed, WEIGHTS};
use super::table::Arrow;
use super::tokens::{Language, Token, Tokens};

/// What a subgraph takes, and what each of its vertices adds.
const SUBGRAPH_BYTES: usize = 160;
const MEMBER_BYTES: usize = 12;

pub(super) fn starts(mut cursor: Cursor) -> bool {
    Tokens::new(&mut cursor, Language::Dot).is_ok_and(|mut tokens| read_opening(&mut tokens).is_ok())
}

pub(super) fn read(cursor: &mut Cursor) -> Parsed {
    let mut tokens = Tokens::new(cursor, Language::Dot)?;
    while tokens.accept(";")? {}
    if tokens.token == Token::End {
        return Ok(None);
    }
    read_opening(&mut tokens)?;
    let builder = Builder::new(tokens.cursor);
    let mut parser =
        Parser { tokens, builder, dir: None, subgraphs: Vec::new(), named: HashMap::new(), open: Vec::new() };
    parser.statements()?;
    parser.builder.finish().map(Some)
}

/// Reads up to the first brace.
fn read_opening(tokens: &mut Tokens) -> Result<(), Fault> {
    tokens.accept("strict")?;
    if !(tokens.accept("graph")? || tokens.accept("digraph")?) {
        return Err(tokens.expected("`graph` or `digraph`"));
    }
    if tokens.is_value() {
        id(tokens)?;
    }
    if tokens.is("{") { Ok(()) } else { Err(tokens.expected("`{`")) }
}

fn id<'a>(tokens: &mut Tokens<'a, '_>) -> Result<Cow<'a, str>, Fault> {
    let mut id = tokens.value("a name")?;
    while tokens.accept("+")? {
        let sequel = tokens.value("a string")?;
        tokens.cursor.allowance.hold(sequel.len())?;
        id.to_mut().push_str(&sequel);
    }
    Ok(id)
}

struct Parser<'a, 'c> {
    tokens: Tokens<'a, 'c>,
    builder: Builder<'a>,
    /// What `edge [dir=...]` has set outside all subgraphs.
    dir: Option<Arrow>,
    subgraphs: Vec<Subgraph>,
    /// Subgraphs by their parent and name, since one can be opened again.
    named: HashMap<(Option<usize>, Cow<'a, str>), usize>,
    open: Vec<usize>,
}

#[derive(Default)]
struct Subgraph {
    members: BTreeSet<u32>,
    /// What `edge [dir=...]` has set within it.
    dir: Option<Arrow>,
}

/// The edges that one `--` or `->` stands for.
struct Link {
    edges: Range<usize>,
    arrow: Arrow,
}

/// The attributes that bear on the graph or on its picture.
#[derive(Default)]
struct Attributes<'a> {
    dir: Option<Arrow>,
    /// Such as `27,18` or `1.5,2!`.
    pos: Option<Cow<'a, str>>,
}

/// One side of an edge.
enum Side {
    Vertices(Vec<u32>),
    Subgraph(usize),
}

impl<'a> Parser<'a, '_> {
    /// From an opening brace to its closing one, which stays the current token.
    fn statements(&mut self) -> Result<(), Fault> {
        self.tokens.take()?;
        while !self.tokens.is("}") {
            if self.tokens.token == Token::End {
                return Err(self.tokens.expected("`}`"));
            } else if ["graph", "node", "edge"].iter().any(|keyword| self.tokens.is(keyword)) {
                self.defaults()?;
            } else if !self.tokens.accept(";")? {
                self.chain()?;
            }
        }
        Ok(())
    }

    /// A statement such as `edge [dir=both]`.
    fn defaults(&mut self) -> Result<(), Fault> {
        let is_for_edges = self.tokens.is("edge");
        self.tokens.take()?;
        if !self.tokens.is("[") {
            return Err(self.tokens.expected("`[`"));
        }
        if let Some(dir) = self.attributes()?.dir.filter(|_| is_for_edges) {
            match self.open.last() {
                Some(&subgraph) => self.subgraphs[subgraph].dir = Some(dir),
                None => self.dir = Some(dir),
            }
        }
        Ok(())
    }

    /// A vertex, a subgraph, a chain of edges between such, or `name = value`.
    fn chain(&mut self) -> Result<(), Fault> {
        let mut from = if self.tokens.is_value() && !self.tokens.is("subgraph") {
            let name = id(&mut self.tokens)?;
            if self.tokens.accept("=")? {
                return id(&mut self.tokens).map(drop);
            }
            self.vertices(&name)?
        } else {
            self.side()?
        };
        let mut links = Vec::new();
        while self.tokens.is("--") || self.tokens.is("->") {
            let line = self.tokens.line;
            let arrow = if self.tokens.take()? == Token::Mark("->") { Arrow::Forward } else { Arrow::Both };
            if arrow == Arrow::Forward {
                self.tokens.cursor.found_directions();
            }
            let to = self.side()?;
            let [tails, heads] = [&from, &to].map(|side| match side {
                Side::Vertices(vertices) => vertices.clone(),
                Side::Subgraph(subgraph) => self.subgraphs[*subgraph].members.iter().copied().collect(),
            });
            self.tokens.cursor.allowance.visit(tails.len() + heads.len())?;
            self.tokens.cursor.check_size(0, tails.len() as u64 * heads.len() as u64, line)?;
            let first = self.builder.edges().len();
            for tail in tails {
                heads.iter().try_for_each(|&head| self.builder.edge(tail, head, line))?;
            }
            if !links.is_empty() {
                self.tokens.cursor.allowance.hold(size_of::<Link>())?;
            }
            links.push(Link { edges: first..self.builder.edges().len(), arrow });
            from = to;
        }
        let inherited = self.open.iter().rev().find_map(|&subgraph| self.subgraphs[subgraph].dir).or(self.dir);
        let Attributes { dir, pos } = self.attributes()?;
        // An edge's `pos` is its curve.
        if let (Some(pos), Side::Vertices(vertices), true) = (pos, from, links.is_empty()) {
            vertices.into_iter().try_for_each(|vertex| self.locate(vertex, &pos))?;
        }
        let dir = dir.or(inherited);
        links.into_iter().try_for_each(|link| self.builder.orient(link.edges, dir.unwrap_or(link.arrow)))
    }

    fn locate(&mut self, vertex: u32, pos: &str) -> Result<(), Fault> {
        let mut coordinates = [Axis::Right, Axis::Up].into_iter().zip(pos.trim_end_matches('!').split(','));
        coordinates.try_for_each(|(axis, text)| self.builder.locate(vertex, axis, text))
    }

    fn side(&mut self) -> Result<Side, Fault> {
        if !self.tokens.accept("subgraph")? && !self.tokens.is("{") {
            let name = id(&mut self.tokens)?;
            return self.vertices(&name);
        }
        self.tokens.cursor.allowance.hold(SUBGRAPH_BYTES)?;
        let mut subgraph = self.subgraphs.len();
        if self.tokens.is_value() {
            subgraph = *self.named.entry((self.open.last().copied(), id(&mut self.tokens)?)).or_insert(subgraph);
        }
        self.subgraphs.resize_with(self.subgraphs.len().max(subgraph + 1), Subgraph::default);
        if self.tokens.is("{") {
            self.open.push(subgraph);
            check_depth(self.open.len(), self.tokens.line)?;
            self.statements()?;
            self.tokens.take()?;
            self.open.pop();
        }
        Ok(Side::Subgraph(subgraph))
    }

    /// The vertex `first`, and any that follow it after commas.
    fn vertices(&mut self, first: &str) -> Result<Side, Fault> {
        let mut vertices = vec![self.builder.vertex(first, self.tokens.line)?];
        loop {
            if self.tokens.accept(":")? {
                id(&mut self.tokens)?;
            } else if self.tokens.accept(",")? {
                self.tokens.cursor.allowance.hold(2 * size_of::<u32>())?;
                vertices.push(self.builder.vertex(&id(&mut self.tokens)?, self.tokens.line)?);
            } else {
                vertices.iter().try_for_each(|&vertex| self.join_open_subgraphs(vertex))?;
                return Ok(Side::Vertices(vertices));
            }
        }
    }

    fn join_open_subgraphs(&mut self, vertex: u32) -> Result<(), Fault> {
        let joined = self.open.iter().filter(|&&subgraph| self.subgraphs[subgraph].members.insert(vertex)).count();
        self.tokens.cursor.allowance.visit(MEMBER_BYTES * self.open.len())?;
        self.tokens.cursor.allowance.hold(MEMBER_BYTES * joined)
    }

    /// Reads any lists of attributes.
    fn attributes(&mut self) -> Result<Attributes<'a>, Fault> {
        let mut found = Attributes::default();
        while self.tokens.accept("[")? {
            while !self.tokens.accept("]")? {
                let key = self.tokens.value("an attribute or `]`")?;
                if key == "weight" {
                    self.tokens.cursor.ignore(WEIGHTS);
                }
                if self.tokens.accept("=")? {
                    let value = id(&mut self.tokens)?;
                    match (&*key, &*value) {
                        ("dir", "forward") => found.dir = Some(Arrow::Forward),
                        ("dir", "back") => found.dir = Some(Arrow::Backward),
                        ("dir", "both" | "none") => found.dir = Some(Arrow::Both),
                        ("pos", _) => found.pos = Some(value),
                        _ => {}
                    }
                }
                while self.tokens.accept(",")? || self.tokens.accept(";")? {}
            }
        }
        Ok(found)
    }
}
