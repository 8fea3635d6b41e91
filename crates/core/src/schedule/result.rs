//! A backlog's dates.

use serde::Serialize;

use super::calendar::Workdays;
use super::deadline::{Deadline, Verdict};
use super::flow::{Backlog, Flow};
use super::growth::Growth;
use super::question::{Dates, Dating};
use super::record::DateRecord;
use crate::data::Day;
use crate::data::{Group, LeftOut, Noun};
use crate::forecast::Amount;
use crate::model::Duration;
use crate::stats::normal;
use crate::{Context, Coverage, Distribution, FORMAT_VERSION, Notice, Result, VERSION};

/// What the dates are worked out from.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = PlanBasis))]
#[serde(tag = "basis", rename_all = "snake_case")]
pub enum Basis {
    /// The pace at which work has been finished.
    Pace {
        /// Usual items a week.
        pace: f64,
        /// The column by which larger items count for more.
        sized_by: Option<String>,
    },
    /// The backlog's effort, and the hours that there are for it.
    #[allow(missing_docs)]
    Capacity { capacity: Capacity },
}

/// The hours that a plan counts on, beside those that the history achieved.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Capacity {
    /// How many people there are.
    pub people: f64,
    /// Of each.
    pub hours_per_week: f64,
    /// Of all.
    pub team_hours_per_week: f64,
    /// The work left: as likely to be beaten as missed.
    pub hours_left: f64,
    /// The effort of the work that was lately finished in a week, if the history has dates.
    pub achieved_hours_per_week: Option<f64>,
    /// The dates at that rate, if they are within five years.
    pub finish_as_achieved: Option<Dates>,
}

/// One item of a backlog. Its dates and its chance are for it and all above it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Planned {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    pub finish: Dates,
    /// Of meeting the deadline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// How long it would run by itself, as past projects did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration: Option<Duration>,
}

/// An epic, a milestone or any other group. It is done when its last item is.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct PlannedGroup {
    pub name: String,
    pub items: usize,
    /// When the work above its first item should be done.
    pub start: Day,
    pub finish: Dates,
    /// Of meeting the deadline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// Its effort, where the history has efforts.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(value_type = MaybeAmount))]
    pub effort: Option<Amount>,
}

/// An effort. All four keys are absent where the history has none.
#[cfg(feature = "openapi")]
#[derive(utoipa::ToSchema)]
#[allow(dead_code)]
struct MaybeAmount {
    estimate: Option<f64>,
    expected: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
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
    /// What its items are called.
    pub noun: Noun,
    /// How many finished items have a date.
    pub finished: usize,
    pub today: Day,
    #[serde(flatten)]
    pub basis: Basis,
    pub working_days: Vec<&'static str>,
    /// Whether 24 December to 1 January are off, as they have been in the history.
    pub rests_at_year_end: bool,
    pub coverage: Coverage,
    pub finish: Dates,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Deadline>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<Growth>,
    /// The whole backlog's effort, where it was estimated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<Amount>,
    /// Of the efforts, where it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// In the order in which they begin.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<PlannedGroup>,
    /// In the order of work.
    pub backlog: Vec<Planned>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
    pub track_record: DateRecord,
    pub notices: Vec<Notice>,
    /// For charts: the day of each finished item.
    #[serde(skip)]
    pub finish_days: Vec<Day>,
    /// The working days that the whole backlog takes.
    #[serde(skip)]
    days: Distribution,
    #[serde(skip)]
    workdays: Workdays,
}

impl Schedule {
    /// `days_up_to` gives the working days up to a place in the backlog, if it grows by a factor.
    pub(super) fn new(
        basis: Basis,
        track_record: DateRecord,
        flow: &Flow,
        backlog: &Backlog,
        dating: &Dating,
        days_up_to: impl Fn(usize, f64) -> Distribution + Sync,
        cx: &Context,
    ) -> Result<Self> {
        let Dating { question, workdays } = *dating;
        let count = backlog.items.len();
        let days = days_up_to(count - 1, 1.0);
        let planned = cx.map_rows(count, |place| {
            dating.planned(backlog, place, &days_up_to(place, 1.0))
        })?;
        let unsafe_items = planned
            .iter()
            .filter(|item| item.verdict != Some(Verdict::Safe))
            .count();
        let deadline =
            |date| Deadline::new(date, workdays, question.confidence, &days, unsafe_items);
        let grown = |growth| dating.grown(growth, count, |factor| days_up_to(count - 1, factor));
        let finish_days = Vec::from_iter(question.known(flow).iter().map(|item| item.day));
        let efforts = backlog.efforts.as_ref();
        Ok(Self {
            format_version: FORMAT_VERSION,
            version: VERSION,
            history_name: flow.name.clone(),
            noun: efforts.map_or(flow.noun, |efforts| efforts.history.noun),
            finished: finish_days.len(),
            today: question.today,
            basis,
            working_days: workdays.week.names(),
            rests_at_year_end: workdays.rests_at_year_end,
            coverage: question.coverage,
            finish: dating.dates(&days),
            deadline: question.deadline.map(deadline),
            growth: Growth::shown_by(&flow.arrivals, question.today).map(grown),
            total: efforts.map(|efforts| efforts.forecast.total().amount(question.coverage)),
            unit: efforts.and_then(|efforts| efforts.history.unit.clone()),
            groups: dating.groups(backlog, &planned, cx)?,
            backlog: planned,
            left_out: backlog.left_out.clone(),
            track_record,
            notices: backlog.notices.clone(),
            finish_days,
            days,
            workdays: workdays.clone(),
        })
    }

    /// The chance that the whole backlog is done by a date.
    pub fn chance_by(&self, date: Day) -> f64 {
        self.workdays.chance_by(&self.days, date)
    }

    /// The first day by which the whole backlog is done with some chance.
    pub fn safe_date(&self, confidence: Coverage) -> Day {
        self.day_at(normal::quantile(confidence.share()))
    }

    /// The day on which the whole backlog is done, at a normal score: 0 is the estimate.
    pub fn day_at(&self, score: f64) -> Day {
        self.workdays.after(self.days.at(score))
    }
}

impl Dating<'_> {
    fn planned(&self, backlog: &Backlog, place: usize, days: &Distribution) -> Planned {
        let item = &backlog.items[place];
        let chance = self.chance(days);
        Planned {
            id: item.id.clone(),
            name: item.name.clone(),
            group: item.group.clone(),
            finish: self.dates(days),
            chance,
            verdict: chance.map(|chance| Verdict::of(chance, self.question.confidence)),
            duration: backlog
                .efforts
                .as_ref()
                .and_then(|efforts| efforts.duration(place, self.question.coverage)),
        }
    }

    fn groups(
        &self,
        backlog: &Backlog,
        planned: &[Planned],
        cx: &Context,
    ) -> Result<Vec<PlannedGroup>> {
        let groups = Group::all(&backlog.items);
        let subtotals = backlog
            .efforts
            .as_ref()
            .map(|efforts| efforts.forecast.subtotals(&groups, cx))
            .transpose()?;
        let group = |(at, group): (usize, Group)| {
            let above = group.places[0].checked_sub(1);
            let last = &planned[group.places[group.places.len() - 1]];
            PlannedGroup {
                name: group.name,
                items: group.places.len(),
                start: above.map_or(self.workdays.after(1.0), |above| {
                    planned[above].finish.estimate
                }),
                finish: last.finish,
                chance: last.chance,
                verdict: last.verdict,
                effort: subtotals
                    .as_ref()
                    .map(|subtotals| subtotals[at].amount(self.question.coverage)),
            }
        };
        Ok(groups.into_iter().enumerate().map(group).collect())
    }

    fn grown(
        &self,
        growth: Growth,
        items: usize,
        days_if_grown: impl Fn(f64) -> Distribution,
    ) -> Growth {
        let Some(factor) = growth.factor() else {
            return growth;
        };
        let items = items as f64;
        // Doubt about the growth cannot make the work end sooner than with none.
        let days = growth
            .widened(&days_if_grown(factor), factor * items)
            .at_least(&days_if_grown(1.0));
        Growth {
            items_added: Some((factor - 1.0) * items),
            finish: (!self.is_too_far(&days)).then(|| self.dates(&days)),
            chance: self.chance(&days),
            ..growth
        }
    }
}
