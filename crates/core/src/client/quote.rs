//! A quote, for a client. With a price it has no cost, from which the margin would follow.

use serde::Serialize;

use super::letter::Letter;
use crate::data::Noun;
use crate::forecast::Amount;
use crate::model::Quote;
use crate::money::{Currency, adding_up, to_step};
use crate::{Coverage, FORMAT_VERSION};

/// One new project, for a client.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ClientItem {
    /// Its id, where its file has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its name.
    pub name: String,
    /// Its group, where the quote has groups.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its effort.
    #[serde(flatten)]
    pub amount: Amount,
    /// Its cost, given a rate and no price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Amount>,
    /// Its part of the price, to the cent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<f64>,
}

/// One group of projects, for a client.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ClientGroup {
    /// How many projects it has.
    pub items: usize,
    /// Their places among all.
    #[serde(skip)]
    pub places: Vec<usize>,
    /// Its name and figures.
    #[serde(flatten)]
    pub whole: ClientItem,
}

/// Everything that a client is shown.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ClientCopy {
    /// The version of this JSON.
    pub format_version: u32,
    /// The author's own heading and terms.
    pub proposal: Letter,
    /// The work and its figures.
    #[serde(flatten)]
    pub scope: Scope,
}

/// A quote's items and figures, without the reasons for them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Scope {
    /// What the items are called.
    #[serde(skip)]
    pub noun: Noun,
    /// The effort's unit, where it is known.
    pub unit: Option<String>,
    /// The level of the ranges.
    pub coverage: Coverage,
    /// In the order of the new projects.
    pub estimates: Vec<ClientItem>,
    /// Each group's subtotal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<ClientGroup>,
    /// Their effort together.
    pub total: Amount,
    /// Their cost together, given a rate and no price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Amount>,
    /// To the cent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<f64>,
    /// Of the cost or the price.
    #[serde(skip_serializing_if = "Currency::is_empty")]
    pub currency: Currency,
}

/// The price, shared out as the expected cost is.
fn prices(quote: &Quote) -> Option<Vec<f64>> {
    let bid = quote.bid.as_ref()?;
    let price = to_step(bid.price, quote.currency.cent());
    let part = |cost: Option<Amount>| Some(price * cost?.expected / bid.expected_cost);
    let parts: Vec<f64> = quote
        .estimates
        .iter()
        .map(|item| part(item.cost))
        .collect::<Option<_>>()?;
    Some(adding_up(&parts, quote.currency.cent()))
}

impl ClientCopy {
    /// What a client may see of a quote.
    pub fn of(quote: &Quote, letter: Letter) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            proposal: letter,
            scope: Scope::new(quote, quote.bid.is_none()),
        }
    }
}

impl Scope {
    /// With costs beside any price, for the quote's author alone.
    pub fn for_author(quote: &Quote) -> Self {
        Self::new(quote, true)
    }

    /// Whether pages show its efforts. A client who is given a price is shown only that.
    pub fn shows_efforts(&self) -> bool {
        self.cost.is_some() || self.price.is_none()
    }

    fn new(quote: &Quote, with_costs: bool) -> Self {
        let prices = prices(quote);
        let shown = |cost: Option<Amount>| cost.filter(|_| with_costs);
        let estimates = quote
            .estimates
            .iter()
            .enumerate()
            .map(|(place, item)| ClientItem {
                id: item.id.clone(),
                name: item.name.clone(),
                group: item.group.clone(),
                amount: item.amount,
                cost: shown(item.cost),
                price: prices.as_ref().map(|prices| prices[place]),
            });
        let price_of = |places: &[usize]| {
            prices.as_ref().map(|prices| {
                to_step(
                    places.iter().map(|&place| prices[place]).sum(),
                    quote.currency.cent(),
                )
            })
        };
        let groups = quote.groups.iter().map(|group| ClientGroup {
            items: group.items,
            places: group.places.clone(),
            whole: ClientItem {
                id: None,
                name: group.name.clone(),
                group: None,
                amount: group.total.amount,
                cost: shown(group.cost),
                price: price_of(&group.places),
            },
        });
        Self {
            noun: quote.history.noun,
            unit: quote.history.unit.clone(),
            coverage: quote.coverage,
            estimates: estimates.collect(),
            groups: groups.collect(),
            total: quote.total.amount,
            cost: shown(quote.cost.map(|cost| cost.total)),
            price: quote
                .bid
                .as_ref()
                .map(|bid| to_step(bid.price, quote.currency.cent())),
            currency: quote.currency.clone(),
        }
    }
}
