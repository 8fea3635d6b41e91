//! All the routes, and the OpenAPI description that is made from them.

use std::sync::Arc;

use axum::routing::get;
use axum::{Json, Router};
use effortcast_core::{Result, VERSION};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;

use crate::stored::{self, Workspaces};
use crate::work::App;
use crate::{api, guard, page};

#[derive(OpenApi)]
#[openapi(info(
    title = "effortcast",
    version = VERSION,
    description = "Upload files, then name them by id. Results are the command line's JSON. \
        The routes under /api/workspaces need the token that serve prints, as `Authorization: Bearer TOKEN`."
))]
struct Description;

pub(crate) fn router(app: Arc<App>, workspaces: Result<Workspaces>) -> Router {
    let (router, description) = OpenApiRouter::with_openapi(Description::openapi())
        .merge(api::routes(app.clone()))
        .merge(stored::routes(app, workspaces))
        .split_for_parts();
    router
        .route("/api/openapi.json", get(async move || Json(description)))
        .merge(page::routes())
        .layer(axum::middleware::from_fn(guard::only_this_machine))
}
