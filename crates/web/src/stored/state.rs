//! The open store, and work on it.

use std::path::Path;
use std::sync::Arc;

use axum::Extension;
use effortcast_core::{Context, Error, Result};
use effortcast_workspace::{Adviser, Asked, Outcome, Store};

use super::runs::Runs;
use crate::reply::Refusal;
use crate::turns::off_thread;
use crate::work::App;

/// Only a request with the token is given this.
pub(super) type Granted = Extension<Arc<Stored>>;

/// The workspaces that a server keeps.
pub struct Workspaces {
    adviser: Adviser,
    pub(crate) token: String,
}

impl Workspaces {
    /// Opens those in a folder. With `new_token`, the earlier token stops working.
    ///
    /// # Errors
    /// As [`Store::open`].
    pub fn open(folder: &Path, new_token: bool) -> Result<Self> {
        let failed = |fault| {
            Error::access(
                format!("{fault}"),
                "make room on the disk, or choose another folder",
            )
        };
        let store = Store::open(folder)?;
        if new_token {
            store.forget_token().map_err(failed)?;
        }
        let token = store.token().map_err(failed)?;
        // On a full disk the bin can wait, and the rest can still be read.
        drop(store.purge_old());
        Ok(Self {
            adviser: Adviser::new(store),
            token,
        })
    }
}

pub(super) struct Stored {
    pub(super) app: Arc<App>,
    pub(super) adviser: Adviser,
    pub(super) token: String,
    pub(super) runs: Arc<Runs>,
}

impl Stored {
    pub(super) fn new(app: Arc<App>, Workspaces { adviser, token }: Workspaces) -> Self {
        Self {
            app,
            adviser,
            token,
            runs: Arc::default(),
        }
    }

    /// Reads or writes the store. That waits for no estimate, so that a change is saved at once.
    pub(super) async fn with_store<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Store) -> Outcome<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let stored = self.clone();
        off_thread(move || work(&stored.adviser.store)).await
    }

    /// Works on a workspace, if it has the revision that was seen.
    pub(super) async fn ask<T: Send + 'static>(
        self: &Arc<Self>,
        id: &str,
        seen: Option<i64>,
        work: impl FnOnce(&Asked, &Context) -> Outcome<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let stored = self.clone();
        let id = id.to_owned();
        self.app
            .answer(move |cx| {
                work(
                    &stored
                        .adviser
                        .about(stored.adviser.store.as_seen(&id, seen)?),
                    cx,
                )
            })
            .await
    }
}
