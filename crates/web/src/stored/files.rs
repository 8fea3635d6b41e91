//! A workspace's files.

use axum::extract::DefaultBodyLimit;
use axum::{Extension, Json};
use effortcast_io::Input;
use effortcast_io::formats::Preview;
use effortcast_workspace::{Purpose, Store, Thing};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::opened::Opened;
use super::state::Granted;
use crate::limits::UPLOAD_BYTES;
use crate::reply::{Refusal, Reply};
use crate::request::{InBody, InPath, InQuery, Sent};

pub(super) fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(add_file))
        .layer(DefaultBodyLimit::max(UPLOAD_BYTES))
        .routes(routes!(get_file, change_file, purge_file))
        .routes(routes!(preview))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Upload {
    /// What messages call the file. It is never used as a path.
    name: String,
    /// Without one, it is found from the content.
    purpose: Option<Purpose>,
    /// The id of the file that this one takes the place of.
    replace: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct FileId {
    id: String,
    file: String,
}

/// Add a file's bytes.
#[utoipa::path(post, path = "/api/workspaces/{id}/files", params(("id" = String, Path), Upload), request_body(content_type = "application/octet-stream"), responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn add_file(
    Extension(stored): Granted,
    InPath(id): InPath<String>,
    InQuery(upload): InQuery<Upload>,
    Sent(bytes): Sent,
) -> Reply<Json<Opened>> {
    let input = Input::new(&upload.name, bytes);
    stored
        .ask(&id, None, move |asked, _| {
            asked.take(&input, upload.purpose, upload.replace.as_deref())
        })
        .await?;
    stored.opened(id).await
}

/// Its bytes again.
#[utoipa::path(get, path = "/api/workspaces/{id}/files/{file}", params(FileId), responses((status = 200, content_type = "application/octet-stream"), (status = "4XX", body = Refusal)))]
async fn get_file(
    Extension(stored): Granted,
    InPath(FileId { id, file }): InPath<FileId>,
) -> Reply<Vec<u8>> {
    stored
        .ask(&id, None, move |asked, _| {
            Ok(asked.open(&file)?.bytes().into())
        })
        .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FileChange {
    purpose: Option<Purpose>,
    deleted: Option<bool>,
}

/// Give it another purpose, put it in the bin, or take it out.
#[utoipa::path(patch, path = "/api/workspaces/{id}/files/{file}", params(FileId), request_body = FileChange, responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn change_file(
    Extension(stored): Granted,
    InPath(FileId { id, file }): InPath<FileId>,
    InBody(change): InBody<FileChange>,
) -> Reply<Json<Opened>> {
    let make = move |store: &Store, workspace: &str| {
        change
            .purpose
            .map_or(Ok(()), |purpose| store.repurpose(workspace, &file, purpose))?;
        change.deleted.map_or(Ok(()), |deleted| {
            store.set_deleted(
                Thing::File {
                    workspace,
                    id: &file,
                },
                deleted,
            )
        })
    };
    stored.after(id, make).await
}

/// Delete for good one that is in the bin.
#[utoipa::path(delete, path = "/api/workspaces/{id}/files/{file}", params(FileId), responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn purge_file(
    Extension(stored): Granted,
    InPath(FileId { id, file }): InPath<FileId>,
) -> Reply<Json<Opened>> {
    stored
        .after(id, move |store, workspace| {
            store.purge(Thing::File {
                workspace,
                id: &file,
            })
        })
        .await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WhichSheet {
    sheet: Option<String>,
}

/// Its sheets and its first rows.
#[utoipa::path(get, path = "/api/workspaces/{id}/files/{file}/preview", params(FileId, WhichSheet), responses((status = 200, body = Preview), (status = "4XX", body = Refusal)))]
async fn preview(
    Extension(stored): Granted,
    InPath(FileId { id, file }): InPath<FileId>,
    InQuery(which): InQuery<WhichSheet>,
) -> Reply<Json<Preview>> {
    stored
        .ask(&id, None, move |asked, _| {
            asked.preview(&file, which.sheet.as_deref())
        })
        .await
        .map(Json)
}
