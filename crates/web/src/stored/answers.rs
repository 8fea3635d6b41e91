//! Answers, worked out from a workspace as it is stored.

use axum::http::StatusCode;
use axum::response::Response;
use axum::{Extension, Json};
use effortcast_workspace::{Basis, Question, View};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::state::Granted;
use crate::reply::{Form, Refusal, Reply};
use crate::request::{InPath, InQuery};

pub(super) fn routes() -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(basis))
        .routes(routes!(view))
        .routes(routes!(reasons))
        .routes(routes!(answer))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct Asking {
    pub(super) id: String,
    pub(super) question: Question,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Seen {
    /// Refuse with status 409 unless the workspace still has this revision.
    revision: Option<i64>,
}

/// The question, unless it would keep the request waiting for minutes.
pub(super) fn quick(question: Question) -> Reply<Question> {
    match question.is_a_study() {
        true => Err(Refusal::new(
            StatusCode::BAD_REQUEST,
            "that is a study",
            "start it under /runs, and it saves itself",
        )),
        false => Ok(question),
    }
}

#[derive(Serialize, ToSchema)]
struct BasisReply {
    #[serde(flatten)]
    basis: Basis,
    /// Why the history cannot be read.
    problem: Option<Refusal>,
}

/// How the files were read, even if they could not be.
#[utoipa::path(get, path = "/api/workspaces/{id}/basis", params(("id" = String, Path)), responses((status = 200, body = BasisReply), (status = "4XX", body = Refusal)))]
async fn basis(Extension(stored): Granted, InPath(id): InPath<String>) -> Reply<Json<BasisReply>> {
    let basis = stored.ask(&id, None, |asked, cx| asked.basis(cx)).await?;
    Ok(Json(BasisReply {
        problem: basis.fault.clone().map(Refusal::from),
        basis,
    }))
}

/// An answer, as the app shows it.
#[utoipa::path(get, path = "/api/workspaces/{id}/views/{question}", params(Asking), responses((status = 200, body = View), (status = "4XX", body = Refusal)))]
async fn view(
    Extension(stored): Granted,
    InPath(Asking { id, question }): InPath<Asking>,
) -> Reply<Json<View>> {
    let question = quick(question)?;
    stored
        .ask(&id, None, move |asked, cx| asked.view(question, cx))
        .await
        .map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WhichItem {
    /// Its place in the result, from 0.
    place: usize,
}

/// Why one item has its estimate, as part of a page.
#[utoipa::path(get, path = "/api/workspaces/{id}/views/{question}/reasons", params(Asking, WhichItem, Seen), responses((status = 200, body = String), (status = "4XX", body = Refusal)))]
async fn reasons(
    Extension(stored): Granted,
    InPath(Asking { id, question }): InPath<Asking>,
    InQuery(item): InQuery<WhichItem>,
    InQuery(seen): InQuery<Seen>,
) -> Reply<String> {
    let question = quick(question)?;
    stored
        .ask(&id, seen.revision, move |asked, cx| {
            asked.reasons(question, item.place, cx)
        })
        .await
}

/// An answer, as the command line gives it.
#[utoipa::path(get, path = "/api/workspaces/{id}/answers/{question}", params(Asking, Form, Seen), responses((status = 200), (status = "4XX", body = Refusal)))]
async fn answer(
    Extension(stored): Granted,
    InPath(Asking { id, question }): InPath<Asking>,
    InQuery(form): InQuery<Form>,
    InQuery(seen): InQuery<Seen>,
) -> Reply<Response> {
    let question = quick(question)?;
    stored
        .ask(&id, seen.revision, move |asked, cx| {
            Ok(form.of(&*asked.answer(question, cx)?)?)
        })
        .await
}
