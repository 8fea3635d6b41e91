//! The command line, as a function, so that the Python package can offer it too.

mod args;
mod asking;
mod commands;
mod console;
mod dispatch;
mod inputs;
mod progress;
mod remedy;

use std::ffi::OsString;

use clap::Parser;
use effortcast_core::ErrorKind;

/// Runs a command line, the program's name first, and gives the exit status: 0 for a result, 1 for
/// refused input or a failure, and 2 for misuse.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let cli = match args::Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => {
            drop(error.print());
            return error.exit_code() as u8;
        }
    };
    let Err(error) = dispatch::run(cli.command, cli.threads.map(usize::from)) else {
        return 0;
    };
    console::tell_error(&error);
    if error.kind() == ErrorKind::Usage {
        2
    } else {
        1
    }
}
