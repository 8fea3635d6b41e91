//! Projects with their efforts: all that a learner is shown.

use serde::{Deserialize, Serialize};

use super::{Frame, Meaning, Text, pick, pick_any};
use crate::notice::count;
use crate::stats::summary::{has_gaps, order, span};
use crate::{Error, Result};

/// The fewest finished projects that anything is learnt from, but for the team's own estimates.
pub const MIN_PROJECTS: usize = 5;

/// Far below any effort in any unit.
const NO_FLOOR: f64 = 1e-9;

/// What efforts are counted in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counting {
    /// Nothing says.
    #[default]
    Unknown,
    /// A unit of so many hours.
    #[allow(missing_docs)]
    Time { hours: f64 },
    /// Story points, which take only a few values.
    Points,
}

/// Rows to learn from. A training set is a copy of its own rows, so it cannot reach any other.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// What was known beforehand.
    pub frame: Frame,
    /// What each row took.
    pub efforts: Vec<f64>,
    /// When each row's effort became known, in days since 1970.
    ///
    /// Start dates would mislead: of the work that began lately, only the quick has finished.
    pub dates: Option<Vec<f64>>,
    /// What the efforts are counted in.
    pub counting: Counting,
}

impl Dataset {
    /// Rows without dates.
    pub fn new(frame: Frame, efforts: Vec<f64>) -> Self {
        Self {
            frame,
            efforts,
            dates: None,
            counting: Counting::Unknown,
        }
    }

    /// Checks that it can be learnt from. The arguments are what messages call it, its efforts and
    /// each row.
    ///
    /// # Errors
    /// If it has fewer than [`MIN_PROJECTS`] rows, or an effort is not positive.
    pub fn check(
        &self,
        name: &str,
        target: &str,
        row_name: impl Fn(usize) -> String,
    ) -> Result<()> {
        self.check_efforts(name, row_name)?;
        if self.len() < MIN_PROJECTS {
            let problem = format!(
                "{name} has {}, and at least {MIN_PROJECTS} are needed",
                count(self.len(), "usable project")
            );
            let help = format!(
                "add finished projects with a positive \"{target}\"; a quote needs none if the work has your own estimates, in a column called Estimate"
            );
            return Err(Error::input(problem, help));
        }
        Ok(())
    }

    pub(super) fn check_efforts(
        &self,
        name: &str,
        row_name: impl Fn(usize) -> String,
    ) -> Result<()> {
        let (low, high) = span(&self.efforts);
        let usable = |effort: f64| effort.is_finite() && effort > 0.0;
        // The extremes are much quicker to find than the first bad row.
        if (has_gaps(&self.efforts) || !usable(low) || !usable(high))
            && let Some(row) = self.efforts.iter().position(|effort| !usable(*effort))
        {
            let problem = format!(
                "{name}, {}: the effort is not a positive number",
                row_name(row)
            );
            return Err(Error::input(
                problem,
                "correct it, or leave the project out",
            ));
        }
        Ok(())
    }

    /// Whether it is too short to learn from, but has the team's estimates to start with.
    pub fn is_a_start(&self) -> bool {
        self.len() < MIN_PROJECTS && self.frame.find(Meaning::TeamEstimate).is_some()
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.efforts.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.efforts.is_empty()
    }

    /// The given rows, in the given order.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            frame: self.frame.select(rows),
            efforts: pick(&self.efforts, rows),
            dates: pick_any(&self.dates, rows),
            counting: self.counting,
        }
    }

    /// The same rows with the same texts, described by other columns.
    pub fn with_frame(&self, frame: Frame) -> Self {
        let frame = frame.with_texts_of(&self.frame);
        Self {
            frame,
            efforts: self.efforts.clone(),
            dates: self.dates.clone(),
            counting: self.counting,
        }
    }

    /// The rows from oldest to newest. Rows of one date, and rows without dates, keep their order.
    pub fn by_date(&self) -> Vec<usize> {
        self.dates
            .as_deref()
            .map_or_else(|| (0..self.len()).collect(), order)
    }

    /// The rows in an order that depends only on their values, and not on how a spreadsheet was
    /// sorted.
    pub(crate) fn by_value(&self) -> Vec<usize> {
        let features = self.frame.by_name();
        let key = |value: f64| value.abs().to_bits();
        let by_features = |&(_, a): &(u64, usize), &(_, b): &(u64, usize)| {
            let (first, second) = (self.frame.row(a), self.frame.row(b));
            let title = |row: usize| self.frame.text(row).map(Text::title);
            let mut orders = features
                .iter()
                .map(|&at| key(first[at]).cmp(&key(second[at])));
            let order = orders.find(|order| order.is_ne());
            order.unwrap_or_else(|| (title(a), a).cmp(&(title(b), b)))
        };
        let mut keyed = Vec::from_iter(self.efforts.iter().copied().map(key).zip(0..));
        keyed.sort_unstable_by_key(|(effort, _)| *effort);
        for alike in keyed.chunk_by_mut(|a, b| a.0 == b.0) {
            alike.sort_unstable_by(by_features);
        }
        keyed.into_iter().map(|(_, row)| row).collect()
    }

    /// The least effort that is ever quoted or scored: a tenth of the smallest seen. A few
    /// items beside the team's estimates set none.
    pub fn floor(&self) -> f64 {
        if self.is_a_start() {
            NO_FLOOR
        } else {
            Self::floor_of(&self.efforts)
        }
    }

    pub(crate) fn floor_of(efforts: &[f64]) -> f64 {
        span(efforts).0 / 10.0
    }
}
