//! A history as it happened: each item is estimated from the work that had finished before it
//! began, and its range answers to the errors that were known by then.
//!
//! A backtest replays all of it and a track record the latest part, in the same stages, so they
//! give an item the same estimate.

use super::held_out::{Audit, HeldOut, MOST_TESTED, Tried};
use crate::data::{Guard, History, MIN_PROJECTS};
use crate::fitting::Attempt;
use crate::fitting::{Calibration, Fitted, Train, Tuning, calibrate_all, fit_all};
use crate::split::LEAST_FOR_REPLAY;
use crate::{Context, Result, Seed, Spec};

/// The model is refitted when the finished work has grown by this share, so all fits together cost
/// about 11 of the last.
pub const REFIT_GROWTH: f64 = 0.1;

/// How many of the latest errors a range answers to. Older ones are of another time.
pub(super) const RECENT: usize = 1000;

/// Ranges are calibrated afresh after this many items, even where the model is not refitted.
const RECALIBRATE_EVERY: usize = 250;

/// A learner of single figures has no range without errors. Until this many are known, it is
/// validated in folds.
const LEAST_ERRORS: usize = 30;

/// One fit of the replay.
struct Stage {
    /// How many finished items it learns from.
    learnt_from: usize,
    /// The rows that it estimates, in the order in which they began.
    rows: Vec<usize>,
}

/// What one stage's fit made of its rows.
struct Guessed {
    tried: Vec<Tried>,
    /// From folds of its training set, where too few errors were known.
    own_calibration: Option<Calibration>,
}

/// The stages of one history.
pub(super) struct Replay<'a> {
    history: &'a History,
    by_finish: Vec<usize>,
    stages: Vec<Stage>,
}

/// How many of a history's latest items its track record tests.
pub(super) fn latest_count(history: &History) -> usize {
    history.data.len().div_ceil(2).min(MOST_TESTED)
}

impl<'a> Replay<'a> {
    /// Every item that began after enough others had finished.
    pub(super) fn whole(history: &'a History) -> Self {
        let by_finish = history.data.by_date();
        let mut stages: Vec<Stage> = Vec::new();
        for row in history.by_start() {
            let finished = by_finish.partition_point(|&earlier| history.precedes(earlier, row));
            match stages.last_mut() {
                Some(stage)
                    if (finished as f64) < stage.learnt_from as f64 * (1.0 + REFIT_GROWTH) =>
                {
                    stage.rows.push(row)
                }
                _ if finished >= MIN_PROJECTS => stages.push(Stage {
                    learnt_from: finished,
                    rows: vec![row],
                }),
                _ => {}
            }
        }
        Self {
            history,
            by_finish,
            stages,
        }
    }

    /// The latest items, unless the history has too few rows or dates to show how it would do from
    /// here on.
    pub(super) fn latest(history: &'a History) -> Option<Self> {
        let count = history.data.len();
        if history.data.dates.is_none() || count < LEAST_FOR_REPLAY {
            return None;
        }
        let mut replay = Self::whole(history);
        let mut wanted = latest_count(history);
        for stage in replay.stages.iter_mut().rev() {
            stage.rows.drain(..stage.rows.len().saturating_sub(wanted));
            wanted -= stage.rows.len();
        }
        replay.stages.retain(|stage| !stage.rows.is_empty());
        (wanted == 0 && 4 * replay.stages.first()?.learnt_from >= count).then_some(replay)
    }

    /// How many models it fits.
    pub(super) fn refits(&self) -> usize {
        self.stages.len()
    }

    /// Fits each stage, with the columns that `guard` allows it.
    pub(super) fn run(
        &self,
        learner: &Spec,
        guard: Option<&dyn Guard>,
        seed: Seed,
        cx: &Context,
    ) -> Result<Audit> {
        let distributes = learner.learner().info().distributes;
        let cost = |at: &usize| self.stages[*at].learnt_from.clamp(200, 20_000) as f64;
        let places = Vec::from_iter(0..self.stages.len());
        let guessed = cx.map_weighted(&places, cost, |&at, cx| {
            let validates = !distributes && !self.has_enough_errors(at);
            self.guess(&self.stages[at], learner, guard, validates, seed, cx)
        })?;

        let all: Vec<&Tried> = guessed.iter().flat_map(|stage| &stage.tried).collect();
        let mut blocks = Vec::new();
        let mut start = 0;
        for stage in &guessed {
            for block in stage.tried.chunks(RECALIBRATE_EVERY) {
                blocks.push(Block {
                    earlier: &all[..start],
                    tried: block,
                    own_calibration: stage.own_calibration.as_ref(),
                });
                start += block.len();
            }
        }
        let held_out = cx.map_owned(blocks, |block| block.held_out(self.history, distributes))?;
        let latest = all.iter().rev().take(RECENT).map(|tried| &tried.attempt);
        Ok(Audit {
            held_out: held_out.concat(),
            in_date_order: true,
            calibration: Calibration::learn(latest, distributes),
        })
    }

    fn has_enough_errors(&self, stage: usize) -> bool {
        let first = self.stages[stage].rows[0];
        let earlier = self.stages[..stage].iter().flat_map(|stage| &stage.rows);
        earlier
            .filter(|&&row| self.history.precedes(row, first))
            .nth(LEAST_ERRORS - 1)
            .is_some()
    }

    fn guess(
        &self,
        stage: &Stage,
        learner: &Spec,
        guard: Option<&dyn Guard>,
        validates: bool,
        seed: Seed,
        cx: &Context,
    ) -> Result<Guessed> {
        let mut known = self.by_finish[..stage.learnt_from].to_vec();
        known.sort_unstable();
        let allowed = guard
            .and_then(|guard| guard.predictors(&known))
            .map(|frame| self.history.data.with_frame(frame));
        let data = allowed.as_ref().unwrap_or(&self.history.data);
        let trains = [Train {
            data: data.select(&known),
            seed,
        }];
        let guessed = |fitted: &Fitted, own_calibration| {
            let attempts = Attempt::all(fitted, &trains[0].data.frame, &data.select(&stage.rows));
            Guessed {
                tried: Tried::all(&stage.rows, attempts, &trains[0]),
                own_calibration,
            }
        };
        let mut fits = if validates {
            calibrate_all(learner, &trains, &Tuning::default(), cx, |_, fit| {
                guessed(&fit.fitted, Some(fit.calibration))
            })?
        } else {
            fit_all(learner, &trains, &Tuning::default(), cx, |_, fitted| {
                guessed(&fitted, None)
            })?
        };
        fits.remove(0).map_err(|reason| learner.failure(reason))
    }
}

/// Items whose ranges share one calibration.
struct Block<'a> {
    /// All that began before them.
    earlier: &'a [&'a Tried],
    tried: &'a [Tried],
    own_calibration: Option<&'a Calibration>,
}

impl Block<'_> {
    fn held_out(&self, history: &History, distributes: bool) -> Vec<HeldOut> {
        let calibration = self.own_calibration.cloned().unwrap_or_else(|| {
            let known = self
                .earlier
                .iter()
                .rev()
                .filter(|tried| history.precedes(tried.row, self.tried[0].row));
            Calibration::learn(known.take(RECENT).map(|tried| &tried.attempt), distributes)
        });
        self.tried
            .iter()
            .map(|tried| HeldOut::new(history, tried, &calibration))
            .collect()
    }
}
