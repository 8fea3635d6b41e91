//! Histories that have been read and learnt from, so that a changed form costs no training.

use std::sync::Arc;

use effortcast_core::{Context, Result, Shelf};
use effortcast_io::Input;

use crate::{Estimator, TrainOptions};

const MOST_HISTORIES: usize = 4;
const MOST_CELLS: usize = 5_000_000;

/// The estimators that were used last.
pub struct Estimators(Shelf<String, Arc<Estimator>>);

impl Default for Estimators {
    fn default() -> Self {
        Self(Shelf::new(MOST_HISTORIES, MOST_CELLS))
    }
}

impl Estimators {
    /// The estimator of a history. `identity` must differ wherever the files do.
    ///
    /// # Errors
    /// As [`Estimator::new`].
    pub fn of(
        &self,
        identity: &str,
        history: &[Input],
        options: &TrainOptions,
        cx: &Context,
    ) -> Result<Arc<Estimator>> {
        // What counts as finished moves on at midnight.
        let today = options.common.read.today_or_now()?;
        let key = format!("{identity} {today} {options:?}");
        if let Some(known) = self.0.get(&key) {
            return Ok(known);
        }
        let estimator = Arc::new(Estimator::new(history, options, cx)?);
        self.0.put(key, estimator.cells(), estimator.clone());
        Ok(estimator)
    }
}
