use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_io::store::settings::to_toml;
use effortcast_jobs::{Answer, Common};

use crate::console::{Output, save};
use crate::inputs::{Settings, open_all};
use crate::progress::watched;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Finished projects; several files are one history
    #[arg(required = true)]
    history: Vec<PathBuf>,
    /// Write these decisions to a TOML file, to edit and pass to any command with --settings
    #[arg(long, value_name = "FILE")]
    write_settings: Option<PathBuf>,
    #[command(flatten)]
    options: Common,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(
    Arguments {
        history,
        write_settings,
        mut options,
        settings,
        output,
    }: Arguments,
    threads: Option<usize>,
) -> Result<()> {
    output.check(&settings.and(&history), &[&write_settings])?;
    settings.apply(&mut options.read)?;
    let history = open_all(&history)?;
    let inspection = watched(threads, |cx| {
        effortcast_jobs::inspect(&history, &options, cx)
    })?;
    let decisions = to_toml(&inspection);
    output.deliver(&Answer::Inspection(inspection))?;
    write_settings.map_or(Ok(()), |path| save(&path, decisions.as_bytes()))
}
