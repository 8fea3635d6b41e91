//! What a quote is asked for.

use crate::money::Currency;
use crate::{Change, Coverage, Detailed, Error, Result};

/// Far beyond any budget or rate, and small enough that a cost stays finite.
const LARGEST: f64 = 1e100;

/// What a quote is asked for.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The level of the ranges.
    pub coverage: Coverage,
    /// An effort to give the chance of staying within.
    pub budget: Option<f64>,
    /// The cost of one unit of effort, for items that have no rate of their own.
    pub rate: Option<f64>,
    /// Of rates and prices.
    pub currency: Currency,
    /// How to price the work.
    pub bid: Option<BidTerms>,
    /// Which items get their reasons.
    pub explained: Explained,
}

/// Which items of a quote get their reasons, which take several times as long as their figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Explained {
    /// Every one.
    #[default]
    All,
    /// The one at this place.
    Only(usize),
    /// No item.
    None,
}

impl Explained {
    pub(super) fn includes(self, place: usize) -> bool {
        self == Self::All || self == Self::Only(place)
    }
}

/// How a price is set.
#[derive(Clone, Copy, Debug)]
pub struct BidTerms {
    /// The chance that the cost stays within what is allowed for it.
    pub confidence: Coverage,
    /// The share of the price that is left after that.
    pub margin: f64,
    /// A price that is given instead.
    pub price: Option<f64>,
}

/// Refuses an option's amount unless it is above zero and finite.
pub(crate) fn check_amount(option: &str, value: Option<f64>) -> Result<()> {
    match value.filter(|value| !(*value > 0.0 && *value < LARGEST)) {
        Some(value) => Err(Error::usage(
            format!("a {option} of {value} makes no sense"),
            "give a number above zero",
        )
        .remedied_by([Change::choose(option)])),
        None => Ok(()),
    }
}

impl Terms {
    pub(super) fn check(&self) -> Result<()> {
        check_amount("budget", self.budget)?;
        check_amount("rate", self.rate)?;
        check_amount("price", self.bid.and_then(|bid| bid.price))?;
        let Some(margin) = self
            .bid
            .map(|bid| bid.margin)
            .filter(|margin| !(0.0..1.0).contains(margin))
        else {
            return Ok(());
        };
        let problem = match margin {
            1.0.. => format!(
                "a margin of {margin} is 100% or more of the price, which leaves nothing for the cost"
            ),
            _ => format!("a margin of {margin} is below zero"),
        };
        let help = "give the share of the price that is profit, such as 0.25 for 25%";
        Err(Error::usage(problem, help).remedied_by([Change::choose("margin")]))
    }
}
