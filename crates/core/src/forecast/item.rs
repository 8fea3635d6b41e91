//! One item of work in a forecast.

use super::Waiting;
use crate::data::Begun;
use crate::fitting::Outlook;

/// One item of work in a forecast.
#[derive(Clone, Debug)]
pub struct Item {
    /// What it may take.
    pub outlook: Outlook,
    /// The team's own estimate.
    pub team_estimate: Option<f64>,
    /// The effort so far, which its outlook includes.
    pub spent: f64,
}

impl Item {
    /// Work that has not begun.
    pub fn new(outlook: Outlook, team_estimate: Option<f64>) -> Self {
        Self {
            outlook,
            team_estimate,
            spent: 0.0,
        }
    }

    /// The most that it counts as in a sum. A range may reach twice as far as a mean, on the log
    /// scale: doubt about the tail is part of it.
    pub(super) fn limit(&self) -> f64 {
        self.outlook.ceiling.powi(2) / self.outlook.distribution.median()
    }

    /// The same work, once it has taken some effort. The team's estimate is then out of date.
    pub(crate) fn having_begun(self, begun: Begun, waiting: Waiting) -> Self {
        Self {
            outlook: self.outlook.having_begun(begun, waiting),
            team_estimate: None,
            spent: begun.spent,
        }
    }
}
