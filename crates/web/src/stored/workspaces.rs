//! Making, listing, changing and deleting workspaces.

use axum::{Extension, Json};
use effortcast_workspace::{Contents, Edit, Example, Listed, Question, Store, Thing};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::opened::Opened;
use super::runs::RunStatus;
use super::state::Granted;
use crate::reply::{Refusal, Reply};
use crate::request::{InBody, InPath};

pub(super) fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(list, create))
        .routes(routes!(open, change, purge))
        .routes(routes!(edit))
}

#[derive(Serialize, ToSchema)]
struct Overview {
    workspaces: Vec<Listed>,
    runs: Vec<RunStatus>,
}

/// All workspaces, and the studies under way.
#[utoipa::path(get, path = "/api/workspaces", responses((status = 200, body = Overview), (status = "4XX", body = Refusal)))]
async fn list(Extension(stored): Granted) -> Reply<Json<Overview>> {
    Ok(Json(Overview {
        workspaces: stored.with_store(Store::list).await?,
        runs: stored.runs.all(),
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewWorkspace {
    /// Without one, its first file names it.
    name: Option<String>,
    example: Option<Example>,
}

/// Make a workspace.
#[utoipa::path(post, path = "/api/workspaces", request_body = NewWorkspace, responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn create(
    Extension(stored): Granted,
    InBody(new): InBody<NewWorkspace>,
) -> Reply<Json<Opened>> {
    let mut contents = new
        .example
        .map_or_else(Contents::default, Example::contents);
    contents.name = new.name.unwrap_or(contents.name);
    let id = stored
        .with_store(move |store| store.create(&contents, None))
        .await?;
    stored.opened(id).await
}

/// One workspace.
#[utoipa::path(get, path = "/api/workspaces/{id}", params(("id" = String, Path)), responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn open(Extension(stored): Granted, InPath(id): InPath<String>) -> Reply<Json<Opened>> {
    stored.opened(id).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct WorkspaceChange {
    name: Option<String>,
    deleted: Option<bool>,
}

/// Rename it, put it in the bin, or take it out.
#[utoipa::path(patch, path = "/api/workspaces/{id}", params(("id" = String, Path)), request_body = WorkspaceChange, responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn change(
    Extension(stored): Granted,
    InPath(id): InPath<String>,
    InBody(change): InBody<WorkspaceChange>,
) -> Reply<Json<Opened>> {
    if change.deleted == Some(true) {
        stored.runs.cancel(&id, Question::Backtest);
        stored.runs.cancel(&id, Question::Compare);
    }
    let make = move |store: &Store, id: &str| {
        change.name.map_or(Ok(()), |name| store.rename(id, &name))?;
        change.deleted.map_or(Ok(()), |deleted| {
            store.set_deleted(Thing::Workspace(id), deleted)
        })
    };
    stored.after(id, make).await
}

/// Delete for good one that is in the bin.
#[utoipa::path(delete, path = "/api/workspaces/{id}", operation_id = "purge_workspace", params(("id" = String, Path)), responses((status = 200), (status = "4XX", body = Refusal)))]
async fn purge(Extension(stored): Granted, InPath(id): InPath<String>) -> Reply<()> {
    stored
        .with_store(move |store| store.purge(Thing::Workspace(&id)))
        .await
}

/// Change its choices.
#[utoipa::path(post, path = "/api/workspaces/{id}/edits", params(("id" = String, Path)), request_body = Vec<Edit>, responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn edit(
    Extension(stored): Granted,
    InPath(id): InPath<String>,
    InBody(edits): InBody<Vec<Edit>>,
) -> Reply<Json<Opened>> {
    stored.after(id, |store, id| store.edit(id, edits)).await
}
