//! The papers' learners against Weka 3.6.14's own predictions. The tests are here because the
//! inputs are ARFF.

use std::sync::Arc;

use effortcast_core::data::{Dataset, Feature, Frame, Meaning};
use effortcast_core::learners::mlp::{Perceptrons, Scaling};
use effortcast_core::learners::rbf::Rbf;
use effortcast_core::learners::tree::Tree;
use effortcast_core::learners::{Job, Learnt, Predict};
use effortcast_core::measure::{Measure, Yardstick};
use effortcast_core::recipe::cfs;
use effortcast_core::stats::summary::{covariance, mean};
use effortcast_core::{Seed, Spec};
use effortcast_io::formats::arff::{self, Type};
use effortcast_kernels::{Instructions, Lane, Networks};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{cx, shared, shared_json};

fn get<T: DeserializeOwned>(case: &Value, key: &str) -> T {
    serde_json::from_value(case[key].clone()).unwrap()
}

fn cases(file: &str) -> Vec<Value> {
    get(&shared_json(&format!("weka/{file}.json")), "cases")
}

/// A case's whole file, with categories as declared.
fn dataset(case: &Value) -> Dataset {
    let file = arff::parse(
        "reference",
        &std::fs::read_to_string(shared(&format!(
            "weka/inputs/{}.arff",
            get::<String>(case, "dataset")
        )))
        .unwrap(),
    )
    .unwrap();
    let column = |(column, declared): (&effortcast_io::Column, &Type)| {
        let cells = (0..column.len()).map(|row| column.raw(row));
        match declared {
            Type::Nominal(levels) => (
                Feature::category(&column.name, levels),
                cells
                    .map(|cell| {
                        levels
                            .iter()
                            .position(|l| l == cell)
                            .map_or(f64::NAN, |at| at as f64)
                    })
                    .collect(),
            ),
            _ => (
                Feature::number(&column.name, Meaning::Plain),
                cells.map(|cell| cell.parse().unwrap_or(f64::NAN)).collect(),
            ),
        }
    };
    let mut columns: Vec<(Feature, Vec<f64>)> =
        file.columns.iter().zip(&file.types).map(column).collect();
    let efforts = columns.pop().unwrap().1;
    Dataset::new(Frame::from_columns(efforts.len(), columns), efforts)
}

fn test_sets(case: &Value) -> Vec<Vec<usize>> {
    get(
        &shared_json(&format!(
            "weka/inputs/{}.splits.json",
            get::<String>(case, "dataset")
        )),
        "test",
    )
}

fn others(data: &Dataset, test: &[usize]) -> Vec<usize> {
    (0..data.len()).filter(|row| !test.contains(row)).collect()
}

/// Our name for a case's learner and options.
fn spec(case: &Value) -> Spec {
    let learner = get::<String>(case, "learner");
    let options = get::<String>(case, "options");
    let (ensemble, base) = learner.split_once('+').unwrap_or(("", &learner));
    let (name, letters): (&str, &[(&str, &str)]) = match base {
        "REPTree" => (
            if options.contains("-P") {
                "rt:"
            } else {
                "rt:prune,"
            },
            &[("-P", ""), ("-M ", "leaf="), ("-V ", "variance=")],
        ),
        "LinearRegression" => (
            "linear:",
            &[("-S 0", ""), ("-S 1", "select=0"), ("-C", "collinear")],
        ),
        "DecisionTable" => ("decision-table:", &[]),
        "RBFNetwork" => ("rbf:", &[("-B ", "clusters="), ("-W ", "width=")]),
        _ => (
            "mlp:",
            &[
                ("-L ", "rate="),
                ("-M ", "momentum="),
                ("-N ", "epochs="),
                ("-H ", "hidden="),
            ],
        ),
    };
    let settings = letters
        .iter()
        .fold(options, |options, (letter, setting)| {
            options.replace(letter, setting)
        })
        .replace(' ', ",");
    let prefix = [("Bagging", "bag-"), ("RandomCommittee", "rand-")]
        .into_iter()
        .find(|known| known.0 == ensemble)
        .unwrap_or_default()
        .1;
    format!("{prefix}{name}{settings}").parse().unwrap()
}

/// What differs by more than `tolerance`, given the expected value.
fn faults(
    case: &Value,
    data: &Dataset,
    predictor: &Learnt,
    rows: &[usize],
    key: &str,
    tolerance: impl Fn(f64) -> f64,
) -> Vec<String> {
    let tied: Vec<usize> = get::<Option<_>>(case, "tie_dependent_rows").unwrap_or_default();
    let pairs = rows
        .iter()
        .zip(get::<Option<Vec<f64>>>(case, key).unwrap_or_default())
        .filter(|(row, _)| !tied.contains(row));
    let differs = |(&row, theirs): (&usize, f64)| {
        let ours = predictor.predict(data.frame.row(row));
        let within = (ours - theirs).abs() <= tolerance(theirs);
        (!within).then(|| {
            format!(
                "{} on {} split {}, row {row}: {ours} for {theirs}",
                spec(case),
                case["dataset"],
                case["split"]
            )
        })
    };
    pairs.filter_map(differs).collect()
}

fn exact(expected: f64) -> f64 {
    1e-6 * expected.abs().max(1.0)
}

#[test]
#[ignore = "reads ../shared"]
fn deterministic_learners_give_wekas_predictions() {
    let check = |case: &Value| {
        let data = dataset(case);
        let test = get::<Vec<usize>>(case, "test_rows");
        let spec = spec(case);
        let train = others(&data, &test);
        let job = Job {
            setting: spec.fixed(),
            data: &data,
            rows: Some(&train),
            seed: Seed(1),
        };
        let predictor = spec
            .learner()
            .fit_batch(&[job], &cx())
            .unwrap()
            .remove(0)
            .unwrap();
        [
            faults(case, &data, &predictor, &test, "predictions", exact),
            faults(case, &data, &predictor, &train, "train_predictions", exact),
        ]
        .concat()
    };
    let cases = cases("deterministic");
    assert_eq!(
        (
            cases.len(),
            cases.iter().flat_map(check).collect::<Vec<_>>()
        ),
        (175, vec![])
    );
}

#[test]
#[ignore = "reads ../shared"]
fn random_learners_give_wekas_predictions_from_its_random_choices() {
    let check = |case: &Value| {
        let data = dataset(case);
        let test = get::<Vec<usize>>(case, "test_rows");
        let spec = spec(case);
        let rows = others(&data, &test);
        let train = data.select(&rows);
        let places = |key| {
            get::<Vec<usize>>(case, key)
                .iter()
                .map(|row| rows.binary_search(row).unwrap())
                .collect::<Vec<_>>()
        };
        match spec.name() {
            "rt" => faults(
                case,
                &data,
                &Learnt::Tree(Tree::fit(&train, spec.fixed(), &places("prune_rows"))),
                &test,
                "predictions",
                exact,
            ),
            "rbf" => {
                let rbf =
                    Rbf::fit(&train, spec.fixed(), &places("initial_centre_rows"), &cx()).unwrap();
                faults(
                    case,
                    &data,
                    &Learnt::Rbf(Box::new(rbf)),
                    &test,
                    "predictions",
                    exact,
                )
            }
            _ => {
                let scaling = Arc::new(Scaling::new(&train, spec.fixed()));
                let examples = scaling.examples(&train, &places("row_order"));
                let hidden = get::<Vec<Vec<f32>>>(case, "initial_hidden");
                let start = Networks {
                    inputs: hidden[0].len() - 1,
                    hidden: hidden.len(),
                    weights: [hidden.concat(), get(case, "initial_output")].concat(),
                };
                let lane = Lane {
                    examples: &examples,
                    start: &start,
                    rates: &[0.1],
                    momentum: 0.2,
                    penalty: 0.0,
                };
                let epochs = get::<String>(case, "options")
                    .strip_prefix("-L 0.1 -M 0.2 -H 3 -N ")
                    .unwrap()
                    .parse()
                    .unwrap();
                // Single precision, over up to 8,300 steps: a hundred-thousandth of the greatest
                // effort.
                let tolerance = 1e-5 * train.efforts.iter().copied().fold(0.0, f64::max);
                let at_level = |(_, instructions): (&str, Instructions)| {
                    let networks = instructions
                        .train(&[lane], &[epochs], &mut || true)
                        .unwrap()
                        .remove(0)
                        .remove(0)
                        .unwrap();
                    faults(
                        case,
                        &data,
                        &Learnt::Networks(Perceptrons {
                            scaling: scaling.clone(),
                            networks,
                        }),
                        &test,
                        "predictions",
                        |_| tolerance,
                    )
                };
                Instructions::available()
                    .into_iter()
                    .flat_map(at_level)
                    .collect()
            }
        }
    };
    let cases = cases("replay");
    assert_eq!(
        (
            cases.len(),
            cases.iter().flat_map(check).collect::<Vec<_>>()
        ),
        (60, vec![])
    );
}

#[test]
#[ignore = "reads ../shared"]
fn cfs_selects_and_ranks_as_weka_does() {
    for case in cases("cfs") {
        let mut data = dataset(&case);
        if let Some(split) = get::<Option<usize>>(&case, "split") {
            data = data.select(&others(&data, &test_sets(&case)[split]));
        }
        let names = |features: Vec<usize>| {
            features
                .into_iter()
                .map(|at| data.frame.features()[at].name.clone())
                .collect::<Vec<_>>()
        };
        let (ranking, merits): (Vec<usize>, Vec<f64>) = cfs::rank(&data).into_iter().unzip();
        assert_eq!(
            (names(cfs::select(&data)), names(ranking)),
            (get(&case, "subset"), get(&case, "ranking")),
            "{} {}",
            case["dataset"],
            case["split"]
        );
        merits
            .iter()
            .zip(get::<Vec<f64>>(&case, "ranking_merit"))
            .for_each(|(ours, theirs)| assert!((ours - theirs).abs() <= exact(theirs)));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn random_learners_score_as_wekas_do_on_average() {
    const SEEDS: usize = 10;
    // In Weka's stock network ensembles about half the members share a seed. Ours never do.
    let comparable: Vec<Value> = cases("stochastic")
        .into_iter()
        .filter(|case| !get::<String>(case, "learner").ends_with("+MultilayerPerceptron"))
        .collect();
    assert_eq!(comparable.len(), 28);
    for case in comparable {
        let data = dataset(&case);
        let tests = test_sets(&case);
        let spec = spec(&case);
        let trains: Vec<Dataset> = tests
            .iter()
            .map(|test| data.select(&others(&data, test)))
            .collect();
        let job = |at: usize| Job {
            setting: spec.fixed(),
            data: &trains[at / SEEDS],
            rows: None,
            seed: Seed(1).nth(at),
        };
        let fits = spec
            .learner()
            .fit_batch(
                &(0..SEEDS * tests.len()).map(job).collect::<Vec<_>>(),
                &cx(),
            )
            .unwrap();
        for (measure, key) in [
            (Measure::Mmre, "mmre"),
            (Measure::Mdmre, "mdmre"),
            (Measure::Pred25, "pred25"),
            (Measure::Mae, "mae"),
        ] {
            let score = |(at, fit): (usize, &Result<Learnt, String>)| {
                let yardstick = Yardstick::new(&trains[at / SEEDS].efforts);
                let fit = fit.as_ref().unwrap();
                measure.of(&tests[at / SEEDS]
                    .iter()
                    .map(|&row| {
                        yardstick.score(data.efforts[row], fit.predict(data.frame.row(row)))
                    })
                    .collect::<Vec<_>>())
            };
            let scores: Vec<f64> = fits.iter().enumerate().map(score).collect();
            let variance = mean(
                &scores
                    .chunks(SEEDS)
                    .map(|split| covariance(split, split))
                    .collect::<Vec<_>>(),
            ) / scores.len() as f64;
            let ours = mean(&scores);
            let theirs = get::<f64>(&case[key], "mean");
            let error = get::<f64>(&case[key], "se_seed");
            assert!(
                (ours - theirs).abs() <= 4.0 * (error * error + variance).sqrt(),
                "{spec} on {}, {key}: {ours} for {theirs}",
                case["dataset"]
            );
        }
    }
}
