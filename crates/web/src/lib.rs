//! The web app and its JSON API. It listens on loopback only, opens no file that a request names,
//! and connects nowhere.

mod api;
mod guard;
mod limits;
mod page;
mod reply;
mod request;
mod results;
mod router;
mod stored;
mod studies;
mod turns;
mod work;

use std::net::Ipv4Addr;
use std::sync::Arc;

use effortcast_core::{Change, Detailed, Error, Result};
pub use stored::Workspaces;

/// Serves until Ctrl-C. `ready` is told the address to open, once it is listening. Without
/// workspaces, only the routes that store nothing work.
///
/// # Errors
/// If the port cannot be had.
pub fn serve(
    port: u16,
    threads: Option<usize>,
    workspaces: Result<Workspaces>,
    ready: impl FnOnce(String),
) -> Result<()> {
    let failed = |error: std::io::Error| {
        Error::access(
            format!("cannot serve on port {port}: {error}"),
            "choose another",
        )
        .remedied_by([Change::choose("port")])
    };
    let query = workspaces
        .as_ref()
        .map(|workspaces| format!("/?token={}", workspaces.token))
        .unwrap_or_default();
    let router = router::router(Arc::new(work::App::new(threads)), workspaces);

    // All real work happens on other threads, so one is enough to answer.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(failed)?;
    let served = runtime.block_on(async {
        let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        ready(format!("http://{}{query}", listener.local_addr()?));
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
