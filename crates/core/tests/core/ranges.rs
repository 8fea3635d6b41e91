//! Promises about ranges and totals, checked where the truth is known. `--nocapture` prints the
//! figures.

use effortcast_core::data::{Dataset, Feature, Frame, History, Meaning};
use effortcast_core::model::{Model, Quote, Terms};
use effortcast_core::stats::summary::{deviation, mean, share};
use effortcast_core::{Context, Coverage, Seed};
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::made_up::{USUAL, backtested, cx, json, projects};
use crate::teams::{Team, Work};

const LEVELS: [f64; 3] = [0.5, 0.8, 0.95];

fn train(past: Dataset, learner: &str, cx: &Context) -> Model {
    Model::train(
        History::new("made-up", past).unwrap(),
        &learner.parse().unwrap(),
        Seed(1),
        cx,
    )
    .unwrap()
}

fn quote(model: &Model, frame: &Frame, level: f64, cx: &Context) -> Quote {
    let terms = Terms {
        coverage: Coverage::try_from(level).unwrap(),
        ..Terms::default()
    };
    model.quote(&projects(frame.clone()), &terms, cx).unwrap()
}

fn hit_rate(quote: &Quote, actuals: &[f64]) -> f64 {
    share(
        quote
            .estimates
            .iter()
            .zip(actuals)
            .map(|(item, actual)| (item.amount.low..=item.amount.high).contains(actual)),
    )
}

/// What `trial` makes of each of some teams, by its seed.
fn over_teams<T: Send>(teams: u64, trial: impl Fn(u64, &Context) -> T + Sync) -> Vec<T> {
    cx().map(&Vec::from_iter(0..teams), |seed, cx| Ok(trial(*seed, cx)))
        .unwrap()
}

/// Whether the mean of independent hit rates is within three standard errors of the level.
fn holds(rates: &[f64], level: f64, what: &str) -> bool {
    let error = deviation(rates) / (rates.len() as f64).sqrt();
    let holds = (mean(rates) - level).abs() <= 3.0 * error;
    println!(
        "{what}, {level}: {:.1}% ± {:.1}{}",
        100.0 * mean(rates),
        100.0 * error,
        if holds { "" } else { ", a miss" }
    );
    holds
}

fn ranges_hold(learner: &str, work: Work, rows: usize, teams: u64) -> bool {
    let rates = over_teams(teams, |seed, cx| {
        let (past, next) =
            Team::new(work, seed + 1000 * rows as u64).rows(rows, (rows / 20).clamp(4, 25));
        let model = train(past, learner, cx);
        LEVELS.map(|level| hit_rate(&quote(&model, &next.frame, level, cx), &next.efforts))
    });
    let what = format!("{learner}, {work:?}, {rows} rows");
    let verdicts = [0, 1, 2].map(|at| {
        holds(
            &Vec::from_iter(rates.iter().map(|rates| rates[at])),
            LEVELS[at],
            &what,
        )
    });
    verdicts == [true; 3]
}

#[test]
fn ranges_hold_on_a_short_history() {
    assert!(ranges_hold("auto", Work::Overhead, 12, 60));
}

#[test]
#[ignore = "slow"]
fn ranges_hold_for_every_kind_of_work_and_length_of_history() {
    let mut misses = 0;
    for work in [
        Work::Points,
        Work::Overhead,
        Work::Blowups,
        Work::Irrelevant,
        Work::Drifting,
    ] {
        for (rows, teams) in [(5, 200), (8, 200), (30, 200), (300, 60), (5000, 30)] {
            misses += usize::from(!ranges_hold("auto", work, rows, teams));
        }
    }
    assert_eq!(misses, 0);
}

#[test]
fn many_equal_rows_keep_their_range_and_an_honest_record_with_any_learner() {
    let (past, next) = Team::new(Work::Points, 1).with_noise(0.7).rows(1500, 1500);
    for learner in [
        "auto",
        "median",
        "linear",
        "rt",
        "analogy:k=1",
        "forest:trees=10,leaf=1,features=1",
    ] {
        let quote = quote(
            &train(past.clone(), learner, &cx()),
            &next.frame,
            0.8,
            &cx(),
        );
        // Each of the two samples has a standard error of 1%, and their difference of 1.5%.
        for rate in [hit_rate(&quote, &next.efforts), quote.track_record.hit_rate] {
            assert!((0.755..0.845).contains(&rate), "{learner}: {rate}");
        }
        // Each sum has a standard error of 2.5%.
        let spent: f64 = next.efforts.iter().sum();
        assert!(
            (0.9..1.1).contains(&(quote.total.expected / spent)),
            "{learner}: {}",
            quote.total.expected / spent
        );
    }
}

#[test]
fn expected_efforts_add_up_on_very_noisy_work() {
    for learner in ["auto", "linear", "atlm"] {
        let sums = over_teams(40, |seed, cx| {
            let (past, next) = Team::new(Work::Points, seed).with_noise(1.5).rows(40, 200);
            let quote = quote(&train(past, learner, cx), &next.frame, 0.8, cx);
            assert!(
                quote.total.estimate <= quote.total.expected
                    && quote.total.expected < quote.total.high,
                "{learner}"
            );
            (quote.total.expected, next.efforts.iter().sum::<f64>())
        });
        let (expected, spent): (Vec<f64>, Vec<f64>) = sums.into_iter().unzip();
        // The mean of 1,600 such efforts has a standard error of 9%.
        let ratio = mean(&expected) / mean(&spent);
        assert!((0.73..1.27).contains(&ratio), "{learner}: {ratio}");
    }
}

#[test]
fn no_item_helps_to_set_its_own_range() {
    let (past, _) = Team::new(Work::Drifting, 3).rows(120, 0);
    for learner in ["auto", "atlm"] {
        let replay = |past: Dataset| {
            let history = History::new("made-up", past).unwrap();
            backtested(&history, &learner.parse().unwrap()).items
        };
        let mut changed = past.clone();
        changed.efforts[80] *= 30.0;
        for (before, after) in replay(past.clone())
            .iter()
            .zip(replay(changed))
            .filter(|(item, _)| item.row <= 80)
        {
            assert_eq!(
                json(&before.amount),
                json(&after.amount),
                "{learner}, row {}",
                before.row
            );
        }
    }
}

#[test]
fn a_quote_and_a_backtest_agree_on_who_is_closer() {
    let (mut past, _) = Team::new(Work::Blowups, 4).rows(150, 0);
    past.dates = Some((0..150).map(f64::from).collect());
    past.efforts.iter_mut().for_each(|effort| *effort *= 2.0);
    let history = History::new("made-up", past.clone()).unwrap();
    let replay = backtested(&history, &"auto".parse().unwrap());
    let replayed = replay.against_team.unwrap();
    let quoted = train(past, "auto", &cx())
        .track_record(Coverage::default())
        .team
        .unwrap();
    assert_eq!(
        (quoted.projects, quoted.our_log_error, quoted.p_value),
        (75, replayed.ours, replayed.p_value)
    );
    assert_eq!(
        json(&[quoted.standing, replayed.standing]),
        r#"["closer","closer"]"#
    );
}

/// Effort dips over a stretch of the team's estimates, and falls with a second size, so a free fit
/// would fall too.
fn contrary_history(rows: usize) -> Dataset {
    let mut rng = Seed(rows as u64).rng();
    let features = [
        Feature::number("estimate", Meaning::TeamEstimate),
        Feature::number("points", Meaning::Size),
        Feature::category("kind", ["a", "b"]),
    ];
    let frame = Frame::from_fn(features.into(), rows, |_, at| match at {
        2 => f64::from(rng.random_range(0..2)),
        _ => rng.random_range(0.0..5.0f64).exp(),
    });
    let mut effort = |row: &[f64]| {
        let dip = if (20.0..60.0).contains(&row[0]) && row[2] == 1.0 {
            0.1
        } else {
            1.0
        };
        row[0] * dip * row[1].powf(-0.2) * (0.5 * rng.sample::<f64, _>(StandardNormal)).exp()
    };
    let efforts = frame.rows().map(&mut effort).collect();
    Dataset::new(frame, efforts)
}

#[test]
fn an_estimate_never_falls_as_a_size_or_the_teams_estimate_rises() {
    let steps = Vec::from_iter((0..300).map(|step| 0.01 * 1.05f64.powi(step)));
    for rows in [8, 25, 150, 1200] {
        let model = train(contrary_history(rows), "auto", &cx());
        for (rising, others) in [0, 1].into_iter().flat_map(|at| {
            [[3.0, 3.0, 1.0], [40.0, 90.0, 1.0], [40.0, 1.5, 0.0]].map(|row| (at, row))
        }) {
            let frame = Frame::from_fn(model.features.clone(), steps.len(), |row, at| {
                if at == rising { steps[row] } else { others[at] }
            });
            let estimates = quote(&model, &frame, 0.8, &cx()).estimates;
            for pair in estimates.windows(2) {
                assert!(
                    pair[1].amount.estimate >= pair[0].amount.estimate * (1.0 - 1e-12),
                    "{rows} rows, {}",
                    pair[1].name
                );
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn totals_hold_when_a_batch_shares_its_luck() {
    for rows in [8, 40] {
        let hits = over_teams(300, |seed, cx| {
            let noise = 0.15 + 0.75 * seed as f64 / 300.0;
            let (past, next) = Team::new(Work::Overhead, seed)
                .with_noise(noise)
                .rows(rows, 10);
            let luck = (0.3
                * noise
                * Seed(seed)
                    .child("luck")
                    .rng()
                    .sample::<f64, _>(StandardNormal))
            .exp();
            let total = quote(&train(past, "auto", cx), &next.frame, 0.8, cx).total;
            f64::from((total.low..=total.high).contains(&(luck * next.efforts.iter().sum::<f64>())))
        });
        assert!(holds(&hits, 0.8, &format!("totals of 10, {rows} rows")));
    }
}

#[test]
fn a_very_long_history_keeps_its_ranges_and_an_honest_record() {
    let model = train(USUAL.rows(30_000, 1), "auto", &cx());
    let new = USUAL.rows(3000, 2);
    let held = hit_rate(&quote(&model, &new.frame, 0.8, &cx()), &new.efforts);
    // Three standard errors of the difference of two shares of 3,000.
    assert!((held - 0.8).abs() < 0.031, "{held}");
    // The noise's mean absolute value is 0.35 times that of Student's t with 30 degrees, 0.8185.
    let record = model.track_record(Coverage::default());
    assert!((record.log_error - 0.2865).abs() < 0.015, "{record:?}");
}
