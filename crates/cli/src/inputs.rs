//! The files that commands read.

use clap::Args;
use effortcast_core::Result;
use effortcast_io::store::settings;
use effortcast_io::{Adds, Input, ReadOptions};
use std::path::{Path, PathBuf};

/// The files that go with a history.
#[derive(Args)]
#[command(next_help_heading = "Reading the history")]
pub(crate) struct Companions {
    /// More rows of the same history
    #[arg(long, value_name = "FILE")]
    also: Vec<PathBuf>,
    /// More columns for the same items, matched by id or name
    #[arg(long, value_name = "FILE")]
    join: Vec<PathBuf>,
    /// Time entries, which add up to each item's effort
    #[arg(long, value_name = "FILE")]
    time: Vec<PathBuf>,
    /// A file from `inspect --write-settings`; flags override it
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

impl Companions {
    /// The flags, with the settings file's options for whatever they leave unset.
    pub(crate) fn options(&self, flags: &ReadOptions) -> Result<ReadOptions> {
        let saved = self
            .settings
            .as_ref()
            .map(|path| settings::load(&Input::open(path)?))
            .transpose()?;
        Ok(flags.clone().over(saved.unwrap_or_default()))
    }

    /// Some input files, and these.
    pub(crate) fn and<'a>(
        &'a self,
        others: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Vec<&'a Path> {
        let own = self
            .also
            .iter()
            .chain(&self.join)
            .chain(&self.time)
            .chain(&self.settings);
        others
            .into_iter()
            .chain(own)
            .map(PathBuf::as_path)
            .collect()
    }

    /// Whether there are more rows.
    pub(crate) fn have_rows(&self) -> bool {
        !self.also.is_empty()
    }

    /// A history's files, and these.
    pub(crate) fn open(&self, history: &[PathBuf]) -> Result<Vec<Input>> {
        let lists = [
            (history, Adds::Rows),
            (&self.also, Adds::Rows),
            (&self.join, Adds::Columns),
            (&self.time, Adds::Time),
        ];
        let open = |(paths, adds): (&[PathBuf], Adds)| {
            Ok(Vec::from_iter(
                open_all(paths)?.into_iter().map(|input| input.adding(adds)),
            ))
        };
        Ok(lists
            .into_iter()
            .map(open)
            .collect::<Result<Vec<_>>>()?
            .concat())
    }
}

pub(crate) fn open_all<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Vec<Input>> {
    paths.into_iter().map(|path| Input::open(path)).collect()
}
