//! Any text as LaTeX, and about how wide it is set.

use deunicode::deunicode;
use itertools::Itertools;

use crate::render::printable;

/// What pdfLaTeX can set with its default fonts, beside ASCII.
const SETTABLE: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĂăĆćČčĎďĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž£“”‘’…—–×Σ";

/// In running text a longer word may be broken anywhere.
const LONGEST_WORD: usize = 24;

fn is_settable(c: char) -> bool {
    c.is_ascii() || SETTABLE.contains(c)
}

fn escaped(text: &str) -> String {
    let escape = |(at, c): (usize, char)| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        // At the start of a row these would belong to the line break before it.
        '[' | ']' | '*' => format!("{{{c}}}"),
        '"' if at == 0 || text[..at].ends_with([' ', '(']) => "``".into(),
        '"' => "''".into(),
        '–' => "--".into(),
        '×' => "$\\times$".into(),
        'Σ' => "$\\Sigma$".into(),
        c => c.into(),
    };
    text.char_indices().map(escape).collect()
}

/// pdfLaTeX stops at any other script, so it is given Latin letters. XeLaTeX and LuaLaTeX, which
/// alone have `\Umathchar`, get the text itself.
fn in_any_script(text: &str) -> String {
    let runs = text.chars().chunk_by(|c| is_settable(*c));
    let run = |(is_settable, chars)| {
        let run = String::from_iter(chars);
        match is_settable {
            true => escaped(&run),
            false => format!(
                "\\ifdefined\\Umathchar {run}\\else {}\\fi{{}}",
                escaped(&deunicode(&run))
            ),
        }
    };
    runs.into_iter().map(run).collect()
}

/// In the widths of a digit, and a little on the wide side.
pub(super) fn width(text: &str) -> f64 {
    let of = |c: char| match c {
        'i' | 'l' | '.' | ',' | ':' | ';' | '\'' | '!' | '[' | ']' | '|' => 0.57,
        ' ' | 'f' | 'j' => 0.68,
        't' | 'r' | 's' | '(' | ')' | 'I' => 0.8,
        '0'..='9' | '–' | '/' | '*' | 'a' | 'c' | 'e' | 'g' | 'o' | 'z' => 1.0,
        'w' | 'B' | 'C' | 'E' | 'F' | 'L' | 'P' | 'S' | 'T' => 1.46,
        'm' | '%' | 'æ' | 'œ' => 1.68,
        'W' | 'M' | 'Æ' | 'Œ' | '—' => 2.1,
        '…' => 2.7,
        c if c.is_lowercase() => 1.12,
        // In a figure, a hyphen is a minus sign.
        _ => 1.57,
    };
    let either = |c: char| match is_settable(c) {
        true => of(c),
        // A transliteration may have a space after it.
        false => deunicode::deunicode_char(c)
            .unwrap_or("[?]")
            .chars()
            .map(of)
            .sum::<f64>()
            .max(2.0),
    };
    printable(text).chars().map(either).sum()
}

/// A text in pieces that are each at most so wide.
pub(super) fn pieces(text: &str, most: f64) -> Vec<String> {
    let mut pieces = vec![String::new()];
    let mut used = 0.0;
    for c in text.chars() {
        let own = width(c.encode_utf8(&mut [0; 4]));
        if used > 0.0 && used + own > most {
            pieces.push(String::new());
            used = 0.0;
        }
        used += own;
        pieces.last_mut().expect("there is always one").push(c);
    }
    pieces
}

/// Text that stays on one line.
pub(super) fn unbroken(text: &str) -> String {
    in_any_script(&printable(text))
}

/// Text in which no word is wider than some digits.
pub(super) fn breakable(text: &str, most: f64) -> String {
    let word = |word: &str| {
        pieces(word, most)
            .iter()
            .map(|piece| in_any_script(piece))
            .join("\\allowbreak{}")
    };
    printable(text).split(' ').map(word).join(" ")
}

/// Running text.
pub(super) fn latex_text(text: &str) -> String {
    breakable(text, LONGEST_WORD as f64)
}
