//! Scores `auto` under priors of the caller's choosing, for `scripts/learn_priors`.
//!
//! Each line of standard input is a [`Trial`] as JSON, and gives a line of its [`Scores`].
#![allow(clippy::print_stdout)]

use std::error::Error;
use std::path::PathBuf;

use effortcast_core::data::Guard;
use effortcast_core::learners::auto::{Auto, Priors};
use effortcast_core::stats::summary::mean_of;
use effortcast_core::{Context, Coverage, Seed};
use effortcast_io::{Input, ReadOptions, Reading};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
struct Trial {
    priors: Priors,
    /// A CSV file with a column called "effort".
    history: PathBuf,
    splits: Vec<Split>,
}

#[derive(Deserialize)]
struct Split {
    train: Vec<usize>,
    test: Vec<usize>,
}

/// Means over the tested rows, before any calibration.
#[derive(Serialize)]
struct Scores {
    log_error: f64,
    /// Of the 80% range, on the log scale.
    interval_score: f64,
    coverage: f64,
}

fn tested(
    reading: &Reading,
    split: &Split,
    priors: &Priors,
    cx: &Context,
) -> effortcast_core::Result<Vec<Scores>> {
    let whole = &reading.history.data;
    let allowed = (!split.train.is_empty())
        .then(|| reading.guard.predictors(&split.train))
        .flatten();
    let data = allowed.map_or(whole.clone(), |frame| whole.with_frame(frame));
    let auto = Auto::fit(&data.select(&split.train), priors, Seed::default(), cx)?;
    let score = |&row: &usize| {
        let guess = auto.distribution(data.frame.row(row), None);
        let (low, high) = guess.range(Coverage::default());
        let [low, middle, high] =
            [low, guess.median(), high].map(|end| (end / data.efforts[row]).ln());
        let miss = low.max(0.0) + (-high).max(0.0);
        Scores {
            log_error: middle.abs(),
            interval_score: high - low + 10.0 * miss,
            coverage: f64::from(miss == 0.0),
        }
    };
    Ok(split.test.iter().map(score).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = ReadOptions {
        target: Some("effort".into()),
        ..ReadOptions::default()
    };
    for line in std::io::stdin().lines() {
        let trial: Trial = serde_json::from_str(&line?)?;
        let cx = Context::new(Some(1));
        let reading = Reading::of(&[Input::open(&trial.history)?], &options, &cx)?;
        let rows = cx.map(&trial.splits, |split, cx| {
            tested(&reading, split, &trial.priors, cx)
        })?;
        let mean = |of: fn(&Scores) -> f64| mean_of(rows.iter().flatten().map(of));
        let scores = Scores {
            log_error: mean(|row| row.log_error),
            interval_score: mean(|row| row.interval_score),
            coverage: mean(|row| row.coverage),
        };
        println!("{}", serde_json::to_string(&scores)?);
    }
    Ok(())
}
