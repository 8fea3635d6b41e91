//! The parts of a request. One that cannot be read is refused in the same form as anything else.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use crate::reply::{Refusal, Reply};

pub(crate) struct InPath<T>(pub(crate) T);
pub(crate) struct InQuery<T>(pub(crate) T);
pub(crate) struct InBody<T>(pub(crate) T);
/// The body as it is.
pub(crate) struct Sent(pub(crate) Bytes);

fn refusal(status: StatusCode, text: String) -> Refusal {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => Refusal::too_large(),
        _ => Refusal::new(status, text, "see /api/openapi.json"),
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for InPath<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Reply<Self> {
        let found = Path::from_request_parts(parts, state).await;
        found
            .map(|Path(value)| Self(value))
            .map_err(|fault| refusal(fault.status(), fault.body_text()))
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for InQuery<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        let found = Query::try_from_uri(&parts.uri);
        found
            .map(|Query(value)| Self(value))
            .map_err(|fault| refusal(fault.status(), fault.body_text()))
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for InBody<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Reply<Self> {
        let found = Json::from_request(request, state).await;
        found
            .map(|Json(value)| Self(value))
            .map_err(|fault| refusal(fault.status(), fault.body_text()))
    }
}

impl<S: Send + Sync> FromRequest<S> for Sent {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Reply<Self> {
        let found = Bytes::from_request(request, state).await;
        found
            .map(Self)
            .map_err(|fault| refusal(fault.status(), fault.body_text()))
    }
}
