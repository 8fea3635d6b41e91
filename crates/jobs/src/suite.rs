//! Named benchmarks. A suite's files, roles and splits never change without its version.

use std::path::{Path, PathBuf};

use effortcast_core::comparison::{SuiteRun, SuiteSet};
use effortcast_core::notice::first_few;
use effortcast_core::split::Resampling;
use effortcast_core::{Context, Error, Result, Seed};
use effortcast_io::{Input, Reading};
use serde::{Deserialize, Serialize};

use crate::catalog::PublicSet;
use crate::pinned::Pinned;
use crate::published::to_fetch;

/// A named set of public histories.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Suite {
    /// All 16 sets of projects, in five folds, three times
    Projects,
    /// SiP's and CESAW's tasks, in date order
    Tasks,
    /// The five public sets of Minku and Yao (2011), in 30 holdouts of 10
    MinkuYao,
}

struct Definition {
    name: &'static str,
    version: u32,
    /// With spaces between them.
    sets: &'static str,
    validation: Resampling,
}

/// A suite's histories, as they were read.
pub(crate) struct Opened {
    pub(crate) readings: Vec<Reading>,
    pub(crate) run: SuiteRun,
}

impl Suite {
    /// Its splits do not move with the seed of the learners.
    pub(crate) const SEED_OF_SPLITS: Seed = Seed(1);

    fn definition(self) -> Definition {
        match self {
            Self::Projects => Definition {
                name: "projects",
                version: 1,
                sets: "albrecht atkinson belady china cocomo81 desharnais finnish heiat kemerer kitchenham miyazaki94 nasa nasa18 nasa93 sdr telecom",
                validation: Resampling::KFold {
                    folds: 5,
                    repeats: 3,
                },
            },
            Self::Tasks => Definition {
                name: "tasks",
                version: 1,
                sets: "sip cesaw",
                validation: Resampling::Chronological { window: None },
            },
            Self::MinkuYao => Definition {
                name: "minku-yao",
                version: 1,
                sets: "cocomo81 nasa93 nasa sdr desharnais",
                validation: Resampling::THIRTY_TENS,
            },
        }
    }

    /// What users call it.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    pub(crate) fn validation(self) -> Resampling {
        self.definition().validation
    }

    fn sets(self) -> impl Iterator<Item = Pinned> {
        self.definition().sets.split(' ').map(Pinned::of)
    }

    /// The files that it reads.
    pub fn files(self) -> impl Iterator<Item = &'static PublicSet> {
        self.sets().flat_map(Pinned::files)
    }

    /// Where those are, in a folder.
    pub fn paths(self, folder: &Path) -> Vec<PathBuf> {
        self.files().map(|set| folder.join(set.file)).collect()
    }

    /// Reads those of its sets that a folder has. `group` is a column that splits go by.
    pub(crate) fn open(self, folder: &Path, group: Option<&str>, cx: &Context) -> Result<Opened> {
        let is_there = |set: &Pinned| {
            set.files()
                .iter()
                .all(|file| folder.join(file.file).exists())
        };
        let (there, missing): (Vec<Pinned>, Vec<Pinned>) = self.sets().partition(is_there);
        let missing = Vec::from_iter(missing.iter().map(|set| set.name));
        if there.is_empty() {
            let problem = format!(
                "{} does not have the files of {}",
                folder.display(),
                first_few(&missing)
            );
            return Err(to_fetch(&problem, self.name(), folder));
        }
        let refuse = |input: &Input| {
            Err(Error::input(
                format!("{} is not the published file", input.name),
                "move or delete it, and fetch it again",
            ))
        };
        let credited = |set: &Pinned| SuiteSet {
            name: set.name,
            citation: set.files()[0].credit,
            sha256: set.files()[0].sha256,
            guided_auto: set.guided_auto,
        };
        Ok(Opened {
            readings: cx.map(&there, |set, cx| set.read(folder, group, refuse, cx))?,
            run: SuiteRun {
                name: self.name(),
                version: self.definition().version,
                sets: there.iter().map(credited).collect(),
                missing,
                own_splits: true,
                splits_hash: String::new(),
            },
        })
    }
}
