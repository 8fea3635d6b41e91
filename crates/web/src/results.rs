//! The results of the routes that have more than one kind, for the OpenAPI description.
#![allow(
    dead_code,
    clippy::large_enum_variant,
    reason = "only their schemas are used"
)]

use effortcast_core::client::{ClientCopy, ClientPlan};
use effortcast_core::comparison::Comparison;
use effortcast_core::model::Quote;
use effortcast_core::model::backtest::Backtest;
use effortcast_core::schedule::Schedule;
use serde::Serialize;
use utoipa::ToSchema;

/// A quote, or with `for_client` the client's copy of it.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(crate) enum Quoted {
    Quote(Quote),
    ClientCopy(ClientCopy),
}

/// A plan, or with `for_client` the client's copy of it.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(crate) enum Scheduled {
    Schedule(Schedule),
    ClientPlan(ClientPlan),
}

/// The result of whichever study was started.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(crate) enum Studied {
    Comparison(Comparison),
    Backtest(Backtest),
}
