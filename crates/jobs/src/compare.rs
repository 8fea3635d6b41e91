//! `compare`.

use effortcast_core::comparison::{Case, Comparer, Plan, Protocol};
use effortcast_core::data::History;
use effortcast_core::fitting::Search;
use effortcast_core::learners::Grid;
use effortcast_core::measure::Measure;
use effortcast_core::notice::first_few;
use effortcast_core::replicate::isbsg::{LEAST_SUBSET, subsets};
use effortcast_core::split::Resampling;
use effortcast_core::stats::paired::Test;
use effortcast_core::study::Prediction;
use effortcast_core::{Context, Error, Notice, Result, Spec};
use effortcast_io::reading::{LeakGuard, isbsg};
use effortcast_io::store::{predictions, splits};
use effortcast_io::{Input, ReadOptions, Reading};
use serde::{Deserialize, Serialize};

use crate::options::coverage;
use crate::{Common, pairs};
use effortcast_core::{Change, Detailed};
use effortcast_io::Adds;

/// Everything that `compare` takes, but for its files.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct CompareOptions {
    /// The learners, each with any fixed settings, or "none" (default: the protocol's own; see
    /// `effortcast learners`)
    #[arg(long, value_name = "SPEC", num_args = 1..)]
    pub learners: Vec<String>,
    /// The whole procedure (default: nested)
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// holdout:10x30, holdout:30%x1, kfold:10, kfold:5x3, loo, grouped:COL, chronological or
    /// chronological:WINDOW (default: holdout:10x30, and kfold:10 above 300 projects)
    #[arg(long, value_name = "HOW")]
    pub validation: Option<String>,
    /// For chronological validation: go from the first row to the last, instead of by date
    #[arg(long)]
    pub row_order: bool,
    /// The measure to tune and rank by (default: log_error)
    #[arg(long)]
    pub measure: Option<Measure>,
    /// The test for a difference (default: corrected-t)
    #[arg(long)]
    pub test: Option<Test>,
    /// The settings to tune over (default: quick)
    #[arg(long)]
    pub grid: Option<Grid>,
    /// How to search those settings (default: grid)
    #[arg(long)]
    pub search: Option<Search>,
    /// The level of the ranges to score (default: 0.8)
    #[arg(long, value_name = "SHARE")]
    pub coverage: Option<f64>,
    /// Score no ranges, which saves the fits that calibrate them
    #[arg(long, conflicts_with = "coverage")]
    pub no_ranges: bool,
    /// Further levels of PRED, in percent
    #[arg(long, value_name = "LEVELS", value_delimiter = ',')]
    pub pred: Vec<u32>,
    /// Add feature ranks, the tree's rules, ensemble diversity and the outlier risk analysis, as
    /// HTML output does
    #[arg(long)]
    pub analyses: bool,
    /// Run everything again after feature selection, and test the change
    #[arg(long)]
    pub rerun_selected: bool,
    /// Read all the files as one history
    #[arg(long)]
    pub merge: bool,
    /// The header of an ISBSG field that is not found, as FIELD=HEADER
    #[arg(long, value_name = "FIELD=HEADER")]
    pub isbsg_column: Vec<String>,
    /// The seed, and how histories are read.
    #[command(flatten)]
    #[serde(flatten)]
    pub common: Common,
}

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
}

impl CompareOptions {
    fn plan(&self) -> Result<Plan> {
        let mut plan = Plan::of(self.protocol.unwrap_or_default());
        match &self.learners[..] {
            [] => {}
            [none] if none == "none" => plan.learners.clear(),
            learners => plan.learners = Spec::parse_list(learners)?,
        }
        if self.coverage.is_some() && plan.coverage.is_none() {
            return Err(Error::usage(
                "the papers' protocols score no ranges",
                "drop the coverage or the protocol",
            )
            .remedied_by([Change::unset("coverage"), Change::unset("protocol")]));
        }
        plan.coverage = plan
            .coverage
            .filter(|_| !self.no_ranges)
            .map(|_| coverage(self.coverage))
            .transpose()?;
        plan.validation = self
            .validation
            .as_deref()
            .map(str::parse)
            .transpose()?
            .or(plan.validation);
        plan.tuning.measure = self.measure.unwrap_or(plan.tuning.measure);
        plan.tuning.grid = self.grid.unwrap_or(plan.tuning.grid);
        plan.tuning.search = self.search.unwrap_or_default();
        plan.test = self.test.unwrap_or(plan.test);
        plan.pred.extend(&self.pred);
        if self.row_order && !is_chronological(&plan) {
            return Err(
                Error::usage("row order is for chronological validation", "ask for that")
                    .remedied_by([Change::set("validation", "chronological")]),
            );
        }
        plan.check()?;
        Ok(Plan {
            analyses: self.analyses,
            rerun_selected: self.rerun_selected,
            seed: self.common.seed(),
            ..plan
        })
    }
}

fn is_chronological(plan: &Plan) -> bool {
    matches!(plan.validation, Some(Resampling::Chronological { .. }))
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
        let case = Case::with_splits(history, plan, cx, given)?;
        match &self.guard {
            Some(guard) => case.guarded(guard, cx),
            None => Ok(case),
        }
    }
}

/// Reads and splits the histories of a study, ready to run.
///
/// # Errors
/// If an option makes no sense, a file cannot be read, or the files do not fit each other.
pub fn study(files: &StudyFiles, options: &CompareOptions, cx: &Context) -> Result<Comparer> {
    let plan = options.plan()?;
    if !files.splits.is_empty() && options.validation.is_some() {
        return Err(
            Error::usage("both splits and a validation are given", "drop one of them")
                .remedied_by([Change::unset("splits"), Change::unset("validation")]),
        );
    }
    let group = if let Some(Resampling::Grouped(column)) = &plan.validation {
        Some(column.clone())
    } else {
        None
    };
    let read = ReadOptions {
        group,
        ..options.common.read.clone()
    };
    let mut sources = files.read_histories(options.merge, &read, cx)?;
    if let Some(export) = &files.isbsg {
        sources.extend(isbsg_subsets(export, options, &read, cx)?);
    }
    let case = |source: Source| {
        let splits = files.splits_of(&source.history.name);
        source.case(&plan, splits, options.row_order, &cx.part(0.0))
    };
    let mut study = Comparer::new(
        plan.clone(),
        cx.map_owned(sources, case)?
            .into_iter()
            .collect::<Result<_>>()?,
    )?;
    let outside = files
        .outside
        .iter()
        .map(|input| predictions::read(input, &read))
        .collect::<Result<Vec<Vec<Prediction>>>>()?;
    study.add_outside(&outside.concat())?;
    Ok(study)
}

impl StudyFiles {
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
