//! What fits before a date, and what it would take to be sure of the rest.

use serde::Serialize;

use super::calendar::Workdays;
use crate::data::Day;
use crate::stats::normal;
use crate::{Coverage, Distribution};

/// Whether an item and all above it will be done by a deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// With at least the confidence that was asked for.
    Safe,
    /// Neither of the others.
    AtRisk,
    /// It is as sure not to be.
    Out,
}

impl Verdict {
    pub(super) fn of(chance: f64, confidence: Coverage) -> Self {
        match chance {
            _ if chance >= confidence.share() => Self::Safe,
            _ if chance > 1.0 - confidence.share() => Self::AtRisk,
            _ => Self::Out,
        }
    }
}

/// A date to meet, and three ways to be sure enough of a date.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Deadline {
    /// The date.
    pub date: Day,
    /// The chance that the whole backlog is done by then.
    pub chance: f64,
    /// The chance that counts as safe.
    pub confidence: Coverage,
    /// How many items from the end would have to go.
    pub items_fewer: usize,
    /// The first date that is safe for the whole backlog.
    pub safe_date: Day,
    /// How much more pace or capacity it would take: 0.25 is a quarter more.
    pub pace_more: f64,
}

impl Deadline {
    /// `days` are those of the whole backlog, and `unsafe_items` how many of its items are not
    /// safe.
    pub(super) fn new(
        date: Day,
        workdays: &Workdays,
        confidence: Coverage,
        days: &Distribution,
        unsafe_items: usize,
    ) -> Self {
        let safe_days = days.at(normal::quantile(confidence.share()));
        Self {
            date,
            chance: workdays.chance_by(days, date),
            confidence,
            items_fewer: unsafe_items,
            safe_date: workdays.after(safe_days),
            pace_more: (safe_days / workdays.allowed_by(date) - 1.0).max(0.0),
        }
    }
}
