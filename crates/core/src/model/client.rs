//! The copy of a quote that goes to a client.
//!
//! It is built from what may be shown, and shares no type with the history or the model. Whatever
//! is added to a quote therefore stays inside until it is added here too.

use serde::Serialize;

use super::{Amount, Quote};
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
    /// Its cost, given a rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Amount>,
}

/// One group of projects, for a client.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ClientGroup {
    /// How many projects it has.
    pub items: usize,
    /// Its name and figures.
    #[serde(flatten)]
    pub whole: ClientItem,
}

/// Everything that a client is shown.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ClientCopy {
    /// The version of this JSON.
    pub format_version: u32,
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
    /// Their cost together, given a rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Amount>,
}

impl ClientCopy {
    /// What a client may see of a quote.
    pub fn of(quote: &Quote) -> Self {
        let estimates = quote.estimates.iter().map(|estimate| ClientItem {
            id: estimate.id.clone(),
            name: estimate.name.clone(),
            group: estimate.group.clone(),
            amount: estimate.amount,
            cost: estimate.cost,
        });
        let groups = quote.groups.iter().map(|group| ClientGroup {
            items: group.items,
            whole: ClientItem {
                id: None,
                name: group.name.clone(),
                group: None,
                amount: group.total.amount,
                cost: group.cost,
            },
        });
        Self {
            groups: groups.collect(),
            format_version: FORMAT_VERSION,
            unit: quote.history.unit.clone(),
            coverage: quote.coverage,
            estimates: estimates.collect(),
            total: quote.total.amount,
            cost: quote.cost.map(|cost| cost.total),
        }
    }
}
