//! `backtest`.

use effortcast_core::model::backtest::{self, Backtest};
use effortcast_core::{Context, Result};
use effortcast_io::{Input, Reading};
use serde::{Deserialize, Serialize};

use crate::TrainOptions;
use crate::options::coverage;

/// Everything that `backtest` takes.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct BacktestOptions {
    /// The share of projects that a range should hold (default: 0.8)
    #[arg(long, value_name = "SHARE")]
    pub coverage: Option<f64>,
    /// Replay from the first row to the last, instead of by date
    #[arg(long)]
    pub row_order: bool,
    /// Give the bias of your own estimates for each type, client, size, person or other value of
    /// this column
    #[arg(long, value_name = "COL")]
    pub by: Option<String>,
    /// The learner, and how the history is read.
    #[command(flatten)]
    #[serde(flatten)]
    pub train: TrainOptions,
}

/// Replays a history.
///
/// # Errors
/// If it cannot be read, or cannot be put in order of time.
pub fn backtest(history: &[Input], options: &BacktestOptions, cx: &Context) -> Result<Backtest> {
    let spec = options.train.learner.spec()?;
    let coverage = coverage(options.coverage)?;
    let common = &options.train.common;
    let mut reading = Reading::of(history, &common.read, &cx.part(0.02))?;
    if let Some(column) = &options.by {
        reading.group_by(column)?;
    }
    let Reading { history, guard, .. } = reading;
    history.check()?;
    backtest::run(
        &history.in_time(options.row_order)?,
        &spec,
        Some(&guard),
        coverage,
        common.seed(),
        cx,
    )
}
