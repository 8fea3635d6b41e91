//! A backlog's dates.

use itertools::Itertools;
use serde::Serialize;

use super::deadline::{Deadline, Verdict, chance_by};
use super::flow::{Backlog, Day, Finished, Flow};
use super::pace::Pace;
use super::record::DateRecord;
use crate::data::{MIN_PROJECTS, WorkItem};
use crate::notice::{count, rounded};
use crate::{
    Change, Context, Coverage, Detailed, Distribution, Error, FORMAT_VERSION, Notice, Result,
    VERSION,
};

/// Days. Older work says nothing of the pace, and a mistyped year must not stretch the history.
const OLDEST: i32 = 3653;

/// Days. A date further off than this is no forecast.
const FURTHEST: f64 = 5.0 * 365.0;

/// An export is stale if nothing was finished for this many days, and for this many times the
/// longest pause before.
const LEAST_STALE: i32 = 28;
const PAUSES: i32 = 2;

/// Fewer days of history than this say little of a pace.
const SHORT_HISTORY: i32 = 28;

/// What a schedule is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The day on which it is asked.
    pub today: Day,
    /// The level of the ranges.
    pub coverage: Coverage,
    /// A date to meet.
    pub deadline: Option<Day>,
    /// The chance of meeting it that counts as safe.
    pub confidence: Coverage,
}

/// When something will be done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Dates {
    /// The range's early end.
    pub low: Day,
    /// As likely to be beaten as missed.
    pub estimate: Day,
    /// The range's late end.
    pub high: Day,
}

/// One item of a backlog. Its figures are for it and all above it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Planned {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub name: String,
    pub finish: Dates,
    /// Of meeting the deadline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

/// Everything that `plan` answers.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Schedule {
    pub format_version: u32,
    pub version: &'static str,
    /// What the history is called.
    pub history_name: String,
    /// How many finished items the pace is from.
    pub finished: usize,
    pub today: Day,
    /// What the dates are worked out from: `pace`.
    pub basis: &'static str,
    /// Usual items a week.
    pub pace: f64,
    /// The column by which larger items count for more.
    pub sized_by: Option<String>,
    pub coverage: Coverage,
    pub finish: Dates,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Deadline>,
    /// In the order of work.
    pub backlog: Vec<Planned>,
    pub track_record: DateRecord,
    pub notices: Vec<Notice>,
    /// For charts: the days that the whole backlog takes, and the day of each finished item.
    #[serde(skip)]
    pub days: Distribution,
    #[serde(skip)]
    pub finish_days: Vec<Day>,
}

impl Question {
    fn dates(&self, days: &Distribution) -> Dates {
        let (low, high) = days.range(self.coverage);
        Dates {
            low: self.today.after(low),
            estimate: self.today.after(days.median()),
            high: self.today.after(high),
        }
    }

    fn planned(&self, item: &WorkItem, days: &Distribution) -> Planned {
        let chance = self.deadline.map(|date| chance_by(days, self.today, date));
        let verdict = chance.map(|chance| Verdict::of(chance, self.confidence));
        Planned {
            id: item.id.clone(),
            name: item.name.clone(),
            finish: self.dates(days),
            chance,
            verdict,
        }
    }

    fn check(&self, backlog: &Backlog) -> Result<()> {
        if let Some(deadline) = self.deadline.filter(|deadline| *deadline <= self.today) {
            let problem = format!(
                "the deadline, {deadline}, is not after today, {}",
                self.today
            );
            let error = Error::input(problem, "give a later one, or ask as of an earlier day");
            return Err(error.remedied_by(["deadline", "today"].map(Change::choose)));
        }
        if backlog.items.is_empty() {
            let error = Error::input(
                "there is no work to plan",
                "give the work to do, or a number of usual items",
            );
            return Err(error.remedied_by(["new", "items"].map(Change::choose)));
        }
        Ok(())
    }

    /// The items that count, in the order of their days.
    fn known(&self, flow: &Flow) -> Result<Vec<Finished>> {
        let past = flow
            .finished
            .iter()
            .copied()
            .filter(|item| item.day <= self.today);
        let latest = past
            .clone()
            .map(|item| item.day)
            .max()
            .unwrap_or(self.today);
        let known = past
            .filter(|item| latest.since(item.day) <= OLDEST)
            .sorted_by_key(|item| item.day)
            .collect_vec();
        if known.len() < MIN_PROJECTS {
            let problem = format!(
                "{} has {} by {}, and at least {MIN_PROJECTS} are needed",
                flow.name,
                count(known.len(), "finished item"),
                self.today
            );
            return Err(Error::input(problem, "add finished work with its dates"));
        }
        Ok(known)
    }
}

impl Schedule {
    /// Forecasts a backlog from a team's finished work.
    ///
    /// # Errors
    /// If there is too little of either, the deadline has passed, or the end is years away.
    pub fn new(flow: &Flow, backlog: &Backlog, question: &Question, cx: &Context) -> Result<Self> {
        question.check(backlog)?;
        let known = question.known(flow)?;
        let last = known[known.len() - 1].day;
        let is_stale = is_stale(&known, question.today);
        let pace = Pace::new(&known, if is_stale { last } else { question.today });

        let so_far = |work: &mut f64, size: &Option<f64>| {
            *work += pace.work(*size);
            Some(*work)
        };
        let works = backlog.sizes.iter().scan(0.0, so_far).collect_vec();
        let days = pace.days_for(works[works.len() - 1]);
        if days.median() > FURTHEST {
            return Err(too_far(&pace, works.len()));
        }
        let planned = cx.map_rows(works.len(), |at| {
            question.planned(&backlog.items[at], &pace.days_for(works[at]))
        })?;
        let unsafe_items = planned
            .iter()
            .filter(|item| item.verdict != Some(Verdict::Safe))
            .count();
        let doubts = is_stale
            .then(|| stale_notice(last, question.today))
            .into_iter()
            .chain(short_notice(&known));
        Ok(Self {
            format_version: FORMAT_VERSION,
            version: VERSION,
            history_name: flow.name.clone(),
            finished: known.len(),
            today: question.today,
            basis: "pace",
            pace: 7.0 * pace.per_day(),
            sized_by: flow.sized_by.clone().filter(|_| pace.is_weighted()),
            coverage: question.coverage,
            finish: question.dates(&days),
            deadline: question.deadline.map(|date| {
                Deadline::new(
                    date,
                    question.today,
                    question.confidence,
                    &days,
                    unsafe_items,
                )
            }),
            track_record: DateRecord::new(&known, planned.len(), question.coverage, cx)?,
            backlog: planned,
            notices: flow
                .notices
                .iter()
                .chain(&backlog.notices)
                .cloned()
                .chain(doubts)
                .collect(),
            finish_days: known.iter().map(|item| item.day).collect(),
            days,
        })
    }

    /// The chance that the whole backlog is done by a date.
    pub fn chance_by(&self, date: Day) -> f64 {
        chance_by(&self.days, self.today, date)
    }
}

fn is_stale(known: &[Finished], today: Day) -> bool {
    let longest_pause = known
        .iter()
        .tuple_windows()
        .map(|(a, b)| b.day.since(a.day))
        .max()
        .unwrap_or(0);
    today.since(known[known.len() - 1].day) > LEAST_STALE.max(PAUSES * longest_pause)
}

fn stale_notice(last: Day, today: Day) -> Notice {
    let text = format!(
        "Nothing has been finished since {last}, {} ago. These dates take it that work goes on from today at the pace that it had then. Export the history again, or ask as of that day.",
        count(today.since(last) as usize, "day")
    );
    Notice::warning("stale", text).remedied_by([Change::set("today", last.to_string())])
}

fn short_notice(known: &[Finished]) -> Option<Notice> {
    let days = known[known.len() - 1].day.since(known[0].day) + 1;
    let text = format!(
        "All the work was finished within {}, which says little of a pace.",
        count(days as usize, "day")
    );
    (days < SHORT_HISTORY).then(|| Notice::warning("short_history", text))
}

fn too_far(pace: &Pace, items: usize) -> Error {
    let problem = format!(
        "at {} items a week, {} would take over five years",
        rounded(7.0 * pace.per_day(), 2),
        count(items, "item")
    );
    Error::input(
        problem,
        "plan the first part of the backlog, or check that the history holds all the team's finished work",
    )
}
