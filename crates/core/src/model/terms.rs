//! What a quote is asked for.

use crate::{Coverage, Error, Result};

/// What a quote is asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// The level of the ranges.
    pub coverage: Coverage,
    /// An effort to give the chance of staying within.
    pub budget: Option<f64>,
    /// The cost of one unit of effort.
    pub rate: Option<f64>,
}

impl Terms {
    pub(super) fn check(&self) -> Result<()> {
        for (name, value) in [("budget", self.budget), ("rate", self.rate)] {
            if let Some(value) = value.filter(|value| !(*value > 0.0 && *value < LARGEST)) {
                return Err(Error::usage(
                    format!("a {name} of {value} makes no sense"),
                    "give a number above zero",
                ));
            }
        }
        Ok(())
    }
}

/// Far beyond any budget or rate, and small enough that a cost stays finite.
const LARGEST: f64 = 1e100;
