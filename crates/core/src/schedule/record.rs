//! The same forecast, made on the team's past days.

use itertools::Itertools;
use serde::Serialize;

use super::calendar::Workdays;
use super::flow::Finished;
use super::pace::Pace;
use super::question::Question;
use crate::data::Day;
use crate::model::TrackRecord;
use crate::stats::summary::{defined, share};
use crate::{Context, Result};

/// At most this many forecasts are made, at least a week apart.
const MOST_FORECASTS: i32 = 24;
const LEAST_APART: i32 = 7;

/// The first is made this many days into the history.
const LEAST_DAYS: i32 = 28;

/// A backlog of more than this share of the history is tried as a smaller one, or few past days
/// would have had so much work after them.
const LARGEST_SHARE: usize = 4;

/// How such dates held on past days or, for a plan from capacity, how the ranges of efforts did.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DateRecord {
    /// How many forecasts were made.
    pub forecasts: usize,
    /// How many items each was for.
    pub items: usize,
    /// The share whose range held the real date, if any was made.
    pub hit_rate: Option<f64>,
}

impl DateRecord {
    pub(super) fn of_efforts(record: &TrackRecord) -> Self {
        Self {
            forecasts: record.projects,
            items: 1,
            hit_rate: defined(record.hit_rate),
        }
    }

    /// `finished` is in the order of its days.
    pub(super) fn new(
        finished: &[Finished],
        backlog: usize,
        question: &Question,
        cx: &Context,
    ) -> Result<Self> {
        let items = backlog.min(finished.len() / LARGEST_SHARE).max(1);
        let first = finished[0].day.0 + LEAST_DAYS;
        let last = finished[finished.len() - items].day.0 - 1;
        let step = ((last - first) / MOST_FORECASTS).max(LEAST_APART);
        let days = (first..=last)
            .rev()
            .step_by(step as usize)
            .take(MOST_FORECASTS as usize)
            .map(Day)
            .collect_vec();
        let held = cx.map(&days, |&day, _| Ok(holds(finished, day, items, question)))?;
        Ok(Self {
            forecasts: held.len(),
            items,
            hit_rate: defined(share(held)),
        })
    }
}

fn holds(finished: &[Finished], today: Day, items: usize, question: &Question) -> bool {
    let (known, coming) = finished.split_at(finished.partition_point(|item| item.day <= today));
    let coming = &coming[..items];
    let workdays = Workdays::new(
        &question.calendar,
        &known.iter().map(|item| item.day).collect_vec(),
        today,
    );
    let pace = Pace::new(known, &workdays, today);
    let (low, high) = pace
        .days_for(coming.iter().map(|item| pace.work(item.size)).sum())
        .range(question.coverage);
    (workdays.after(low)..=workdays.after(high)).contains(&coming[items - 1].day)
}
