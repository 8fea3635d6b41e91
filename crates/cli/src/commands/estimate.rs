use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_io::Input;
use effortcast_jobs::{EstimateOptions, New, pairs};

use crate::console::Output;
use crate::inputs::{Settings, open_all};
use crate::progress::watched;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Finished projects (CSV, TSV, XLSX, XLS, ODS or ARFF; - is standard input), or a model from
    /// `train`
    history: PathBuf,
    /// The projects to estimate (default: the history's rows that have no effort yet)
    new: Option<PathBuf>,
    /// Describe one project instead of giving a file: --set size=300 --set language=Java
    #[arg(long, value_name = "COL=VALUE", conflicts_with = "new")]
    set: Vec<String>,
    /// A further file of the same history
    #[arg(long, value_name = "FILE")]
    also: Vec<PathBuf>,
    #[command(flatten)]
    options: EstimateOptions,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(
    Arguments {
        history,
        new,
        set,
        also,
        mut options,
        settings,
        output,
    }: Arguments,
    threads: Option<usize>,
) -> Result<()> {
    let history = [vec![history], also].concat();
    output.check(&settings.and(history.iter().chain(&new)), &[])?;
    settings.apply(&mut options.train.common.read)?;
    let history = open_all(&history)?;
    let new = match new {
        Some(path) => New::File(Input::open(&path)?),
        None if set.is_empty() => New::Pending,
        None => New::Typed(vec![pairs(&set, "set")?]),
    };
    output.deliver(&watched(threads, |cx| {
        effortcast_jobs::estimate(&history, &new, &options, cx)
    })?)
}
