//! Promises about rates, checked where the truth is known. `--nocapture` prints the figures that the docs give.

use effortcast_core::data::{Feature, Frame, History, Meaning};
use effortcast_core::fitting::{Train, Tuning, calibrate_all};
use effortcast_core::measure::Measure;
use effortcast_core::model::{Model, Terms};
use effortcast_core::stats::paired::Test;
use effortcast_core::stats::summary::{deviation, mean, share};
use effortcast_core::study::{Case, Duel, Plan, Protocol, Study};
use effortcast_core::{Coverage, Seed, Spec};
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::made_up::{USUAL, World, cx, projects};

const LEVELS: [f64; 3] = [0.5, 0.8, 0.95];

/// Teams differ in how effort grows, in what matters and in how noisy their work is. A range must hold across them.
fn varied(world: World, seed: u64) -> World {
    let mut rng = Seed(seed).child("team").rng();
    let mut normal = |mean: f64, deviation: f64| mean + deviation * rng.sample::<f64, _>(StandardNormal);
    World { exponent: normal(0.9, 0.25), effect: normal(0.0, 0.5), noise: 0.4 * normal(0.0, 0.5).exp(), ..world }
}

/// Where ranges are known to fall a little short, as docs/method.md says. These may not get worse.
const SHORT: [(&str, f64); 2] = [("heavy tails, 300 rows", 0.95), ("drift, 30 rows", 0.8)];

/// Asserts that the mean of independent hit rates is within three standard errors of the level. Five projects cannot
/// show that noise has light tails or that columns are irrelevant, so their ranges may err by `spare` on the safe side.
fn holds(rates: &[f64], level: f64, spare: f64, what: &str) -> String {
    let short = if SHORT.contains(&(what, level)) { 0.01 } else { 0.0 };
    let (rate, error) = (mean(rates), deviation(rates) / (rates.len() as f64).sqrt());
    assert!(
        (-3.0 * error - short..=3.0 * error + spare).contains(&(rate - level)),
        "{what}: {rate:.3} ± {error:.3} for {level}"
    );
    format!("{:.0}% ± {:.1}", 100.0 * rate, 100.0 * error)
}

fn ranges_hold(name: &str, world: World, rows: usize, histories: u64) {
    // The level moves by 1% a project, and by a factor of e at most. The projects to estimate are the next few.
    let world = World { drift: world.drift.min(0.01 * rows as f64), ..world };
    let tested = (rows / 20).clamp(4, 25);
    let sets: Vec<_> =
        (0..histories).map(|seed| varied(world, seed).rows(rows + tested, seed + 1000 * rows as u64)).collect();
    let trains: Vec<Train> =
        sets.iter().map(|set| Train { data: set.select(&(0..rows).collect::<Vec<_>>()), seed: Seed(1) }).collect();
    let rates = calibrate_all(&Spec::default(), &trains, &Tuning::default(), &cx(), |at, fit| {
        let forecasts: Vec<_> = (rows..rows + tested)
            .map(|row| (fit.forecast(sets[at].frame.row(row)).distribution, sets[at].efforts[row]))
            .collect();
        LEVELS.map(|level| {
            share(
                forecasts
                    .iter()
                    .map(|(forecast, actual)| (forecast.range(Coverage::try_from(level).unwrap()), actual))
                    .map(|((low, high), actual)| (low..=high).contains(actual)),
            )
        })
    });
    let rates: Vec<[f64; 3]> = rates.unwrap().into_iter().map(Result::unwrap).collect();
    let what = format!("{name}, {rows} rows");
    let figures = [0, 1, 2].map(|at| {
        holds(
            &rates.iter().map(|rates| rates[at]).collect::<Vec<_>>(),
            LEVELS[at],
            if rows == 5 { 0.04 } else { 0.0 },
            &what,
        )
    });
    println!("| {what} | {} |", figures.join(" | "));
}

#[test]
fn ranges_hold_on_a_short_history() {
    ranges_hold("plain", USUAL, 12, 100);
}

#[test]
#[ignore = "slow"]
fn ranges_hold_with_heavy_tails_irrelevant_columns_and_drift() {
    let worlds = [
        ("plain", USUAL),
        ("heavy tails", World { tails: 3.0, ..USUAL }),
        ("20 irrelevant columns", World { irrelevant: 20, ..USUAL }),
        ("drift", World { drift: 1.0, ..USUAL }),
    ];
    for (name, world) in worlds {
        [(5, 200), (30, 200), (300, 60), (5000, 30)]
            .into_iter()
            .for_each(|(rows, histories)| ranges_hold(name, world, rows, histories));
    }
}

#[test]
#[ignore = "slow"]
fn totals_hold_when_a_batch_shares_its_luck() {
    for rows in [8, 40] {
        let hit = |seed: u64| {
            let world = varied(USUAL, seed);
            let (new, model) = (
                world.rows(10, seed + 50_000),
                Model::train(world.history(rows, seed), &Spec::default(), Seed(1), &cx()).unwrap(),
            );
            let luck = (0.3 * world.noise * Seed(seed).child("luck").rng().sample::<f64, _>(StandardNormal)).exp();
            let total = model.quote(&projects(new.frame), &Terms::default(), &cx()).unwrap().total;
            f64::from((total.low..=total.high).contains(&(luck * new.efforts.iter().sum::<f64>())))
        };
        println!(
            "| totals of 10, {rows} rows | {} |",
            holds(&(0..300).map(hit).collect::<Vec<_>>(), 0.8, 0.0, "totals")
        );
    }
}

/// How often each test tells two learners apart, over histories of 100 projects. Both are ATLM, each on its own noisy
/// measurement of size. Effort is exactly proportional to true size, so each one's error is that noise.
fn rejections(noises: [f64; 2]) -> [f64; 2] {
    let plan = Plan { learners: vec!["atlm".parse().unwrap()], coverage: None, ..Plan::of(Protocol::Nested) };
    let differ = |seed: u64| {
        let (mut data, mut rng) = (USUAL.rows(100, seed), Seed(seed).child("measure").rng());
        let [first, second] = noises.map(|noise| {
            let measured = data
                .efforts
                .iter()
                .map(|effort| effort * (noise * rng.sample::<f64, _>(StandardNormal)).exp())
                .collect();
            data.frame = Frame::from_columns(100, vec![(Feature::number("size", Meaning::Size), measured)]);
            let plan = Plan { seed: Seed(seed), ..plan.clone() };
            let case = Case::new(History::new("made-up", data.clone()).unwrap(), &plan, &cx()).unwrap();
            Study::new(plan, vec![case]).unwrap().run(&cx()).unwrap().studies.remove(0)
        });
        [Test::CorrectedT, Test::T].map(|test| {
            Duel::new(&first.learners[0], &second.learners[0], Measure::LogError, test, first.overlap).first_wins()
        })
    };
    let verdicts: Vec<_> = (0..1000).map(differ).collect();
    [0, 1].map(|test| {
        share(verdicts.iter().map(|verdict| verdict[test].is_some_and(|first| first || noises[0] == noises[1])))
    })
}

#[test]
#[ignore = "slow"]
fn the_default_test_is_neither_rash_nor_blind() {
    let (equal, halved) = (rejections([0.4, 0.4]), rejections([0.2, 0.4]));
    println!("equal learners called different (corrected, plain): {equal:?}; half the error found: {halved:?}");
    // 5%, and two standard errors over 1,000 histories.
    assert!(equal[0] <= 0.064 && equal[1] > 0.2);
    assert!(halved[0] >= 0.8);
}
