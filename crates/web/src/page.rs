//! The page and its files, which are built into the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use effortcast_report::render::STYLE;
use include_dir::{Dir, include_dir};

use crate::reply::Refusal;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

pub(crate) fn routes() -> Router {
    let page = get(async || Html(include_str!("../assets/index.html")));
    Router::new()
        .route("/", page.clone())
        .route("/w/{*screen}", page)
        .route(
            "/styles/report.css",
            get(async || ([(CONTENT_TYPE, CSS)], STYLE)),
        )
        .fallback(asset)
}

async fn asset(address: Uri) -> Result<Response, Refusal> {
    let path = address.path().trim_start_matches('/');
    let kind = match path.rsplit_once('.') {
        Some((_, "css")) => Some(CSS),
        Some((_, "js")) => Some(SCRIPT),
        Some((_, "svg")) => Some("image/svg+xml"),
        _ => None,
    };
    let unknown = || {
        Refusal::new(
            StatusCode::NOT_FOUND,
            "there is no such page",
            "see /api/openapi.json",
        )
    };
    let (file, kind) = ASSETS.get_file(path).zip(kind).ok_or_else(unknown)?;
    Ok(([(CONTENT_TYPE, kind)], file.contents()).into_response())
}
