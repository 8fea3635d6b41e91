//! From a forecast of effort to a cost and a price.

use itertools::Itertools;
use serde::Serialize;

use super::terms::{BidTerms, Terms, check_amount};
use crate::data::WorkItem;
use crate::forecast::{Forecast, Total};
use crate::notice::first_few;
use crate::stats::normal;
use crate::{Change, Coverage, Detailed, Error, Result};

/// How many of the riskiest items are named.
const RISKIEST: usize = 5;

/// A price, and what may come of it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Bid {
    /// The expected cost, the contingency and the margin together.
    pub price: f64,
    /// The price less the expected cost.
    pub expected_profit: f64,
    /// That the cost passes the price.
    pub chance_of_loss: f64,
    /// That the cost stays within the expected cost and the contingency.
    pub confidence: Coverage,
    /// The mean cost.
    pub expected_cost: f64,
    /// What it takes beyond that to be so sure.
    pub contingency: f64,
    /// The share of the price that is left after both. A given price can leave less than none.
    pub margin: f64,
    /// The items that add most to the risk, the greatest first. Empty for one item.
    pub risks: Vec<Risk>,
}

/// One item's part in the doubt about the cost.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Risk {
    /// Its id, where its file has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its name.
    pub name: String,
    /// Of the cost's variance.
    pub share: f64,
}

/// What some items may cost.
pub(super) struct Costs {
    /// Each item's.
    pub(super) rates: Vec<f64>,
    pub(super) forecast: Forecast,
    pub(super) total: Total,
}

impl Costs {
    /// `None` without any rate. `total` is that of the efforts.
    pub(super) fn new(
        items: &[WorkItem],
        efforts: &Forecast,
        total: &Total,
        terms: &Terms,
    ) -> Result<Option<Self>> {
        let rate = |item: &WorkItem| item.rate.or(terms.rate);
        let unrated = items
            .iter()
            .filter(|item| rate(item).is_none())
            .collect_vec();
        if unrated.len() == items.len() && terms.bid.is_none() {
            return Ok(None);
        }
        if !unrated.is_empty() {
            let whom = if unrated.len() == items.len() {
                "the work".into()
            } else {
                first_few(unrated.iter().map(|item| &item.name))
            };
            let error = Error::usage(
                format!("there is no rate for {whom}"),
                "give the cost of one unit of effort",
            );
            return Err(error.remedied_by([Change::choose("rate")]));
        }
        let rates = items.iter().filter_map(rate).collect_vec();
        rates
            .iter()
            .try_for_each(|rate| check_amount("rate", Some(*rate)))?;
        let forecast = efforts.times(&rates);
        let total = if rates.iter().all_equal() {
            total.times(rates[0])
        } else {
            forecast.total()
        };
        Ok(Some(Self {
            rates,
            forecast,
            total,
        }))
    }

    pub(super) fn bid(&self, items: &[WorkItem], terms: BidTerms) -> Bid {
        let expected_cost = self.total.expected;
        let allowed = self
            .total
            .distribution
            .at(normal::quantile(terms.confidence.share()));
        let price = terms.price.unwrap_or(allowed / (1.0 - terms.margin));
        let shares = self.forecast.variance_shares();
        let risk = |place: usize| Risk {
            id: items[place].id.clone(),
            name: items[place].name.clone(),
            share: shares[place],
        };
        let riskiest = (0..items.len()).k_largest_by(RISKIEST, |&a, &b| {
            shares[a].total_cmp(&shares[b]).then(b.cmp(&a))
        });
        Bid {
            price,
            expected_profit: price - expected_cost,
            chance_of_loss: 1.0 - self.total.chance_within(price),
            confidence: terms.confidence,
            expected_cost,
            contingency: allowed - expected_cost,
            margin: terms
                .price
                .map_or(terms.margin, |price| 1.0 - allowed / price),
            risks: riskiest.filter(|_| items.len() > 1).map(risk).collect(),
        }
    }
}
