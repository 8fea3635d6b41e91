//! A schedule from the backlog's effort and the hours that a team has for it.

use itertools::Itertools;

use super::calendar::{Calendar, Week, Workdays};
use super::flow::{Backlog, Flow};
use super::question::{Dating, Question};
use super::record::DateRecord;
use super::result::{Basis, Capacity, Schedule};
use crate::model::Efforts;
use crate::notice::rounded;
use crate::{Change, Context, Detailed, Distribution, Error, Notice, Result};

const HOURS_IN_A_WEEK: f64 = 168.0;
const MOST_PEOPLE: f64 = 1e6;

/// A capacity this many times what the history achieved is worth a warning.
const HOPEFUL: f64 = 1.25;

/// The people who will do the work.
#[derive(Clone, Copy, Debug)]
pub struct Team {
    /// How many there are.
    pub people: f64,
    /// The hours that each gives to this backlog in a whole week.
    pub hours_per_week: f64,
    /// How many days that week has, unless the calendar names them.
    pub days_per_week: usize,
}

impl Team {
    /// Checks that it can do any work.
    ///
    /// # Errors
    /// If it has nobody or no hours, or more than there can be.
    pub fn check(&self) -> Result<()> {
        let within = |value: f64, most: f64, what: &str, option: &str| {
            let problem = format!("a capacity of {value} {what} gives no date");
            let error = Error::usage(
                problem,
                format!("give a number above 0 and up to {}", rounded(most, 3)),
            );
            (value > 0.0 && value <= most)
                .then_some(())
                .ok_or(error.remedied_by([Change::choose(option)]))
        };
        within(self.people, MOST_PEOPLE, "people", "people")?;
        within(
            self.hours_per_week,
            HOURS_IN_A_WEEK,
            "hours a week for each person",
            "hours_per_week",
        )
    }

    /// The user's calendar, with a week of the team's length. The history may show which days.
    fn workdays(&self, flow: &Flow, question: &Question) -> Workdays {
        let finishes = question
            .known(flow)
            .iter()
            .map(|item| item.day)
            .collect_vec();
        let shown =
            Some(Week::shown_by(&finishes)).filter(|week| week.names().len() == self.days_per_week);
        let week = question
            .calendar
            .week
            .or(shown)
            .unwrap_or(Week::of_length(self.days_per_week));
        Workdays::new(
            &Calendar {
                week: Some(week),
                ..question.calendar.clone()
            },
            &finishes,
            question.today,
        )
    }
}

/// The working days that some work takes. A day that is begun counts whole, once it is rounded.
fn days_for(work: &Distribution, per_day: f64) -> Distribution {
    work.mapped(|effort| effort / per_day + 0.5)
}

impl Schedule {
    /// Forecasts a backlog from its efforts and a team's hours. `flow` may be empty.
    ///
    /// # Errors
    /// If there is no work or no capacity, the deadline has passed, or the end is years away.
    pub fn by_capacity(
        team: Team,
        flow: &Flow,
        backlog: &Backlog,
        question: &Question,
        cx: &Context,
    ) -> Result<Self> {
        team.check()?;
        question.check(backlog)?;
        let no_efforts = || Error::input("the backlog has no efforts", "plan it from the pace");
        let efforts = backlog.efforts.as_ref().ok_or_else(no_efforts)?;
        let workdays = team.workdays(flow, question);
        let dating = Dating {
            question,
            workdays: &workdays,
        };
        let hours_per_unit = efforts.hours_per_unit.unwrap_or(1.0);
        let per_day =
            |weekly_hours: f64| weekly_hours / hours_per_unit / workdays.week.names().len() as f64;

        let hours = team.people * team.hours_per_week;
        let work_left = efforts.forecast.work_left(&cx.part(0.5))?;
        let days_up_to =
            |place: usize, growth: f64| days_for(&work_left.up_to(place), per_day(hours) / growth);
        let whole = work_left.up_to(backlog.items.len() - 1);
        if dating.is_too_far(&days_for(&whole, per_day(hours))) {
            return Err(too_far(whole.median() * hours_per_unit, hours));
        }

        let achieved = efforts.weekly_effort.map(|effort| effort * hours_per_unit);
        let days_as_achieved = achieved.map(|hours| days_for(&whole, per_day(hours)));
        let capacity = Capacity {
            people: team.people,
            hours_per_week: team.hours_per_week,
            team_hours_per_week: hours,
            hours_left: whole.median() * hours_per_unit,
            achieved_hours_per_week: achieved,
            finish_as_achieved: days_as_achieved
                .filter(|days| !dating.is_too_far(days))
                .map(|days| dating.dates(&days)),
        };
        let record = DateRecord::of_efforts(&efforts.track_record);
        let mut schedule = Self::new(
            Basis::Capacity { capacity },
            record,
            flow,
            backlog,
            &dating,
            days_up_to,
            cx,
        )?;
        schedule.notices.extend(unit_notice(efforts));
        schedule.notices.extend(hopeful_notice(&capacity));
        schedule.notices.extend(rushed_notice(&schedule, backlog));
        Ok(schedule)
    }
}

fn unit_notice(efforts: &Efforts) -> Option<Notice> {
    let target = &efforts.history.target;
    let text = format!(
        "\"{target}\" has no unit, and was taken to be hours. If not, put its unit in its header."
    );
    efforts
        .hours_per_unit
        .is_none()
        .then(|| Notice::warning("unit", text).about([target]))
}

fn hopeful_notice(capacity: &Capacity) -> Option<Notice> {
    let achieved = capacity.achieved_hours_per_week?;
    let text = format!(
        "These dates count on {} hours a week, where the history finished {}. Paid hours are seldom all spent on the backlog.",
        rounded(capacity.team_hours_per_week, 3),
        rounded(achieved, 2)
    );
    let notice =
        Notice::warning("hopeful_capacity", text).remedied_by([Change::choose("hours_per_week")]);
    (capacity.team_hours_per_week > HOPEFUL * achieved).then_some(notice)
}

fn rushed_notice(schedule: &Schedule, backlog: &Backlog) -> Option<Notice> {
    let (shortest, _) = backlog.longest_runs().pop()??.range(schedule.coverage);
    let text = format!(
        "Past projects like the longest here seldom ran for less than {} weeks. These dates take it that more people can do it sooner.",
        rounded(shortest / 7.0, 2)
    );
    (f64::from(schedule.finish.estimate.since(schedule.today)) < shortest)
        .then(|| Notice::warning("rushed", text))
}

fn too_far(hours_left: f64, weekly_hours: f64) -> Error {
    let [left, weekly] = [hours_left, weekly_hours].map(|hours| rounded(hours, 3));
    let problem =
        format!("at {weekly} hours a week, about {left} hours of work would take over five years");
    Error::input(
        problem,
        "plan the first part of the backlog, or give more capacity",
    )
    .remedied_by(["people", "hours_per_week"].map(Change::choose))
}
