//! Saved quotes, plans and studies. They are sent as bytes and never as a page, since an imported
//! one may hold anything.

use axum::{Extension, Json};
use effortcast_workspace::{Question, Thing};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::answers::quick;
use super::opened::Opened;
use super::state::Granted;
use crate::reply::{Refusal, Reply};
use crate::request::{InBody, InPath, InQuery};

pub(super) fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(save))
        .routes(routes!(get_saved, change_saved, purge_saved))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Saving {
    question: Question,
    name: Option<String>,
    /// Refuse with status 409 unless the workspace still has this revision.
    revision: Option<i64>,
}

/// Save a quote or a plan as it stands.
#[utoipa::path(post, path = "/api/workspaces/{id}/saved", params(("id" = String, Path)), request_body = Saving, responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn save(
    Extension(stored): Granted,
    InPath(id): InPath<String>,
    InBody(saving): InBody<Saving>,
) -> Reply<Json<Opened>> {
    let question = quick(saving.question)?;
    stored
        .ask(&id, saving.revision, move |asked, cx| {
            asked.keep(question, saving.name.as_deref(), cx)
        })
        .await?;
    stored.opened(id).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct SavedId {
    id: String,
    saved: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WhichDownload {
    /// One of its `downloads`. Without this, the report that the app shows.
    download: Option<String>,
}

/// A saved result.
#[utoipa::path(get, path = "/api/workspaces/{id}/saved/{saved}", params(SavedId, WhichDownload), responses((status = 200, content_type = "application/octet-stream"), (status = "4XX", body = Refusal)))]
async fn get_saved(
    Extension(stored): Granted,
    InPath(SavedId { id, saved }): InPath<SavedId>,
    InQuery(which): InQuery<WhichDownload>,
) -> Reply<Vec<u8>> {
    stored
        .with_store(move |store| match which.download {
            Some(name) => store.rendering(&id, &saved, &name),
            None => store.report(&id, &saved),
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SavedChange {
    deleted: bool,
}

/// Put it in the bin, or take it out.
#[utoipa::path(patch, path = "/api/workspaces/{id}/saved/{saved}", params(SavedId), request_body = SavedChange, responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn change_saved(
    Extension(stored): Granted,
    InPath(SavedId { id, saved }): InPath<SavedId>,
    InBody(change): InBody<SavedChange>,
) -> Reply<Json<Opened>> {
    stored
        .after(id, move |store, workspace| {
            store.set_deleted(
                Thing::Saved {
                    workspace,
                    id: &saved,
                },
                change.deleted,
            )
        })
        .await
}

/// Delete for good one that is in the bin.
#[utoipa::path(delete, path = "/api/workspaces/{id}/saved/{saved}", params(SavedId), responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn purge_saved(
    Extension(stored): Granted,
    InPath(SavedId { id, saved }): InPath<SavedId>,
) -> Reply<Json<Opened>> {
    stored
        .after(id, move |store, workspace| {
            store.purge(Thing::Saved {
                workspace,
                id: &saved,
            })
        })
        .await
}
