//! What `compare` is told, and the plan that comes of it.

use effortcast_core::comparison::{Plan, Protocol};
use effortcast_core::fitting::{Search, Tuning};
use effortcast_core::learners::Grid;
use effortcast_core::measure::Measure;
use effortcast_core::split::{LEAST_TRAINING, Resampling, Training};
use effortcast_core::stats::paired::Test;
use effortcast_core::study::Levels;
use effortcast_core::{Change, Coverage, Detailed, Error, Result, Spec};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::options::coverage;
use crate::{Common, Suite};

/// Everything that `compare` takes, but for its files.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct CompareOptions {
    /// The learners, each with any fixed settings, or "none" (default: the protocol's own; see
    /// `effortcast learners`)
    #[arg(long, value_name = "SPEC", num_args = 1..)]
    pub learners: Vec<String>,
    /// A named set of public histories, with its own columns and splits
    #[arg(long, value_name = "NAME")]
    pub suite: Option<Suite>,
    /// Test this learner against each of the others, and correct for those tests alone
    #[arg(long, value_name = "NAME")]
    pub mine: Option<String>,
    /// The whole procedure (default: nested)
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// holdout:10x30, holdout:30%x1, kfold:10, kfold:5x3, loo, grouped:COL, chronological,
    /// chronological:WINDOW, cross-company:COL or cross-company:COL=VALUE
    /// (default: holdout:10x30, and kfold:10 above 300 projects)
    #[arg(long, value_name = "HOW")]
    pub validation: Option<String>,
    /// For chronological validation: go from the first row to the last, instead of by date
    #[arg(long)]
    pub row_order: bool,
    /// A learning curve: also learn from only this many rows of each training set
    #[arg(long, value_name = "COUNTS", value_delimiter = ',')]
    pub train_rows: Vec<usize>,
    /// For chronological validation: also learn from only the latest rows or days, as 20,40,365d
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    pub windows: Vec<String>,
    /// For cross-company validation: also learn from this many of the company's own projects, with
    /// the others' and alone
    #[arg(long, value_name = "COUNTS", value_delimiter = ',')]
    pub own_rows: Vec<usize>,
    /// The measure to tune and rank by (default: log_error)
    #[arg(long)]
    pub measure: Option<Measure>,
    /// The test for a difference (default: corrected-t)
    #[arg(long)]
    pub test: Option<Test>,
    /// Across histories, the difference in scores that is of no practical weight (default: 0.01)
    #[arg(long, value_name = "N")]
    pub rope: Option<f64>,
    /// The settings to tune over (default: quick)
    #[arg(long)]
    pub grid: Option<Grid>,
    /// How to search those settings (default: grid)
    #[arg(long)]
    pub search: Option<Search>,
    /// The level of the ranges to score (default: 0.8)
    #[arg(long, value_name = "SHARE")]
    pub coverage: Option<f64>,
    /// Score quantiles at these levels, and add them to the predictions (default: score 0.05 to 0.95
    /// in steps of 0.05)
    #[arg(long, value_name = "LEVELS", value_delimiter = ',')]
    pub quantiles: Vec<f64>,
    /// Score no ranges, which saves the fits that calibrate them
    #[arg(long, conflicts_with_all = ["coverage", "quantiles"])]
    pub no_ranges: bool,
    /// Further levels of PRED, in percent
    #[arg(long, value_name = "LEVELS", value_delimiter = ',')]
    pub pred: Vec<u32>,
    /// Add feature ranks, the tree's rules, ensemble diversity and the outlier risk analysis, as
    /// HTML output does but for a suite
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
    /// Whether to time the learners, one at a time.
    #[arg(skip)]
    pub timed: bool,
    /// The seed, and how histories are read.
    #[command(flatten)]
    #[serde(flatten)]
    pub common: Common,
}

impl CompareOptions {
    pub(crate) fn plan(&self) -> Result<Plan> {
        let usual = Plan::of(self.protocol.unwrap_or_default());
        let told = self.validation.as_deref().map(str::parse).transpose()?;
        let plan = Plan {
            learners: self.learners()?.unwrap_or(usual.learners),
            validation: told
                .or(self.suite.map(Suite::validation))
                .or(usual.validation),
            tuning: Tuning {
                measure: self.measure.unwrap_or(usual.tuning.measure),
                grid: self.grid.unwrap_or(usual.tuning.grid),
                search: self.search.unwrap_or_default(),
            },
            test: self.test.unwrap_or(usual.test),
            coverage: self.ranges(usual.coverage.is_some())?,
            quantiles: (!self.quantiles.is_empty())
                .then(|| Levels::new(&self.quantiles))
                .transpose()?,
            mine: self.mine.as_deref().map(|mine| self.entered_as(mine)),
            rope: self.rope.unwrap_or(usual.rope),
            curve: self.curve()?,
            splits_seed: self.suite.map(|_| Suite::SEED_OF_SPLITS),
            timed: self.timed,
            heat: usual.heat,
            pred: [usual.pred, self.pred.clone()].concat(),
            analyses: self.analyses,
            rerun_selected: self.rerun_selected,
            seed: self.common.seed(),
            protocol: usual.protocol,
        };
        if self.row_order && !is_chronological(&plan) {
            let error = Error::usage("row order is for chronological validation", "ask for that");
            return Err(error.remedied_by([Change::set("validation", "chronological")]));
        }
        plan.check().map(|()| plan)
    }

    fn learners(&self) -> Result<Option<Vec<Spec>>> {
        Ok(match &self.learners[..] {
            [] => None,
            [none] if none == "none" => Some(Vec::new()),
            learners => Some(Spec::parse_list(learners)?),
        })
    }

    /// A built-in learner takes part under its spec's one spelling.
    fn entered_as(&self, name: &str) -> String {
        let entered = self.learners().ok().flatten();
        let spec = name
            .parse::<Spec>()
            .ok()
            .filter(|spec| entered.is_none_or(|entered| entered.contains(spec)));
        spec.map_or(name.into(), |spec| spec.to_string())
    }

    fn ranges(&self, protocol_has_them: bool) -> Result<Option<Coverage>> {
        let asked = [
            ("coverage", self.coverage.is_some()),
            ("quantiles", !self.quantiles.is_empty()),
        ];
        match asked.into_iter().find(|(_, is_given)| *is_given) {
            Some((option, _)) if !protocol_has_them => {
                let error = Error::usage(
                    "the papers' protocols score no ranges",
                    format!("drop the {option} or the protocol"),
                );
                Err(error.remedied_by([Change::unset(option), Change::unset("protocol")]))
            }
            _ => (protocol_has_them && !self.no_ranges)
                .then(|| coverage(self.coverage))
                .transpose(),
        }
    }

    fn curve(&self) -> Result<Vec<Training>> {
        let samples = self
            .train_rows
            .iter()
            .sorted()
            .copied()
            .map(Training::Sample);
        let windows: Vec<Training> = self.windows.iter().map(|text| window(text)).try_collect()?;
        let own = |least: usize| {
            self.own_rows
                .iter()
                .sorted()
                .copied()
                .filter(move |rows| *rows >= least)
        };
        let own = own(1)
            .map(Training::WithOwn)
            .chain(own(LEAST_TRAINING).map(Training::OwnAlone));
        Ok(samples.chain(windows).chain(own).unique().collect())
    }
}

fn window(text: &str) -> Result<Training> {
    let lower = text.trim().to_lowercase();
    let parsed = match lower.strip_suffix('d') {
        Some(days) => days.parse().map(Training::Days),
        None => lower.parse().map(Training::Latest),
    };
    let error = || {
        Error::usage(
            format!("\"{text}\" is no window"),
            "write 40 for the latest 40 rows, or 365d for a year",
        )
    };
    parsed.map_err(|_| error().remedied_by([Change::choose("windows")]))
}

pub(crate) fn is_chronological(plan: &Plan) -> bool {
    matches!(plan.validation, Some(Resampling::Chronological { .. }))
}
