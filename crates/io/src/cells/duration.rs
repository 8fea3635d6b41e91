//! Working time, as `3d 4h`, `12:30` or `PT1H30M`.

use serde::{Deserialize, Serialize};

/// How long working days and weeks are. A month is four weeks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Calendar {
    pub hours_per_day: f64,
    pub days_per_week: f64,
}

/// A unit of working time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Unit {
    Seconds,
    Minutes,
    Hours,
    Days,
    Weeks,
    Months,
}

impl Unit {
    const WORDS: [(Self, &[&str]); 6] = [
        (Self::Seconds, &["seconds", "second", "secs", "sec", "s"]),
        (Self::Minutes, &["minutes", "minute", "mins", "min", "m"]),
        (
            Self::Hours,
            &[
                "hours",
                "hour",
                "hrs",
                "hr",
                "h",
                "stunden",
                "std",
                "heures",
                "horas",
                "manhours",
                "personhours",
            ],
        ),
        (
            Self::Days,
            &[
                "days",
                "day",
                "d",
                "tage",
                "jours",
                "mandays",
                "persondays",
                "pd",
            ],
        ),
        (Self::Weeks, &["weeks", "week", "wks", "wk", "w"]),
        (
            Self::Months,
            &[
                "months",
                "month",
                "mo",
                "mm",
                "pm",
                "manmonths",
                "personmonths",
            ],
        ),
    ];

    /// The unit that a lower-case word names.
    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::WORDS
            .iter()
            .find(|(_, words)| words.contains(&word))
            .map(|(unit, _)| *unit)
    }

    /// Its name, in the plural.
    pub fn name(self) -> &'static str {
        Self::WORDS[self as usize].1[0]
    }

    /// How many seconds it is. Whole seconds keep conversions exact.
    pub(crate) fn seconds(self, calendar: Calendar) -> f64 {
        let (day, week) = (
            3600.0 * calendar.hours_per_day,
            3600.0 * calendar.hours_per_day * calendar.days_per_week,
        );
        [1.0, 60.0, 3600.0, day, week, 4.0 * week][self as usize]
    }
}

/// A duration in hours, and the largest unit that it is written with.
pub fn hours(cell: &str, calendar: Calendar) -> Option<(f64, Unit)> {
    if cell.len() > 100 {
        return None;
    }
    let lower = cell.to_lowercase();
    let (sign, text) = lower
        .strip_prefix('-')
        .map_or((1.0, lower.as_str()), |rest| (-1.0, rest));
    let (seconds, unit) = if text.contains(':') {
        (clock(text)?, Unit::Hours)
    } else {
        words(text.strip_prefix("pt").unwrap_or(text), calendar)?
    };
    Some((sign * seconds / 3600.0, unit))
}

fn clock(text: &str) -> Option<f64> {
    let parts = text.split(':').map(|part| {
        part.parse::<u32>()
            .ok()
            .map(|value| (f64::from(value), part.len()))
    });
    match parts.collect::<Option<Vec<_>>>()?[..] {
        [(hours, _), (minutes @ ..60.0, 2)] => Some(3600.0 * hours + 60.0 * minutes),
        [(hours, _), (minutes @ ..60.0, 2), (seconds @ ..60.0, 2)] => {
            Some(3600.0 * hours + 60.0 * minutes + seconds)
        }
        _ => None,
    }
}

fn words(mut text: &str, calendar: Calendar) -> Option<(f64, Unit)> {
    let (mut seconds, mut units) = (0.0, Vec::new());
    while !text.is_empty() {
        let (amount, rest) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let (word, rest) = rest.split_at(
            rest.find(|c: char| !c.is_alphabetic())
                .unwrap_or(rest.len()),
        );
        // "1h30" ends in minutes.
        let unit = if word.is_empty() && units.last() == Some(&Unit::Hours) {
            Unit::Minutes
        } else {
            Unit::named(word)?
        };
        // In "1,250 h" the comma groups thousands; in "1,25 h" it cannot.
        let readings = super::number(amount.trim())
            .filter(|_| amount.starts_with(|c: char| c.is_ascii_digit() || c == '.'))?;
        if units.last().is_some_and(|last| *last <= unit) {
            return None;
        }
        seconds += readings.0.or(readings.1)? * unit.seconds(calendar);
        units.push(unit);
        text = rest.trim_start_matches([' ', ',', '.', '\u{a0}']);
    }
    Some((seconds, *units.first()?))
}
