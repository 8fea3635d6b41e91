//! What a researcher relies on.

use effortcast_core::comparison::{Case, Comparer, Comparison, Plan, Protocol};
use effortcast_core::data::History;
use effortcast_core::fitting::Search;
use effortcast_core::learners::LEARNERS;
use effortcast_core::measure::Measure;
use effortcast_core::split::Resampling;
use effortcast_core::study::{Prediction, Task};
use effortcast_core::{Context, Seed, Spec};

use crate::made_up::{USUAL, World, cx, json};

fn plan(learners: &[&str], validation: &str) -> Plan {
    Plan {
        learners: Spec::parse_list(learners).unwrap(),
        validation: Some(validation.parse().unwrap()),
        ..Plan::of(Protocol::Nested)
    }
}

fn study(plan: &Plan, history: &History) -> Comparer {
    Comparer::new(
        plan.clone(),
        vec![Case::new(history.clone(), plan, &cx()).unwrap()],
    )
    .unwrap()
}

fn predictions(comparison: &Comparison) -> Vec<Prediction> {
    comparison.predictions().collect()
}

#[test]
fn changing_held_out_efforts_changes_no_prediction_for_their_split() {
    let learners: Vec<&str> = LEARNERS
        .iter()
        .map(|(name, _)| *name)
        .chain(["rt:cfs,trim,impute,log"])
        .collect();
    let plan = plan(&learners, "kfold:3");
    let mut history = USUAL.history(36, 1);
    let before = predictions(&study(&plan, &history).run(&cx()).unwrap());
    before
        .iter()
        .filter(|p| p.fold == 0 && p.learner == "auto")
        .for_each(|p| history.data.efforts[p.row] *= [1e-3, 40.0][p.row % 2]);
    let after = predictions(&study(&plan, &history).run(&cx()).unwrap());
    let moved = |fold: usize| {
        before
            .iter()
            .zip(&after)
            .filter(|(a, b)| a.fold == fold && a.predicted != b.predicted)
            .count()
    };
    assert_eq!(moved(0), 0);
    assert!(moved(1) > 100);
}

#[test]
fn threads_resuming_and_other_processes_give_the_same_bytes() {
    let mut plan = Plan {
        analyses: true,
        rerun_selected: true,
        ..plan(&["auto", "rt", "bag-mlp", "forest"], "holdout:5x12")
    };
    plan.tuning.search = Search::Swarm;
    let study = study(&plan, &USUAL.history(24, 2));
    let whole = json(&study.run(&Context::new(Some(1))).unwrap());
    let elsewhere = |unit| {
        serde_json::from_str::<Task>(&json(&study.batch().task(unit)))
            .unwrap()
            .run(&cx())
            .unwrap()
    };
    let units = study.batch().units();
    let results: Vec<_> = units
        .iter()
        .map(elsewhere)
        .map(|result| serde_json::from_str(&json(&result)).unwrap())
        .collect();
    let resumed = study.resume(
        |unit| results.get(unit).filter(|_| unit % 2 == 0).cloned(),
        |_, _| Ok(()),
        &Context::new(Some(2)),
    );
    assert!(whole == json(&resumed.unwrap()));
    assert!(whole == json(&study.finish(results, &cx()).unwrap()));
}

#[test]
fn each_way_to_split_keeps_its_promise() {
    let mut history = World {
        drift: 0.1,
        ..USUAL
    }
    .history(60, 3);
    history
        .items
        .iter_mut()
        .for_each(|item| item.group = Some(format!("client {}", item.row % 13)));
    let splits = |how: &str, history: &History| {
        how.parse::<Resampling>()
            .unwrap()
            .splits(history, Seed(1))
            .unwrap()
    };
    let sizes = |how: &str, history: &History| {
        splits(how, history)
            .iter()
            .map(|split| split.test.len())
            .collect::<Vec<_>>()
    };
    assert_eq!(sizes("holdout", &history), [10; 30]);
    assert_eq!(sizes("holdout", &USUAL.history(12, 1)), [6; 30]);
    assert_eq!(sizes("holdout:30%x2", &history), [18; 2]);
    for how in ["kfold:7", "loo", "grouped:client"] {
        let mut tested: Vec<usize> = splits(how, &history)
            .into_iter()
            .flat_map(|split| split.test)
            .collect();
        tested.sort_unstable();
        assert_eq!(tested, (0..60).collect::<Vec<_>>(), "{how}");
    }
    for split in splits("grouped:client", &history) {
        assert!(
            split
                .train(60)
                .iter()
                .all(|row| split.test.iter().all(|tested| row % 13 != tested % 13))
        );
    }
    for split in splits("chronological:15", &history) {
        assert_eq!(
            split.train(60),
            (split.test[0] - 15..split.test[0]).collect::<Vec<_>>()
        );
    }
}

#[test]
fn outside_predictions_are_checked_and_then_scored_like_any_other() {
    let plan = plan(&["atlm"], "kfold:4");
    let history = USUAL.history(20, 4);
    let own = predictions(&study(&plan, &history).run(&cx()).unwrap());
    let theirs: Vec<Prediction> = own
        .into_iter()
        .map(|p| Prediction {
            learner: "mine".into(),
            ..p
        })
        .collect();
    let refusal = |change: &dyn Fn(&mut Vec<Prediction>)| {
        let mut changed = theirs.clone();
        change(&mut changed);
        study(&plan, &history)
            .add_outside(&changed)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(&|all| drop(all.pop())).contains("there is no prediction"));
    assert!(refusal(&|all| all.push(all[0].clone())).contains("predicted twice"));
    assert!(
        refusal(&|all| all.push(Prediction {
            fold: 1,
            ..all[0].clone()
        }))
        .contains("does not test this row")
    );
    assert!(refusal(&|all| all[3].actual = Some(1.0)).contains("the actual effort is 1,"));

    let mut joined = study(&plan, &history);
    joined.add_outside(&theirs).unwrap();
    let result = joined.run(&cx()).unwrap().studies.remove(0).findings;
    assert_eq!(
        (result.survivors, result.pairs[0].p_value),
        (vec!["atlm".to_owned(), "mine".to_owned()], 1.0)
    );
}

#[test]
fn a_learner_that_fails_is_reported_and_never_averaged() {
    let history = USUAL.history(20, 5).with_features(&[1]);
    let result = study(&plan(&["cocomo", "median"], "kfold:4"), &history)
        .run(&cx())
        .unwrap()
        .studies
        .remove(0);
    assert_eq!(
        (
            result.learners.len(),
            result.failures[0].learner.as_str(),
            result.failures[0].splits
        ),
        (1, "cocomo", 4)
    );
}

#[test]
fn a_tree_reads_as_rules() {
    let mut history = USUAL.history(40, 6).with_features(&[1]);
    history.data.efforts = history
        .data
        .frame
        .column(0)
        .map(|language| [10.0, 20.0, 70.0][language as usize])
        .collect();
    let rules = study(&plan(&["rt"], "kfold:2"), &history)
        .run(&cx())
        .unwrap()
        .studies
        .remove(0)
        .rules;
    let said: Vec<String> = rules
        .iter()
        .map(|rule| format!("{} -> {}", rule.conditions.join(", "), rule.effort))
        .collect();
    assert_eq!(
        said,
        [
            "language is A -> 10",
            "language is B -> 20",
            "language is C -> 70"
        ]
    );
}

fn by_measure(measure: Measure, learners: &[&str], validation: &str) -> Plan {
    let mut plan = plan(learners, validation);
    plan.tuning.measure = measure;
    plan
}

#[test]
fn a_learner_without_a_value_for_the_measure_is_named_and_not_ranked() {
    let plan = by_measure(Measure::IntervalScore, &["atlm", "median"], "kfold:4");
    let cases = ["a", "b"].map(|name| {
        Case::new(
            History {
                name: name.into(),
                ..USUAL.history(24, 4)
            },
            &plan,
            &cx(),
        )
        .unwrap()
    });
    let mut study = Comparer::new(plan, cases.into()).unwrap();
    let own = predictions(&study.run(&cx()).unwrap())
        .into_iter()
        .filter(|p| p.learner == "atlm");
    study
        .add_outside(&Vec::from_iter(own.map(|p| Prediction {
            learner: "copy".into(),
            ..p
        })))
        .unwrap();

    let result = study.run(&cx()).unwrap();
    let first = &result.studies[0];
    assert_eq!(first.learner("copy").unwrap().rank, None);
    assert!(first.pairs.len() == 1 && first.pairs[0].worse == "median");
    assert!(
        first
            .notices
            .iter()
            .any(|notice| notice.code == "not_ranked" && notice.message.contains("copy"))
    );
    assert_eq!(result.across.unwrap().learners, ["atlm", "median"]);
    assert!(
        result.notices[0]
            .message
            .starts_with("copy is left out of the test across histories")
    );
}

#[test]
fn leave_one_out_tests_the_measure_that_is_named_or_says_that_it_cannot() {
    let history = USUAL.history(30, 7);
    let [mae, rmse, mdae] = [Measure::Mae, Measure::Rmse, Measure::Mdae].map(|measure| {
        study(&by_measure(measure, &["atlm", "median"], "loo"), &history)
            .run(&cx())
            .unwrap()
            .studies
            .remove(0)
    });
    assert!(mae.tested && rmse.tested && mae.pairs[0].p_value != rmse.pairs[0].p_value);
    assert!(
        !mdae.tested
            && mdae.pairs.is_empty()
            && mdae
                .notices
                .iter()
                .any(|notice| notice.code == "not_testable")
    );
}

#[test]
fn ranks_survivors_and_tests_agree() {
    let plan = plan(
        &[
            "atlm", "cocomo", "lp4ee", "linear", "analogy", "rt", "median", "mean",
        ],
        "holdout:10x30",
    );
    for seed in 0..5 {
        let result = study(&plan, &USUAL.history(70, seed))
            .run(&cx())
            .unwrap()
            .studies
            .remove(0);
        let rank = |name: &str| result.learner(name).unwrap().rank.unwrap();
        let beaten = Vec::from_iter(result.pairs.iter().filter(|pair| pair.p_holm < 0.05));
        assert!(
            !beaten.is_empty()
                && beaten
                    .iter()
                    .all(|pair| rank(&pair.better) < rank(&pair.worse))
        );
        for name in result.learners.iter().map(|learner| &learner.learner) {
            assert_eq!(
                result.survivors.contains(name),
                beaten.iter().all(|pair| pair.worse != *name),
                "{name}"
            );
        }
    }
}

#[test]
fn forests_and_boosting_are_tuned() {
    let result = study(
        &plan(&["forest", "boost"], "kfold:2"),
        &USUAL.history(30, 8),
    )
    .run(&cx())
    .unwrap()
    .studies
    .remove(0);
    let tuned = |at: usize, name: &str| result.learners[at].setting.to_string().contains(name);
    assert!(tuned(0, "leaf=") && tuned(0, "features=") && tuned(1, "depth=") && tuned(1, "rate="));
}

/// A study of a history that is just long enough for a heat, in which `median` has no chance.
fn after_heat(history: &History) -> Comparison {
    let learners = Spec::parse_list(&["atlm", "lp4ee:log", "median"]).unwrap();
    let plan = Plan {
        heat: learners.clone(),
        learners,
        ..Plan::of(Protocol::Nested)
    };
    let case = Case::new(history.clone(), &plan, &cx()).unwrap();
    let case = case.after_heat(&plan, None, &cx()).unwrap();
    Comparer::new(plan, vec![case]).unwrap().run(&cx()).unwrap()
}

#[test]
fn only_a_hopeless_learner_stays_in_the_heat_and_it_is_named_and_not_ranked() {
    let result = after_heat(&USUAL.history(3000, 1));
    let study = &result.studies[0];
    let standing = |name: &str| {
        let learner = study.learner(name).unwrap();
        (learner.sampled_rows, learner.rank.is_some())
    };
    assert_eq!(standing("atlm"), (None, true));
    assert_eq!(standing("lp4ee:log=1"), (None, true));
    assert_eq!(standing("median"), (Some(1000), false));
    assert!(study.pairs.iter().all(|pair| pair.worse != "median"));
    assert!(json(&result).contains("median learnt from samples of 1,000 rows"));

    let short = after_heat(&USUAL.history(2999, 1));
    assert_eq!(
        short.studies[0].learner("median").unwrap().sampled_rows,
        None
    );
}

#[test]
fn a_heat_predicts_every_row_without_having_seen_it() {
    let of_median = |history: &History| {
        let mut all = predictions(&after_heat(history));
        all.retain(|prediction| prediction.learner == "median");
        all
    };
    let mut history = USUAL.history(3000, 1);
    let before = of_median(&history);
    assert_eq!(before.len(), 3000);
    for prediction in before.iter().filter(|prediction| prediction.fold < 5) {
        history.data.efforts[prediction.row] *= 1.1;
    }
    for (before, after) in before.iter().zip(of_median(&history)) {
        assert_eq!(before.predicted == after.predicted, before.fold < 5);
    }
}
