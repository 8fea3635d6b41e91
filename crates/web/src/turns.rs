//! Running blocking work a few at a time.

use std::sync::Arc;

use axum::http::StatusCode;
use effortcast_core::{Context, Error};
use tokio::sync::Semaphore;

use crate::reply::{Refusal, Reply};

/// What work can fail with.
pub(crate) trait Failure: From<Error> + Into<Refusal> + Send + 'static {}

impl<E: From<Error> + Into<Refusal> + Send + 'static> Failure for E {}

pub(crate) async fn off_thread<T: Send + 'static, E: Failure>(
    work: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> Reply<T> {
    let broke = |_| {
        Refusal::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "effortcast failed on this request",
            "please report it, with what the terminal shows",
        )
    };
    tokio::task::spawn_blocking(work)
        .await
        .map_err(broke)?
        .map_err(Into::into)
}

/// Runs work on another thread once the semaphore allows. The turn lasts until the work really
/// ends.
pub(crate) async fn in_turn<T: Send + 'static, E: Failure>(
    turns: Arc<Semaphore>,
    cx: Context,
    work: impl FnOnce(&Context) -> Result<T, E> + Send + 'static,
) -> Reply<T> {
    let turn = turns.acquire_owned().await;
    off_thread(move || {
        let _turn = turn;
        cx.check()?;
        work(&cx)
    })
    .await
}
