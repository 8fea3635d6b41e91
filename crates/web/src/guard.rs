//! Keeps other sites out. Any page that the user visits can send requests to loopback, or point its
//! own name at it.

use std::time::Duration;

use axum::extract::Request;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_LENGTH, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::sync::Semaphore;

use crate::limits::UPLOAD_BYTES;
use crate::reply::Refusal;

/// How many uploads are held in memory at once while they arrive, and how long each may take.
const UPLOADS: (usize, Duration) = (4, Duration::from_secs(60));

const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; form-action 'none'; base-uri 'none'";

fn check(request: &Request) -> Result<(), Refusal> {
    let header = |name| {
        request
            .headers()
            .get(name)
            .map(|value: &HeaderValue| value.to_str().unwrap_or("?"))
    };
    let host = header(HOST).unwrap_or_default();
    // The port may be a forwarded one.
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    let is_ours = ["127.0.0.1", "localhost", "[::1]"]
        .iter()
        .any(|ours| ours.eq_ignore_ascii_case(name));
    if !is_ours || header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
    {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "this request does not come from the app's own page",
            "open the address that effortcast serve printed",
        ));
    }
    // An archive of a workspace has a limit of its own.
    if request.uri().path() != "/api/workspaces/import"
        && header(CONTENT_LENGTH)
            .and_then(|length| length.parse::<usize>().ok())
            .is_some_and(|length| length > UPLOAD_BYTES)
    {
        return Err(Refusal::too_large());
    }
    Ok(())
}

pub(crate) async fn only_this_machine(request: Request, next: Next) -> Response {
    static UPLOADING: Semaphore = Semaphore::const_new(UPLOADS.0);
    let answer = async {
        check(&request)?;
        if request.uri().path() != "/api/files" {
            return Ok(next.run(request).await);
        }
        let _place = UPLOADING.try_acquire()?;
        let slow = |_| {
            Refusal::new(
                StatusCode::REQUEST_TIMEOUT,
                "the upload took too long",
                "try again",
            )
        };
        tokio::time::timeout(UPLOADS.1, next.run(request))
            .await
            .map_err(slow)
    };
    let mut response = answer.await.into_response();
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}
