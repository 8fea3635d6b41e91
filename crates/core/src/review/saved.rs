//! A quote as it was saved in JSON.
//!
//! These types hold what was promised, and not how it was worked out. They read a client's copy
//! too, and the quotes of every earlier release.

use serde::Deserialize;

use crate::Coverage;
use crate::data::Noun;
use crate::forecast::Amount;
use crate::money::Currency;

/// What a quote promised.
#[derive(Clone, Debug, Deserialize)]
pub struct SavedQuote {
    /// What it was learnt from. A client's copy does not say.
    pub history: Option<QuotedHistory>,
    /// Where a client's copy gives the unit.
    unit: Option<String>,
    /// The day on which it was made. Quotes of the first release do not say.
    pub today: Option<jiff::civil::Date>,
    /// The level of its ranges.
    pub coverage: Coverage,
    /// Its items.
    pub estimates: Vec<QuotedItem>,
    /// Their effort together.
    pub total: Amount,
    /// Their cost together, if it had a rate.
    pub cost: Option<Amount>,
    /// Of that cost.
    #[serde(default)]
    pub currency: Currency,
    /// Its price.
    pub bid: Option<QuotedBid>,
    /// The budget that it was asked about.
    pub budget: Option<QuotedBudget>,
}

/// The history behind a saved quote.
#[derive(Clone, Debug, Deserialize)]
pub struct QuotedHistory {
    /// The header of its effort.
    pub target: String,
    unit: Option<String>,
    /// What its items are called.
    #[serde(default)]
    pub noun: Noun,
}

/// One item of a saved quote.
#[derive(Clone, Debug, Deserialize)]
pub struct QuotedItem {
    /// Its id. Quotes of the first release have none.
    pub id: Option<String>,
    /// Its name.
    pub name: String,
    /// Its group.
    pub group: Option<String>,
    /// Its effort.
    #[serde(flatten)]
    pub amount: Amount,
}

/// The price in a saved quote.
#[derive(Clone, Copy, Debug, Deserialize)]
#[allow(missing_docs)]
pub struct QuotedBid {
    pub price: f64,
}

/// A budget, and the chance that a saved quote gave it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[allow(missing_docs)]
pub struct QuotedBudget {
    pub amount: f64,
    pub chance: f64,
}

impl SavedQuote {
    /// The unit of its efforts, where that is known.
    pub fn unit(&self) -> Option<&str> {
        self.history
            .as_ref()
            .map_or(&self.unit, |history| &history.unit)
            .as_deref()
    }

    /// Whether it has items, and each of its figures is an effort.
    pub fn is_sound(&self) -> bool {
        let is_sound = |amount: &Amount| {
            amount.low > 0.0
                && amount.low <= amount.high
                && amount.estimate > 0.0
                && amount.expected > 0.0
        };
        !self.estimates.is_empty()
            && self
                .estimates
                .iter()
                .map(|item| &item.amount)
                .chain([&self.total])
                .all(is_sound)
    }

    /// The effort at which its price only just pays.
    pub(super) fn break_even(&self) -> Option<f64> {
        Some(self.bid?.price * self.total.expected / self.cost?.expected)
    }
}
