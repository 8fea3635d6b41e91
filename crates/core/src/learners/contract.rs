//! What a learner is given, and what it must give back.

use std::borrow::Cow;

use super::{Param, Setting};
use crate::data::{Dataset, Frame};
use crate::{Context, Result, Seed};

/// What one job made, or the reason why it failed.
pub type Fit<T> = Result<T, String>;

/// Equal for jobs of one batch that have the same rows and seed.
pub(crate) type Source = (Seed, usize, usize);

/// One fit to make.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// A value for each of the learner's parameters.
    pub setting: &'a Setting,
    /// The training set.
    pub data: &'a Dataset,
    /// The rows of `data` to use, with repeats, if not all.
    pub rows: Option<&'a [usize]>,
    /// Never depends on the setting, so that a shorter run is an exact prefix of a longer one.
    pub seed: Seed,
}

impl<'a> Job<'a> {
    /// The rows to learn from.
    pub fn sample(&self) -> Cow<'a, Dataset> {
        self.rows.map_or(Cow::Borrowed(self.data), |rows| {
            Cow::Owned(self.data.select(rows))
        })
    }

    /// How many rows there are to learn from.
    pub fn row_count(&self) -> usize {
        self.rows.map_or(self.data.len(), <[usize]>::len)
    }

    pub(crate) fn source(&self) -> Source {
        (
            self.seed,
            std::ptr::from_ref(self.data).addr(),
            self.rows.map_or(0, |rows| rows.as_ptr().addr()),
        )
    }
}

/// What of its training rows can be read out of a fitted learner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeps {
    /// Only what many rows have in common.
    Summaries,
    /// Some of their figures, such as the extremes or a leaf's, unless it is fitted with
    /// [`super::ANONYMOUS`].
    Values,
    /// The rows themselves.
    Rows,
}

/// What the rest of the product needs to know about a learner.
#[derive(Clone, Debug)]
pub struct Info {
    /// What it is, in a line, with its source.
    pub about: &'static str,
    /// Its own parameters.
    pub params: Vec<Param>,
    /// Whether it makes a column of each category, so that rare ones must be pooled.
    pub indicators: bool,
    /// Whether it takes logarithms itself, so that [`super::LOG`] changes nothing.
    pub logs: bool,
    /// Whether it gives a whole distribution, and not one figure.
    pub distributes: bool,
    /// Whether it needs finished projects even where the team has estimates.
    pub needs_history: bool,
    /// What a fit keeps of its rows.
    pub keeps: Keeps,
    /// Its rough cost per row with the default grid, for progress bars.
    pub cost: f64,
    /// About how many training rows it may be given at once. All their fits are in memory together.
    pub batch_rows: usize,
}

impl Info {
    /// A cheap learner of single predictions.
    pub fn new(about: &'static str, params: &[Param]) -> Self {
        Self {
            about,
            params: params.to_vec(),
            indicators: false,
            logs: false,
            distributes: false,
            needs_history: true,
            keeps: Keeps::Values,
            cost: 1.0,
            batch_rows: 50_000,
        }
    }
}

/// Something learnt, which turns a row into a raw prediction. That may be negative.
pub trait Predict {
    /// The prediction for one row.
    fn predict(&self, row: &[f64]) -> f64;

    /// [`Self::predict`] for every row.
    fn predict_all(&self, frame: &Frame) -> Vec<f64>;
}

/// A way to learn effort.
pub trait Learner: Sync {
    /// What one fit leaves behind.
    type Output;

    /// Describes it.
    fn info(&self) -> Info;

    /// Makes one fit per job, in order. Each is bit for bit what the job would give alone.
    ///
    /// # Errors
    /// Only if cancelled.
    fn fit_batch(&self, jobs: &[Job], cx: &Context) -> Result<Vec<Fit<Self::Output>>>;
}

/// A learner whose fits share nothing.
pub struct Solo<T> {
    /// Describes it.
    pub info: fn() -> Info,
    /// Makes one fit.
    pub fit: fn(&Dataset, &Setting, Seed, &Context) -> Result<Fit<T>>,
}

impl<T: Send> Learner for Solo<T> {
    type Output = T;

    fn info(&self) -> Info {
        (self.info)()
    }

    fn fit_batch(&self, jobs: &[Job], cx: &Context) -> Result<Vec<Fit<T>>> {
        cx.map(jobs, |job, cx| {
            (self.fit)(&job.sample(), job.setting, job.seed, cx)
        })
    }
}
