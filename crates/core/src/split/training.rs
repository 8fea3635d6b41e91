//! Other training sets for the same test rows: the steps of a learning curve, and moving windows.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Split, companies};
use crate::Seed;
use crate::data::{History, MIN_PROJECTS};

/// How a split's training set is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Training {
    /// This many of its rows, at random. A smaller sample is part of each larger one.
    Sample(usize),
    /// This many of its latest rows.
    Latest(usize),
    /// The rows that ended within this many days before the test began, and at least the latest five.
    Days(usize),
    /// With this many of the tested company's own first projects.
    WithOwn(usize),
    /// Only those.
    OwnAlone(usize),
}

impl Training {
    /// How many of a company's own projects it learns from.
    pub fn own_rows(self) -> usize {
        match self {
            Self::WithOwn(rows) | Self::OwnAlone(rows) => rows,
            Self::Sample(_) | Self::Latest(_) | Self::Days(_) => 0,
        }
    }

    /// A split with this training set. `seed` is the study's.
    pub fn of(self, split: &Split, history: &History, seed: Seed) -> Split {
        let all = split.train(history.data.len());
        let own = || companies::own_rows(history, split, self.own_rows(), seed);
        let train = match self {
            Self::Sample(rows) => {
                let order = split.seed(seed.child("sample")).shuffled(all.len());
                order.into_iter().take(rows).map(|at| all[at]).collect()
            }
            Self::Latest(rows) => latest(history, &all, rows),
            Self::Days(days) => latest(
                history,
                &all,
                count_within(days, history, &all, &split.test).max(MIN_PROJECTS),
            ),
            Self::WithOwn(_) => [all, own()].concat(),
            Self::OwnAlone(_) => own(),
        };
        Split {
            train: Some(train.into_iter().sorted_unstable().collect()),
            ..split.clone()
        }
    }
}

/// `rows` are ascending.
fn latest(history: &History, rows: &[usize], count: usize) -> Vec<usize> {
    let newest_first = history.data.by_date().into_iter().rev();
    newest_first
        .filter(|row| rows.binary_search(row).is_ok())
        .take(count)
        .collect()
}

fn count_within(days: usize, history: &History, train: &[usize], test: &[usize]) -> usize {
    let began = test
        .iter()
        .filter_map(|&row| history.began(row))
        .fold(f64::INFINITY, f64::min);
    let ends = history
        .data
        .dates
        .iter()
        .flat_map(|dates| train.iter().map(|&row| dates[row]));
    ends.filter(|ended| began - ended <= days as f64).count()
}

impl fmt::Display for Training {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sample(rows) => write!(f, "{rows} rows"),
            Self::Latest(rows) => write!(f, "the latest {rows}"),
            Self::Days(days) => write!(f, "the latest {days} days"),
            Self::WithOwn(rows) => write!(f, "others and {rows} own"),
            Self::OwnAlone(rows) => write!(f, "{rows} own alone"),
        }
    }
}
