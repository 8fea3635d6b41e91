use effortcast_core::model::Explained;
use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_io::Input;
use effortcast_jobs::{EstimateOptions, New, pairs};

use crate::console::Output;
use crate::inputs::Companions;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Finished projects (CSV, TSV, XLSX, XLS, ODS or ARFF; - is standard input), or a model from
    /// `train`
    history: PathBuf,
    /// The projects to estimate (default: the history's unfinished rows)
    new: Option<PathBuf>,
    /// Describe one project instead of giving a file: --set size=300 --set language=Java
    #[arg(long, value_name = "COL=VALUE", conflicts_with = "new")]
    set: Vec<String>,

    #[command(flatten)]
    options: EstimateOptions,
    #[command(flatten)]
    companions: Companions,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(arguments: Arguments, threads: Option<usize>) -> Result<()> {
    let Arguments {
        history,
        new,
        set,
        mut options,
        companions,
        output,
    } = arguments;
    output.check(&companions.and([&history].into_iter().chain(&new)), &[])?;
    let history = companions.open(&[history])?;
    let new = match new {
        Some(path) => New::File(Input::open(&path)?),
        None if set.is_empty() => New::Pending,
        None => New::Typed(vec![pairs(&set, "set")?]),
    };
    options.quote.proposal = options.quote.proposal.over(companions.settings()?.proposal);
    if output.is_only_csv() {
        options.quote.explained = Explained::None;
    }
    let answer = companions.read(&options.train.common.read.clone(), threads, |read, cx| {
        options.train.common.read = read;
        effortcast_jobs::estimate(&history, &new, &options, cx)
    })?;
    output.deliver(&answer)
}
