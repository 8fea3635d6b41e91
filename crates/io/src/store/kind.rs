//! The kinds of thing that users keep, each with the version of its format.
//!
//! A version rises whenever a release could not read what the next one writes. Its step in
//! [`super::migrate`] then brings earlier files up to date.

use effortcast_core::{Error, FORMAT_VERSION, Result};

/// One stored format.
#[derive(Clone, Copy, Debug)]
pub struct StoredKind {
    /// What its files call themselves.
    pub(super) name: &'static str,
    /// The version that is written, and the latest that is read.
    pub version: u64,
}

impl StoredKind {
    /// What `train` saves.
    pub const MODEL: Self = Self {
        name: "effortcast model",
        version: 2,
    };
    /// The pickle of a fitted regressor.
    pub const REGRESSOR: Self = Self {
        name: "effortcast regressor",
        version: 2,
    };
    /// Reading options, as TOML.
    pub const SETTINGS: Self = Self {
        name: "effortcast settings",
        version: 1,
    };
    /// An exported workspace.
    pub const WORKSPACE: Self = Self {
        name: "effortcast workspace",
        version: 1,
    };
    /// The database of all workspaces.
    pub const DATABASE: Self = Self {
        name: "effortcast database",
        version: 1,
    };
    /// The JSON of `estimate`.
    pub const QUOTE: Self = Self {
        name: "effortcast quote",
        version: FORMAT_VERSION as u64,
    };

    /// Refuses what a later release wrote.
    ///
    /// # Errors
    /// If the version that was found is a later one.
    pub fn check_version(self, source: &str, found: u64) -> Result<()> {
        let known = self.version;
        if found <= known {
            return Ok(());
        }
        let problem = format!(
            "{source} is in format {found}, which is newer than this effortcast reads (up to {known})"
        );
        Err(Error::input(problem, "update effortcast"))
    }
}
