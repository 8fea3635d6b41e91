//! One file per command. Each opens its inputs, calls its job, and delivers the answer.

pub(crate) mod backtest;
pub(crate) mod compare;
pub(crate) mod datasets;
pub(crate) mod estimate;
mod example;
pub(crate) mod inspect;
mod learners;
pub(crate) mod replicate;
pub(crate) mod train;

use std::path::PathBuf;

use clap::CommandFactory;
use effortcast_core::Result;

use crate::args::{Cli, Command};

pub(crate) fn run(command: Command, threads: Option<usize>) -> Result<()> {
    cache("studies")
        .iter()
        .for_each(|studies| effortcast_io::store::tidy_cache(studies));
    match command {
        Command::Estimate(arguments) => estimate::run(*arguments, threads),
        Command::Compare(arguments) => compare::run(*arguments, threads),
        Command::Backtest(arguments) => backtest::run(*arguments, threads),
        Command::Inspect(arguments) => inspect::run(*arguments, threads),
        Command::Train(arguments) => train::run(*arguments, threads),
        Command::Replicate(arguments) => replicate::run(&arguments, threads),
        Command::Datasets(arguments) => datasets::run(arguments),
        Command::Example { dir } => example::run(&dir),
        Command::Serve { port } => effortcast_web::serve(port, threads, |address| {
            drop(crate::console::print(
                format!("Open http://{address} in your browser. Press Ctrl-C to stop.\n")
                    .as_bytes(),
            ));
        }),
        Command::Learners => learners::run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "effortcast", &mut script);
            crate::console::print(&script)
        }
    }
}

/// A folder in the user's own cache.
fn cache(name: &str) -> Option<PathBuf> {
    dirs::cache_dir().map(|cache| cache.join("effortcast").join(name))
}
