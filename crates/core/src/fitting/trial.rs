//! Fitting many settings to many training sets at once, so that learners can share work and fill
//! their lanes.

use std::sync::Arc;

use super::{Fitted, Spec};
use crate::data::Dataset;
use crate::learners::{Fit, Job, Setting};
use crate::measure::{Scored, Yardstick};
use crate::recipe::Recipe;
use crate::split::Split;
use crate::{Context, Result, Seed};

/// One batch holds at most about this many fits, which bounds its memory.
const BATCH_FITS: usize = 12_000;

/// Rows to learn from, and the seed for every random choice made on them.
pub struct Train {
    /// The rows.
    pub data: Dataset,
    /// The seed.
    pub seed: Seed,
}

impl Train {
    /// The training side of a split.
    ///
    /// A learner takes dates to mean that it will be asked about the future, so they are kept only
    /// where that is so.
    pub fn of(data: &Dataset, split: &Split, seed: Seed) -> Self {
        let mut train = data.select(&split.train(data.len()));
        let is_asked_about_past =
            train
                .dates
                .as_ref()
                .zip(data.dates.as_ref())
                .is_some_and(|(trained, all)| {
                    let (_, latest) = crate::stats::summary::span(trained);
                    split.test.iter().any(|&row| all[row] < latest)
                });
        if is_asked_about_past {
            train.dates = None;
        }
        Self {
            data: train,
            seed: split.seed(seed),
        }
    }
}

/// A training set, and rows to try its fits on.
pub struct Trial {
    pub(super) train: Train,
    pub(super) test: Dataset,
}

impl Trial {
    /// Both sides of a split.
    pub fn of(data: &Dataset, split: &Split, seed: Seed) -> Self {
        Self {
            train: Train::of(data, split, seed),
            test: data.select(&split.test),
        }
    }
}

/// Fits each training set with each of its settings, and keeps only what `keep` makes of (index,
/// fit).
pub(super) fn fit_each<R: Send>(
    spec: &Spec,
    trains: &[(&Train, &[Setting])],
    cx: &Context,
    keep: impl Fn(usize, Fitted) -> R + Sync,
) -> Result<Vec<Vec<Fit<R>>>> {
    let learner = spec.learner();
    let mut kept = Vec::with_capacity(trains.len());
    let info = learner.info();
    while let rest @ [(first, settings), ..] = &trains[kept.len()..] {
        let room =
            (BATCH_FITS / settings.len().max(1)).min(info.batch_rows / first.data.len().max(1));
        let batch = &rest[..room.clamp(1, rest.len())];
        let done = kept.len();
        let cx = cx.part(batch.len() as f64 / rest.len() as f64);
        let prepared = cx.part(0.01).map(batch, |&(train, _), cx| {
            let (recipe, data) = Recipe::fit(&train.data, &info, spec.fixed(), train.seed, cx)?;
            Ok((
                Arc::new(recipe),
                data,
                train.data.floor(),
                spec.seed(train.seed),
            ))
        })?;
        let jobs = batch
            .iter()
            .zip(&prepared)
            .flat_map(|((_, settings), (_, data, _, seed))| {
                settings.iter().map(move |setting| Job {
                    setting,
                    data,
                    rows: None,
                    seed: *seed,
                })
            });
        let fits = learner.fit_batch(&jobs.collect::<Vec<_>>(), &cx.part(0.97))?;

        let owners = batch
            .iter()
            .enumerate()
            .flat_map(|(at, (_, settings))| settings.iter().map(move |setting| (at, setting)));
        let finished = cx.map_owned(owners.zip(fits).collect(), |((at, setting), fit)| {
            let (recipe, data, floor, _) = &prepared[at];
            let setting = setting.clone();
            let recipe = recipe.clone();
            let features = data.frame.features().clone();
            fit.map(|learnt| {
                keep(
                    done + at,
                    Fitted {
                        setting,
                        recipe,
                        features,
                        learnt,
                        floor: *floor,
                    },
                )
            })
        })?;
        let mut finished = finished.into_iter();
        kept.extend(
            batch
                .iter()
                .map(|(_, settings)| finished.by_ref().take(settings.len()).collect::<Vec<_>>()),
        );
    }
    Ok(kept)
}

/// Tries every setting on every trial, and gives what `keep` makes of its scored predictions, as
/// `[trial][setting]`. They are the learner's own if `raw`, and floored if not.
///
/// # Errors
/// Only if cancelled.
pub fn try_settings<R: Send>(
    spec: &Spec,
    trials: &[Trial],
    settings: &[Setting],
    raw: bool,
    cx: &Context,
    keep: impl Fn(Vec<Scored>) -> R + Sync,
) -> Result<Vec<Vec<Fit<R>>>> {
    let trains: Vec<_> = trials
        .iter()
        .map(|trial| (&trial.train, settings))
        .collect();
    let yardsticks: Vec<_> = trials
        .iter()
        .map(|trial| Yardstick::new(&trial.train.data.efforts))
        .collect();
    fit_each(spec, &trains, cx, |at, fitted| {
        let test = &trials[at].test;
        let predicted = if raw {
            fitted.raw_all(&test.frame)
        } else {
            fitted.predict_all(&test.frame)
        };
        keep(yardsticks[at].score_all(&test.efforts, &predicted))
    })
}
