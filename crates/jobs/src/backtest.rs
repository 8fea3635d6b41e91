//! `backtest`.

use effortcast_core::model::backtest::{self, Backtest};
use effortcast_core::{Context, Error, Result};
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
    /// The learner, and how the history is read.
    #[command(flatten)]
    #[serde(flatten)]
    pub train: TrainOptions,
}

/// Replays a history.
///
/// # Errors
/// If it cannot be read, or has no dates and row order was not asked for.
pub fn backtest(history: &[Input], options: &BacktestOptions, cx: &Context) -> Result<Backtest> {
    let (spec, coverage, common) = (options.train.learner.spec()?, coverage(options.coverage)?, &options.train.common);
    let mut history = Reading::of(history, &common.read, &cx.part(0.02))?.history;
    history.check()?;
    if options.row_order {
        history.data.dates.clear();
        history.starts.clear();
    } else if history.data.dates.is_empty() {
        let help = "name it with --date, or pass --row-order if the rows run from oldest to newest";
        return Err(Error::input(format!("{} has no column of dates to replay it by", history.name), help));
    }
    backtest::run(&history, &spec, coverage, common.seed(), cx)
}
