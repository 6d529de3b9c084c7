//! GML: keys with values, where a value may be a list of such in square brackets.
//!
//! Edges have a direction only under `directed 1`, which the graph may say anywhere, or an edge of itself.

use std::borrow::Cow;

use super::builder::Builder;
use super::check_depth;
use super::coordinates::Axis;
use super::cursor::{Cursor, Fault, Parsed, WEIGHTS};
use super::table::Arrow;
use super::tokens::{Language, Token, Tokens};

pub(super) fn starts(mut cursor: Cursor) -> bool {
    // Only a few keys, such as `Creator` and `Version`, come before the graph.
    Tokens::new(&mut cursor, Language::Gml).and_then(|mut tokens| find_graph(&mut tokens, 20)).unwrap_or(false)
}

pub(super) fn read(cursor: &mut Cursor) -> Parsed {
    let mut tokens = Tokens::new(cursor, Language::Gml)?;
    if !find_graph(&mut tokens, usize::MAX)? {
        return Ok(None);
    }
    let mut builder = Builder::new(tokens.cursor);
    let mut is_directed = false;
    // For each edge, whether it is directed, if it says so itself.
    let mut declarations: Vec<Option<bool>> = Vec::new();
    tokens.take()?;
    while !tokens.is("]") {
        let line = tokens.line;
        match key(&mut tokens)? {
            "node" => node(&mut tokens, &mut builder, line)?,
            "edge" => {
                let keys = ["source", "target", "weight", "value", "directed"];
                let [source, target, weight, value, directed] = fields(&mut tokens, keys, 2)?;
                let (source, target) =
                    source.zip(target).ok_or_else(|| Fault::new(line, "the edge needs a `source` and a `target`"))?;
                builder.edge_between_declared([&source, &target], line)?;
                tokens.cursor.allowance.hold(size_of::<Option<bool>>())?;
                declarations.push(directed.map(|directed| is_true(&directed)));
                if weight.or(value).is_some() {
                    tokens.cursor.ignore(WEIGHTS);
                }
            }
            "directed" if tokens.is_value() => is_directed = is_true(&value(&mut tokens)?),
            _ => skip_value(&mut tokens, 2)?,
        }
    }
    if is_directed || declarations.contains(&Some(true)) {
        tokens.cursor.found_directions();
    }
    for (edge, declared) in declarations.into_iter().enumerate() {
        builder.orient(edge..edge + 1, Arrow::one_way_if(declared.unwrap_or(is_directed)))?;
    }
    builder.finish().map(Some)
}

fn node(tokens: &mut Tokens, builder: &mut Builder, line: usize) -> Result<(), Fault> {
    // By axis, since they may come before the id.
    let mut coordinates = Vec::new();
    let mut note = |axis: Axis, text| {
        coordinates.retain(|&(earlier, _)| earlier != axis);
        coordinates.push((axis, text));
    };
    // NetworkX writes a pair as the same key twice.
    let mut axes_of_pos = [Axis::Right, Axis::Up].into_iter();
    let [id, label, name] = fields_and_others(tokens, ["id", "label", "name"], 2, &mut |key, tokens| {
        match if key == "pos" { axes_of_pos.next() } else { Axis::named(key) } {
            Some(axis) if tokens.is_value() => note(axis, value(tokens)?),
            _ if key == "graphics" && tokens.is("[") => {
                let [x, y] = fields(tokens, ["x", "y"], 3)?;
                x.into_iter().for_each(|x| note(Axis::Right, x));
                y.into_iter().for_each(|y| note(Axis::Down, y));
            }
            _ => skip_value(tokens, 3)?,
        }
        Ok(())
    })?;
    let vertex = builder.declare(&id.ok_or_else(|| Fault::new(line, "the node has no `id`"))?, line)?;
    if let Some(label) = label.or(name) {
        builder.label(vertex, &html_escape::decode_html_entities(&label))?;
    }
    coordinates.into_iter().try_for_each(|(axis, text)| builder.locate(vertex, axis, &text))
}

fn is_true(value: &str) -> bool {
    value == "1" || value.eq_ignore_ascii_case("true")
}

/// Skips to the opening bracket of a graph, if there is one among the next `most` keys.
fn find_graph(tokens: &mut Tokens, most: usize) -> Result<bool, Fault> {
    for _ in 0..most {
        if tokens.token == Token::End {
            break;
        }
        if key(tokens)? == "graph" && tokens.is("[") {
            return Ok(true);
        }
        skip_value(tokens, 1)?;
    }
    Ok(false)
}

fn key<'a>(tokens: &mut Tokens<'a, '_>) -> Result<&'a str, Fault> {
    match tokens.token {
        Token::Word(key) if key.starts_with(|c: char| c.is_alphabetic() || c == '_') => tokens.take().map(|_| key),
        Token::End => Err(tokens.expected("`]`")),
        _ => Err(tokens.expected("a key")),
    }
}

fn skip_value(tokens: &mut Tokens, depth: usize) -> Result<(), Fault> {
    if tokens.is("[") { fields(tokens, [], depth).map(drop) } else { tokens.value("a value").map(drop) }
}

/// A string, or a number without its plus sign, since `+1` and `1` are the same id.
fn value<'a>(tokens: &mut Tokens<'a, '_>) -> Result<Cow<'a, str>, Fault> {
    match tokens.token {
        Token::Word(word) => tokens.take().map(|_| word.strip_prefix('+').unwrap_or(word).into()),
        _ => tokens.value("a value"),
    }
}

/// Reads a list, and gives the values that it has for these keys.
fn fields<'a, const N: usize>(
    tokens: &mut Tokens<'a, '_>,
    keys: [&str; N],
    depth: usize,
) -> Result<[Option<Cow<'a, str>>; N], Fault> {
    fields_and_others(tokens, keys, depth, &mut |_, tokens| skip_value(tokens, depth + 1))
}

/// As [`fields`]. `read_other` gets any other key, and reads its value.
fn fields_and_others<'a, 'c, const N: usize>(
    tokens: &mut Tokens<'a, 'c>,
    keys: [&str; N],
    depth: usize,
    read_other: &mut dyn FnMut(&str, &mut Tokens<'a, 'c>) -> Result<(), Fault>,
) -> Result<[Option<Cow<'a, str>>; N], Fault> {
    check_depth(depth, tokens.line)?;
    if !tokens.accept("[")? {
        return Err(tokens.expected("`[`"));
    }
    let mut values = [const { None }; N];
    while !tokens.accept("]")? {
        let key = key(tokens)?;
        match keys.iter().position(|&wanted| wanted == key) {
            Some(index) if tokens.is_value() => values[index] = Some(value(tokens)?),
            _ => read_other(key, tokens)?,
        }
    }
    Ok(values)
}
