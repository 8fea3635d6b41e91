//! The web app and its JSON API. It listens on loopback only, opens no file that a request names,
//! and connects nowhere.

use effortcast_core::{Change, Detailed};
mod api;
mod guard;
mod limits;
mod reply;
mod results;
mod studies;
mod turns;
mod work;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use effortcast_core::{Error, Result};

const ASSETS: [(&str, &str, &str); 7] = [
    (
        "/",
        "text/html; charset=utf-8",
        include_str!("../assets/index.html"),
    ),
    (
        "/app.js",
        "text/javascript; charset=utf-8",
        include_str!("../assets/app.js"),
    ),
    (
        "/api.js",
        "text/javascript; charset=utf-8",
        include_str!("../assets/api.js"),
    ),
    (
        "/saved.js",
        "text/javascript; charset=utf-8",
        include_str!("../assets/saved.js"),
    ),
    (
        "/remedy.js",
        "text/javascript; charset=utf-8",
        include_str!("../assets/remedy.js"),
    ),
    (
        "/app.css",
        "text/css; charset=utf-8",
        include_str!("../assets/app.css"),
    ),
    (
        "/report.css",
        "text/css; charset=utf-8",
        effortcast_report::render::STYLE,
    ),
];

/// Serves until Ctrl-C. `ready` is told the address once it is listening.
///
/// # Errors
/// If the port cannot be had.
pub fn serve(port: u16, threads: Option<usize>, ready: impl FnOnce(SocketAddr)) -> Result<()> {
    let failed = |error: std::io::Error| {
        Error::access(
            format!("cannot serve on port {port}: {error}"),
            "choose another",
        )
        .remedied_by([Change::choose("port")])
    };
    let mut router = api::router(Arc::new(work::App::new(threads)));
    for (path, kind, content) in ASSETS {
        router = router.route(
            path,
            get(move || async move { ([(CONTENT_TYPE, kind)], content) }),
        );
    }
    let router = router.layer(axum::middleware::from_fn(guard::only_this_machine));

    // All real work happens on other threads, so one is enough to answer.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(failed)?;
    let served = runtime.block_on(async {
        let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        ready(listener.local_addr()?);
        let listener = axum::serve::ListenerExt::tap_io(listener, |connection| {
            drop(connection.set_nodelay(true))
        });
        tokio::select! {
            served = axum::serve(listener, router).into_future() => served,
            stopped = tokio::signal::ctrl_c() => stopped,
        }
    });
    runtime.shutdown_background();
    served.map_err(failed)
}
