//! Whether some rows have taken as much as finished work does, where nothing else says how far they
//! have come.

use effortcast_core::stats::summary::median;
use itertools::Itertools;

use crate::cells::Kind;
use crate::reading::roles::Roles;
use crate::reading::shape::{self, LEAST_VALUES};
use crate::reading::sheet::Sheet;

/// Running work has on average taken half of what it will. Rows that have typically taken less than
/// this share of the usual are running, and those with more than the next share are not.
const SHORT: f64 = 0.7;
const FULL: f64 = 0.85;

/// Fewer rows than this can all be short by chance.
const LEAST_SHORT: usize = 3;

/// A column is a yardstick if it follows the effort at least this closely.
const LEAST_FOLLOWING: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Progress {
    Short,
    Full,
    Unclear,
}

/// Each row's effort over what foretold it.
pub(super) struct Yardstick {
    ratios: Vec<f64>,
    /// Whether that is in the unit of the effort, as the team's estimate is.
    pub(super) is_estimate: bool,
}

impl Yardstick {
    pub(super) fn new(sheet: &Sheet, roles: &Roles, efforts: &[f64]) -> Self {
        let looks_like_an_estimate = |at: usize| {
            shape::is_same_unit(sheet.figures(at), efforts) && shape::is_round(sheet.figures(at))
        };
        let following = |at: usize| (at, shape::follows(sheet.figures(at), efforts));
        // What follows the effort all the way is a result of it.
        let is_beforehand = |&(at, closeness): &(usize, f64)| {
            Some(at) != roles.effort
                && (looks_like_an_estimate(at) || !sheet.names[at].is_suspect())
                && (LEAST_FOLLOWING..0.99).contains(&closeness)
        };
        let merit =
            |&(at, closeness): &(usize, f64)| closeness + f64::from(looks_like_an_estimate(at));
        let best = || {
            sheet
                .of_kind(Kind::Number)
                .map(following)
                .filter(is_beforehand)
                .max_by(|a, b| merit(a).total_cmp(&merit(b)))
        };
        let Some(at) = roles.estimate_column().or_else(|| Some(best()?.0)) else {
            return Self {
                ratios: vec![f64::NAN; efforts.len()],
                is_estimate: false,
            };
        };
        let values = sheet.figures(at);
        Self {
            ratios: efforts
                .iter()
                .zip(values)
                .map(|(effort, foretold)| effort / foretold)
                .collect(),
            is_estimate: roles.estimate.is_some() || looks_like_an_estimate(at),
        }
    }

    pub(super) fn ratios(&self, rows: &[usize]) -> Vec<f64> {
        rows.iter()
            .map(|&row| self.ratios[row])
            .filter(|ratio| ratio.is_normal() && *ratio > 0.0)
            .collect_vec()
    }

    /// What some rows have typically taken, as a share of what finished ones have.
    pub(super) fn share_taken(&self, rows: &[usize], finished: &[usize]) -> f64 {
        median(&self.ratios(rows)) / median(&self.ratios(finished))
    }

    /// How far some rows have come, beside some that are finished.
    pub(super) fn judge(&self, rows: &[usize], finished: &[usize]) -> Progress {
        let own = self.ratios(rows);
        match self.share_taken(rows, finished) {
            ..SHORT if own.len() >= LEAST_SHORT => Progress::Short,
            FULL.. if own.len() >= LEAST_VALUES => Progress::Full,
            _ => Progress::Unclear,
        }
    }
}
