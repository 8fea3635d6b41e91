//! The routes that reach stored work. All need the token, and share nothing with those that do not.

mod access;
mod answers;
mod files;
mod opened;
mod runs;
mod saved;
mod state;
mod studies;
mod transfer;
mod workspaces;

use std::sync::Arc;

use axum::middleware::from_fn_with_state;
use effortcast_core::Result;
pub use state::Workspaces;
use utoipa_axum::router::OpenApiRouter;

use crate::work::App;

pub(crate) fn routes(app: Arc<App>, workspaces: Result<Workspaces>) -> OpenApiRouter {
    let stored = workspaces.map(|workspaces| Arc::new(state::Stored::new(app, workspaces)));
    workspaces::routes()
        .merge(transfer::routes())
        .merge(files::routes())
        .merge(answers::routes())
        .merge(saved::routes())
        .merge(studies::routes())
        .route_layer(from_fn_with_state(stored, access::only_with_the_token))
}
