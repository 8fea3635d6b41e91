use std::path::PathBuf;

use effortcast_core::{Change, Detailed, Error, ErrorKind, Notice, Result};
use effortcast_web::Workspaces;

use crate::console::{print, tell_notices};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The port on this machine; 0 takes any free one
    #[arg(long, default_value_t = 8765)]
    port: u16,
    /// The folder that keeps the workspaces (default: effortcast, in your data folder)
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Make a new token, so that the earlier address no longer opens the workspaces
    #[arg(long)]
    new_token: bool,
}

pub(crate) fn run(arguments: Arguments, threads: Option<usize>) -> Result<()> {
    let Arguments {
        port,
        data_dir,
        new_token,
    } = arguments;
    let folder = data_dir.clone().map_or_else(own_folder, Ok);
    let workspaces = folder.and_then(|folder| Workspaces::open(&folder, new_token));
    match &workspaces {
        // A program that only calls the API may well have no home to write to.
        Err(error) if data_dir.is_none() && error.kind() == ErrorKind::Access => warn(error),
        Err(error) => return Err(error.clone()),
        Ok(_) => {}
    }
    effortcast_web::serve(port, threads, workspaces, |address| {
        drop(print(
            format!("Open {address} in your browser. Press Ctrl-C to stop.\n").as_bytes(),
        ));
    })
}

fn own_folder() -> Result<PathBuf> {
    let homeless = || Error::access("you have no data folder", "name one");
    Ok(dirs::data_local_dir()
        .ok_or_else(homeless)?
        .join("effortcast"))
}

fn warn(error: &Error) {
    let text = format!("Only the API will work, and not the app: {error}. Choose another folder.");
    tell_notices(&[
        Notice::warning("no_workspaces", text).remedied_by([Change::choose("data_dir")])
    ]);
}
