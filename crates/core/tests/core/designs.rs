//! False positives, power and the coverage of intervals, where the truth is known. `--nocapture`
//! prints the figures.
//!
//! Each learner fits a power law to a noisy measurement of size of its own. The efforts follow none:
//! they have an overhead, and heavy tails.

use effortcast_core::comparison::{Case, Comparer, Comparison, Matchup, Plan, Protocol};
use effortcast_core::data::{Dataset, Frame, History};
use effortcast_core::measure::Measure;
use effortcast_core::split::Split;
use effortcast_core::stats::summary::{covariance, mean, mean_of, share};
use effortcast_core::study::{Given, Showing};
use effortcast_core::{Context, Seed};
use rand::RngExt;
use rand_distr::{StandardNormal, StudentT};

use crate::made_up::cx;

const MINE: &str = "0";
const LEARNERS: usize = 6;
const EQUAL: f64 = 0.5;

struct Setup {
    validation: &'static str,
    rows: usize,
    histories: usize,
    /// In the own method's measurement. The baselines' is [`EQUAL`].
    noise: f64,
    runs: u64,
}

fn power_law(log_sizes: &[f64], efforts: &[f64], split: &Split) -> Given {
    let train = split.train(efforts.len());
    let x = Vec::from_iter(train.iter().map(|&row| log_sizes[row]));
    let y = Vec::from_iter(train.iter().map(|&row| efforts[row].ln()));
    let slope = covariance(&x, &y) / covariance(&x, &x);
    let predict = |&row: &usize| (mean(&y) + slope * (log_sizes[row] - mean(&x))).exp();
    Given {
        predicted: split.test.iter().map(predict).collect(),
        ..Given::default()
    }
}

impl Setup {
    fn run(&self, seed: Seed, cx: &Context) -> Comparison {
        let plan = Plan {
            learners: Vec::new(),
            validation: self.validation.parse().ok(),
            mine: Some(MINE.into()),
            coverage: None,
            seed,
            ..Plan::of(Protocol::Nested)
        };
        let mut rng = seed.child("truth").rng();
        let mut sizes = Vec::new();
        let mut cases = Vec::new();
        for history in 0..self.histories {
            let logs =
                Vec::from_iter((0..self.rows).map(|_| 3.0 + rng.sample::<f64, _>(StandardNormal)));
            let efforts = logs.iter().map(|log| {
                (20.0 + 6.0 * log.exp())
                    * (0.2 * rng.sample(StudentT::<f64>::new(5.0).unwrap())).exp()
            });
            let data = Dataset::new(
                Frame::from_columns(self.rows, Vec::new()),
                efforts.collect(),
            );
            cases.push(
                Case::new(History::new(&history.to_string(), data).unwrap(), &plan, cx).unwrap(),
            );
            sizes.push(logs);
        }
        let mut comparer = Comparer::new(plan, cases).unwrap();
        for (place, logs) in sizes.iter().enumerate() {
            for learner in 0..LEARNERS {
                let noise = if learner == 0 { self.noise } else { EQUAL };
                let measured = Vec::from_iter(
                    logs.iter()
                        .map(|log| log + noise * rng.sample::<f64, _>(StandardNormal)),
                );
                let study = &comparer.studies()[place];
                let given = study
                    .splits
                    .iter()
                    .map(|split| Ok(power_law(&measured, &study.history.data.efforts, split)))
                    .collect();
                comparer
                    .add_given(place, &learner.to_string(), given)
                    .unwrap();
            }
        }
        comparer.run(cx).unwrap()
    }

    fn all(&self) -> Vec<Comparison> {
        cx().map(&Vec::from_iter(0..self.runs), |seed, cx| {
            Ok(self.run(Seed(*seed), cx))
        })
        .unwrap()
    }

    /// Three standard errors of a rate near 5% or 95%.
    fn slack(&self) -> f64 {
        3.0 * (0.05 * 0.95 / self.runs as f64).sqrt()
    }
}

fn one_history(validation: &'static str, rows: usize, noise: f64) -> Setup {
    Setup {
        validation,
        rows,
        histories: 1,
        noise,
        runs: 600,
    }
}

const WAYS: [(&str, usize); 4] = [
    ("kfold:5x3", 20),
    ("kfold:5x3", 80),
    ("holdout:10x30", 80),
    ("kfold:10", 400),
];

#[test]
#[ignore = "slow"]
fn on_one_history_mine_against_the_baselines_is_as_safe_as_all_pairs_and_finds_more() {
    for (validation, rows) in WAYS {
        let equal = one_history(validation, rows, EQUAL);
        let results = equal.all();
        let studies = || results.iter().map(|result| &result.studies[0]);
        let false_pairs =
            share(studies().map(|study| study.pairs.iter().any(|pair| pair.differs())));
        let false_mine = share(studies().map(|study| {
            study
                .against_baselines
                .iter()
                .any(|own| own.showing != Showing::Tie)
        }));

        let results = one_history(validation, rows, 0.25).all();
        let studies = || results.iter().map(|result| &result.studies[0]);
        let found_pairs = share(studies().map(|study| study.showing(MINE, "1") == Showing::Win));
        let found_mine =
            share(studies().map(|study| study.contrast("1").unwrap().showing == Showing::Win));
        let [mine, other] = [MINE, "1"].map(|name| {
            mean_of(studies().map(|study| study.learner(name).unwrap().score(Measure::LogError)))
        });
        println!(
            "{validation}, {rows} rows: false {false_pairs:.3}, {false_mine:.3}; a ratio of {:.2} found {found_pairs:.3}, {found_mine:.3}",
            mine / other
        );
        assert!(false_pairs.max(false_mine) <= 0.05 + equal.slack());
        assert!(found_mine >= found_pairs);
    }
}

const MEASURES: [Measure; 8] = {
    use Measure::*;
    [LogError, Mmre, Mdmre, Pred25, Mae, Mdae, Rae, Sa]
};

/// The truth is the mean over all the histories, whose own error is a twenty-fifth of one's.
#[test]
#[ignore = "slow"]
fn intervals_hold_the_true_score_and_the_true_difference() {
    let mut is_short = false;
    for (validation, rows) in WAYS {
        let setup = one_history(validation, rows, 0.25);
        let results = setup.all();
        let studies = || results.iter().map(|result| &result.studies[0]);
        let held = MEASURES.map(|measure| {
            let truth = mean_of(studies().map(|study| study.learner(MINE).unwrap().score(measure)));
            let intervals = studies()
                .filter_map(|study| study.learner(MINE)?.interval_of(measure, study.overlap));
            // It is NaN where the splits give no interval.
            share(intervals.map(|interval| interval.holds(truth)))
        });
        let contrasts = || studies().map(|study| study.contrast("1").unwrap());
        let truth = mean_of(contrasts().map(|own| own.difference));
        let difference = share(contrasts().map(|own| own.interval.holds(truth)));
        println!("{validation}, {rows} rows: {held:.3?}; difference {difference:.3}");
        is_short |= held
            .into_iter()
            .chain([difference])
            .any(|held| held < 0.95 - setup.slack());
    }
    assert!(!is_short);
}

#[test]
#[ignore = "slow"]
fn across_histories_each_test_is_safe_and_the_ratios_interval_holds() {
    let suite = |noise: f64| Setup {
        validation: "kfold:5",
        rows: 30,
        histories: 16,
        noise,
        runs: 400,
    };
    let differs = |matchups: &[Matchup]| matchups.iter().any(|own| own.showing != Showing::Tie);
    let against_1 = |matchups: &[Matchup]| {
        matchups
            .iter()
            .find(|own| own.first == MINE && own.second == "1")
            .cloned()
    };

    let equal = suite(EQUAL);
    let across = Vec::from_iter(equal.all().into_iter().map(|result| result.across.unwrap()));
    let own = || {
        across
            .iter()
            .map(|across| against_1(&across.against_baselines).unwrap())
    };
    let false_rates = [
        share(across.iter().map(|across| differs(&across.pairs))),
        share(
            across
                .iter()
                .map(|across| differs(&across.against_baselines)),
        ),
        share(own().map(|own| own.posterior.better > 0.95)),
    ];
    let held = share(own().map(|own| own.ratio_interval.unwrap().holds(1.0)));

    let across = Vec::from_iter(
        suite(0.42)
            .all()
            .into_iter()
            .map(|result| result.across.unwrap()),
    );
    let own = || {
        across
            .iter()
            .map(|across| against_1(&across.against_baselines).unwrap())
    };
    let found =
        [
            share(across.iter().map(|across| {
                against_1(&across.pairs).is_some_and(|own| own.showing == Showing::Win)
            })),
            share(own().map(|own| own.showing == Showing::Win)),
            share(own().map(|own| own.posterior.better > 0.95)),
        ];
    let ratio = mean_of(own().map(|own| own.ratio.unwrap()));
    println!(
        "all pairs, mine, Bayesian: false {false_rates:.3?}; a ratio of {ratio:.2} found {found:.3?}; its interval held {held:.3}"
    );
    // The Bayesian test claims no such rate.
    assert!(
        false_rates[..2]
            .iter()
            .all(|rate| *rate <= 0.05 + equal.slack())
    );
    assert!(held >= 0.95 - equal.slack() && found[1] > found[0]);
}
