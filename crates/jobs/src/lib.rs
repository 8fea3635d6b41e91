//! Each command as a function from inputs and options to an [`Answer`]. The command line, the web
//! app and the Python package all call these, so they share every option, default and number.

mod answer;
mod backtest;
mod cache;
pub mod catalog;
mod compare;
mod compare_options;
mod estimate;
mod estimators;
mod options;
mod pinned;
mod plan;
mod pricing;
pub mod published;
mod regressor;
mod replicate;
mod review;
mod suite;
mod team;
mod train;
mod work;

pub use answer::{Answer, Format};
pub use backtest::{BacktestOptions, backtest};
pub use cache::cache;
pub use compare::{StudyFiles, study};
pub use compare_options::CompareOptions;
use effortcast_core::{Context, Result};
use effortcast_io::{Input, Inspection, Reading};
pub use estimate::{EstimateOptions, Estimator, QuoteOptions, estimate};
pub use estimators::Estimators;
pub use options::{Common, LearnerOption, from_json, pairs};
pub use plan::{Learning, PlanOptions, plan, plan_with};
pub use pricing::PriceOptions;
pub use regressor::{Regressor, Rows};
pub use replicate::{Paper, ReplicateOptions, replicate};
pub use review::{ReviewOptions, review};
pub use suite::Suite;
pub use team::TeamOptions;
pub use train::{SaveOptions, TrainOptions, train};
pub use work::{New, WorkOptions};

/// The made-up example, as (file name, content): a history, new projects for it, and a tracker's
/// export with its timesheet.
pub const EXAMPLE: [(&str, &str); 4] = [
    ("history.csv", include_str!("../../../examples/history.csv")),
    ("new.csv", include_str!("../../../examples/new.csv")),
    ("tracker.csv", include_str!("../../../examples/tracker.csv")),
    (
        "timesheet.csv",
        include_str!("../../../examples/timesheet.csv"),
    ),
];

/// Says how a history is read.
///
/// # Errors
/// If it cannot be read. Having too few projects is only a warning here.
pub fn inspect(history: &[Input], options: &Common, cx: &Context) -> Result<Inspection> {
    Reading::of(history, &options.read, &cx.part(0.5))?.inspect(options.seed(), cx)
}
