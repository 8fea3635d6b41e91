//! What can be asked of a workspace.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What can be asked of a workspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Question {
    Inspect,
    Estimate,
    /// An estimate with a price.
    Bid,
    /// A client's copy of the bid, or of the estimate if there is no rate.
    Proposal,
    Plan,
    ClientPlan,
    Review,
    Backtest,
    Compare,
}

impl Question {
    /// Whether it may take minutes, and so runs in the background.
    pub fn is_a_study(self) -> bool {
        matches!(self, Self::Backtest | Self::Compare)
    }

    /// Whether its result is a quote, which can be reviewed.
    pub(crate) fn gives_a_quote(self) -> bool {
        matches!(self, Self::Estimate | Self::Bid | Self::Proposal)
    }

    pub(crate) fn is_about_new_work(self) -> bool {
        self.gives_a_quote() || matches!(self, Self::Plan | Self::ClientPlan)
    }
}
