//! Statistics and baselines against SciPy and scikit-learn. `scripts/make_reference.py` writes the
//! expected values.

use effortcast_core::Seed;
use effortcast_core::data::{Dataset, Feature, Frame, Meaning};
use effortcast_core::fitting::{Fitted, Train, Tuning, fit_all};
use effortcast_core::stats::groups::{anova, friedman};
use effortcast_core::stats::paired::{Test, a12, holm};
use effortcast_core::stats::summary::{correlation, skewness};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::made_up::cx;

fn cases(kind: &str) -> Vec<Value> {
    get(
        &serde_json::from_str(include_str!("reference.json")).unwrap(),
        kind,
    )
}

fn get<T: DeserializeOwned>(case: &Value, key: &str) -> T {
    serde_json::from_value(case[key].clone()).unwrap()
}

/// Both sides evaluate the same special functions, to about nine digits.
#[track_caller]
fn close(ours: f64, theirs: f64) {
    assert!(
        (ours - theirs).abs() <= 1e-7 * theirs.abs(),
        "{ours} for {theirs}"
    );
}

#[test]
fn paired_tests_match_scipy_with_ties_and_zeros() {
    for case in cases("paired") {
        let (a, b): (Vec<f64>, Vec<f64>) = (get(&case, "a"), get(&case, "b"));
        for (test, key) in [
            (Test::T, "t"),
            (Test::CorrectedT, "corrected"),
            (Test::Wilcoxon, "wilcoxon"),
        ] {
            close(test.p_value(&a, &b, 0.25), get(&case, key));
            // SciPy gives NaN for identical samples, where there is plainly no difference.
            assert_eq!(test.p_value(&a, &a, 0.25), 1.0);
        }
        close(a12(&a, &b), get(&case, "a12"));
        close(correlation(&a, &b), get(&case, "correlation"));
        close(skewness(&a), get(&case, "skewness"));
    }
}

#[test]
fn anova_friedman_and_nemenyi_match_scipy() {
    for case in cases("anova") {
        let ours = anova(&get::<Vec<_>>(&case, "groups")).unwrap();
        close(ours.statistic, get(&case, "statistic"));
        close(ours.p_value, get(&case, "p"));
    }
    for case in cases("friedman") {
        let ours = friedman(&get::<Vec<_>>(&case, "losses")).unwrap();
        close(ours.significance.statistic, get(&case, "statistic"));
        close(ours.significance.p_value, get(&case, "p"));
        close(ours.critical_difference, get(&case, "critical_difference"));
        ours.mean_ranks
            .iter()
            .zip(get::<Vec<f64>>(&case, "mean_ranks"))
            .for_each(|(ours, theirs)| close(*ours, theirs));
    }
}

#[test]
fn holm_steps_down_and_never_falls() {
    // Sorted: 0.005 × 4, 0.01 × 3, 0.03 × 2, and 0.04 × 1, which is raised to the one before it.
    assert_eq!(holm(&[0.01, 0.04, 0.03, 0.005]), [0.03, 0.06, 0.06, 0.02]);
}

fn fitted(case: &Value, spec: &str) -> (Fitted, Dataset) {
    let x: Vec<Vec<f64>> = get(case, "x");
    let features = (0..x[0].len())
        .map(|at| Feature::number(&at.to_string(), Meaning::Plain))
        .collect();
    let data = Dataset::new(
        Frame::from_fn(features, x.len(), |row, at| x[row][at]),
        get(case, "y"),
    );
    let train = [Train {
        data: data.clone(),
        seed: Seed(1),
    }];
    (
        fit_all(
            &spec.parse().unwrap(),
            &train,
            &Tuning::default(),
            &cx(),
            |_, fitted| fitted,
        )
        .unwrap()
        .remove(0)
        .unwrap(),
        data,
    )
}

#[test]
fn lp4ee_reaches_the_optimum_of_linprog() {
    for case in cases("learners") {
        let (lp4ee, data) = fitted(&case, "lp4ee");
        close(
            data.frame
                .rows()
                .zip(&data.efforts)
                .map(|(row, effort)| (lp4ee.raw(row) - effort).abs())
                .sum(),
            get(&case, "lp4ee_error"),
        );
    }
}

#[test]
fn baselines_match_scikit_learn() {
    for (case, spec) in cases("learners").iter().flat_map(|case| {
        [
            "atlm",
            "analogy:k=3",
            "cocomo",
            "boost:trees=1,rate=1,depth=2,leaf=4",
        ]
        .map(|spec| (case, spec))
    }) {
        let learner = fitted(case, spec).0;
        get::<Vec<Vec<f64>>>(case, "new")
            .iter()
            .zip(get::<Vec<f64>>(case, spec))
            .for_each(|(row, theirs)| close(learner.raw(row), theirs));
    }
}

#[test]
fn cocomo_recovers_the_constants_behind_exact_data() {
    // COCOMO II: 2.94 · kloc^(0.91 + 0.01 · scale) · multiplier, with size given in lines.
    let rows = [
        [2000.0, 6.2, 0.85],
        [8000.0, 1.24, 1.17],
        [30_000.0, 3.72, 1.0],
        [64_000.0, 4.96, 1.34],
        [120_000.0, 0.0, 0.73],
    ];
    let truth = |row: &[f64]| 2.94 * (row[0] / 1000.0).powf(0.91 + 0.01 * row[1]) * row[2];
    let features = [
        ("loc", Meaning::Size),
        ("prec", Meaning::ScaleFactor),
        ("cplx", Meaning::Multiplier),
    ]
    .map(|(name, meaning)| Feature::number(name, meaning));
    let data = Dataset::new(
        Frame::from_fn(features.into(), 5, |row, at| rows[row][at]),
        rows.iter().map(|row| truth(row)).collect(),
    );
    let new = [500_000.0, 2.48, 1.74];
    let predicted = fit_all(
        &"cocomo".parse().unwrap(),
        &[Train {
            data,
            seed: Seed(1),
        }],
        &Tuning::default(),
        &cx(),
        |_, fitted| fitted.raw(&new),
    );
    close(predicted.unwrap().remove(0).unwrap(), truth(&new));
}
