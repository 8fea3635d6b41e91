//! A workspace as a page holds it. Every change to one is answered with this.

use std::sync::Arc;

use axum::Json;
use effortcast_workspace::{Doubt, Outcome, Store, Workspace};
use serde::Serialize;
use utoipa::ToSchema;

use super::runs::RunStatus;
use super::state::Stored;
use crate::reply::Reply;

#[derive(Serialize, ToSchema)]
pub(super) struct Opened {
    #[serde(flatten)]
    workspace: Workspace,
    /// While this stays the same, so does `/basis`.
    basis_key: String,
    doubts: Vec<Doubt>,
    /// Those of all workspaces, since they take turns.
    runs: Vec<RunStatus>,
    /// When the server started.
    serving_since: u64,
}

impl Stored {
    pub(super) async fn opened(self: &Arc<Self>, id: String) -> Reply<Json<Opened>> {
        // A run ends only after it is saved. In this order, it is in one list or the other.
        let runs = self.runs.all();
        let workspace = self.with_store(move |store| store.get(&id)).await?;
        Ok(Json(Opened {
            basis_key: workspace.basis_key(),
            doubts: workspace.doubts(),
            workspace,
            runs,
            serving_since: self.runs.since,
        }))
    }

    /// The workspace after a change to it.
    pub(super) async fn after(
        self: &Arc<Self>,
        id: String,
        change: impl FnOnce(&Store, &str) -> Outcome<()> + Send + 'static,
    ) -> Reply<Json<Opened>> {
        let changed = id.clone();
        self.with_store(move |store| change(store, &changed))
            .await?;
        self.opened(id).await
    }
}
