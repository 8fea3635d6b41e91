//! A schedule from the pace at which work has been finished.

use itertools::Itertools;

use super::calendar::Workdays;
use super::flow::{Backlog, Flow};
use super::pace::Pace;
use super::question::{Dating, Question};
use super::record::DateRecord;
use super::result::{Basis, Schedule};
use crate::data::Day;
use crate::data::MIN_PROJECTS;
use crate::notice::{count, rounded};
use crate::{Change, Context, Detailed, Error, Notice, Result};

/// An export is stale if nothing was finished for this many days, and for this many times the
/// longest pause before.
const LEAST_STALE: i32 = 28;
const PAUSES: i32 = 2;

/// Fewer days of history than this say little of a pace.
const SHORT_HISTORY: i32 = 28;

impl Schedule {
    /// Forecasts a backlog from a team's finished work.
    ///
    /// # Errors
    /// If there is too little of either, the deadline has passed, or the end is years away.
    pub fn by_pace(
        flow: &Flow,
        backlog: &Backlog,
        question: &Question,
        cx: &Context,
    ) -> Result<Self> {
        question.check(backlog)?;
        let today = question.today;
        let known = question.known(flow);
        if known.len() < MIN_PROJECTS {
            return Err(too_few(flow, known.len(), today));
        }
        let finishes = known.iter().map(|item| item.day).collect_vec();
        let workdays = Workdays::new(&question.calendar, &finishes, today);
        let stale_since = stale_since(&finishes, today);
        let pace = Pace::new(&known, &workdays, stale_since.unwrap_or(today));
        let days_a_week = workdays.week.names().len() as f64;
        let per_week = pace.per_day() * days_a_week;

        let so_far = |work: &mut f64, size: &Option<f64>| {
            *work += pace.work(*size);
            Some(*work)
        };
        let works = backlog.sizes.iter().scan(0.0, so_far).collect_vec();
        let longest_runs = backlog.longest_runs();
        let days_up_to = |place: usize, growth: f64| {
            let days = pace.days_for(growth * works[place]);
            // Projects end often because several run at once. A new one still takes its own time.
            match &longest_runs[place] {
                Some(run) => days.at_least(&run.mapped(|days| days * days_a_week / 7.0)),
                None => days,
            }
        };
        let dating = Dating {
            question,
            workdays: &workdays,
        };
        if dating.is_too_far(&days_up_to(works.len() - 1, 1.0)) {
            return Err(too_far(per_week, works.len()));
        }

        let record = DateRecord::new(&known, works.len(), question, cx)?;
        let basis = Basis::Pace {
            pace: per_week,
            sized_by: flow.sized_by.clone().filter(|_| pace.is_weighted()),
        };
        let mut schedule = Self::new(basis, record, flow, backlog, &dating, days_up_to, cx)?;
        schedule.notices.splice(0..0, flow.notices.iter().cloned());
        schedule
            .notices
            .extend(stale_since.map(|last| stale_notice(last, today)));
        schedule.notices.extend(short_notice(&finishes));
        Ok(schedule)
    }
}

/// The last finish, if it was too long ago for the team to be still at work.
fn stale_since(finishes: &[Day], today: Day) -> Option<Day> {
    let longest_pause = finishes
        .iter()
        .tuple_windows()
        .map(|(a, b)| b.since(*a))
        .max()
        .unwrap_or(0);
    finishes
        .last()
        .copied()
        .filter(|last| today.since(*last) > LEAST_STALE.max(PAUSES * longest_pause))
}

fn stale_notice(last: Day, today: Day) -> Notice {
    let text = format!(
        "Nothing has been finished since {last}, {} ago. These dates take it that work goes on from today at the pace that it had then. Export the history again, or ask as of that day.",
        count(today.since(last) as usize, "day")
    );
    Notice::warning("stale", text).remedied_by([Change::set("today", last.to_string())])
}

fn short_notice(finishes: &[Day]) -> Option<Notice> {
    let days = finishes.last()?.since(finishes[0]) + 1;
    let text = format!(
        "All the work was finished within {}, which says little of a pace.",
        count(days as usize, "day")
    );
    (days < SHORT_HISTORY).then(|| Notice::warning("short_history", text))
}

fn too_few(flow: &Flow, finished: usize, today: Day) -> Error {
    let finished = count(finished, "finished item");
    let problem = format!(
        "{} has {finished} by {today}, and a pace needs at least {MIN_PROJECTS}",
        flow.name
    );
    Error::input(
        problem,
        "add finished work with its dates, or plan from a number of people",
    )
    .remedied_by([Change::choose("people")])
}

fn too_far(per_week: f64, items: usize) -> Error {
    let pace = rounded(per_week, 2);
    let problem = format!(
        "at {pace} items a week, {} would take over five years",
        count(items, "item")
    );
    let help = "plan the first part of the backlog, or check that the history holds all the team's finished work";
    Error::input(problem, help)
}
