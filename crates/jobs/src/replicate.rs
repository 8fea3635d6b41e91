//! `replicate`.

use std::path::Path;

use effortcast_core::data::History;
use effortcast_core::learners::Grid;
use effortcast_core::replicate::{Replication, minku_yao, saini_khalid};
use effortcast_core::{Context, Error, Notice, Result, Seed};
use effortcast_io::reading::isbsg;
use effortcast_io::{Input, ReadOptions};

use crate::pinned::Pinned;
use effortcast_core::{Change, Detailed};

/// A paper that can be replicated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    /// Minku and Yao (2011), on ensembles
    MinkuYao,
    /// Saini and Khalid, on six learners
    SainiKhalid,
}

/// Everything that `replicate` takes, but for its files.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct ReplicateOptions {
    /// Minku and Yao's settings to tune over; quick takes seconds (default: full)
    #[arg(long)]
    pub grid: Option<Grid>,
    /// The header of an ISBSG field that is not found, as FIELD=HEADER
    #[arg(long, value_name = "FIELD=HEADER")]
    pub isbsg_column: Vec<String>,
    /// The seed of every random choice (default: 1)
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

fn published(
    name: &str,
    folder: &Path,
    notices: &mut Vec<Notice>,
    cx: &Context,
) -> Result<History> {
    let warn = |input: &Input| {
        let text = format!(
            "{} is not the published file, so its figures may differ.",
            input.name
        );
        notices.push(Notice::warning("changed_data", text));
        Ok(())
    };
    Ok(Pinned::of(name)
        .read(folder, None, warn, &cx.part(0.0))?
        .history)
}

/// Reruns a paper's study on the files in a folder, and on an ISBSG export if there is one.
///
/// # Errors
/// If a file is absent or cannot be read.
pub fn replicate(
    paper: Paper,
    folder: &Path,
    export: Option<&Input>,
    options: &ReplicateOptions,
    cx: &Context,
) -> Result<Replication> {
    let seed = options.seed.map(Seed).unwrap_or_default();
    let mut notices = Vec::new();
    let mut read = |name: &str| published(name, folder, &mut notices, cx);
    let mut replication = match paper {
        Paper::MinkuYao => {
            let sets = minku_yao::SETS
                .iter()
                .map(|(name, _)| read(name))
                .collect::<Result<_>>()?;
            let columns = crate::pairs(&options.isbsg_column, "isbsg_column")?;
            let filtered = export
                .map(|export| isbsg::read(export, &columns, &ReadOptions::default(), &cx.part(0.0)))
                .transpose()?;
            minku_yao::run(
                sets,
                filtered.as_ref(),
                options.grid.unwrap_or(Grid::Full),
                seed,
                cx,
            )?
        }
        Paper::SainiKhalid if export.is_some() || options.grid.is_some() => {
            return Err(
                Error::usage("Saini and Khalid use neither ISBSG nor a grid", "drop them")
                    .remedied_by([Change::unset("isbsg"), Change::unset("grid")]),
            );
        }
        Paper::SainiKhalid => saini_khalid::run(
            &[read(saini_khalid::SETS[0])?, read(saini_khalid::SETS[1])?],
            seed,
            cx,
        )?,
    };
    replication.notices.extend(notices);
    Ok(replication)
}
