//! The routes that store nothing, and need no token.

use std::sync::Arc;

use axum::Json;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::Response;
use effortcast_core::comparison::{Plan, Protocol};
use effortcast_core::learners::LEARNERS;
use effortcast_core::review::Review;
use effortcast_core::{Notice, sha256};
use effortcast_io::{Adds, Input, Inspection};
use effortcast_jobs::{
    Answer, BacktestOptions, Common, CompareOptions, EXAMPLE, EstimateOptions, New, StudyFiles,
    from_json,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::limits::UPLOAD_BYTES;
use crate::reply::{Form, Refusal, Reply};
use crate::request::{InBody, InPath, InQuery, Sent};
use crate::results::{Quoted, Scheduled, Studied};
use crate::studies::Status;
use crate::work::App;

/// How many files one request may name.
const MOST_FILES: usize = 64;

type Shared = State<Arc<App>>;

pub(crate) fn routes(app: Arc<App>) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(upload))
        .layer(DefaultBodyLimit::max(UPLOAD_BYTES))
        .routes(routes!(example))
        .routes(routes!(learners))
        .routes(routes!(headers))
        .routes(routes!(inspect))
        .routes(routes!(estimate))
        .routes(routes!(estimate_notices))
        .routes(routes!(plan))
        .routes(routes!(review))
        .routes(routes!(compare))
        .routes(routes!(backtest))
        .routes(routes!(status, cancel))
        .routes(routes!(result))
        .with_state(app)
}

/// A question about uploaded files.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Ask {
    /// The ids of the history's files.
    history: Vec<String>,
    /// The ids of files with more columns for the same items.
    #[serde(default)]
    join: Vec<String>,
    /// The ids of files of time entries, which add up to each item's effort.
    #[serde(default)]
    time: Vec<String>,
    /// For a review: the id of a saved quote. The history is then its actuals.
    quote: Option<String>,
    /// For an estimate or a plan: the id of a file of new projects.
    new: Option<String>,
    /// For an estimate: new projects, as values by column. Without this or `new`, the history's
    /// unfinished rows.
    #[schema(value_type = Option<Vec<Object>>)]
    projects: Option<Vec<Map<String, Value>>>,
    /// The command's flags, with underscores:
    /// `{"target": "hours", "coverage": 0.9, "use": ["size"]}`.
    #[serde(default)]
    #[schema(value_type = Object)]
    options: Map<String, Value>,
}

impl Ask {
    fn history(&self, app: &App) -> Reply<Vec<Input>> {
        if self.history.is_empty()
            || self.history.len() + self.join.len() + self.time.len() > MOST_FILES
        {
            return Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                format!("a history has 1 to {MOST_FILES} files"),
                "name them by the ids from /api/files",
            ));
        }
        let lists = [
            (&self.history, Adds::Rows),
            (&self.join, Adds::Columns),
            (&self.time, Adds::Time),
        ];
        lists
            .into_iter()
            .flat_map(|(ids, adds)| ids.iter().map(move |id| Ok(app.file(id)?.adding(adds))))
            .collect()
    }

    fn new_projects(&self, app: &App) -> Reply<New> {
        let text = |value: &Value| {
            value.as_str().map_or_else(
                || {
                    if value.is_null() {
                        String::new()
                    } else {
                        value.to_string()
                    }
                },
                str::to_owned,
            )
        };
        let pairs = |project: &Map<String, Value>| {
            project
                .iter()
                .map(|(column, value)| (column.clone(), text(value)))
                .collect()
        };
        match (&self.new, &self.projects) {
            (Some(_), Some(_)) => Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                "both new and projects are given",
                "give one of them",
            )),
            (Some(id), None) => app.file(id).map(New::File),
            (None, Some(projects)) => Ok(New::Typed(projects.iter().map(pairs).collect())),
            (None, None) => Ok(New::Pending),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Naming {
    /// What messages call the file. It is never used as a path.
    name: String,
}

/// A file that the server holds, until it needs the room.
#[derive(Serialize, ToSchema)]
struct Uploaded {
    id: String,
}

/// Upload a file's bytes.
#[utoipa::path(post, path = "/api/files", params(Naming), request_body(content_type = "application/octet-stream"),
    responses((status = 200, body = Uploaded), (status = "4XX", body = Refusal)))]
async fn upload(
    State(app): Shared,
    InQuery(naming): InQuery<Naming>,
    Sent(bytes): Sent,
) -> Reply<Json<Uploaded>> {
    let name: String = naming.name.chars().take(200).collect();
    let id = sha256(sha256(&bytes) + &name);
    app.files
        .put(id.clone(), bytes.len(), Input::new(&name, bytes));
    Ok(Json(Uploaded { id }))
}

#[derive(Serialize, ToSchema)]
struct ExampleFile {
    name: &'static str,
    content: &'static str,
}

/// The made-up example: a history, new projects, and a tracker's export.
#[utoipa::path(get, path = "/api/example", responses((status = 200, body = Vec<ExampleFile>)))]
async fn example() -> Json<[ExampleFile; EXAMPLE.len()]> {
    Json(EXAMPLE.map(|(name, content)| ExampleFile { name, content }))
}

#[derive(Serialize, ToSchema)]
struct Learner {
    name: &'static str,
    about: &'static str,
    /// Whether a comparison includes it unasked.
    compared: bool,
}

/// The learners.
#[utoipa::path(get, path = "/api/learners", responses((status = 200, body = Vec<Learner>)))]
async fn learners() -> Json<Vec<Learner>> {
    let usual = Plan::of(Protocol::Nested).learners;
    let compared = |name: &str| usual.iter().any(|spec| spec.name() == name);
    Json(
        LEARNERS
            .iter()
            .map(|(name, learner)| Learner {
                name,
                about: learner.info().about,
                compared: compared(name),
            })
            .collect(),
    )
}

/// The first file's headers, to choose the effort from where it cannot be found.
#[utoipa::path(post, path = "/api/headers", request_body = Ask, responses((status = 200, body = Vec<String>), (status = "4XX", body = Refusal)))]
async fn headers(State(app): Shared, InBody(ask): InBody<Ask>) -> Reply<Json<Vec<String>>> {
    let history = ask.history(&app)?;
    let options = from_json::<Common>(ask.options)?;
    let table = app
        .answer(move |_| history[0].table(options.read.sheet.as_deref(), &[]))
        .await?;
    Ok(Json(
        table
            .columns
            .into_iter()
            .map(|column| column.name)
            .collect(),
    ))
}

/// How a history is read, as `effortcast inspect` says.
#[utoipa::path(post, path = "/api/inspect", params(Form), request_body = Ask, responses((status = 200, body = Inspection), (status = "4XX", body = Refusal)))]
async fn inspect(
    State(app): Shared,
    InQuery(form): InQuery<Form>,
    InBody(ask): InBody<Ask>,
) -> Reply<Response> {
    let history = ask.history(&app)?;
    let options = from_json(ask.options)?;
    app.answer(move |cx| {
        form.of(&Answer::Inspection(effortcast_jobs::inspect(
            &history, &options, cx,
        )?))
    })
    .await
}

/// A quote, as `effortcast estimate` gives it.
#[utoipa::path(post, path = "/api/estimate", params(Form), request_body = Ask, responses((status = 200, body = Quoted), (status = "4XX", body = Refusal)))]
async fn estimate(
    State(app): Shared,
    InQuery(form): InQuery<Form>,
    InBody(ask): InBody<Ask>,
) -> Reply<Response> {
    quote(app, ask, move |answer| form.of(answer)).await
}

/// What the author of a quote should know. A client's copy holds none of it.
#[utoipa::path(post, path = "/api/estimate/notices", request_body = Ask, responses((status = 200, body = Vec<Notice>), (status = "4XX", body = Refusal)))]
async fn estimate_notices(
    State(app): Shared,
    InBody(ask): InBody<Ask>,
) -> Reply<Json<Vec<Notice>>> {
    quote(app, ask, |answer| Ok(Json(answer.notices()))).await
}

/// What `show` makes of a quote.
async fn quote<T: Send + 'static>(
    app: Arc<App>,
    ask: Ask,
    show: impl FnOnce(&Answer) -> effortcast_core::Result<T> + Send + 'static,
) -> Reply<T> {
    let history = ask.history(&app)?;
    let new = ask.new_projects(&app)?;
    let options = from_json::<EstimateOptions>(ask.options)?;
    let identity = format!("{:?}", [ask.history, ask.join, ask.time]);
    let shared = app.clone();
    app.answer(move |cx| {
        let estimator = shared
            .estimators
            .of(&identity, &history, &options.train, &cx.part(0.1))?;
        show(&estimator.answer(&new, &options.quote, cx)?)
    })
    .await
}

/// When a backlog will be done, as `effortcast plan` says.
#[utoipa::path(post, path = "/api/plan", params(Form), request_body = Ask, responses((status = 200, body = Scheduled), (status = "4XX", body = Refusal)))]
async fn plan(
    State(app): Shared,
    InQuery(form): InQuery<Form>,
    InBody(ask): InBody<Ask>,
) -> Reply<Response> {
    let history = ask.history(&app)?;
    let new = match ask.new_projects(&app)? {
        New::File(input) => Some(input),
        New::Pending => None,
        _ => {
            let help = "upload them as a file, or give their number as the option items";
            return Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                "a plan takes no typed projects",
                help,
            ));
        }
    };
    let options = from_json(ask.options)?;
    app.answer(move |cx| {
        form.of(&effortcast_jobs::plan(
            &history,
            new.as_ref(),
            &options,
            cx,
        )?)
    })
    .await
}

/// How a saved quote held, as `effortcast review` says.
#[utoipa::path(post, path = "/api/review", params(Form), request_body = Ask, responses((status = 200, body = Review), (status = "4XX", body = Refusal)))]
async fn review(
    State(app): Shared,
    InQuery(form): InQuery<Form>,
    InBody(ask): InBody<Ask>,
) -> Reply<Response> {
    let actuals = ask.history(&app)?;
    let unnamed = || {
        Refusal::new(
            StatusCode::BAD_REQUEST,
            "there is no quote to review",
            "upload its JSON, and give the id as quote",
        )
    };
    let quote = app.file(ask.quote.as_ref().ok_or_else(unnamed)?)?;
    let options = from_json(ask.options)?;
    app.answer(move |cx| {
        form.of(&Answer::Review(effortcast_jobs::review(
            &quote, &actuals, &options, cx,
        )?))
    })
    .await
}

/// Start a comparison, as `effortcast compare` makes it.
#[utoipa::path(post, path = "/api/compare", request_body = Ask, responses((status = 202, body = Status), (status = "4XX", body = Refusal)))]
async fn compare(
    State(app): Shared,
    InBody(ask): InBody<Ask>,
) -> Reply<(StatusCode, Json<Status>)> {
    let files = StudyFiles {
        histories: ask.history(&app)?,
        ..StudyFiles::default()
    };
    let options = from_json::<CompareOptions>(ask.options)?;
    let status = app.studies.start(app.threads, move |cx| {
        effortcast_jobs::study(&files, &options, &cx.part(0.005))?
            .run(cx)
            .map(Answer::Comparison)
    })?;
    Ok((StatusCode::ACCEPTED, Json(status)))
}

/// Start a backtest, as `effortcast backtest` makes it.
#[utoipa::path(post, path = "/api/backtest", request_body = Ask, responses((status = 202, body = Status), (status = "4XX", body = Refusal)))]
async fn backtest(
    State(app): Shared,
    InBody(ask): InBody<Ask>,
) -> Reply<(StatusCode, Json<Status>)> {
    let history = ask.history(&app)?;
    let options = from_json::<BacktestOptions>(ask.options)?;
    let status = app.studies.start(app.threads, move |cx| {
        effortcast_jobs::backtest(&history, &options, cx).map(Answer::Backtest)
    })?;
    Ok((StatusCode::ACCEPTED, Json(status)))
}

/// How far a comparison or a backtest has come.
#[utoipa::path(get, path = "/api/studies/{id}", params(("id" = String, Path)), responses((status = 200, body = Status), (status = "4XX", body = Refusal)))]
async fn status(State(app): Shared, InPath(id): InPath<String>) -> Reply<Json<Status>> {
    Ok(Json(app.studies.get(&id)?.status()))
}

/// Stop it.
#[utoipa::path(delete, path = "/api/studies/{id}", params(("id" = String, Path)), responses((status = 200, body = Status), (status = "4XX", body = Refusal)))]
async fn cancel(State(app): Shared, InPath(id): InPath<String>) -> Reply<Json<Status>> {
    let study = app.studies.get(&id)?;
    study.cancel();
    Ok(Json(study.status()))
}

/// Its result.
#[utoipa::path(get, path = "/api/studies/{id}/result", params(("id" = String, Path), Form), responses((status = 200, body = Studied), (status = "4XX", body = Refusal)))]
async fn result(
    State(app): Shared,
    InPath(id): InPath<String>,
    InQuery(form): InQuery<Form>,
) -> Reply<Response> {
    let answer = app.studies.get(&id)?.answer()?;
    app.answer(move |_| form.of(&answer)).await
}
