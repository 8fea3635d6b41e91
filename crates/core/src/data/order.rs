//! Putting a history in order of time: by its dates or, where the user says so, by its rows.

use super::{History, WorkItem};
use crate::stats::summary::{correlation, order, ranks, sorted, span};
use crate::{Change, Detailed};
use crate::{Error, Result};

/// Rows whose rank correlation with their dates is below this are not from oldest to newest,
/// however loosely kept.
const LEAST_AGREEMENT: f64 = 0.7;

impl History {
    /// The same history, placed in time by its items' dates.
    ///
    /// A replay must never learn from an item too early. So one with no start counts as the first
    /// to begin, one with no end as the last to end, and one whose dates are the wrong way round as
    /// running between them. `slack` is how many days an end may seem early, as in a column of
    /// months.
    pub fn dated_by_items(mut self, slack: f64) -> Self {
        let known = self
            .items
            .iter()
            .flat_map(|item| [item.began, item.ended])
            .flatten();
        let (first, last) = span(&known.collect::<Vec<_>>());
        let have =
            |date: fn(&WorkItem) -> Option<f64>| self.items.iter().any(|item| date(item).is_some());
        let period = |item: &WorkItem| match (item.began, item.ended) {
            (Some(began), Some(ended)) if item.ends_before_it_begins(slack) => (ended, began),
            (began, ended) => {
                let start = began.unwrap_or(first);
                (start, ended.unwrap_or(last).max(start))
            }
        };
        let only_date = |item: &WorkItem| item.began.or(item.ended).unwrap_or(last);
        match (have(|item| item.began), have(|item| item.ended)) {
            (true, true) => {
                let (starts, ends) = self.items.iter().map(period).unzip();
                self.starts = Some(starts);
                self.data.dates = Some(ends);
            }
            (false, false) => {}
            _ => self.data.dates = Some(self.items.iter().map(only_date).collect()),
        }
        self
    }

    /// When a row counts as having begun. With only one date, it took no time.
    pub fn began(&self, row: usize) -> Option<f64> {
        self.beginnings().map(|starts| starts[row])
    }

    fn beginnings(&self) -> Option<&[f64]> {
        self.starts.as_deref().or(self.data.dates.as_deref())
    }

    /// The rows in the order in which they began. Without dates they keep their order.
    pub fn by_start(&self) -> Vec<usize> {
        self.beginnings()
            .map_or_else(|| (0..self.data.len()).collect(), order)
    }

    /// Whether one row's effort was known before another began. Without dates, only a caller that
    /// has been told to go by the order of the rows may ask.
    pub fn precedes(&self, earlier: usize, later: usize) -> bool {
        match self.data.dates.as_ref().zip(self.began(later)) {
            Some((known, began)) => known[earlier] < began,
            None => earlier < later,
        }
    }

    /// The history to replay: by its dates, or from its first row to its last.
    ///
    /// # Errors
    /// If it has no dates and row order was not asked for, or row order was and its dates say
    /// otherwise.
    pub fn in_time(mut self, row_order: bool) -> Result<Self> {
        if !row_order && self.data.dates.is_none() {
            let help = "name it, or go by the rows if they run from oldest to newest";
            return Err(Error::input(
                format!("{} has no column of dates to replay it by", self.name),
                help,
            )
            .remedied_by([Change::choose("date"), Change::turn_on("row_order")]));
        }
        if row_order {
            self.check_row_order()?;
            self.data.dates = None;
            self.starts = None;
        }
        Ok(self)
    }

    fn check_row_order(&self) -> Result<()> {
        // Rows of one date are in any order, so they are set against the same dates sorted.
        let agreement = |dates: &Vec<f64>| {
            let ranks = ranks(dates);
            correlation(&ranks, &sorted(ranks.clone()))
        };
        let best = [&self.data.dates, &self.starts]
            .into_iter()
            .flatten()
            .map(agreement)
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
            "go by the dates, or leave their column out if it is wrong",
        )
        .remedied_by([Change::unset("row_order"), Change::choose("ignore")]))
    }
}
