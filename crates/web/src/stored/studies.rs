//! Starting and stopping a workspace's studies.

use axum::http::StatusCode;
use axum::{Extension, Json};
use effortcast_core::Context;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::answers::Asking;
use super::opened::Opened;
use super::state::Granted;
use crate::reply::{Refusal, Reply};
use crate::request::InPath;

pub(super) fn routes() -> OpenApiRouter {
    OpenApiRouter::new().routes(routes!(start_run, stop_run))
}

/// Start a backtest or a comparison. When it has finished, it is among the saved results.
#[utoipa::path(put, path = "/api/workspaces/{id}/runs/{question}", params(Asking), responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn start_run(
    Extension(stored): Granted,
    InPath(Asking { id, question }): InPath<Asking>,
) -> Reply<Json<Opened>> {
    if !question.is_a_study() {
        return Err(Refusal::new(
            StatusCode::BAD_REQUEST,
            "that is no study",
            "run a backtest or a comparison",
        ));
    }
    let wanted = id.clone();
    let workspace = stored.with_store(move |store| store.get(&wanted)).await?;
    let as_it_is = workspace.clone();
    let shared = stored.clone();
    let work = move |cx: &Context| shared.adviser.about(as_it_is).keep(question, None, cx);
    stored
        .runs
        .start(&workspace, question, Context::new(stored.app.threads), work);
    stored.opened(id).await
}

/// Stop it.
#[utoipa::path(delete, path = "/api/workspaces/{id}/runs/{question}", params(Asking), responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn stop_run(
    Extension(stored): Granted,
    InPath(Asking { id, question }): InPath<Asking>,
) -> Reply<Json<Opened>> {
    stored.runs.cancel(&id, question);
    stored.opened(id).await
}
