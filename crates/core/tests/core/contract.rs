//! What every registered learner must do.

use effortcast_core::data::{Dataset, Feature, Frame, History, Meaning};
use effortcast_core::fitting::{Train, Tuning, fit_all};
use effortcast_core::learners::LEARNERS;
use effortcast_core::learners::{Grid, Job};
use effortcast_core::model::{Model, Terms};
use effortcast_core::{Context, Seed, Spec};

use crate::made_up::{USUAL, cx, json, projects};

fn specs() -> impl Iterator<Item = Spec> {
    let switched = [
        "rt:log,cfs",
        "rt:prune,trim,impute",
        "analogy:adjust,weighted,log",
        "rbf:weighted",
        "bag-mlp:cluster,weighted,log",
    ];
    LEARNERS
        .iter()
        .map(|(name, _)| *name)
        .chain(switched)
        .map(|spec| spec.parse().unwrap())
}

/// Every seventh cell is empty.
fn with_gaps(data: &Dataset) -> Dataset {
    let frame = &data.frame;
    data.with_frame(Frame::from_fn(
        frame.features().clone(),
        frame.len(),
        |row, at| {
            if (3 * row + at) % 7 == 0 {
                f64::NAN
            } else {
                frame.row(row)[at]
            }
        },
    ))
}

#[test]
fn a_fit_in_a_batch_equals_the_same_fit_alone() {
    let sets = [
        USUAL.rows(21, 1),
        with_gaps(&USUAL.rows(21, 2)),
        USUAL.rows(12, 3),
    ];
    for (name, learner) in LEARNERS {
        let all = name.parse::<Spec>().unwrap().settings(Grid::Full);
        // Neighbours in the grid share prefixes of epochs or members; far ones differ in shape.
        let settings: Vec<_> = all
            .iter()
            .take(5)
            .chain(all.iter().skip(6).step_by(all.len() / 3 + 1))
            .collect();
        let jobs: Vec<Job> = sets
            .iter()
            .flat_map(|data| {
                settings.iter().map(move |setting| Job {
                    setting,
                    data,
                    rows: None,
                    seed: Seed(5),
                })
            })
            .collect();
        for (job, together) in jobs.iter().zip(learner.fit_batch(&jobs, &cx()).unwrap()) {
            let alone = learner.fit_batch(&[*job], &cx()).unwrap().remove(0);
            assert!(
                json(&together.unwrap()) == json(&alone.unwrap()),
                "{name} with {}",
                job.setting
            );
        }
    }
}

#[test]
fn many_rows_are_predicted_as_each_would_be_alone() {
    let train = [Train {
        data: with_gaps(&USUAL.rows(30, 8)),
        seed: Seed(1),
    }];
    let new = with_gaps(&USUAL.rows(37, 9));
    for spec in specs() {
        let fitted = fit_all(&spec, &train, &Tuning::default(), &cx(), |_, fit| fit)
            .unwrap()
            .remove(0)
            .unwrap();
        let alone: Vec<f64> = new.frame.rows().map(|row| fitted.predict(row)).collect();
        assert_eq!(fitted.predict_all(&new.frame), alone, "{spec}");
    }
}

#[test]
fn threads_and_saving_change_no_byte_of_a_quote() {
    let history = History::new("gaps", with_gaps(&USUAL.rows(32, 4))).unwrap();
    let new = projects(with_gaps(&USUAL.rows(4, 5)).frame);
    for spec in specs() {
        let [one, two] = [1, 2].map(|threads| {
            Model::train(
                history.clone(),
                &spec,
                Seed(1),
                &Context::new(Some(threads)),
            )
            .unwrap()
        });
        assert!(json(&one) == json(&two), "{spec}");
        let loaded: Model = serde_json::from_str(&json(&one)).unwrap();
        loaded.check().unwrap();
        let [before, after] =
            [one, loaded].map(|model| json(&model.quote(&new, &Terms::default(), &cx()).unwrap()));
        assert_eq!(before, after, "{spec}");
    }
}

#[test]
fn awkward_histories_still_give_positive_ordered_ranges() {
    let number =
        |name: &str, values: [f64; 5]| (Feature::number(name, Meaning::Plain), values.to_vec());
    let columns = || {
        let category = (
            Feature::category("kind", ["a", "b", "never seen"]),
            vec![0.0, 0.0, 0.0, 0.0, 1.0],
        );
        let numbers = [
            number("constant", [3.0; 5]),
            number("empty", [f64::NAN; 5]),
            number("wild", [-1e9, 0.0, 1e-9, 5.0, 1e12]),
        ];
        Frame::from_columns(5, numbers.into_iter().chain([category]).collect())
    };
    let far = Frame::from_fn(columns().features().clone(), 3, |row, at| {
        [
            [0.0, 1.0, -1e15, 2.0],
            [9.0, -1.0, 1e30, f64::NAN],
            [f64::NAN; 4],
        ][row][at]
    });
    for efforts in [[7.0; 5], [1e-3, 2.0, 30.0, 400.0, 5e6]] {
        let history = History::new("awkward", Dataset::new(columns(), efforts.to_vec())).unwrap();
        for spec in specs() {
            let model = Model::train(history.clone(), &spec, Seed(1), &cx()).unwrap();
            let quote = model
                .quote(&projects(far.clone()), &Terms::default(), &cx())
                .unwrap();
            for amount in quote
                .estimates
                .iter()
                .map(|estimate| estimate.amount)
                .chain([quote.total.amount])
            {
                assert!(
                    0.0 < amount.low
                        && amount.low <= amount.estimate
                        && amount.estimate <= amount.high,
                    "{spec}: {amount:?}"
                );
                assert!(
                    amount.high.is_finite() && amount.expected.is_finite(),
                    "{spec}: {amount:?}"
                );
            }
        }
    }
}

#[test]
fn drivers_multiply_to_the_estimate() {
    let history = USUAL.history(30, 6);
    let new = projects(USUAL.rows(3, 7).frame);
    for spec in specs() {
        let model = Model::train(history.clone(), &spec, Seed(1), &cx()).unwrap();
        for estimate in model
            .quote(&new, &Terms::default(), &cx())
            .unwrap()
            .estimates
        {
            let product = estimate.baseline
                * estimate
                    .drivers
                    .iter()
                    .map(|driver| driver.multiplier)
                    .product::<f64>();
            assert!(
                (product / estimate.amount.estimate - 1.0).abs() < 1e-9,
                "{spec}"
            );
        }
    }
}
