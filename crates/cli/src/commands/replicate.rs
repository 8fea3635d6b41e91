use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_io::Input;
use effortcast_jobs::catalog::SETS;
use effortcast_jobs::{Answer, Paper, ReplicateOptions};

use super::datasets::Folder;
use crate::console::Output;
use crate::progress::watched;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The paper
    paper: Paper,
    #[command(flatten)]
    folder: Folder,
    /// Your own ISBSG export, for the claims that rest on it
    #[arg(long, value_name = "FILE")]
    isbsg: Option<PathBuf>,
    #[command(flatten)]
    options: ReplicateOptions,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(
    Arguments {
        paper,
        folder,
        isbsg,
        options,
        output,
    }: &Arguments,
    threads: Option<usize>,
) -> Result<()> {
    let folder = folder.path()?;
    let inputs: Vec<PathBuf> = SETS
        .iter()
        .map(|set| folder.join(set.file))
        .chain(isbsg.clone())
        .collect();
    output.check(
        &inputs.iter().map(PathBuf::as_path).collect::<Vec<_>>(),
        &[],
    )?;
    let export = isbsg.as_deref().map(Input::open).transpose()?;
    output.deliver(&Answer::Replication(watched(threads, |cx| {
        effortcast_jobs::replicate(*paper, &folder, export.as_ref(), options, cx)
    })?))
}
