use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_io::Input;
use effortcast_jobs::{Answer, ReviewOptions};

use crate::console::Output;
use crate::inputs::Companions;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The JSON file that `estimate --output` saved
    quote: PathBuf,
    /// A later export, list or timesheet
    actuals: PathBuf,
    #[command(flatten)]
    options: ReviewOptions,
    #[command(flatten)]
    companions: Companions,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(arguments: Arguments, threads: Option<usize>) -> Result<()> {
    let Arguments {
        quote,
        actuals,
        mut options,
        companions,
        output,
    } = arguments;
    output.check(&companions.and([&quote, &actuals]), &[])?;
    let quote = Input::open(&quote)?;
    let actuals = companions.open(&[actuals])?;
    let review = companions.read(&options.read.clone(), threads, |read, cx| {
        options.read = read;
        effortcast_jobs::review(&quote, &actuals, &options, cx)
    })?;
    output.deliver(&Answer::Review(review))
}
