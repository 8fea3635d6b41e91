//! `compare`: from its files to a study that is ready to run.

use std::path::PathBuf;

use effortcast_core::comparison::{Case, Comparer, Plan, Protocol, SuiteRun};
use effortcast_core::data::{Guard, History};
use effortcast_core::notice::first_few;
use effortcast_core::replicate::isbsg::{LEAST_SUBSET, subsets};
use effortcast_core::split::Resampling;
use effortcast_core::{Change, Context, Detailed, Error, Notice, Result};
use effortcast_io::reading::{LeakGuard, isbsg};
use effortcast_io::store::{predictions, splits};
use effortcast_io::{Adds, Input, ReadOptions, Reading};
use itertools::Itertools;

use crate::compare_options::is_chronological;
use crate::suite::Opened;
use crate::{CompareOptions, pairs};

/// The files of a study.
#[derive(Clone, Debug, Default)]
pub struct StudyFiles {
    /// The histories.
    pub histories: Vec<Input>,
    /// An ISBSG export, whose subsets are further histories.
    pub isbsg: Option<Input>,
    /// Given splits.
    pub splits: Vec<Input>,
    /// Whether each of those is for the history with its stem. If not, the first is for all.
    pub splits_by_name: bool,
    /// Other tools' predictions.
    pub outside: Vec<Input>,
    /// The folder that has a suite's files.
    pub data: Option<PathBuf>,
}

/// One history of a study, as it was read.
struct Source {
    history: History,
    /// How many data rows its file has.
    file_rows: usize,
    /// `None` where its columns are fixed.
    guard: Option<LeakGuard>,
}

impl Source {
    fn pinned(reading: Reading) -> Self {
        Self {
            history: reading.history,
            file_rows: reading.file_rows,
            guard: None,
        }
    }

    fn case(
        self,
        plan: &Plan,
        splits: Option<&Input>,
        row_order: bool,
        cx: &Context,
    ) -> Result<Case> {
        let history = if is_chronological(plan) {
            self.history.in_time(row_order)?
        } else {
            self.history
        };
        let given = |history: &History| {
            splits
                .map(|input| splits::read(input, history, self.file_rows))
                .transpose()
        };
        let mut case = Case::with_splits(history, plan, cx, given)?;
        let guard = self.guard.as_ref().map(|guard| guard as &dyn Guard);
        if let Some(guard) = guard {
            case = case.guarded(guard, cx)?;
        }
        case.after_heat(plan, guard, cx)
    }
}

/// Reads and splits the histories of a study, ready to run.
///
/// # Errors
/// If an option makes no sense, a file cannot be read, or the files do not fit each other.
pub fn study(files: &StudyFiles, options: &CompareOptions, cx: &Context) -> Result<Comparer> {
    let mut plan = options.plan()?;
    if !files.splits.is_empty() && options.validation.is_some() {
        return Err(
            Error::usage("both splits and a validation are given", "drop one of them")
                .remedied_by([Change::unset("splits"), Change::unset("validation")]),
        );
    }
    let group = plan.validation.as_ref().and_then(Resampling::column);
    let read = ReadOptions {
        group: group.map(Into::into),
        ..options.common.read.clone()
    };
    let (suite, mut sources) = match files.suite(options, group, cx)? {
        Some(Opened { run, readings }) => (
            Some(run),
            readings.into_iter().map(Source::pinned).collect(),
        ),
        None => (None, files.read_histories(options.merge, &read, cx)?),
    };
    if let Some(export) = &files.isbsg {
        sources.extend(isbsg_subsets(export, options, &read, cx)?);
    }
    let is_plain =
        options.learners.is_empty() && files.splits.is_empty() && files.outside.is_empty();
    if is_plain && sources.len() == 1 {
        plan = plan.with_heat();
    }
    let case = |source: Source| {
        let splits = files.splits_of(&source.history.name);
        source.case(&plan, splits, options.row_order, &cx.part(0.0))
    };
    let cases = cx.map_owned(sources, case)?.into_iter().try_collect()?;
    let mut study = Comparer::new(plan.clone(), cases)?;
    if let Some(run) = suite {
        // Minku and Yao's protocol drops rows before it splits.
        let is_own = plan.validation == options.suite.map(|suite| suite.validation())
            && plan.protocol != Protocol::MinkuYao;
        study = study.of_suite(SuiteRun {
            own_splits: is_own && files.splits.is_empty() && !options.row_order,
            ..run
        });
    }
    let outside = files
        .outside
        .iter()
        .map(|input| predictions::read(input, &read));
    study.add_outside(&outside.flatten_ok().try_collect::<_, Vec<_>, _>()?)?;
    Ok(study)
}

impl StudyFiles {
    fn suite(
        &self,
        options: &CompareOptions,
        group: Option<&str>,
        cx: &Context,
    ) -> Result<Option<Opened>> {
        let Some(suite) = options.suite else {
            return Ok(None);
        };
        let refused = |problem: &str, help: &str| {
            Err(Error::usage(problem, help).remedied_by([Change::unset("suite")]))
        };
        match &self.data {
            _ if !self.histories.is_empty() || self.isbsg.is_some() => {
                refused("a suite has its own histories", "give it no others")
            }
            _ if options.common.read != ReadOptions::default() => refused(
                "a suite says how its files are read",
                "give no option for that",
            ),
            None => refused(
                "a suite is read from a folder",
                "run it from the command line or from Python",
            ),
            Some(folder) => suite.open(folder, group, cx).map(Some),
        }
    }

    fn splits_of(&self, history: &str) -> Option<&Input> {
        self.splits
            .iter()
            .find(|splits| !self.splits_by_name || splits.stem() == history)
    }

    /// The files of each history.
    fn by_history(&self, merge: bool) -> Result<Vec<&[Input]>> {
        let rows = self
            .histories
            .iter()
            .filter(|input| input.adds == Adds::Rows)
            .count();
        let is_joined = rows < self.histories.len();
        if is_joined && rows > 1 && !merge {
            let problem = "more columns or time entries can be joined to only one history";
            return Err(Error::usage(problem, "give one, or merge them")
                .remedied_by([Change::turn_on("merge")]));
        }
        Ok(self
            .histories
            .chunks(if merge || is_joined { usize::MAX } else { 1 })
            .collect())
    }

    /// Reads the histories. Where splits are given, those without any are left out.
    fn read_histories(&self, merge: bool, read: &ReadOptions, cx: &Context) -> Result<Vec<Source>> {
        let has_splits = |inputs: &&[Input]| {
            self.splits.is_empty() || self.splits_of(&inputs[0].stem()).is_some()
        };
        let (inputs, unsplit): (Vec<_>, Vec<_>) =
            self.by_history(merge)?.into_iter().partition(has_splits);
        let mut sources = cx.map(&inputs, |inputs, cx| {
            let Reading {
                history,
                file_rows,
                guard,
                ..
            } = Reading::of(inputs, read, cx)?;
            Ok(Source {
                history,
                file_rows,
                guard: Some(guard),
            })
        })?;
        if !unsplit.is_empty() {
            let names = first_few(unsplit.iter().map(|inputs| inputs[0].stem()));
            let none = || {
                Error::input(
                    format!("there are no splits for {names}"),
                    "name each file of splits after its history",
                )
            };
            let notice = Notice::warning(
                "no_splits",
                format!("Left {names} out of the study, for want of splits."),
            );
            sources
                .first_mut()
                .ok_or_else(none)?
                .history
                .notices
                .push(notice);
        }
        Ok(sources)
    }
}

fn isbsg_subsets(
    export: &Input,
    options: &CompareOptions,
    read: &ReadOptions,
    cx: &Context,
) -> Result<Vec<Source>> {
    let subsets = subsets(&isbsg::read(
        export,
        &pairs(&options.isbsg_column, "isbsg_column")?,
        read,
        cx,
    )?);
    if subsets.is_empty() {
        let problem = format!(
            "no organisation type in {} has {LEAST_SUBSET} projects that pass the filters",
            export.name
        );
        return Err(Error::input(problem, "export more of the repository"));
    }
    Ok(subsets
        .into_iter()
        .map(|history| Source {
            history,
            file_rows: usize::MAX,
            guard: None,
        })
        .collect())
}
