//! The commands.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::commands::{
    backtest, compare, datasets, estimate, inspect, plan, replicate, review, serve, train,
};

/// Tells a team what its next software work will take and when it will be done, from its own past
#[derive(Parser)]
#[command(
    name = "effortcast",
    bin_name = "effortcast",
    version,
    max_term_width = 110
)]
#[command(
    after_help = "Start with:\n  effortcast example\n  effortcast estimate history.csv new.csv"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// How many threads to use; results do not depend on it (default: all cores)
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Options", display_order = 900)]
    pub(crate) threads: Option<u16>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// What will this work take, how sure is that, and why?
    Estimate(Box<estimate::Arguments>),
    /// When will it be done, and what fits before a deadline?
    Plan(Box<plan::Arguments>),
    /// How did that quote hold?
    Review(Box<review::Arguments>),
    /// Which learner suits this history, and is the difference real?
    Compare(Box<compare::Arguments>),
    /// Had we used this tool in the past, how would it have done?
    Backtest(Box<backtest::Arguments>),
    /// How was my file read, and what is wrong with it?
    Inspect(Box<inspect::Arguments>),
    /// Keep a model for later quotes
    Train(Box<train::Arguments>),
    /// Do a paper's tables hold?
    Replicate(Box<replicate::Arguments>),
    /// List or download the public data sets
    #[command(subcommand)]
    Datasets(datasets::Arguments),
    /// Write the made-up example: history.csv, new.csv, tracker.csv and timesheet.csv
    Example {
        /// The folder to write them to
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// All of this in a browser
    Serve(serve::Arguments),
    /// List the learners and their settings
    Learners,
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}
