//! Putting a history in order of time: by its dates or, where the user says so, by its rows.

use super::History;
use crate::stats::summary::{correlation, ranks};
use crate::{Error, Result};

/// Rows whose rank correlation with their dates is below this are not from oldest to newest,
/// however loosely kept.
const LEAST_AGREEMENT: f64 = 0.7;

impl History {
    /// The history to replay: by its dates, or from its first row to its last.
    ///
    /// # Errors
    /// If it has no dates and row order was not asked for, or row order was and its dates say
    /// otherwise.
    pub fn in_time(mut self, row_order: bool) -> Result<Self> {
        if !row_order && self.data.dates.is_empty() {
            let help =
                "name it with --date, or pass --row-order if the rows run from oldest to newest";
            return Err(Error::input(
                format!("{} has no column of dates to replay it by", self.name),
                help,
            ));
        }
        if row_order {
            self.check_row_order()?;
            self.data.dates.clear();
            self.starts.clear();
        }
        Ok(self)
    }

    fn check_row_order(&self) -> Result<()> {
        // Rows of one date are in any order, so they are set against the same dates sorted.
        let agreement = |dates: &Vec<f64>| {
            let ranks = ranks(dates);
            correlation(&ranks, &crate::stats::summary::sorted(ranks.clone()))
        };
        let best = [&self.data.dates, &self.starts]
            .map(agreement)
            .into_iter()
            .reduce(f64::max);
        let how = match best {
            Some(agreement) if agreement < 0.0 => "run from newest to oldest",
            Some(agreement) if agreement < LEAST_AGREEMENT => "are not in the order of its dates",
            _ => return Ok(()),
        };
        Err(Error::input(
            format!(
                "the rows of {} {how}, so a replay in row order would learn from the future",
                self.name
            ),
            "drop --row-order to go by the dates, or --ignore their column if it is wrong",
        ))
    }
}
