use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_io::store::settings::to_toml;
use effortcast_jobs::{Answer, Common};

use crate::console::{Output, save};
use crate::inputs::Companions;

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
    companions: Companions,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(arguments: Arguments, threads: Option<usize>) -> Result<()> {
    let Arguments {
        history,
        write_settings,
        mut options,
        companions,
        output,
    } = arguments;
    output.check(&companions.and(&history), &[&write_settings])?;
    let history = companions.open(&history)?;
    let inspection = companions.read(&options.read.clone(), threads, |read, cx| {
        options.read = read;
        effortcast_jobs::inspect(&history, &options, cx)
    })?;
    let decisions = to_toml(&inspection);
    output.deliver(&Answer::Inspection(inspection))?;
    write_settings.map_or(Ok(()), |path| save(&path, decisions.as_bytes()))
}
