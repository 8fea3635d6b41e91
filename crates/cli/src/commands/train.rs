use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_io::store::check_outputs;
use effortcast_jobs::SaveOptions;

use crate::console::{save, show, tell_notices};
use crate::inputs::Companions;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Finished projects; several files are one history
    #[arg(required = true)]
    history: Vec<PathBuf>,
    /// The model file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    options: SaveOptions,
    #[command(flatten)]
    companions: Companions,
}

pub(crate) fn run(arguments: Arguments, threads: Option<usize>) -> Result<()> {
    let Arguments {
        history,
        output,
        mut options,
        companions,
    } = arguments;
    check_outputs(&[&output], &companions.and(&history))?;
    let history = companions.open(&history)?;
    let (bytes, document) =
        companions.read(&options.train.common.read.clone(), threads, |read, cx| {
            options.train.common.read = read;
            effortcast_jobs::train(&history, &options, cx)
        })?;
    show(&document)?;
    tell_notices(&document.notices);
    save(&output, &bytes)
}
