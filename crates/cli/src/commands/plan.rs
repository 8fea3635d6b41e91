use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_io::Input;
use effortcast_jobs::PlanOptions;

use crate::console::Output;
use crate::inputs::Companions;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Finished work, with the date on which each item was finished
    history: PathBuf,
    /// The work to do, in order (default: the history's open items)
    new: Option<PathBuf>,
    #[command(flatten)]
    options: PlanOptions,
    #[command(flatten)]
    companions: Companions,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(arguments: Arguments, threads: Option<usize>) -> Result<()> {
    let Arguments {
        history,
        new,
        mut options,
        companions,
        output,
    } = arguments;
    output.check(&companions.and([&history].into_iter().chain(&new)), &[])?;
    let history = companions.open(&[history])?;
    let new = new.as_deref().map(Input::open).transpose()?;
    options.proposal = options.proposal.over(companions.settings()?.proposal);
    let answer = companions.read(&options.train.common.read.clone(), threads, |read, cx| {
        options.train.common.read = read;
        effortcast_jobs::plan(&history, new.as_ref(), &options, cx)
    })?;
    output.deliver(&answer)
}
