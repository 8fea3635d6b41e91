//! Dates in the usual spellings, as days since 1970. A time of day is a fraction, and a zone is
//! ignored.

use effortcast_core::schedule::Day;
use effortcast_core::stats::summary::span;
use jiff::civil::Date;

use super::Readings;

/// How each month's name can start in English, German, French, Spanish, Italian, Portuguese and
/// Dutch.
const MONTHS: [&[&str]; 12] = [
    &["jan", "ene", "gen", "jän"],
    &["feb", "fév", "fev"],
    &["mar", "mär", "mrz", "mrt", "maa"],
    &["apr", "avr", "abr"],
    &["may", "mai", "mag", "mei"],
    &["jun", "juin", "giu"],
    &["jul", "juil", "lug"],
    &["aug", "aoû", "aou", "ago"],
    &["sep", "set"],
    &["oct", "okt", "ott", "out"],
    &["nov"],
    &["dec", "dez", "déc", "dic"],
];

const FILLERS: [&str; 16] = [
    "mon", "tue", "wed", "thu", "fri", "sat", "sun", "st", "nd", "rd", "th", "of", "de", "at", "t",
    "er",
];

const EPOCH: Date = Date::constant(1970, 1, 1);

/// A date with the day first, and with the month first.
pub fn date(cell: &str) -> Option<Readings> {
    if !(6..=80).contains(&cell.len()) {
        return None;
    }
    if let Some(day) = iso_day(cell) {
        return Some(Readings::both(day));
    }
    let lower = cell.to_lowercase();
    let (text, time) = match lower.find(':') {
        Some(colon) => {
            let start = lower[..colon]
                .trim_end_matches(|c: char| c.is_ascii_digit())
                .len();
            (&lower[..start], time_of_day(&lower[start..])?)
        }
        None => (lower.as_str(), 0.0),
    };
    let numbers: Vec<&str> = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|part| !part.is_empty())
        .collect();
    let mut month = None;
    for word in text
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
    {
        if let Some(found) = MONTHS.iter().position(|starts| {
            word.len() <= 10 && starts.iter().any(|start| word.starts_with(start))
        }) {
            month = Some((found + 1).to_string());
        } else if !(FILLERS.contains(&word)
            || word.ends_with("day")
            || ["年", "月", "日"].contains(&word))
        {
            return None;
        }
    }
    let day = |year: &str, month: &str, day: &str| days(year, month, day).map(|days| days + time);
    match (&numbers[..], month.as_deref()) {
        (&[year, m, d], None) if year.len() == 4 => day(year, m, d).map(Readings::both),
        // Nobody writes the month first with dots.
        (&[d, m, year], None) if text.contains('.') => day(year, m, d).map(Readings::both),
        (&[a, b, year], None) => Readings(day(year, b, a), day(year, a, b)).some(),
        (&[year, m] | &[m, year], None) if year.len() == 4 && text.contains(['-', '/']) => {
            day(year, m, "1").map(Readings::both)
        }
        (&[year, d], Some(m)) if year.len() == 4 => day(year, m, d).map(Readings::both),
        (&[d, year], Some(m)) => day(year, m, d).map(Readings::both),
        (&[year], Some(m)) if year.len() == 4 || text.contains('-') => {
            day(year, m, "1").map(Readings::both)
        }
        _ => None,
    }
}

/// `2025-03-14`, which is most dates, without the work that other spellings take.
fn iso_day(cell: &str) -> Option<f64> {
    let [_, _, _, _, b'-', _, _, b'-', _, _] = cell.as_bytes() else {
        return None;
    };
    days(&cell[..4], &cell[5..7], &cell[8..])
}

/// The day on this machine's clock.
pub fn today() -> f64 {
    (jiff::Timestamp::now().as_second() / 86_400) as f64
}

fn days(year: &str, month: &str, day: &str) -> Option<f64> {
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        (2, year @ ..70) => year + 2000,
        (2, year) => year + 1900,
        (4, year @ 1600..=2200) => year,
        _ => return None,
    };
    Some(f64::from(
        (Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()? - EPOCH).get_days(),
    ))
}

fn time_of_day(text: &str) -> Option<f64> {
    let (clock, rest) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit() && c != ':')
            .unwrap_or(text.len()),
    );
    let mut parts = clock
        .split(':')
        .map(|part| part.parse::<u8>().ok().map(f64::from));
    let hour = parts.next()??;
    let minute = parts.next()??;
    let second = parts.next().unwrap_or(Some(0.0))?;
    let hour = match rest.trim_start().get(..2) {
        Some("am" | "a.") => hour % 12.0,
        Some("pm" | "p.") => hour % 12.0 + 12.0,
        _ => hour,
    };
    (hour <= 24.0 && minute < 60.0).then_some((3600.0 * hour + 60.0 * minute + second) / 86_400.0)
}

/// A number in a column that is known to hold dates, if it is a year, `20250314`, a
/// spreadsheet's serial number, or seconds or milliseconds since 1970.
pub(super) fn from_number(number: f64) -> Option<f64> {
    let text = number.to_string();
    let found = match text.len() {
        _ if number.fract() != 0.0 => None,
        4 => days(&text, "1", "1"),
        6 => days(&text[..4], &text[4..], "1"),
        8 => days(&text[..4], &text[4..6], &text[6..]),
        10 => Some(number / 86_400.0),
        13 => Some(number / 86_400_000.0),
        _ => None,
    };
    found.or((20_000.0..80_000.0)
        .contains(&number)
        .then_some(number - 25_569.0))
}

/// No history is longer than this. Numbers that would make it so are not years.
const MOST_YEARS: f64 = 35.0;

/// A whole column of numbers as the first days of two-digit years, unless they look like a count,
/// such as of sprints.
pub(super) fn from_short_years(numbers: &[f64]) -> Option<Vec<f64>> {
    let first_day = |number: &f64| match *number {
        number if number.is_nan() => Some(number),
        number if number.fract() == 0.0 && (0.0..100.0).contains(&number) => {
            days(&format!("{number:02}"), "1", "1")
        }
        _ => None,
    };
    let dates: Vec<f64> = numbers.iter().map(first_day).collect::<Option<_>>()?;
    let (least, greatest) = span(numbers);
    let (first, last) = span(&dates);
    let counts_from_one = least <= 1.0 && greatest < 70.0;
    let is_to_come = (40.0..70.0).contains(&greatest);
    (last - first <= MOST_YEARS * 366.0 && !counts_from_one && !is_to_come).then_some(dates)
}

/// Days since 1970 as a date.
pub(crate) fn civil(days: f64) -> Option<Date> {
    Day::of(days).civil()
}

/// Days since 1970 as `2025-03-14`.
pub fn show_date(days: f64) -> String {
    civil(days).map_or(days.to_string(), |date| date.to_string())
}

/// The dates that have been read. Timesheets repeat each many times, and dates are slow to read.
#[derive(Default)]
pub(super) struct KnownDates<'a>(foldhash::HashMap<&'a str, Option<Readings>>);

impl<'a> KnownDates<'a> {
    /// Thirty years of days. Dates with a time of day never repeat, and are not worth keeping.
    const MOST: usize = 11_000;

    pub(super) fn read(&mut self, cell: &'a str) -> Option<Readings> {
        if self.0.len() >= Self::MOST {
            date(cell)
        } else {
            *self.0.entry(cell).or_insert_with(|| date(cell))
        }
    }
}
