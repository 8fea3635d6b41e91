//! A plan, for a client: dates, and nothing of the pace or the people behind them.

use serde::Serialize;

use super::letter::Letter;
use crate::schedule::{Dates, Schedule};
use crate::{Coverage, FORMAT_VERSION};

/// When one item or group is done.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct ClientDate {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub name: String,
    pub finish: Dates,
}

/// Everything that a client is shown of a plan.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct ClientPlan {
    pub format_version: u32,
    pub proposal: Letter,
    pub coverage: Coverage,
    pub finish: Dates,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<ClientDate>,
    pub backlog: Vec<ClientDate>,
}

impl ClientPlan {
    /// What a client may see of a plan.
    pub fn of(plan: &Schedule, letter: Letter) -> Self {
        let groups = plan.groups.iter().map(|group| ClientDate {
            id: None,
            name: group.name.clone(),
            finish: group.finish,
        });
        let backlog = plan.backlog.iter().map(|item| ClientDate {
            id: item.id.clone(),
            name: item.name.clone(),
            finish: item.finish,
        });
        Self {
            format_version: FORMAT_VERSION,
            proposal: letter,
            coverage: plan.coverage,
            finish: plan.finish,
            groups: groups.collect(),
            backlog: backlog.collect(),
        }
    }
}
