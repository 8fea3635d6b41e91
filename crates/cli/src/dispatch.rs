//! From a parsed command line to the command that it names.

use crate::args::{Cli, Command};
use crate::commands::{
    backtest, compare, datasets, estimate, example, inspect, learners, plan, replicate, review,
    serve, train,
};
use clap::CommandFactory;
use effortcast_core::Result;
use effortcast_jobs::cache;

pub(crate) fn run(command: Command, threads: Option<usize>) -> Result<()> {
    cache("studies")
        .iter()
        .for_each(|studies| effortcast_io::store::tidy_cache(studies));
    match command {
        Command::Estimate(arguments) => estimate::run(*arguments, threads),
        Command::Plan(arguments) => plan::run(*arguments, threads),
        Command::Review(arguments) => review::run(*arguments, threads),
        Command::Compare(arguments) => compare::run(*arguments, threads),
        Command::Backtest(arguments) => backtest::run(*arguments, threads),
        Command::Inspect(arguments) => inspect::run(*arguments, threads),
        Command::Train(arguments) => train::run(*arguments, threads),
        Command::Replicate(arguments) => replicate::run(&arguments, threads),
        Command::Datasets(arguments) => datasets::run(arguments),
        Command::Example { dir } => example::run(&dir),
        Command::Serve(arguments) => serve::run(arguments, threads),
        Command::Learners => learners::run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "effortcast", &mut script);
            crate::console::print(&script)
        }
    }
}
