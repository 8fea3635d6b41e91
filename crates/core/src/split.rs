//! Ways to divide a history into rows to learn from and rows to test on.

use std::fmt;
use std::str::FromStr;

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
    let bounds = |block: usize| block * tested.len() / blocks..(block + 1) * tested.len() / blocks;
    let splits = (0..blocks)
        .map(|block| &tested[bounds(block)])
        .filter(|block| !block.is_empty())
        .map(|block| {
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

/// How a study divides each history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Resampling {
    /// Random test sets of a number of rows, or of half the history if that is fewer.
    #[allow(missing_docs)]
    Holdout { rows: usize, repeats: usize },
    /// Random test sets of a percentage of the rows.
    #[allow(missing_docs)]
    Percent { percent: usize, repeats: usize },
    /// Repeated k-fold validation.
    #[allow(missing_docs)]
    KFold { folds: usize, repeats: usize },
    /// Each row in turn.
    LeaveOneOut,
    /// Each category of a column in turn, so that no group is on both sides.
    Grouped(String),
    /// The later two thirds in ten blocks, each from the work before it, or from the latest
    /// `window` items of that.
    #[allow(missing_docs)]
    Chronological { window: Option<usize> },
}

impl Resampling {
    /// Minku and Yao's 30 holdouts of 10.
    pub const THIRTY_TENS: Self = Self::Holdout {
        rows: 10,
        repeats: 30,
    };

    /// What suits a history of `count` rows. Holdouts of ten would leave most of a long one
    /// untested.
    pub fn default_for(count: usize) -> Self {
        if count <= 300 {
            Self::THIRTY_TENS
        } else {
            Self::KFold {
                folds: 10,
                repeats: 1,
            }
        }
    }

    /// The splits for a history.
    ///
    /// # Errors
    /// If the history lacks what this way needs, or there would be too many splits.
    pub fn splits(&self, history: &History, seed: Seed) -> Result<Vec<Split>> {
        let count = history.data.len();
        let seed = seed.child("splits");
        let holdouts = |rows: usize, repeats: usize| {
            let holdout = |repeat| {
                Split::holding_out(repeat, 0, seed.nth(repeat).shuffled(count)[..rows].to_vec())
            };
            (0..repeats).map(holdout).collect()
        };
        let splits: Vec<Split> = match *self {
            Self::Holdout { rows, repeats } => holdouts(rows.min(count / 2), repeats),
            Self::Percent { percent, repeats } => {
                holdouts(((count * percent + 50) / 100).max(1), repeats)
            }
            Self::KFold { folds, repeats } => (0..repeats)
                .flat_map(|repeat| k_fold(count, folds, repeat, seed))
                .collect(),
            Self::LeaveOneOut => (0..count)
                .map(|row| Split::holding_out(0, row, vec![row]))
                .collect(),
            Self::Grouped(ref column) => grouped(history, column)?,
            Self::Chronological { window } => {
                forward(history, &history.by_start()[count / 3..], 10, window)
            }
        };
        check(&splits, history).map(|()| splits)
    }

    /// What it is, in words.
    pub fn describe(&self, splits: &[Split]) -> String {
        let count = splits.len();
        let rows = splits.first().map_or(0, |split| split.test.len());
        match self {
            Self::Holdout { .. } | Self::Percent { .. } => {
                format!(
                    "{} of {rows}",
                    crate::notice::count(count, "random holdout")
                )
            }
            Self::KFold { repeats: 1, .. } => format!("{count}-fold validation"),
            Self::KFold { repeats, .. } => format!(
                "{}-fold validation, repeated {repeats} times",
                count / repeats
            ),
            Self::LeaveOneOut => "leave-one-out validation".into(),
            Self::Grouped(column) => format!("{count} folds that keep each {column} together"),
            Self::Chronological { window: None } => {
                format!("{count} blocks in order, each from all the work before it")
            }
            Self::Chronological {
                window: Some(window),
            } => {
                format!("{count} blocks in order, each from the {window} items before it")
            }
        }
    }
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

/// At most ten folds of whole groups: each group, the largest first, joins the smallest fold.
fn grouped(history: &History, column: &str) -> Result<Vec<Split>> {
    let groups = history.groups();
    if groups.is_empty() {
        return Err(Error::input(
            format!("{} has no groups in \"{column}\"", history.name),
            "name a column of the file",
        ));
    }

    let mut groups: Vec<Vec<usize>> = groups.into_values().collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let mut folds = vec![Vec::new(); groups.len().min(10)];
    for group in groups {
        if let Some(smallest) = folds.iter_mut().min_by_key(|fold| fold.len()) {
            smallest.extend(group);
        }
    }
    Ok(folds
        .into_iter()
        .enumerate()
        .map(|(fold, rows)| Split::holding_out(0, fold, rows))
        .collect())
}

impl FromStr for Resampling {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, detail) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
        let (size, repeats) = detail.split_once('x').unwrap_or((detail, ""));
        let number = |text: &str, default: usize, limits: std::ops::RangeInclusive<usize>| {
            if text.is_empty() {
                Some(default)
            } else {
                text.parse().ok().filter(|number| limits.contains(number))
            }
        };
        let repeats = |default| number(repeats, default, 1..=1000);
        let parsed = || {
            Some(
                match (kind.to_lowercase().as_str(), size.strip_suffix('%')) {
                    ("holdout", Some(percent)) => Self::Percent {
                        percent: number(percent, 30, 1..=99)?,
                        repeats: repeats(30)?,
                    },
                    ("holdout", None) => Self::Holdout {
                        rows: number(size, 10, 1..=usize::MAX)?,
                        repeats: repeats(30)?,
                    },
                    ("kfold" | "k-fold", _) => Self::KFold {
                        folds: number(size, 10, 2..=1000)?,
                        repeats: repeats(1)?,
                    },
                    ("loo" | "leave-one-out", _) if detail.is_empty() => Self::LeaveOneOut,
                    ("grouped", _) if !detail.is_empty() => Self::Grouped(detail.into()),
                    ("chronological", _) if detail.is_empty() => {
                        Self::Chronological { window: None }
                    }
                    ("chronological", _) => Self::Chronological {
                        window: Some(number(detail, 0, LEAST_TRAINING..=usize::MAX)?),
                    },
                    _ => return None,
                },
            )
        };
        let help = "use holdout:10x30, holdout:30%x1, kfold:10, kfold:5x3, loo, grouped:COLUMN, chronological or chronological:40";
        parsed().ok_or_else(|| Error::usage(format!("\"{text}\" is not a way to validate"), help))
    }
}

impl fmt::Display for Resampling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Holdout { rows, repeats } => write!(f, "holdout:{rows}x{repeats}"),
            Self::Percent { percent, repeats } => write!(f, "holdout:{percent}%x{repeats}"),
            Self::KFold { folds, repeats } => write!(f, "kfold:{folds}x{repeats}"),
            Self::LeaveOneOut => write!(f, "loo"),
            Self::Grouped(column) => write!(f, "grouped:{column}"),
            Self::Chronological { window: None } => write!(f, "chronological"),
            Self::Chronological {
                window: Some(window),
            } => write!(f, "chronological:{window}"),
        }
    }
}

impl TryFrom<String> for Resampling {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Resampling> for String {
    fn from(resampling: Resampling) -> Self {
        resampling.to_string()
    }
}
