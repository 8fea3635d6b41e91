//! `plan`.

use std::sync::Arc;

use effortcast_core::schedule::{Backlog, Day, Flow, Question, Schedule, Team};
use effortcast_core::{Change, Context, Detailed, Error, Result};
use effortcast_io::{FlowReading, Input, ProposalOptions, limits};
use serde::{Deserialize, Serialize};

use crate::options::{confidence, coverage};
use crate::work::{Work, WorkOptions};
use crate::{Answer, Estimator, New, TeamOptions, TrainOptions};

/// Everything that `plan` takes.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct PlanOptions {
    /// Plan this many usual items, instead of a file of them
    #[arg(long, value_name = "N")]
    pub items: Option<usize>,
    /// Give the chance of meeting this date, and say what fits before it
    #[arg(long, value_name = "DATE")]
    pub deadline: Option<String>,
    /// The chance of meeting the deadline that counts as safe (default: 0.85)
    #[arg(long, value_name = "SHARE")]
    pub confidence: Option<f64>,
    /// Give a date for each epic, milestone, person or other value of this column
    #[arg(long, value_name = "COL")]
    pub by: Option<String>,
    /// The share of outcomes that a range should hold (default: 0.8)
    #[arg(long, value_name = "SHARE")]
    pub coverage: Option<f64>,
    /// Give a copy for a client: only the items' ids, names and dates
    #[arg(long)]
    pub for_client: bool,
    /// Which work is meant.
    #[command(flatten)]
    #[serde(flatten)]
    pub work: WorkOptions,
    /// A capacity, to plan from instead of the history's pace, and the calendar.
    #[command(flatten)]
    #[serde(flatten)]
    pub team: TeamOptions,
    /// What a client's copy says around its dates.
    #[command(flatten)]
    #[serde(flatten)]
    pub proposal: ProposalOptions,
    /// How the history is read, and how its efforts are learnt.
    #[command(flatten)]
    #[serde(flatten)]
    pub train: TrainOptions,
}

impl PlanOptions {
    fn question(&self) -> Result<Question> {
        let read = &self.train.common.read;
        let deadline = self
            .deadline
            .as_ref()
            .map(|text| read.day_given("deadline", text))
            .transpose()?;
        Ok(Question {
            today: read.today_or_now()?,
            coverage: coverage(self.coverage)?,
            deadline: deadline.map(Day::of),
            confidence: confidence(self.confidence)?,
            calendar: self.team.calendar(read)?,
        })
    }

    fn new_work(&self, file: Option<&Input>) -> Result<New> {
        let misuse = |problem: &str, help: &str| {
            Err(Error::usage(problem, help).remedied_by([Change::unset("items")]))
        };
        match (file, self.items) {
            (Some(_), Some(_)) => misuse(
                "both new work and a number of items are given",
                "give one of them",
            ),
            (None, Some(count)) if count > limits::ROWS => {
                misuse("that is over a million items", "plan fewer")
            }
            (None, Some(_)) if self.by.is_some() => {
                misuse("usual items have no groups", "plan a file of work")
            }
            (None, Some(count)) => Ok(New::Usual(count)),
            (Some(input), None) => Ok(New::File(input.clone())),
            (None, None) => Ok(New::Pending),
        }
    }
}

/// Gives a history's estimator, which only some plans need.
pub type Learning<'a> = &'a (dyn Fn(&Context) -> Result<Arc<Estimator>> + Sync);

/// One call of [`plan`].
struct Planning<'a> {
    estimator: Learning<'a>,
    history: &'a [Input],
    new: New,
    options: &'a PlanOptions,
    question: Question,
}

impl Planning<'_> {
    fn flow(&self, cx: &Context) -> Result<FlowReading> {
        FlowReading::of(self.history, &self.options.train.common.read, cx)
    }

    fn estimated(&self, cx: &Context) -> Result<Backlog> {
        let work = Work {
            new: &self.new,
            by: self.options.by.as_deref(),
            options: &self.options.work,
            rates: None,
        };
        (self.estimator)(&cx.part(0.1))?.backlog(&work, self.question.coverage, cx)
    }

    fn by_pace(&self, cx: &Context) -> Result<Schedule> {
        let PlanOptions {
            by, work, train, ..
        } = self.options;
        let reading = self.flow(&cx.part(0.3))?;
        let read = work.reading(&train.common.read);
        let mut backlog = match &self.new {
            New::Usual(count) => Backlog::of_usual(*count),
            New::File(input) => {
                reading.backlog(Some(input), by.as_deref(), &work.leave_out, &read)?
            }
            _ => reading.backlog(None, by.as_deref(), &work.leave_out, &read)?,
        };
        // Subtotals and durations need efforts. The dates do not, so a history may have none.
        if by.is_some() || (reading.holds_projects() && self.options.items.is_none()) {
            let is_same = |other: &Backlog| {
                other
                    .items
                    .iter()
                    .map(|item| item.row)
                    .eq(backlog.items.iter().map(|item| item.row))
            };
            backlog.efforts = self
                .estimated(&cx.part(0.8))
                .ok()
                .filter(is_same)
                .and_then(|estimated| estimated.efforts);
        }
        Schedule::by_pace(&reading.flow, &backlog, &self.question, cx)
    }

    fn by_capacity(&self, team: Team, cx: &Context) -> Result<Schedule> {
        // Finish dates add the team's week and the backlog's growth, but are not needed.
        let flow = |cx: &Context| Ok(self.flow(cx).map(|reading| reading.flow).ok());
        let (backlog, flow) = cx.part(0.8).join(0.8, |cx| self.estimated(cx), flow)?;
        let flow = flow.unwrap_or_else(|| Flow {
            name: self.history[0].stem(),
            ..Flow::default()
        });
        Schedule::by_capacity(team, &flow, &backlog, &self.question, cx)
    }
}

/// Says when a backlog will be done. It is `new`, some usual items, or the history's open items.
///
/// # Errors
/// If a file cannot be read, or as [`Schedule::by_pace`] and [`Schedule::by_capacity`].
pub fn plan(
    history: &[Input],
    new: Option<&Input>,
    options: &PlanOptions,
    cx: &Context,
) -> Result<Answer> {
    let estimator = |cx: &Context| Estimator::new(history, &options.train, cx).map(Arc::new);
    plan_with(&estimator, history, new, options, cx)
}

/// [`plan`], for a caller who may have the history's estimator already.
///
/// # Errors
/// As [`plan`].
pub fn plan_with(
    estimator: Learning,
    history: &[Input],
    new: Option<&Input>,
    options: &PlanOptions,
    cx: &Context,
) -> Result<Answer> {
    let planning = Planning {
        estimator,
        history,
        new: options.new_work(new)?,
        options,
        question: options.question()?,
    };
    let read = &options.train.common.read;
    let letter = options
        .for_client
        .then(|| options.proposal.letter(read))
        .transpose()?;
    let schedule = match options.team.team(read)? {
        Some(team) => planning.by_capacity(team, cx)?,
        None => planning.by_pace(cx)?,
    };
    Ok(match letter {
        Some(letter) => Answer::plan_for_client(&schedule, letter),
        None => Answer::Schedule(schedule),
    })
}
