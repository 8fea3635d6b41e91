use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_jobs::{Answer, BacktestOptions};

use crate::console::Output;
use crate::inputs::{Settings, open_all};
use crate::progress::watched;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Finished projects; several files are one history
    #[arg(required = true)]
    history: Vec<PathBuf>,
    #[command(flatten)]
    options: BacktestOptions,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(
    Arguments {
        history,
        mut options,
        settings,
        output,
    }: Arguments,
    threads: Option<usize>,
) -> Result<()> {
    output.check(&settings.and(&history), &[])?;
    settings.apply(&mut options.train.common.read)?;
    let history = open_all(&history)?;
    output.deliver(&Answer::Backtest(watched(threads, |cx| {
        effortcast_jobs::backtest(&history, &options, cx)
    })?))
}
