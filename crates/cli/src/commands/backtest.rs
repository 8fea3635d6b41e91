use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_jobs::{Answer, BacktestOptions};

use crate::console::Output;
use crate::inputs::Companions;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Finished projects; several files are one history
    #[arg(required = true)]
    history: Vec<PathBuf>,
    #[command(flatten)]
    options: BacktestOptions,
    #[command(flatten)]
    companions: Companions,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(arguments: Arguments, threads: Option<usize>) -> Result<()> {
    let Arguments {
        history,
        mut options,
        companions,
        output,
    } = arguments;
    output.check(&companions.and(&history), &[])?;
    let history = companions.open(&history)?;
    let backtest = companions.read(&options.train.common.read.clone(), threads, |read, cx| {
        options.train.common.read = read;
        effortcast_jobs::backtest(&history, &options, cx)
    })?;
    output.deliver(&Answer::Backtest(backtest))
}
