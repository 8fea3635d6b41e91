//! Running blocking work a few at a time.

use crate::reply::Refusal;
use axum::http::StatusCode;
use effortcast_core::{Context, Result};
use std::sync::Arc;
use tokio::sync::Semaphore;

/// Runs work on another thread once the semaphore allows. The turn lasts until the work really
/// ends.
pub(crate) async fn in_turn<T: Send + 'static>(
    turns: Arc<Semaphore>,
    cx: Context,
    work: impl FnOnce(&Context) -> Result<T> + Send + 'static,
) -> Result<T, Refusal> {
    let turn = turns.acquire_owned().await;
    let done = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        cx.check().and_then(|()| work(&cx))
    });
    let broke = |_| {
        Refusal::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "effortcast failed on this request",
            "please report it, with what the terminal shows",
        )
    };
    Ok(done.await.map_err(broke)??)
}
