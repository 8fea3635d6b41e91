//! Choosing a setting and learning the size of errors, both by splitting the training set again.

use super::trial::fit_each;
use super::tuning::{Choice, Search, Tuning, best, pooled};
use super::{
    Attempt, Calibrated, Calibration, Doubt, FeatureProfile, Fitted, Guess, Spec, Train, Trial,
    swarm, try_settings,
};
use crate::data::Dataset;
use crate::learners::{Fit, Setting};
use crate::measure::Scored;
use crate::split::{LEAST_FOR_REPLAY, Split, k_fold};
use crate::{Context, Result};

/// A training set past the sum of these is validated once, on a sample with this many (training,
/// test) rows.
const LARGE: (usize, usize) = (3000, 1000);

/// The latest rows of a dated training set in blocks, each tested on the rows before it, as new
/// work will be. `None` if there are too few rows or dates for that.
fn latest_blocks(data: &Dataset) -> Option<Vec<Split>> {
    let dates = data
        .dates
        .as_ref()
        .filter(|_| data.len() >= LEAST_FOR_REPLAY)?;
    let order = data.by_date();
    let tested = &order[data.len() - (data.len() / 2).min(LARGE.1)..];
    let blocks = if data.len() > LARGE.0 + LARGE.1 { 1 } else { 3 };
    let split = |(fold, block): (usize, &[usize])| {
        let earlier = &order[..order.partition_point(|&row| dates[row] < dates[block[0]])];
        let train = earlier[earlier.len().saturating_sub(LARGE.0)..].to_vec();
        let enough = 4 * earlier.len() >= data.len();
        enough.then(|| Split {
            train: Some(train),
            ..Split::holding_out(0, fold, block.to_vec())
        })
    };
    tested
        .chunks(tested.len().div_ceil(blocks))
        .enumerate()
        .map(split)
        .collect()
}

fn inner_trials(train: &Train) -> Vec<Trial> {
    let count = train.data.len();
    let seed = train.seed.child("inner");
    let splits = if let Some(splits) = latest_blocks(&train.data) {
        splits
    } else if count > LARGE.0 + LARGE.1 {
        let order = seed.shuffled(count);
        vec![Split {
            train: Some(order[LARGE.1..][..LARGE.0].to_vec()),
            ..Split::holding_out(0, 0, order[..LARGE.1].to_vec())
        }]
    } else {
        k_fold(count, if count < 20 { 5 } else { 3 }, 0, seed)
    };
    splits
        .iter()
        .map(|split| Trial::of(&train.data, split, seed))
        .collect()
}

fn choose(
    spec: &Spec,
    trains: &[Train],
    tuning: &Tuning,
    cx: &Context,
) -> Result<Vec<Fit<Choice>>> {
    let settings = spec.settings(tuning.grid);
    if tuning.search == Search::Swarm && settings.len() > 1 {
        return cx.map(trains, |train, cx| {
            swarm::search(spec, &inner_trials(train), tuning, train.seed, cx)
        });
    }
    let trials: Vec<Vec<Trial>> = trains.iter().map(inner_trials).collect();
    let counts: Vec<usize> = trials.iter().map(Vec::len).collect();
    let trials: Vec<Trial> = trials.into_iter().flatten().collect();
    let mut tried = try_settings(spec, &trials, &settings, false, cx, |scored| scored)?.into_iter();
    Ok(counts
        .into_iter()
        .map(|count| {
            best(
                pooled(&settings, &tried.by_ref().take(count).collect::<Vec<_>>()),
                tuning,
            )
        })
        .collect())
}

/// Fits each training set with its own setting, and gives what `keep` makes of (index, fit).
///
/// # Errors
/// Only if cancelled.
pub fn fit_with<R: Send>(
    spec: &Spec,
    trains: &[Train],
    settings: &[Fit<Setting>],
    cx: &Context,
    keep: impl Fn(usize, Fitted) -> R + Sync,
) -> Result<Vec<Fit<R>>> {
    let pairs: Vec<_> = trains
        .iter()
        .zip(settings)
        .map(|(train, setting)| {
            (
                train,
                setting.as_ref().map_or(&[][..], std::slice::from_ref),
            )
        })
        .collect();
    let fits = fit_each(spec, &pairs, cx, keep)?.into_iter().zip(settings);
    Ok(fits
        .map(|(mut fits, setting)| {
            setting
                .as_ref()
                .map_err(String::clone)
                .and_then(|_| fits.remove(0))
        })
        .collect())
}

/// Validates inside each training set, unless there is nothing to choose.
fn choices(
    spec: &Spec,
    trains: &[Train],
    tuning: &Tuning,
    cx: &Context,
) -> Result<Vec<Fit<Choice>>> {
    match spec.settings(tuning.grid).len() {
        1 => Ok(trains
            .iter()
            .map(|_| {
                Ok(Choice {
                    setting: spec.fixed().clone(),
                    scored: Vec::new(),
                })
            })
            .collect()),
        count => choose(
            spec,
            trains,
            tuning,
            &cx.part(2.0 * count as f64 / (2.0 * count as f64 + 1.0)),
        ),
    }
}

fn settings(choices: &[Fit<Choice>]) -> Vec<Fit<Setting>> {
    choices
        .iter()
        .map(|choice| {
            choice
                .as_ref()
                .map(|choice| choice.setting.clone())
                .map_err(String::clone)
        })
        .collect()
}

/// Tunes and fits a learner on each training set, and gives what `keep` makes of (index, fit).
///
/// # Errors
/// Only if cancelled.
pub fn fit_all<R: Send>(
    spec: &Spec,
    trains: &[Train],
    tuning: &Tuning,
    cx: &Context,
    keep: impl Fn(usize, Fitted) -> R + Sync,
) -> Result<Vec<Fit<R>>> {
    fit_with(
        spec,
        trains,
        &settings(&choices(spec, trains, tuning, cx)?),
        cx,
        keep,
    )
}

/// The guesses that tuning already made with the setting that it chose.
fn attempts_of_tuning(choice: &Choice) -> Vec<Attempt> {
    let attempt = |scored: &Scored| {
        Attempt::new(
            Guess::Point {
                estimate: scored.predicted,
                doubt: Doubt::NONE,
            },
            scored.actual,
        )
    };
    choice.scored.iter().map(attempt).collect()
}

/// Guesses for rows held out inside each training set, by a learner that has nothing to tune.
fn inner_attempts(spec: &Spec, trains: &[Train], cx: &Context) -> Result<Vec<Fit<Vec<Attempt>>>> {
    let by_train: Vec<Vec<Trial>> = trains.iter().map(inner_trials).collect();
    let trials: Vec<&Trial> = by_train.iter().flatten().collect();
    let setting = std::slice::from_ref(spec.fixed());
    let jobs: Vec<_> = trials.iter().map(|trial| (&trial.train, setting)).collect();
    let attempts = fit_each(spec, &jobs, cx, |at, fitted| {
        Attempt::all(&fitted, &trials[at].train.data.frame, &trials[at].test)
    })?;
    let mut attempts = attempts.into_iter().flatten();
    let pool = |trials: &Vec<Trial>| {
        let own: Vec<Fit<Vec<Attempt>>> = attempts.by_ref().take(trials.len()).collect();
        Ok(own.into_iter().collect::<Fit<Vec<_>>>()?.concat())
    };
    Ok(by_train.iter().map(pool).collect())
}

/// [`fit_all`] for fits that give ranges too, which answer to errors on rows held out inside each
/// training set.
///
/// # Errors
/// Only if cancelled.
pub fn calibrate_all<R: Send>(
    spec: &Spec,
    trains: &[Train],
    tuning: &Tuning,
    cx: &Context,
    keep: impl Fn(usize, Calibrated) -> R + Sync,
) -> Result<Vec<Fit<R>>> {
    let choices = choices(spec, trains, tuning, cx)?;
    let attempts = if spec.tuned(tuning.grid).is_empty() {
        inner_attempts(spec, trains, &cx.part(0.67))?
    } else {
        choices
            .iter()
            .map(|choice| {
                choice
                    .as_ref()
                    .map(attempts_of_tuning)
                    .map_err(String::clone)
            })
            .collect()
    };
    let distributes = spec.learner().info().distributes;
    let fits = fit_with(spec, trains, &settings(&choices), cx, |at, fitted| {
        let calibration =
            Calibration::learn(attempts[at].as_ref().map_err(String::clone)?, distributes);
        let profiles = FeatureProfile::all(&trains[at].data.frame, &fitted);
        Ok(keep(
            at,
            Calibrated {
                fitted,
                calibration,
                profiles,
            },
        ))
    })?;
    Ok(fits.into_iter().map(Fit::flatten).collect())
}
