//! An uncertain amount as four figures.

use serde::{Deserialize, Serialize};

use crate::data::PointScale;
use crate::fitting::Outlook;
use crate::{Coverage, Distribution};

/// An uncertain amount.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Amount {
    /// The median: as likely to be beaten as missed.
    pub estimate: f64,
    /// The mean: the figure that adds up over projects.
    pub expected: f64,
    /// The range's lower end.
    pub low: f64,
    /// The range's upper end.
    pub high: f64,
}

impl Amount {
    /// One item's figures.
    pub fn of(outlook: &Outlook, coverage: Coverage) -> Self {
        Self::new(
            &outlook.distribution,
            outlook.expected,
            outlook.scale.as_ref(),
            coverage,
        )
    }

    pub(super) fn new(
        distribution: &Distribution,
        expected: f64,
        scale: Option<&PointScale>,
        coverage: Coverage,
    ) -> Self {
        let median = distribution.median();
        let (low, high) = scale.map_or_else(
            || distribution.range(coverage),
            |scale| scale.range(distribution, coverage),
        );
        Self {
            estimate: scale.map_or(median, |scale| scale.nearest(median)),
            expected,
            low,
            high,
        }
    }

    /// Every figure times a rate.
    pub fn times(self, rate: f64) -> Self {
        self.map(|figure| figure * rate)
    }

    pub(crate) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self {
            estimate: change(self.estimate),
            expected: change(self.expected),
            low: change(self.low),
            high: change(self.high),
        }
    }
}
