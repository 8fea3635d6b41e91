//! Keeps out other users of this machine, who can reach loopback too.

use std::sync::Arc;

use axum::extract::{Query, Request, State};
use axum::http::StatusCode;
use axum::http::header::AUTHORIZATION;
use axum::middleware::Next;
use axum::response::Response;
use effortcast_core::{Error, sha256};
use serde::Deserialize;

use super::state::Stored;
use crate::reply::Refusal;

#[derive(Deserialize)]
struct InAddress {
    token: String,
}

/// No cookie holds it, since a cookie goes to every port of a host.
fn offered(request: &Request) -> Option<String> {
    let header = request
        .headers()
        .get(AUTHORIZATION)
        .and_then(|value| value.to_str().ok());
    let in_header = header
        .and_then(|header| header.split_once(' '))
        .map(|(_, token)| token.into());
    in_header.or_else(|| {
        Some(
            Query::<InAddress>::try_from_uri(request.uri())
                .ok()?
                .0
                .token,
        )
    })
}

pub(super) async fn only_with_the_token(
    State(stored): State<Result<Arc<Stored>, Error>>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let stored = stored.map_err(|_| {
        Refusal::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "this server has nowhere to keep workspaces",
            "see what effortcast serve printed when it started",
        )
    })?;
    // Hashes are compared, so that the time taken tells nothing of the token.
    if offered(&request).map(sha256) != Some(sha256(&stored.token)) {
        return Err(Refusal::new(
            StatusCode::UNAUTHORIZED,
            "stored work needs the token",
            "open the whole address that effortcast serve printed",
        ));
    }
    request.extensions_mut().insert(stored);
    Ok(next.run(request).await)
}
