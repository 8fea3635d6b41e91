use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_io::store::check_outputs;
use effortcast_jobs::SaveOptions;

use crate::console::{save, show, tell_notices};
use crate::inputs::{Settings, open_all};
use crate::progress::watched;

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
    settings: Settings,
}

pub(crate) fn run(
    Arguments {
        history,
        output,
        mut options,
        settings,
    }: Arguments,
    threads: Option<usize>,
) -> Result<()> {
    check_outputs(&[&output], &settings.and(&history))?;
    settings.apply(&mut options.train.common.read)?;
    let history = open_all(&history)?;
    let (bytes, document) = watched(threads, |cx| effortcast_jobs::train(&history, &options, cx))?;
    show(&document)?;
    tell_notices(&document.notices);
    save(&output, &bytes)
}
