//! A team's people, working days and days off, as they are typed.

use std::ops::RangeInclusive;

use effortcast_core::schedule::{Calendar, Day, Team, WEEKDAYS, Week};
use effortcast_core::{Change, Detailed, Error, Result};
use effortcast_io::ReadOptions;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Who works, and when.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[command(next_help_heading = "The team")]
pub struct TeamOptions {
    /// Work out dates from the effort and this many people
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub people: Option<f64>,
    /// The hours that each person gives to this work in a week (default: 40)
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub hours_per_week: Option<f64>,
    /// The days of the working week, as mon-thu or mon,wed,fri (default: as the history shows, or
    /// else Monday to Friday)
    #[arg(long, value_name = "DAYS", value_delimiter = ',')]
    pub working_days: Vec<String>,
    /// Days on which nobody works, as 2026-05-01,2026-08-03..2026-08-14
    #[arg(long, value_name = "DATES", value_delimiter = ',')]
    pub days_off: Vec<String>,
}

impl TeamOptions {
    /// `None` if no capacity is given.
    pub(crate) fn team(&self, read: &ReadOptions) -> Result<Option<Team>> {
        if self.people.or(self.hours_per_week).is_none() {
            return Ok(None);
        }
        let working_time = read.calendar()?;
        let team = Team {
            people: self.people.unwrap_or(1.0),
            hours_per_week: self
                .hours_per_week
                .unwrap_or(working_time.hours_per_day * working_time.days_per_week),
            days_per_week: working_time.days_per_week.ceil() as usize,
        };
        team.check().map(|()| Some(team))
    }

    pub(crate) fn calendar(&self, read: &ReadOptions) -> Result<Calendar> {
        let mut week = Week([false; 7]);
        for text in listed(&self.working_days) {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let first = weekday(first)?;
            let length = (weekday(last)? + 7 - first) % 7;
            (first..=first + length).for_each(|day| week.0[day % 7] = true);
        }
        Ok(Calendar {
            week: week.0.contains(&true).then_some(week),
            days_off: listed(&self.days_off)
                .map(|text| period(text, read))
                .try_collect()?,
        })
    }
}

/// A list may come as one text with commas.
fn listed(texts: &[String]) -> impl Iterator<Item = &str> {
    texts
        .iter()
        .flat_map(|text| text.split(','))
        .map(str::trim)
        .filter(|text| !text.is_empty())
}

fn weekday(text: &str) -> Result<usize> {
    let start = text.trim().to_lowercase();
    WEEKDAYS
        .iter()
        .positions(|name| name.to_lowercase().starts_with(&start))
        .exactly_one()
        .map_err(|_| {
            Error::usage(
                format!("\"{text}\" is no day of the week"),
                "write mon, tue, wed, thu, fri, sat or sun",
            )
            .remedied_by([Change::choose("working_days")])
        })
}

fn period(text: &str, read: &ReadOptions) -> Result<RangeInclusive<Day>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let first = Day::of(read.day_given("days_off", first)?);
    let last = Day::of(read.day_given("days_off", last)?);
    if last < first {
        let error = Error::usage(
            format!("the days off {text} end before they begin"),
            "put the earlier day first",
        );
        return Err(error.remedied_by([Change::choose("days_off")]));
    }
    Ok(first..=last)
}
