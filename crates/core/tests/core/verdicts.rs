//! How often a study tells two learners apart, where the truth is known. `--nocapture` prints the
//! figures.

use effortcast_core::comparison::{Case, Comparer, Plan, Protocol, StudyResult};
use effortcast_core::data::{Dataset, Feature, Frame, History, Meaning};
use effortcast_core::measure::Measure;
use effortcast_core::stats::paired::Test;
use effortcast_core::stats::summary::share;
use effortcast_core::study::Duel;
use effortcast_core::{Context, Seed};
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::made_up::cx;
use crate::teams::{Team, Work};

const HISTORIES: u64 = 600;

/// 5%, and three standard errors over that many histories, because some 90 rates are checked.
const MOST_FALSE: f64 = 0.05 + 3.0 * 0.0089;

/// Two studies of one history. Both run ATLM, each on its own measurement of size, with the given
/// noise.
fn studies(
    plan: &Plan,
    rows: usize,
    noises: [f64; 2],
    seed: u64,
    cx: &Context,
) -> [StudyResult; 2] {
    let (truth, _) = Team::new(Work::Overhead, seed)
        .with_noise(0.2)
        .rows(rows, 0);
    let mut rng = Seed(seed).child("measure").rng();
    noises.map(|noise| {
        let measured = truth
            .frame
            .column(0)
            .map(|size| size * (noise * rng.sample::<f64, _>(StandardNormal)).exp());
        let frame = Frame::from_columns(
            rows,
            vec![(Feature::number("size", Meaning::Size), measured.collect())],
        );
        let data = Dataset {
            dates: Some((0..rows).map(|row| row as f64).collect()),
            ..Dataset::new(frame, truth.efforts.clone())
        };
        let mut history = History::new("made-up", data).unwrap();
        // Groups of very unequal size.
        history
            .items
            .iter_mut()
            .for_each(|item| item.group = Some(item.row.isqrt().to_string()));
        let plan = Plan {
            seed: Seed(seed),
            ..plan.clone()
        };
        let case = Case::new(history, &plan, cx).unwrap();
        Comparer::new(plan, vec![case])
            .unwrap()
            .run(cx)
            .unwrap()
            .studies
            .remove(0)
    })
}

/// For each (measure, test), the share of histories in which one learner is found better, and that
/// for the first.
fn rates(
    validation: &str,
    rows: usize,
    noises: [f64; 2],
    asked: &[(Measure, Test)],
) -> Vec<[f64; 2]> {
    let plan = Plan {
        learners: vec!["atlm".parse().unwrap()],
        validation: validation.parse().ok(),
        ..Plan::of(Protocol::Nested)
    };
    let winners = cx().map(&Vec::from_iter(0..HISTORIES), |seed, cx| {
        let [first, second] = studies(&plan, rows, noises, *seed, cx);
        let duel = |&(measure, test)| {
            Duel::new(
                &first.learners[0],
                &second.learners[0],
                measure,
                test,
                first.overlap,
            )
        };
        Ok(Vec::from_iter(
            asked.iter().map(|asked| duel(asked).first_wins()),
        ))
    });
    let winners = winners.unwrap();
    let rate = |at: usize, counts: fn(Option<bool>) -> bool| {
        share(winners.iter().map(|winners| counts(winners[at])))
    };
    (0..asked.len())
        .map(|at| {
            [
                rate(at, |winner| winner.is_some()),
                rate(at, |winner| winner == Some(true)),
            ]
        })
        .collect()
}

#[test]
#[ignore = "slow"]
fn equally_good_learners_are_seldom_called_different_by_any_measure_or_validation() {
    let measures = Measure::ALL
        .into_iter()
        .filter(|(measure, _)| measure.can_rank());
    let ranking = &Vec::from_iter(measures.map(|(measure, _)| (measure, Test::CorrectedT)));
    let ways = [
        ("holdout:10x30", 100),
        ("holdout:10x30", 14),
        ("holdout:30%x30", 60),
        ("kfold:10", 100),
        ("kfold:10", 24),
        ("kfold:5x5", 60),
        ("loo", 30),
        ("grouped:client", 60),
        ("chronological", 90),
        ("chronological:20", 90),
    ];
    let mut worst = 0f64;
    for (validation, rows) in ways {
        let rates = Vec::from_iter(
            rates(validation, rows, [0.4, 0.4], ranking)
                .into_iter()
                .map(|[any, _]| any),
        );
        println!(
            "{validation}, {rows} rows: {:.1?}",
            Vec::from_iter(rates.iter().map(|rate| 100.0 * rate))
        );
        worst = rates.into_iter().fold(worst, f64::max);
    }
    assert!(worst <= MOST_FALSE, "{worst}");
}

#[test]
#[ignore = "slow"]
fn the_plain_test_is_rash_and_the_default_is_not_blind() {
    let tests = [Test::CorrectedT, Test::T].map(|test| (Measure::LogError, test));
    let equal = rates("holdout:10x30", 100, [0.4, 0.4], &tests);
    let halved = rates("holdout:10x30", 100, [0.1, 0.6], &tests);
    println!("equal learners called different: {equal:?}; a much smaller error found: {halved:?}");
    assert!(equal[1][0] > 0.2);
    assert!(halved[0][1] >= 0.8);
}
