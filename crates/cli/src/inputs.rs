//! The files that commands read.

use clap::Args;
use effortcast_core::Result;
use effortcast_io::store::settings;
use effortcast_io::{Input, ReadOptions};
use std::path::{Path, PathBuf};

/// A file of reading options.
#[derive(Args)]
pub(crate) struct Settings {
    /// A file from `inspect --write-settings`; flags override it
    #[arg(long, value_name = "FILE", help_heading = "Reading the history")]
    settings: Option<PathBuf>,
}

impl Settings {
    /// Fills in whatever the flags left unset.
    pub(crate) fn apply(&self, options: &mut ReadOptions) -> Result<()> {
        if let Some(path) = &self.settings {
            *options = std::mem::take(options).over(settings::load(&Input::open(path)?)?);
        }
        Ok(())
    }

    /// Some input files, and this one.
    pub(crate) fn and<'a>(
        &'a self,
        others: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Vec<&'a Path> {
        others
            .into_iter()
            .chain(&self.settings)
            .map(PathBuf::as_path)
            .collect()
    }
}

pub(crate) fn open_all<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Vec<Input>> {
    paths.into_iter().map(|path| Input::open(path)).collect()
}
