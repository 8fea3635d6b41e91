//! The benchmark's clock for one learner: `time_fits LEARNER ROWS FILE...`.
//!
//! It fits the first ROWS rows of each file on one thread, and prints the seconds of one fit and
//! the mean absolute error on the other rows. The last column is the effort.
//! `scripts/benchmark/WekaFits.java` does the same for Weka.
#![allow(clippy::print_stdout)]

use std::error::Error;
use std::time::Instant;

use effortcast_core::data::Dataset;
use effortcast_core::fitting::{Fitted, Train, Tuning, fit_all};
use effortcast_core::stats::summary::mean_of;
use effortcast_core::{Context, Seed, Spec};
use effortcast_io::{Input, Schema};

/// Fits are timed in batches of about this many seconds, until there are this many batches or
/// seconds.
const BATCH: f64 = 0.1;
const ENOUGH: (usize, f64) = (10, 2.0);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [learner, rows, files @ ..] = &arguments[..] else {
        return Err("give a learner, rows and files".into());
    };
    let (spec, rows, cx): (Spec, usize, _) =
        (learner.parse()?, rows.parse()?, Context::new(Some(1)));
    let mut trains = Vec::new();
    let mut tests = Vec::new();
    for (seed, file) in (1..).zip(files) {
        let (_, data) = Schema::of_prepared(Input::open(file.as_ref())?.table(None, &[])?, &cx)?;
        trains.push([Train {
            data: data.select(&Vec::from_iter(0..rows)),
            seed: Seed(seed),
        }]);
        tests.push(data.select(&Vec::from_iter(rows..data.len())));
    }

    let fit_each = || -> Result<Vec<Fitted>, Box<dyn Error>> {
        trains
            .iter()
            .map(|train| {
                Ok(fit_all(&spec, train, &Tuning::default(), &cx, |_, fit| fit)?.remove(0)?)
            })
            .collect()
    };
    let began = Instant::now();
    let mut batches = Vec::new();
    let mut fits = Vec::new();
    while batches.len() < ENOUGH.0 && began.elapsed().as_secs_f64() < ENOUGH.1 {
        let start = Instant::now();
        let mut count = 0;
        while start.elapsed().as_secs_f64() < BATCH {
            fits.clear();
            fits = fit_each()?;
            count += fits.len();
        }
        batches.push(start.elapsed().as_secs_f64() / count as f64);
    }
    let error = |(fit, test): (&Fitted, &Dataset)| {
        mean_of(
            fit.raw_all(&test.frame)
                .iter()
                .zip(&test.efforts)
                .map(|(guess, actual)| (guess - actual).abs()),
        )
    };
    println!(
        "{} {}",
        batches.into_iter().fold(f64::MAX, f64::min),
        mean_of(fits.iter().zip(&tests).map(error))
    );
    Ok(())
}
