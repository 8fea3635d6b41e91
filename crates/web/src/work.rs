//! What the server holds, and running work within its bounds.

use std::sync::Arc;

use axum::http::StatusCode;
use effortcast_core::{Context, Monitor};
use effortcast_io::Input;
use effortcast_jobs::Estimators;
use tokio::sync::Semaphore;

use crate::reply::Refusal;
use crate::studies::Studies;
use crate::turns::{Failure, in_turn};
use effortcast_core::Shelf;

/// How many requests are worked on at once, and how many may be waiting or working.
const MOST_WORKING: usize = 2;
const MOST_WAITING: usize = 32;

pub(crate) struct App {
    pub(crate) threads: Option<usize>,
    pub(crate) files: Shelf<String, Input>,
    pub(crate) estimators: Estimators,
    pub(crate) studies: Studies,
    working: Arc<Semaphore>,
    waiting: Semaphore,
}

/// Stops work whose client has gone.
struct Abandon(Monitor);

impl Drop for Abandon {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl App {
    pub(crate) fn new(threads: Option<usize>) -> Self {
        let files = Shelf::new(64, 256 << 20);

        Self {
            threads,
            files,
            estimators: Estimators::default(),
            studies: Studies::new(),
            working: Arc::new(Semaphore::new(MOST_WORKING)),
            waiting: Semaphore::new(MOST_WAITING),
        }
    }

    pub(crate) fn file(&self, id: &str) -> Result<Input, Refusal> {
        self.files.get(id).ok_or_else(|| {
            Refusal::new(
                StatusCode::GONE,
                "that file is not on the server",
                "upload it again",
            )
        })
    }

    /// Runs the work of one request.
    pub(crate) async fn answer<T: Send + 'static, E: Failure>(
        &self,
        work: impl FnOnce(&Context) -> Result<T, E> + Send + 'static,
    ) -> Result<T, Refusal> {
        let _place = self.waiting.try_acquire()?;
        let cx = Context::new(self.threads);
        let _abandon = Abandon(cx.monitor());
        in_turn(self.working.clone(), cx, work).await
    }
}
