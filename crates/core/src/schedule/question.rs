//! What a schedule is asked, and how working days become its dates.

use itertools::Itertools;
use serde::Serialize;

use super::calendar::{Calendar, Workdays};
use super::flow::{Backlog, Finished, Flow};
use crate::data::Day;
use crate::{Change, Coverage, Detailed, Distribution, Error, Result};

/// Days. Older work says nothing of the pace, and a mistyped year must not stretch the history.
const OLDEST: i32 = 3653;

/// Days. A date further off than this is no forecast.
const FURTHEST: i32 = 5 * 365;

/// What a schedule is asked for.
#[derive(Clone, Debug)]
pub struct Question {
    /// The day on which it is asked.
    pub today: Day,
    /// The level of the ranges.
    pub coverage: Coverage,
    /// A date to meet.
    pub deadline: Option<Day>,
    /// The chance of meeting it that counts as safe.
    pub confidence: Coverage,
    /// When the team works.
    pub calendar: Calendar,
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

impl Question {
    pub(super) fn check(&self, backlog: &Backlog) -> Result<()> {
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
        if Workdays::new(&self.calendar, &[], self.today).left_until(Day(self.today.0 + FURTHEST))
            == 0
        {
            let error = Error::usage(
                "there is no working day in the next five years",
                "give fewer days off",
            );
            return Err(error.remedied_by(["days_off", "working_days"].map(Change::choose)));
        }
        Ok(())
    }

    /// The finished items that count, in the order of their days.
    pub(super) fn known(&self, flow: &Flow) -> Vec<Finished> {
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
        past.filter(|item| latest.since(item.day) <= OLDEST)
            .sorted_by_key(|item| item.day)
            .collect()
    }
}

/// A question with its team's working days.
pub(super) struct Dating<'a> {
    pub(super) question: &'a Question,
    pub(super) workdays: &'a Workdays,
}

impl Dating<'_> {
    pub(super) fn dates(&self, days: &Distribution) -> Dates {
        let (low, high) = days.range(self.question.coverage);
        let [low, estimate, high] =
            [low, days.median(), high].map(|days| self.workdays.after(days));
        Dates {
            low,
            estimate,
            high,
        }
    }

    /// Of meeting the deadline, if there is one.
    pub(super) fn chance(&self, days: &Distribution) -> Option<f64> {
        self.question
            .deadline
            .map(|date| self.workdays.chance_by(days, date))
    }

    pub(super) fn is_too_far(&self, days: &Distribution) -> bool {
        days.median()
            > self
                .workdays
                .allowed_by(Day(self.question.today.0 + FURTHEST))
    }
}
