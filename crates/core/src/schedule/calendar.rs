//! Days, and which of them a team works on.

use std::ops::RangeInclusive;

use itertools::Itertools;
use jiff::civil::Date;

use crate::Distribution;
use crate::data::Day;
use crate::stats::summary::mean_of;

/// The days of the week, from Monday.
pub const WEEKDAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

/// A weekday is off if work is finished on it less than this share as often as on a usual one.
const QUIET_WEEKDAY: f64 = 0.25;

/// Monday to Friday start with this many finishes, so that a short history keeps the usual week.
const USUAL_WEEK_WORTH: f64 = 2.0;

/// The year's end is from 24 December to 1 January. It is off if its days have seen less than this
/// share of the work of the four weeks on either side.
const YEAR_END_DAYS: i32 = 9;
const QUIET_YEAR_END: f64 = 0.5;
const AROUND_YEAR_END: i32 = 28;
const LEAST_YEAR_END_SEEN: usize = 3;

/// No date is further ahead than this many days.
const AHEAD: i32 = 3653;

/// Which days of the week are worked, from Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Week(pub [bool; 7]);

impl Week {
    /// Some days, from Monday on.
    pub fn of_length(days: usize) -> Self {
        Self(std::array::from_fn(|weekday| weekday < days))
    }

    /// The week that some finishes show. It has five days at least.
    pub(super) fn shown_by(finishes: &[Day]) -> Self {
        let mut counts = Self::of_length(5)
            .0
            .map(|is_usual| if is_usual { USUAL_WEEK_WORTH } else { 0.0 });
        finishes
            .iter()
            .dedup()
            .for_each(|day| counts[day.weekday()] += 1.0);
        let busiest = (0..7)
            .sorted_by(|&a, &b| counts[b].total_cmp(&counts[a]))
            .take(5)
            .collect_vec();
        let usual = mean_of(busiest.iter().map(|&weekday| counts[weekday]));
        Self(std::array::from_fn(|weekday| {
            busiest.contains(&weekday) || counts[weekday] >= QUIET_WEEKDAY * usual
        }))
    }

    /// The names of its working days.
    pub fn names(self) -> Vec<&'static str> {
        WEEKDAYS
            .into_iter()
            .zip(self.0)
            .filter(|(_, is_worked)| *is_worked)
            .map(|(name, _)| name)
            .collect()
    }
}

/// What the user says of the team's time. The history shows the rest.
#[derive(Clone, Debug, Default)]
pub struct Calendar {
    /// The working week.
    pub week: Option<Week>,
    /// When nobody works, in the past or to come.
    pub days_off: Vec<RangeInclusive<Day>>,
}

/// A team's working days, from its first finish until long after today.
#[derive(Clone, Debug)]
pub(super) struct Workdays {
    days: Vec<Day>,
    /// How many of them have passed, today included.
    passed: usize,
    pub(super) week: Week,
    pub(super) rests_at_year_end: bool,
}

impl Workdays {
    /// `finishes` are in order, and none is after today.
    pub(super) fn new(calendar: &Calendar, finishes: &[Day], today: Day) -> Self {
        let week = calendar.week.unwrap_or_else(|| Week::shown_by(finishes));
        let first = finishes.first().copied().unwrap_or(today);
        let last = Day(today.0 + AHEAD);
        let mut days = (first.0..=last.0)
            .map(Day)
            .filter(|day| week.0[day.weekday()])
            .collect_vec();
        remove(&mut days, &calendar.days_off);
        let year_ends = year_ends(first, last);
        let rests_at_year_end = is_quiet_in(&year_ends, &days, finishes);
        if rests_at_year_end {
            remove(&mut days, &year_ends);
        }
        Self {
            passed: days.partition_point(|day| *day <= today),
            days,
            week,
            rests_at_year_end,
        }
    }

    /// How many there are up to a day, with it.
    pub(super) fn up_to(&self, day: Day) -> usize {
        self.days.partition_point(|own| *own <= day)
    }

    /// How many there are after today and up to a day.
    pub(super) fn left_until(&self, day: Day) -> usize {
        self.up_to(day).saturating_sub(self.passed)
    }

    /// The day on which something ends that takes some working days from the next morning.
    pub(super) fn after(&self, days: f64) -> Day {
        let place = self
            .passed
            .saturating_add(days.round().max(1.0) as usize - 1);
        self.days
            .get(place)
            .or(self.days.last())
            .copied()
            .unwrap_or(Day(i32::MAX))
    }

    /// The most working days that something may take and still end by a date, as days are rounded.
    pub(super) fn allowed_by(&self, date: Day) -> f64 {
        self.left_until(date) as f64 + 0.5
    }

    /// The chance that something which takes some working `days` has ended on a date.
    pub(super) fn chance_by(&self, days: &Distribution, date: Day) -> f64 {
        if self.left_until(date) == 0 {
            0.0
        } else {
            days.chance_within(self.allowed_by(date))
        }
    }
}

/// The places in some ordered days of those in a period.
fn places_in(days: &[Day], period: &RangeInclusive<Day>) -> std::ops::Range<usize> {
    let start = days.partition_point(|day| day < period.start());
    start..days.partition_point(|day| day <= period.end()).max(start)
}

fn remove(days: &mut Vec<Day>, periods: &[RangeInclusive<Day>]) {
    for period in periods {
        days.drain(places_in(days, period));
    }
}

fn year_ends(first: Day, last: Day) -> Vec<RangeInclusive<Day>> {
    let year = |day: Day| day.civil().unwrap_or(Date::MAX).year();
    let of_year = |year: i16| {
        let start = Day::from(Date::new(year, 12, 24).ok()?).0;
        Some(Day(start)..=Day(start + YEAR_END_DAYS - 1))
    };
    (year(first) - 1..=year(last)).filter_map(of_year).collect()
}

/// Whether far less was finished in some periods than around them.
fn is_quiet_in(periods: &[RangeInclusive<Day>], working: &[Day], finishes: &[Day]) -> bool {
    let past = &working[..working.partition_point(|day| Some(day) <= finishes.last())];
    let count = |days: &[Day], margin: i32| -> usize {
        let widened = |period: &RangeInclusive<Day>| {
            Day(period.start().0 - margin)..=Day(period.end().0 + margin)
        };
        periods
            .iter()
            .map(|period| places_in(days, &widened(period)).len())
            .sum()
    };
    let days_in = count(past, 0);
    let done_in = count(finishes, 0);
    let days_around = count(past, AROUND_YEAR_END) - days_in;
    let done_around = count(finishes, AROUND_YEAR_END) - done_in;
    let foreseen = days_in as f64 * done_around as f64 / days_around as f64;
    // A team that finishes little has quiet weeks by chance.
    days_in.min(foreseen as usize) >= LEAST_YEAR_END_SEEN
        && (done_in as f64) < QUIET_YEAR_END * foreseen
}
