//! A quote that was saved as JSON, read back.
//!
//! These types hold what was promised, and not how it was worked out. They read a client's copy
//! too.

use effortcast_core::forecast::Amount;
use effortcast_core::{Coverage, Error, Result};
use serde::Deserialize;

use super::StoredKind;
use crate::Input;

/// What a quote promised.
#[derive(Clone, Debug, Deserialize)]
pub struct SavedQuote {
    /// What it was learnt from. A client's copy does not say.
    pub history: Option<QuotedHistory>,
    /// Where a client's copy gives the unit.
    unit: Option<String>,
    /// The level of its ranges.
    pub coverage: Coverage,
    /// Its items.
    pub estimates: Vec<QuotedItem>,
    /// Their effort together.
    pub total: Amount,
    /// Their cost together, if it had a rate.
    pub cost: Option<Amount>,
    /// The budget that it was asked about.
    pub budget: Option<QuotedBudget>,
}

/// The history behind a saved quote.
#[derive(Clone, Debug, Deserialize)]
pub struct QuotedHistory {
    /// The header of its effort.
    pub target: String,
    unit: Option<String>,
}

/// One item of a saved quote.
#[derive(Clone, Debug, Deserialize)]
pub struct QuotedItem {
    /// Its id. Quotes of the first release have none.
    pub id: Option<String>,
    /// Its name.
    pub name: String,
    /// Its effort.
    #[serde(flatten)]
    pub amount: Amount,
}

/// A budget, and the chance that a saved quote gave it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[allow(missing_docs)]
pub struct QuotedBudget {
    pub amount: f64,
    pub chance: f64,
}

impl SavedQuote {
    /// Loads what `estimate` saved as JSON, in this release or an earlier one.
    ///
    /// # Errors
    /// If it is not a quote, or was written by a later release.
    pub fn load(input: &Input) -> Result<Self> {
        #[derive(Deserialize)]
        struct Heading {
            format_version: u64,
        }
        let text = crate::formats::decode(input.bytes());
        let unreadable = |error| {
            let problem = format!("{} is not a saved quote: {error}", input.name);
            Error::input(problem, "give the JSON file that an estimate was saved as")
        };
        let heading: Heading = serde_json::from_str(&text).map_err(unreadable)?;
        StoredKind::QUOTE.check_version(&input.name, heading.format_version)?;
        serde_json::from_str(&text).map_err(unreadable)
    }

    /// The unit of its efforts, where that is known.
    pub fn unit(&self) -> Option<&str> {
        self.history
            .as_ref()
            .map_or(&self.unit, |history| &history.unit)
            .as_deref()
    }
}
