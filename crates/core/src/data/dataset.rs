//! Projects with their efforts: all that a learner is shown.

use super::{Frame, pick, pick_any};
use crate::notice::count;
use crate::stats::summary::{has_gaps, order, span};
use crate::{Error, Result};

/// The fewest finished projects that anything is estimated from.
pub const MIN_PROJECTS: usize = 5;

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
}

impl Dataset {
    /// Rows without dates.
    pub fn new(frame: Frame, efforts: Vec<f64>) -> Self {
        Self {
            frame,
            efforts,
            dates: None,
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
        if self.len() < MIN_PROJECTS {
            return Err(Error::input(
                format!(
                    "{name} has {}, and at least {MIN_PROJECTS} are needed",
                    count(self.len(), "usable project")
                ),
                format!("add finished projects with a positive \"{target}\""),
            ));
        }
        Ok(())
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
        }
    }

    /// The same rows, described by another frame.
    pub fn with_frame(&self, frame: Frame) -> Self {
        Self {
            frame,
            efforts: self.efforts.clone(),
            dates: self.dates.clone(),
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
        let values = |row: usize| {
            let own = features.iter().map(move |&at| self.frame.row(row)[at]);
            [self.efforts[row]]
                .into_iter()
                .chain(own)
                .map(|value| value.abs().to_bits())
        };
        let mut rows = Vec::from_iter(0..self.len());
        rows.sort_by(|&a, &b| values(a).cmp(values(b)));
        rows
    }

    /// The least effort that is ever quoted or scored: a tenth of the smallest seen.
    pub fn floor(&self) -> f64 {
        Self::floor_of(&self.efforts)
    }

    pub(crate) fn floor_of(efforts: &[f64]) -> f64 {
        span(efforts).0 / 10.0
    }
}
