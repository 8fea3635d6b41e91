//! Rates, and the terms of a bid.

use effortcast_core::model::BidTerms;
use effortcast_core::{Change, Detailed, Error, Result};
use serde::{Deserialize, Serialize};

use crate::options::{confidence, pairs};

/// How effort becomes money.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[command(next_help_heading = "Cost and price")]
pub struct PriceOptions {
    /// The cost of one unit of effort
    #[arg(long, value_name = "N")]
    pub rate: Option<f64>,
    /// The column, such as a role, by which rates differ
    #[arg(long, value_name = "COL")]
    pub rate_by: Option<String>,
    /// The rate for each of its values, as Design=80,Build=95; any other has the usual rate
    #[arg(long, value_name = "VALUE=N", value_delimiter = ',')]
    pub rates: Vec<String>,
    /// Price the work so that its cost is covered with this chance (default for a bid: 0.85)
    #[arg(long, value_name = "SHARE")]
    pub confidence: Option<f64>,
    /// The share of the price that is left after that, such as 0.25
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    pub margin: Option<f64>,
    /// Give the expected profit and the chance of a loss at this price
    #[arg(long, value_name = "N")]
    pub price: Option<f64>,
    /// Of rates and prices, such as EUR
    #[arg(long, value_name = "CODE")]
    pub currency: Option<String>,
}

/// The rates of one column's values.
pub(crate) struct Rates<'a> {
    pub(crate) column: &'a str,
    by_value: Vec<(String, f64)>,
}

impl PriceOptions {
    pub(crate) fn bid(&self) -> Result<Option<BidTerms>> {
        let terms = BidTerms {
            confidence: confidence(self.confidence)?,
            margin: self.margin.unwrap_or(0.0),
            price: self.price,
        };
        Ok(self
            .confidence
            .or(self.margin)
            .or(self.price)
            .map(|_| terms))
    }

    pub(crate) fn rates(&self) -> Result<Option<Rates<'_>>> {
        let misuse = |problem: String, help: &str| {
            Error::usage(problem, help).remedied_by(["rate_by", "rates"].map(Change::choose))
        };
        let rate = |(value, rate): (String, String)| match rate.parse() {
            Ok(rate) => Ok((value.to_lowercase(), rate)),
            Err(_) => Err(misuse(
                format!("the rate of \"{value}\", \"{rate}\", is not a number"),
                "write it as 95.50",
            )),
        };
        let by_value = pairs(&self.rates, "rates")?
            .into_iter()
            .map(rate)
            .collect::<Result<Vec<_>>>()?;
        match (&self.rate_by, by_value.is_empty()) {
            (None, true) => Ok(None),
            (Some(column), false) => Ok(Some(Rates { column, by_value })),
            _ => Err(misuse(
                "rates that differ need both a column and a rate for its values".into(),
                "give both",
            )),
        }
    }
}

impl Rates<'_> {
    /// Each item's own rate, given its value in the column. A rate that no item has is a slip of
    /// the pen, which would price that work at the usual rate.
    pub(crate) fn of(&self, values: &[Option<String>]) -> Result<Vec<Option<f64>>> {
        let values = Vec::from_iter(
            values
                .iter()
                .map(|value| value.as_ref().map(|value| value.to_lowercase())),
        );
        let rate = |value: &Option<String>| {
            self.by_value
                .iter()
                .find(|(own, _)| Some(own) == value.as_ref())
                .map(|(_, rate)| *rate)
        };
        match self
            .by_value
            .iter()
            .find(|(own, _)| !values.iter().flatten().any(|value| value == own))
        {
            Some((unused, _)) => {
                let error = Error::input(
                    format!("no work to do has \"{unused}\" in \"{}\"", self.column),
                    "correct that rate's name, or drop it",
                );
                Err(error.remedied_by([Change::choose("rates")]))
            }
            None => Ok(values.iter().map(rate).collect()),
        }
    }
}
