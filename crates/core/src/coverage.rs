//! The level of a range.

use serde::{Deserialize, Serialize};

use crate::stats::normal;
use crate::{Error, Result};

/// The share of projects that a range should hold, strictly between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(try_from = "f64")]
pub struct Coverage(f64);

impl Default for Coverage {
    fn default() -> Self {
        Self(0.8)
    }
}

impl TryFrom<f64> for Coverage {
    type Error = Error;

    fn try_from(share: f64) -> Result<Self> {
        if share > 0.0 && share < 1.0 {
            return Ok(Self(share));
        }
        Err(Error::usage(
            format!("a coverage of {share} is not between 0 and 1"),
            "write 0.8 for an 80% range",
        ))
    }
}

impl Coverage {
    /// The share.
    pub fn share(self) -> f64 {
        self.0
    }

    /// The levels of the quantiles at a range's two ends.
    pub fn levels(self) -> [f64; 2] {
        [0.5 - self.0 / 2.0, 0.5 + self.0 / 2.0]
    }

    /// The normal score of a range's upper end.
    pub(crate) fn score(self) -> f64 {
        normal::quantile(0.5 + self.0 / 2.0)
    }
}
