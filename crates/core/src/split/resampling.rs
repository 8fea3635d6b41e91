//! The ways in which a study can divide each history.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Companies, LEAST_TRAINING, Split, check, forward, k_fold};
use crate::data::History;
use crate::{Error, Result, Seed};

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
    /// Each company's projects, from the other companies'.
    CrossCompany(Companies),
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
        self.splits_reserving(0, history, seed)
    }

    /// The column that its splits go by, if any.
    pub fn column(&self) -> Option<&str> {
        match self {
            Self::Grouped(column) | Self::CrossCompany(Companies { column, .. }) => Some(column),
            _ => None,
        }
    }

    /// [`Self::splits`], where some of each tested company's projects are kept to learn from.
    pub(crate) fn splits_reserving(
        &self,
        own_rows: usize,
        history: &History,
        study_seed: Seed,
    ) -> Result<Vec<Split>> {
        let count = history.data.len();
        let seed = study_seed.child("splits");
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
            Self::CrossCompany(ref companies) => companies.splits(history, own_rows, study_seed)?,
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
            Self::CrossCompany(Companies { column, only: None }) => {
                format!("{count} values of {column}, each from the others")
            }
            Self::CrossCompany(Companies {
                column,
                only: Some(only),
            }) => format!("{count} blocks of {only}, from the other values of {column}"),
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
                    ("cross-company", _) if !detail.is_empty() => {
                        let (column, only) = detail
                            .split_once('=')
                            .map_or((detail, None), |(column, only)| (column, Some(only.into())));
                        Self::CrossCompany(Companies {
                            column: column.into(),
                            only,
                        })
                    }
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
        let help = "use holdout:10x30, holdout:30%x1, kfold:10, kfold:5x3, loo, grouped:COLUMN, cross-company:COLUMN, chronological or chronological:40";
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
            Self::CrossCompany(Companies { column, only: None }) => {
                write!(f, "cross-company:{column}")
            }
            Self::CrossCompany(Companies {
                column,
                only: Some(only),
            }) => write!(f, "cross-company:{column}={only}"),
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
