//! The files that commands read.

use clap::Args;
use effortcast_core::{Context, Result};
use effortcast_io::store::settings::{self, Settings};
use effortcast_io::{Adds, Input, ReadOptions};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::asking::asking;
use crate::progress::watched;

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
    /// That file is read once, since it may be a pipe.
    #[arg(skip)]
    loaded: OnceLock<Result<Settings>>,
}

impl Companions {
    pub(crate) fn settings(&self) -> Result<Settings> {
        let load = || match &self.settings {
            Some(path) => settings::load(&Input::open(path)?),
            None => Ok(Settings::default()),
        };
        self.loaded.get_or_init(load).clone()
    }

    /// The flags, with the settings file's options for whatever they leave unset.
    pub(crate) fn options(&self, flags: &ReadOptions) -> Result<ReadOptions> {
        Ok(flags.clone().over(self.settings()?.read))
    }

    /// Does some work with those options and a progress bar, and again with each answer to a
    /// question that stops it.
    pub(crate) fn read<T>(
        &self,
        flags: &ReadOptions,
        threads: Option<usize>,
        mut work: impl FnMut(ReadOptions, &Context) -> Result<T>,
    ) -> Result<T> {
        asking(self.options(flags)?, |read| {
            watched(threads, |cx| work(read.clone(), cx))
        })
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
