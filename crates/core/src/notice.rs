//! Things a user should know about a result that is still usable, and the wording that they share.

use std::fmt::Display;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{Detailed, Details};

/// How much a notice matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Says what was done.
    Note,
    /// The result may not be what the user wants.
    Warning,
}

/// One thing to know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Notice {
    /// How much it matters.
    pub level: Level,
    /// Its kind, for programs.
    pub code: String,
    /// Its text, in words that suit any surface.
    pub message: String,
    /// The columns and rows concerned, and the remedy.
    #[serde(flatten)]
    pub details: Details,
}

impl Detailed for Notice {
    fn details_mut(&mut self) -> &mut Details {
        &mut self.details
    }
}

impl Notice {
    /// Says what was done.
    pub fn note(code: &str, message: impl Into<String>) -> Self {
        Self {
            level: Level::Note,
            code: code.into(),
            message: message.into(),
            details: Details::default(),
        }
    }

    /// Raises a doubt.
    pub fn warning(code: &str, message: impl Into<String>) -> Self {
        Self {
            level: Level::Warning,
            code: code.into(),
            message: message.into(),
            details: Details::default(),
        }
    }
}

/// "a, b and c", or "a, b, c, d, e and 7 more".
pub fn first_few<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter().fuse();
    let mut shown: Vec<String> = items
        .by_ref()
        .take(5)
        .map(|item| item.to_string())
        .collect();
    match (items.next(), items.count()) {
        (Some(last), 0) => shown.push(last.to_string()),
        (Some(_), others) => shown.push(format!("{} more", others + 1)),
        (None, _) => {}
    }
    match shown.split_last() {
        Some((last, [_, ..])) => {
            format!("{} and {last}", shown[..shown.len() - 1].iter().join(", "))
        }
        _ => shown.concat(),
    }
}

/// Names to choose from, in quotes: all of them, unless they would fill the screen.
pub fn choices(names: impl IntoIterator<Item = impl Display>) -> String {
    let names = names
        .into_iter()
        .map(|name| format!("\"{name}\""))
        .collect_vec();
    if names.len() <= 30 {
        names.join(", ")
    } else {
        first_few(names)
    }
}

/// "1 row", "12,000 rows".
pub fn count(number: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(number as f64, 0),
        if number == 1 { "" } else { "s" }
    )
}

/// A number with commas between its thousands.
pub fn grouped(value: f64, decimals: usize) -> String {
    let mut text = format!("{:.decimals$}", value.abs());
    let whole = text.find('.').unwrap_or(text.len());
    for place in (1..whole)
        .rev()
        .filter(|place| (whole - place) % 3 == 0 && value.is_finite())
    {
        text.insert(place, ',');
    }
    if value < 0.0 && text.bytes().any(|digit| matches!(digit, b'1'..=b'9')) {
        format!("-{text}")
    } else {
        text
    }
}

/// A number rounded to `digits` significant digits, without trailing zeros.
pub fn rounded(value: f64, digits: i32) -> String {
    if value == 0.0 || !value.is_finite() {
        return value.to_string();
    }
    let decimals = digits - 1 - value.abs().log10().floor() as i32;
    if !(-12..=9).contains(&decimals) {
        return format!("{value:.*e}", digits as usize - 1);
    }
    let scale = 10f64.powi(decimals);
    let text = grouped((value * scale).round() / scale, decimals.max(0) as usize);
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_lists_are_cut_short() {
        let texts = [1, 2, 6, 9].map(|last| first_few(1..=last));
        assert_eq!(
            texts,
            [
                "1",
                "1 and 2",
                "1, 2, 3, 4, 5 and 6",
                "1, 2, 3, 4, 5 and 4 more"
            ]
        );
    }

    #[test]
    fn numbers_keep_three_digits() {
        let texts =
            [1_234_567.0, 999.6, 12.345, 0.001_234_9, -2.5, 3e30].map(|value| rounded(value, 3));
        assert_eq!(
            texts,
            ["1,230,000", "1,000", "12.3", "0.00123", "-2.5", "3.00e30"]
        );
    }
}
