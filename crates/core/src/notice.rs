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

/// Warnings of these kinds say that an item is unlike the past, which its range already allows for.
const ALLOWED_FOR: [&str; 3] = ["outside_range", "unseen_category", "empty_cell"];

/// A digest has room for this many notices, or for more if they are different warnings.
const DIGEST: usize = 3;

/// The notices that matter most, in that order.
pub struct Digest {
    /// One for each kind of warning, and notes if there is room for all of them.
    pub first: Vec<Notice>,
    /// How many are not among those.
    pub others: usize,
}

impl Digest {
    /// Of one kind, the earliest stands for the rest.
    pub fn of(notices: &[Notice]) -> Self {
        let is_allowed_for = |notice: &Notice| ALLOWED_FOR.contains(&notice.code.as_str());
        let ranked = notices
            .iter()
            .sorted_by_key(|notice| (notice.level == Level::Note, is_allowed_for(notice)));
        if notices.len() <= DIGEST {
            return Self {
                first: ranked.cloned().collect(),
                others: 0,
            };
        }
        let kind = |notice: &Notice| {
            if is_allowed_for(notice) {
                String::new()
            } else {
                notice.code.clone()
            }
        };
        let warnings = ranked
            .filter(|notice| notice.level == Level::Warning)
            .collect_vec();
        let standing_for = |notice: &&Notice| {
            let more = warnings
                .iter()
                .filter(|other| kind(other) == kind(notice))
                .count()
                - 1;
            let like = if more == 0 {
                String::new()
            } else {
                format!(" ({more} more like this.)")
            };
            Notice {
                message: format!("{}{like}", notice.message),
                ..(*notice).clone()
            }
        };
        let first = warnings
            .iter()
            .unique_by(|notice| kind(notice))
            .map(standing_for)
            .collect_vec();
        Self {
            others: notices.len() - first.len(),
            first,
        }
    }
}

/// A header as people say it. Jira wraps the name of a field that a team has added.
pub fn plain_header(header: &str) -> &str {
    header
        .strip_prefix("Custom field (")
        .and_then(|rest| rest.strip_suffix(')'))
        .unwrap_or(header)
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
    with_commas(format!("{:.decimals$}", value.abs()), value)
}

/// `text` is the value without its sign.
fn with_commas(mut text: String, value: f64) -> String {
    let whole = text.find('.').unwrap_or(text.len());
    for place in (1..whole)
        .rev()
        .filter(|place| (whole - place).is_multiple_of(3) && value.is_finite())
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
    let near = (value * scale).round() / scale;
    let near = if decimals < 0 { near.round() } else { near };
    with_commas(near.abs().to_string(), value)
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
    fn a_digest_keeps_each_kind_of_warning_once() {
        let codes = [
            "empty_cell",
            "unseen_category",
            "leak",
            "empty_cell",
            "leak",
            "stale",
        ];
        let mut notices =
            Vec::from_iter(codes.map(|code| Notice::warning(code, format!("{code}."))));
        notices.insert(0, Notice::note("source", "source."));
        let digest = Digest::of(&notices);
        let texts = digest
            .first
            .iter()
            .map(|notice| notice.message.as_str())
            .collect_vec();
        assert_eq!(
            texts,
            [
                "leak. (1 more like this.)",
                "stale.",
                "empty_cell. (2 more like this.)"
            ]
        );
        assert_eq!(digest.others, 4);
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
