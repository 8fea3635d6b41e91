use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use effortcast_core::comparison::{Comparer, Comparison};
use effortcast_core::{Context, Result};
use effortcast_io::store::{Checkpoint, predictions, splits, times};
use effortcast_io::{Input, tables_in};
use effortcast_jobs::{Answer, CompareOptions, StudyFiles, published};

use crate::asking::asking;
use crate::console::{Output, save, tell};
use crate::inputs::{Companions, open_all};
use crate::progress::watched;

/// A study that is over this soon is not worth saving unasked.
const SHORT: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Histories, or folders of them
    #[arg(required_unless_present_any = ["isbsg", "suite"])]
    history: Vec<PathBuf>,
    /// The folder of a suite's files (default: the user's cache, where `datasets fetch` puts them)
    #[arg(long, value_name = "DIR", requires = "suite")]
    data: Option<PathBuf>,
    /// Your own ISBSG export; its subsets by organisation type become histories
    #[arg(long, value_name = "FILE")]
    isbsg: Option<PathBuf>,
    /// Given splits: a file, or a folder of files named after the histories
    #[arg(long, value_name = "FILE")]
    splits: Option<PathBuf>,
    /// Another tool's predictions, to join the comparison
    #[arg(long, value_name = "FILE")]
    outside: Vec<PathBuf>,
    /// Write every held-out prediction as CSV
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Write how long each learner took to fit and to predict as CSV; they then run one at a time
    #[arg(long, value_name = "FILE")]
    times: Option<PathBuf>,
    /// Write the splits as CSV; with --learners none, do only that
    #[arg(long, value_name = "FILE")]
    export_splits: Option<PathBuf>,
    /// Keep finished work in this folder, and pick up what is there (default: the user's cache,
    /// until the study ends)
    #[arg(long, value_name = "DIR")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    options: CompareOptions,
    #[command(flatten)]
    companions: Companions,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn run(mut arguments: Arguments, threads: Option<usize>) -> Result<()> {
    let expand = |paths: &[PathBuf]| {
        paths
            .iter()
            .map(|path| tables_in(path))
            .collect::<Result<Vec<_>>>()
            .map(|files| files.concat())
    };
    let histories = expand(&arguments.history)?;
    let given = expand(arguments.splits.as_slice())?;
    let suite = arguments.options.suite;
    let data = suite
        .map(|_| published::folder(arguments.data.as_deref()))
        .transpose()?;
    let suite_files = suite
        .zip(data.as_ref())
        .map(|(suite, folder)| suite.paths(folder))
        .unwrap_or_default();
    let inputs = arguments.companions.and(
        histories
            .iter()
            .chain(&suite_files)
            .chain(&given)
            .chain(&arguments.isbsg)
            .chain(&arguments.outside),
    );
    arguments.output.check(
        &inputs,
        &[
            &arguments.predictions,
            &arguments.times,
            &arguments.export_splits,
        ],
    )?;
    arguments.options.merge |= arguments.companions.have_rows();
    arguments.options.analyses |= arguments.output.has_page() && suite.is_none();
    arguments.options.timed = arguments.times.is_some();
    let files = StudyFiles {
        histories: arguments.companions.open(&histories)?,
        isbsg: arguments.isbsg.as_deref().map(Input::open).transpose()?,
        splits: open_all(&given)?,
        splits_by_name: arguments.splits.as_ref().is_some_and(|path| path.is_dir()),
        outside: open_all(&arguments.outside)?,
        data,
    };
    let study = asking(
        arguments
            .companions
            .options(&arguments.options.common.read)?,
        |read| {
            arguments.options.common.read = read.clone();
            watched(threads, |cx| {
                effortcast_jobs::study(&files, &arguments.options, cx)
            })
        },
    )?;
    let comparison = watched(threads, |cx| {
        if let Some(path) = &arguments.export_splits {
            save(path, &splits::to_csv(study.studies()))?;
        }
        let only_splits = arguments.export_splits.is_some() && !study.has_entrants();
        (!only_splits)
            .then(|| resumably(&study, arguments.resume.as_deref(), cx))
            .transpose()
    })?;
    let Some(comparison) = comparison else {
        return Ok(());
    };
    if let Some(path) = &arguments.predictions {
        save(path, &predictions::to_csv(&comparison))?;
    }
    if let Some(path) = &arguments.times {
        save(path, &times::to_csv(&comparison))?;
    }
    arguments.output.deliver(&Answer::Comparison(comparison))
}

/// Runs a study so that the same command picks it up after any interruption.
fn resumably(study: &Comparer, folder: Option<&Path>, cx: &Context) -> Result<Comparison> {
    let Some(root) = folder
        .map(PathBuf::from)
        .or_else(|| effortcast_jobs::cache("studies"))
    else {
        return study.run(cx);
    };
    let checkpoint = Checkpoint::new(&root, study.batch());
    let start = Instant::now();
    let units = study.batch().units().len();
    let saved = (0..units)
        .filter(|unit| checkpoint.load(*unit).is_some())
        .count();
    if saved > 0 {
        tell(
            "note",
            &format!("Resuming: {saved} of {units} units of this study were already done."),
        );
    }
    // A cache that cannot be written must not stop a study that did not ask for one.
    let keep = |unit, result: &_| match folder {
        Some(_) => checkpoint.save(unit, result),
        None if start.elapsed() < SHORT => Ok(()),
        None => checkpoint.save(unit, result).or(Ok(())),
    };
    let comparison = study.resume(|unit| checkpoint.load(unit), keep, cx)?;
    if folder.is_none() {
        checkpoint.discard();
    }
    Ok(comparison)
}
