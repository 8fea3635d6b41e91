//! `plan`.

use effortcast_core::schedule::{Backlog, Day, Question, Schedule};
use effortcast_core::{Change, Context, Coverage, Detailed, Error, Result};
use effortcast_io::{FlowReading, Input, ReadOptions, cells, limits};
use serde::{Deserialize, Serialize};

use crate::options::{coverage, for_new_work};

/// The chance of meeting a deadline that counts as safe, unless the user says otherwise.
const CONFIDENCE: f64 = 0.85;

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
    /// The share of outcomes that a range should hold (default: 0.8)
    #[arg(long, value_name = "SHARE")]
    pub coverage: Option<f64>,
    /// The sheet that holds the work to do
    #[arg(long, value_name = "NAME")]
    pub new_sheet: Option<String>,
    /// How the history is read.
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
}

impl PlanOptions {
    fn question(&self) -> Result<Question> {
        let confidence = self.confidence.unwrap_or(CONFIDENCE);
        let unusable = |_| {
            let problem = format!("a confidence of {confidence} is not between 0 and 1");
            Error::usage(problem, "write 0.85 for 85%").remedied_by([Change::choose("confidence")])
        };
        Ok(Question {
            today: Day::of(self.read.given_today()?.unwrap_or_else(cells::today)),
            coverage: coverage(self.coverage)?,
            deadline: self
                .read
                .day_given("deadline", &self.deadline)?
                .map(Day::of),
            confidence: Coverage::try_from(confidence).map_err(unusable)?,
        })
    }
}

/// Says when a backlog will be done. It is `new`, some usual items, or the history's open items.
///
/// # Errors
/// If a file cannot be read, or as [`Schedule::new`].
pub fn plan(
    history: &[Input],
    new: Option<&Input>,
    options: &PlanOptions,
    cx: &Context,
) -> Result<Schedule> {
    let question = options.question()?;
    let misuse = |problem: &str, help: &str| {
        Error::usage(problem, help).remedied_by([Change::unset("items")])
    };
    let reading = FlowReading::of(history, &options.read, &cx.part(0.5))?;
    let backlog = match (new, options.items) {
        (Some(_), Some(_)) => {
            return Err(misuse(
                "both new work and a number of items are given",
                "give one of them",
            ));
        }
        (None, Some(count)) if count > limits::ROWS => {
            return Err(misuse("that is over a million items", "plan fewer"));
        }
        (None, Some(count)) => Backlog::of_usual(count),
        (Some(input), None) => reading.backlog(
            input,
            &for_new_work(&options.read, options.new_sheet.as_deref()),
        )?,
        (None, None) => reading.pending()?,
    };
    Schedule::new(&reading.flow, &backlog, &question, cx)
}
