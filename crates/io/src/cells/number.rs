//! Numbers with any decimal mark, grouping, currency or percent sign.

use unicode_normalization::UnicodeNormalization;

use super::Readings;
use crate::words::{Name, Word};

/// No figure is this large, and below it sums of squares stay finite.
pub(super) const LARGEST: f64 = 1e100;

const CURRENCIES: [&str; 22] = [
    "US$", "A$", "C$", "R$", "$", "€", "£", "¥", "₹", "₽", "₩", "USD", "EUR", "GBP", "CHF", "JPY",
    "INR", "SEK", "PLN", "kr.", "kr", "zł",
];

/// Marks that group digits under either convention.
const SPACES: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// A number with a decimal point, and with a decimal comma. A percentage is a fraction.
pub fn number(cell: &str) -> Option<Readings> {
    plain(cell).or_else(|| dressed(cell))
}

/// Whether a cell has a currency's sign or code.
pub(crate) fn is_money(cell: &str) -> bool {
    CURRENCIES.iter().any(|sign| cell.contains(sign))
}

/// A number without what marks it as rough: "~120", "approx. 120", "120 (est.)" or "120?".
pub(super) fn rough(cell: &str) -> Option<Readings> {
    let start = cell.find(|c: char| c.is_ascii_digit())?;
    let end = cell.rfind(|c: char| c.is_ascii_digit())? + 1;
    let mark = [&cell[..start], &cell[end..]].concat();
    let is_sign = matches!(mark.trim(), "~" | "≈" | "?" | "*" | "(?)" | "±" | "+/-");
    let says_roughly =
        |name: Name| name.has(Word::Roughly) && name.is_only(&[Word::Roughly, Word::Filler]);
    let is_word =
        || !cell[..start].ends_with(char::is_alphabetic) && says_roughly(Name::new(&mark));
    number(&cell[start..end]).filter(|_| is_sign || is_word())
}

/// Digits with at most one mark among them, as most cells are.
fn plain(cell: &str) -> Option<Readings> {
    let digits = cell.strip_prefix('-').unwrap_or(cell).as_bytes();
    let at = digits.iter().position(|byte| !byte.is_ascii_digit());
    let (whole, rest) = digits.split_at(at.unwrap_or(digits.len()));
    let fraction = rest.get(1..).unwrap_or_default();
    if digits.len() > 30 || !fraction.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let could_group = (1..=3).contains(&whole.len()) && fraction.len() == 3 && whole[0] != b'0';
    let grouped = |value: f64| could_group.then(|| (1000.0 * value).round());
    match rest.first() {
        None => cell.parse().ok().map(Readings::both),
        Some(b'.') => cell
            .parse()
            .ok()
            .map(|value| Readings(Some(value), grouped(value))),
        Some(b',') => cell
            .replace(',', ".")
            .parse()
            .ok()
            .map(|value| Readings(grouped(value), Some(value))),
        _ => None,
    }
}

fn dressed(cell: &str) -> Option<Readings> {
    if cell.len() > 400 {
        return None;
    }
    // East Asian keyboards type full-width digits.
    if cell.contains(|c| ('０'..='９').contains(&c)) {
        return number(&cell.nfkc().collect::<String>());
    }
    // Spreadsheets protect a number from themselves as '123 or ="123".
    let mut text = between(cell, "=\"", "\"")
        .unwrap_or(cell)
        .trim_start_matches('\'');
    let mut factor = 1.0;
    for _ in 0..2 {
        if let Some(rest) = between(text, "(", ")")
            .or(text.strip_prefix(['-', '−', '–']))
            .filter(|_| factor > 0.0)
        {
            (text, factor) = (rest.trim(), -1.0);
        }
        text = CURRENCIES
            .iter()
            .find_map(|sign| text.strip_prefix(sign).or(text.strip_suffix(sign)))
            .unwrap_or(text)
            .trim();
    }
    if let Some(rest) = text.strip_suffix('%') {
        (text, factor) = (rest.trim(), factor * 100.0);
    }
    let text = text.strip_prefix('+').unwrap_or(text);
    let read = |decimal, group| with_marks(text, decimal, group).map(|value| value / factor);
    Readings(read('.', ','), read(',', '.')).some()
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

fn with_marks(text: &str, decimal: char, group: char) -> Option<f64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    let groups: Vec<&str> = whole.split(|c| c == group || SPACES.contains(&c)).collect();
    let well_grouped = match &groups[..] {
        // Middle groups have two digits in India.
        [first, middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && mantissa == text
                && (middle.iter().all(|group| group.len() == 3)
                    || middle.iter().all(|group| group.len() == 2))
        }
        _ => true,
    };
    let all_digits = groups
        .iter()
        .chain([&fraction])
        .all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    let value: f64 = (well_grouped && all_digits)
        .then(|| format!("{}.{fraction}e{exponent}", groups.concat()))?
        .parse()
        .ok()?;
    (value.abs() < LARGEST).then_some(value)
}
