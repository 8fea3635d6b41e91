//! Workspaces that come from elsewhere, or go there.

use axum::extract::DefaultBodyLimit;
use axum::{Extension, Json};
use effortcast_core::sha256;
use effortcast_workspace::archive;
use effortcast_workspace::released::BrowserState;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::opened::Opened;
use super::state::Granted;
use crate::reply::{Refusal, Reply};
use crate::request::{InBody, InPath, Sent};

pub(super) fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(export))
        .routes(routes!(import))
        .routes(routes!(from_browser))
        .layer(DefaultBodyLimit::max(archive::MOST_BYTES))
}

/// A workspace as a ZIP file.
#[utoipa::path(get, path = "/api/workspaces/{id}/export", params(("id" = String, Path)), responses((status = 200, content_type = "application/octet-stream"), (status = "4XX", body = Refusal)))]
async fn export(Extension(stored): Granted, InPath(id): InPath<String>) -> Reply<Vec<u8>> {
    stored
        .with_store(move |store| Ok(archive::pack(store.contents(&id)?)?))
        .await
}

/// Make a workspace of such a file.
#[utoipa::path(post, path = "/api/workspaces/import", request_body(content_type = "application/octet-stream"), responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn import(Extension(stored): Granted, Sent(bytes): Sent) -> Reply<Json<Opened>> {
    let id = stored
        .with_store(move |store| store.create(&archive::unpack(&bytes)?, None))
        .await?;
    stored.opened(id).await
}

/// What the first release kept in the browser.
#[derive(Deserialize, ToSchema)]
struct FromBrowser {
    /// The ids that `/api/files` gave its files.
    history: Vec<String>,
    new: Option<String>,
    #[schema(value_type = Object)]
    state: Value,
}

/// Make a workspace of that, once.
#[utoipa::path(post, path = "/api/workspaces/from-browser", request_body = FromBrowser, responses((status = 200, body = Opened), (status = "4XX", body = Refusal)))]
async fn from_browser(
    Extension(stored): Granted,
    InBody(kept): InBody<FromBrowser>,
) -> Reply<Json<Opened>> {
    let history = kept
        .history
        .iter()
        .map(|id| stored.app.file(id))
        .collect::<Reply<Vec<_>>>()?;
    let new = kept
        .new
        .as_ref()
        .map(|id| stored.app.file(id))
        .transpose()?;
    let origin = sha256(format!("{:?} {:?} {}", kept.history, kept.new, kept.state));
    let contents = BrowserState::of(kept.state)?.with_files(&history, new.as_ref());
    let id = stored
        .with_store(move |store| store.create(&contents, Some(&origin)))
        .await?;
    stored.opened(id).await
}
