//! Users' text in a picture. It stays text, whatever it holds.

use super::escaped;
use super::layout::Point;

/// Spells out what XML forbids, and what would hide or reorder the text around it.
pub(super) fn visible(words: &str) -> String {
    let spell = |c: char| match c {
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => c.escape_unicode().to_string(),
        _ if c.is_control() => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    words.chars().map(spell).collect()
}

/// The words as they may stand between tags.
pub(super) fn safe(words: &str) -> String {
    escaped(&visible(words))
}

/// About how wide the words are, in a wide font. From the CJK blocks on, a character is a square.
pub(super) fn width(words: &str, size: f64) -> f64 {
    size * words.chars().map(|c| if c < '\u{2e80}' { 0.62 } else { 1.0 }).sum::<f64>()
}

pub(super) fn centred(at: Point, size: f64, ink: &str, words: &str) -> String {
    // Not every viewer knows `dominant-baseline`.
    let Point { x, y } = at + Point::new(0.0, 0.36 * size);
    let words = safe(words);
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" text-anchor=\"middle\" fill=\"{ink}\">{words}</text>\n"
    )
}

/// Centred words with a white rim, to be read over lines.
pub(super) fn haloed(at: Point, size: f64, ink: &str, words: &str) -> String {
    // The rim is a text of its own, since CairoSVG knows no `paint-order` and would paint it over the letters.
    let rim = r##"stroke="#fff" stroke-width="3.5" stroke-linejoin="round" aria-hidden="true""##;
    format!("<g {rim}>{}</g>{}", centred(at, size, "#fff", words), centred(at, size, ink, words))
}

/// Lines no wider than `room`, broken at spaces where there are any.
pub(super) fn wrapped(words: &str, size: f64, room: f64) -> Vec<String> {
    in_columns(&visible(words), (room / width("x", size)) as usize)
}

/// Lines of at most `columns` letters. A hyphen is no place to break, since results and names hold them.
pub(super) fn in_columns(words: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(words, options).into_iter().filter(|line| !line.is_empty()).map(String::from).collect()
}

/// At most `longest` characters, the last of which marks any that were left out.
pub(super) fn cut(words: &str, longest: usize) -> String {
    match words.chars().nth(longest) {
        Some(_) => words.chars().take(longest - 1).chain(['…']).collect(),
        None => words.to_owned(),
    }
}
