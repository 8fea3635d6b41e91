//! Comparisons and backtests, which run one at a time in the background.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use axum::http::StatusCode;
use effortcast_core::{Context, Error, Monitor, Result};
use effortcast_jobs::Answer;
use serde::Serialize;
use tokio::sync::Semaphore;
use utoipa::ToSchema;

use crate::reply::Refusal;
use crate::turns::in_turn;
use effortcast_core::Shelf;

/// How many may be waiting or running, and how many are remembered.
const STUDIES: (usize, usize) = (4, 8);

pub(crate) struct Studies {
    known: Shelf<String, Arc<Running>>,
    turn: Arc<Semaphore>,
    queue: Arc<Semaphore>,
    next: AtomicU64,
}

pub(crate) struct Running {
    id: String,
    monitor: Monitor,
    outcome: OnceLock<Result<Arc<Answer>, Refusal>>,
}

/// How far a study has come.
#[derive(Serialize, ToSchema)]
pub(crate) struct Status {
    id: String,
    /// Whether its result, or its refusal, is ready.
    done: bool,
    /// From 0 to 1.
    progress: f64,
}

impl Running {
    pub(crate) fn status(&self) -> Status {
        Status {
            id: self.id.clone(),
            done: self.outcome.get().is_some(),
            progress: self.monitor.progress(),
        }
    }

    pub(crate) fn answer(&self) -> Result<Arc<Answer>, Refusal> {
        self.outcome.get().cloned().unwrap_or_else(|| {
            Err(Refusal::new(
                StatusCode::CONFLICT,
                "this study is still running",
                "ask again when its status says done",
            ))
        })
    }

    pub(crate) fn cancel(&self) {
        self.monitor.cancel();
        drop(self.outcome.set(Err(Error::cancelled().into())));
    }
}

impl Studies {
    pub(crate) fn new() -> Self {
        // Numbers start at the time, so that a page from an earlier run of the server never gets
        // another's study.
        let now = std::time::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| time.as_millis() as u64);
        Self {
            known: Shelf::new(STUDIES.1, usize::MAX),
            turn: Arc::new(Semaphore::new(1)),
            queue: Arc::new(Semaphore::new(STUDIES.0)),
            next: AtomicU64::new(now),
        }
    }

    pub(crate) fn start(
        &self,
        threads: Option<usize>,
        work: impl FnOnce(&Context) -> Result<Answer> + Send + 'static,
    ) -> Result<Status, Refusal> {
        let place = self.queue.clone().try_acquire_owned()?;
        let cx = Context::new(threads);
        let turn = self.turn.clone();
        let study = Arc::new(Running {
            id: self.next.fetch_add(1, Relaxed).to_string(),
            monitor: cx.monitor(),
            outcome: OnceLock::new(),
        });
        self.known
            .put(study.id.clone(), 0, study.clone())
            .iter()
            .for_each(|forgotten| forgotten.cancel());
        let status = study.status();
        tokio::spawn(async move {
            drop(
                study
                    .outcome
                    .set(in_turn(turn, cx, work).await.map(Arc::new)),
            );
            drop(place);
        });
        Ok(status)
    }

    pub(crate) fn get(&self, id: &str) -> Result<Arc<Running>, Refusal> {
        self.known.get(id).ok_or_else(|| {
            Refusal::new(
                StatusCode::NOT_FOUND,
                "the server does not have that study",
                "start it again",
            )
        })
    }
}
