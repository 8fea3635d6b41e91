//! What a plan needs of a model.

use super::duration::Durations;
use super::outlooks::Matched;
use super::{Duration, Model, TrackRecord};
use crate::data::{History, HistorySummary, Projects};
use crate::forecast::Forecast;
use crate::{Context, Coverage, Distribution, Notice, Result};

/// The weekly effort is counted over this many days at least, and over this many items.
const LEAST_DAYS: f64 = 182.0;
const LEAST_ITEMS: usize = 20;

/// A history that is shorter than this many days shows no weekly effort.
const SHORTEST: f64 = 14.0;

/// What some work may take, and what the history behind that achieved.
#[derive(Clone, Debug)]
pub struct Efforts {
    /// The hours in one unit of effort, where that is known.
    pub hours_per_unit: Option<f64>,
    /// What a quote of the same work would say.
    pub notices: Vec<Notice>,
    /// What they were learnt from.
    pub history: HistorySummary,
    pub(crate) forecast: Forecast,
    pub(crate) track_record: TrackRecord,
    /// The effort of the work that was lately finished in a week.
    pub(crate) weekly_effort: Option<f64>,
    durations: Option<Durations>,
}

impl Efforts {
    /// The calendar days that one project runs.
    pub(crate) fn days(&self, place: usize) -> Option<Distribution> {
        Some(
            self.durations
                .as_ref()?
                .days(&self.forecast.items()[place].outlook),
        )
    }

    pub(crate) fn duration(&self, place: usize, coverage: Coverage) -> Option<Duration> {
        Some(
            self.durations
                .as_ref()?
                .of(&self.forecast.items()[place].outlook, coverage),
        )
    }
}

impl Model {
    /// A [`Self::forecast`] to plan with. The caller knows the unit's hours.
    ///
    /// # Errors
    /// As [`Self::forecast`].
    pub fn efforts(
        &self,
        projects: &Projects,
        coverage: Coverage,
        cx: &Context,
    ) -> Result<Efforts> {
        let matched = Matched::new(self, projects, cx)?;
        let track_record = matched.judge().track_record(coverage);
        Ok(Efforts {
            hours_per_unit: None,
            notices: matched.notices(&track_record),
            history: matched.judge().history.clone(),
            forecast: matched.forecast(cx)?,
            track_record,
            weekly_effort: self.past.as_ref().and_then(weekly_effort),
            durations: self.durations.clone(),
        })
    }
}

fn weekly_effort(history: &History) -> Option<f64> {
    let dates = history.data.dates.as_ref().filter(|_| !history.numbered)?;
    let latest_first = Vec::from_iter(history.data.by_date().into_iter().rev());
    let last = dates[*latest_first.first()?];
    let is_far_enough =
        |&(newer, &row): &(usize, &usize)| newer >= LEAST_ITEMS && last - dates[row] >= LEAST_DAYS;
    let oldest = latest_first
        .iter()
        .enumerate()
        .find(is_far_enough)
        .map(|(_, row)| row)
        .or(latest_first.last())?;
    let since = dates[*oldest];
    let effort: f64 = dates
        .iter()
        .zip(&history.data.efforts)
        .filter(|(day, _)| **day > since)
        .map(|(_, effort)| effort)
        .sum();
    (last - since >= SHORTEST).then(|| 7.0 * effort / (last - since))
}
