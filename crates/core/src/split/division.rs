//! One division of a history, and the plainest ways to make some.

use serde::{Deserialize, Serialize};

use crate::data::History;
use crate::{Change, Detailed};
use crate::{Error, Result, Seed};

/// The most splits in one study of one history.
const MOST_SPLITS: usize = 10_000;

/// The fewest rows that a split may train on.
pub const LEAST_TRAINING: usize = 2;

/// Dated rows are tested as they happened, not in random folds, from this many. Fewer would leave
/// too few to test.
pub(crate) const LEAST_FOR_REPLAY: usize = 60;

/// One division of a history's rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    /// Which pass over the history it belongs to, from 0.
    pub repeat: usize,
    /// Its number within that pass.
    pub fold: usize,
    /// The rows to test on, ascending.
    pub test: Vec<usize>,
    /// The rows to learn from, if not all the others.
    pub train: Option<Vec<usize>>,
}

impl Split {
    /// Tests on some rows, and trains on all the others.
    pub fn holding_out(repeat: usize, fold: usize, mut test: Vec<usize>) -> Self {
        test.sort_unstable();
        Self {
            repeat,
            fold,
            test,
            train: None,
        }
    }

    /// The rows to learn from, in a history of `count`.
    pub fn train(&self, count: usize) -> Vec<usize> {
        self.train.clone().unwrap_or_else(|| {
            (0..count)
                .filter(|row| self.test.binary_search(row).is_err())
                .collect()
        })
    }

    /// How many rows it learns from, in a history of `count`.
    pub fn train_count(&self, count: usize) -> usize {
        self.train
            .as_ref()
            .map_or(count - self.test.len(), Vec::len)
    }

    /// The seed for fits on this split.
    pub fn seed(&self, seed: Seed) -> Seed {
        seed.nth(self.repeat).nth(self.fold)
    }
}

/// One pass of k-fold validation. With more folds than rows, each row is a fold.
pub fn k_fold(count: usize, folds: usize, repeat: usize, seed: Seed) -> Vec<Split> {
    let order = seed.nth(repeat).shuffled(count);
    let fold = |fold: usize| {
        Split::holding_out(
            repeat,
            fold,
            order.iter().skip(fold).step_by(folds).copied().collect(),
        )
    };
    (0..folds.min(count)).map(fold).collect()
}

/// Some rows in at most `count` runs of nearly equal length.
pub(super) fn blocks(rows: &[usize], count: usize) -> impl Iterator<Item = &[usize]> {
    let block =
        move |block: usize| &rows[block * rows.len() / count..(block + 1) * rows.len() / count];
    (0..count).map(block).filter(|block| !block.is_empty())
}

/// Tests on blocks of the given rows, which are in date order, and trains each on work finished
/// before it began.
///
/// `window` keeps only that many of the latest. Blocks with too little before them are left out.
pub fn forward(
    history: &History,
    tested: &[usize],
    blocks: usize,
    window: Option<usize>,
) -> Vec<Split> {
    let by_date = history.data.by_date();
    let splits = self::blocks(tested, blocks).map(|block| {
        let mut train: Vec<usize> = by_date
            .iter()
            .copied()
            .filter(|&row| history.precedes(row, block[0]))
            .collect();
        train.drain(..window.map_or(0, |window| train.len().saturating_sub(window)));
        train.sort_unstable();
        (block, train)
    });
    let usable = splits
        .filter(|(_, train)| train.len() >= LEAST_TRAINING)
        .enumerate();
    usable
        .map(|(fold, (block, train))| Split {
            train: Some(train),
            ..Split::holding_out(0, fold, block.to_vec())
        })
        .collect()
}

/// Checks that splits can be run on a history.
///
/// # Errors
/// If there are none or too many, or one has too few rows to train on, or trains on a row that it
/// tests.
pub fn check(splits: &[Split], history: &History) -> Result<()> {
    let name = &history.name;
    let count = history.data.len();
    if splits.is_empty() || splits.len() > MOST_SPLITS {
        let problem = format!(
            "{name} would have {} splits, and a study takes 1 to {MOST_SPLITS}",
            splits.len()
        );
        return Err(Error::input(problem, "choose another validation")
            .remedied_by([Change::set("validation", "kfold:10")]));
    }
    for split in splits {
        let place = format!("{name}, repeat {}, fold {}", split.repeat, split.fold);
        if split
            .train
            .iter()
            .flatten()
            .any(|row| split.test.binary_search(row).is_ok())
        {
            return Err(Error::input(
                format!("{place} trains on a row that it tests"),
                "put each row on one side",
            ));
        }
        if split.test.is_empty() || split.train_count(count) < LEAST_TRAINING {
            let problem = format!(
                "{place} tests {} of {count} rows and trains on {}",
                split.test.len(),
                split.train_count(count)
            );
            return Err(Error::input(
                problem,
                format!("test at least 1 row and train on at least {LEAST_TRAINING}"),
            ));
        }
    }
    Ok(())
}
