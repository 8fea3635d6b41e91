//! Working time, as `3d 4h`, `12:30` or `PT1H30M`.

use serde::{Deserialize, Serialize};

use super::Readings;
use crate::words::{Name, Word};

/// How long working days and weeks are. A month is four weeks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Calendar {
    pub hours_per_day: f64,
    pub days_per_week: f64,
}

/// A unit of working time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Unit {
    Milliseconds,
    Seconds,
    Minutes,
    Hours,
    Days,
    Weeks,
    Months,
}

impl Unit {
    fn of(word: Word) -> Option<Self> {
        Some(match word {
            Word::Seconds => Self::Seconds,
            Word::Minutes => Self::Minutes,
            Word::Hours => Self::Hours,
            Word::Days => Self::Days,
            Word::Weeks => Self::Weeks,
            Word::Months => Self::Months,
            _ => return None,
        })
    }

    /// The unit that a word names.
    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::of(Name::as_unit(word)?)
    }

    /// The unit that a header names.
    pub(crate) fn in_header(name: &Name) -> Option<Self> {
        Self::of(name.unit()?)
    }

    /// The unit that people count in and that is so many seconds.
    pub(crate) fn lasting(seconds: f64, calendar: Calendar) -> Option<Self> {
        [
            Self::Minutes,
            Self::Hours,
            Self::Days,
            Self::Weeks,
            Self::Months,
        ]
        .into_iter()
        .find(|unit| unit.seconds(calendar) == seconds)
    }

    /// Its name, in the plural.
    pub fn name(self) -> &'static str {
        [
            "milliseconds",
            "seconds",
            "minutes",
            "hours",
            "days",
            "weeks",
            "months",
        ][self as usize]
    }

    /// Whether only programs count in it, so that people are shown hours instead.
    pub(crate) fn is_for_machines(self) -> bool {
        self <= Self::Seconds
    }

    pub(crate) fn hours(self, calendar: Calendar) -> f64 {
        self.seconds(calendar) / Self::Hours.seconds(calendar)
    }

    /// How many seconds it is. Whole seconds keep conversions exact.
    pub(crate) fn seconds(self, calendar: Calendar) -> f64 {
        let day = 3600.0 * calendar.hours_per_day;
        let week = day * calendar.days_per_week;
        [0.001, 1.0, 60.0, 3600.0, day, week, 4.0 * week][self as usize]
    }
}

/// A cell that is written as a duration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duration {
    /// Its hours, with a decimal point and with a decimal comma.
    pub hours: Readings,
    /// The largest unit that it is written with.
    pub unit: Unit,
}

/// A duration, in any usual spelling.
pub fn duration(cell: &str, calendar: Calendar) -> Option<Duration> {
    if cell.len() > 100 {
        return None;
    }
    let (sign, text) = cell
        .strip_prefix('-')
        .map_or((1.0, cell), |rest| (-1.0, rest));
    let (seconds, unit) = if text.contains(':') {
        (Readings::both(clock(text)?), Unit::Hours)
    } else {
        let lower = text.to_lowercase();
        words(lower.strip_prefix("pt").unwrap_or(&lower), calendar)?
    };
    Some(Duration {
        hours: seconds.map(|seconds| sign * seconds / 3600.0),
        unit,
    })
}

fn clock(text: &str) -> Option<f64> {
    let sixtieths = |part: &str| {
        part.parse::<u8>()
            .ok()
            .filter(|value| *value < 60 && part.len() == 2)
            .map(f64::from)
    };
    let mut parts = text.split(':');
    let hours = f64::from(parts.next()?.parse::<u32>().ok()?);
    let minutes = sixtieths(parts.next()?)?;
    let seconds = parts.next().map_or(Some(0.0), sixtieths)?;
    parts
        .next()
        .is_none()
        .then_some(3600.0 * hours + 60.0 * minutes + seconds)
}

/// The seconds of amounts with their units, and the first unit.
fn words(mut text: &str, calendar: Calendar) -> Option<(Readings, Unit)> {
    let mut seconds = Readings::both(0.0);
    let mut units = Vec::new();
    while !text.is_empty() {
        let (amount, rest) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let (word, rest) = rest.split_at(
            rest.find(|c: char| !c.is_alphabetic())
                .unwrap_or(rest.len()),
        );
        if !amount.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return None;
        }
        // "1h30" ends in minutes.
        let unit = match units.last() {
            Some(Unit::Hours) if word.is_empty() => Unit::Minutes,
            _ => Unit::named(word)?,
        };
        if units.last().is_some_and(|last| *last <= unit) {
            return None;
        }
        seconds = seconds
            .plus(super::number(amount.trim())?.map(|amount| amount * unit.seconds(calendar)));
        units.push(unit);
        text = rest.trim_start_matches([' ', ',', '.', '\u{a0}']);
    }
    Some((seconds.some()?, *units.first()?))
}
