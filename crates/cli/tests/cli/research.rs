//! Suites, curves, quantiles and times. `python/tests/test_statistics.py` checks the figures.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{Desk, list, number, shared};

/// The rows on one side of each exported split, by history and fold.
fn sides(desk: &Desk, side: &str) -> BTreeMap<(String, usize), BTreeSet<usize>> {
    let mut sides = BTreeMap::<_, BTreeSet<usize>>::new();
    for line in desk
        .read("splits.csv")
        .lines()
        .filter(|line| line.ends_with(side))
    {
        let [history, _, fold, row, _] = line.split(',').collect_array().unwrap();
        sides
            .entry((history.into(), fold.parse().unwrap()))
            .or_default()
            .insert(row.parse().unwrap());
    }
    sides
}

/// Row `i` is of company `i % 3`, and is done on day `2 * i` of ten-day months. The third company
/// takes four times as long.
fn companies() -> Desk {
    let desk = Desk::new();
    let row = |i: usize| {
        let size = 10 + (i * 37) % 90;
        let hours = size * [5, 6, 22][i % 3] + (i * 13) % 40;
        format!(
            "{},2020-{:02}-{:02},{size},{hours}\n",
            ["Ash", "Birch", "Cedar"][i % 3],
            1 + i / 10,
            1 + 2 * (i % 10)
        )
    };
    desk.write(
        "firms.csv",
        format!("company,finished,size,hours\n{}", (0..90).map(row).join("")),
    );
    desk
}

fn codes(result: &Value) -> Vec<&str> {
    list(&result["notices"])
        .iter()
        .map(|notice| notice["code"].as_str().unwrap())
        .collect()
}

#[test]
fn a_company_is_tested_on_the_same_rows_as_its_first_projects_are_added() {
    let desk = companies();
    let result = desk.json("compare firms.csv --validation cross-company:company --own-rows 0,2,10 --learners atlm --export-splits splits.csv");
    let [train, test] = ["train", "test"].map(|side| sides(&desk, side));
    for company in 0..3 {
        let of = |history: &str| (history.to_owned(), company);
        let own =
            |range: std::ops::Range<usize>| BTreeSet::from_iter(range.map(|nth| 3 * nth + company));
        let others = BTreeSet::from_iter((0..90).filter(|row| row % 3 != company));
        assert_eq!(train[&of("firms")], others);
        assert_eq!(train[&of("firms (others and 2 own)")], &others | &own(0..2));
        assert_eq!(train[&of("firms (10 own alone)")], own(0..10));
        assert!(
            test.iter()
                .filter(|((_, fold), _)| *fold == company)
                .all(|(_, rows)| *rows == own(10..30))
        );
    }
    let scores = Vec::from_iter(
        list(&result["studies"][0]["curve"])
            .iter()
            .map(|step| number(&step["learners"][0]["score"])),
    );
    assert!(
        scores.len() == 5 && scores[2] < scores[0] / 2.0,
        "{scores:?}"
    );

    desk.ok("compare firms.csv --validation cross-company:company=cedar --learners none --export-splits splits.csv");
    let tested = sides(&desk, "test");
    assert_eq!(tested.len(), 5);
    assert!(tested.into_values().flatten().eq((2..90).step_by(3)));
}

#[test]
fn a_window_holds_only_the_latest_work_before_its_test() {
    let desk = companies();
    desk.ok("compare firms.csv --validation chronological --windows 12,20d --learners none --export-splits splits.csv");
    let train = sides(&desk, "train");
    // The first block starts at row 30, on 1 April. Rows 26 to 29 are from 13 to 19 March.
    assert_eq!(train[&("firms".into(), 0)], (0..30).collect());
    assert_eq!(
        train[&("firms (the latest 12)".into(), 0)],
        (18..30).collect()
    );
    assert_eq!(
        train[&("firms (the latest 20 days)".into(), 0)],
        (25..30).collect()
    );
    // The second starts on 13 April, and only April's rows are within 20 days of that.
    assert_eq!(
        train[&("firms (the latest 20 days)".into(), 1)],
        (30..36).collect()
    );
    assert!(
        desk.run("compare firms.csv --windows 12")
            .err
            .contains("--validation chronological")
    );
}

#[test]
fn a_smaller_sample_is_part_of_a_larger_one() {
    let desk = companies();
    desk.ok("compare firms.csv --validation kfold:3 --train-rows 8,20 --learners none --export-splits splits.csv");
    let train = sides(&desk, "train");
    for fold in 0..3 {
        let [few, more, all] =
            ["firms (8 rows)", "firms (20 rows)", "firms"].map(|name| &train[&(name.into(), fold)]);
        assert!(few.len() == 8 && more.len() == 20 && few.is_subset(more) && more.is_subset(all));
    }
}

#[test]
fn exported_quantiles_come_back_with_the_same_scores() {
    let desk = Desk::new();
    let study = "compare history.csv --validation kfold:4 --quantiles 0.1,0.5,0.9";
    let own = &desk.json(&format!("{study} --learners atlm --predictions p.csv"))["studies"][0]["learners"]
        [0];
    desk.write(
        "theirs.csv",
        desk.read("p.csv").replace(",atlm,", ",theirs,"),
    );
    let theirs = &desk.json(&format!("{study} --learners none --outside theirs.csv"))["studies"][0]
        ["learners"][0];
    for measure in ["crps", "pinball", "interval_score", "coverage"] {
        assert!(
            (number(&own[measure]) - number(&theirs[measure])).abs() < 1e-6,
            "{measure}"
        );
    }
    let finer = &desk
        .json("compare history.csv --validation kfold:4 --learners none --outside theirs.csv")["studies"]
        [0];
    assert!(finer["learners"][0]["crps"].is_null() && codes(finer).contains(&"few_quantiles"));
    assert_eq!(finer["learners"][0]["pinball"], theirs["pinball"]);
}

#[test]
fn times_are_apart_from_the_result() {
    let desk = Desk::new();
    let study = "compare history.csv --learners median svr --validation kfold:4 --format json";
    assert_eq!(
        desk.ok(&format!("{study} --times times.csv")).out,
        desk.ok(study).out
    );
    let times = desk.read("times.csv");
    let starts = Vec::from_iter(times.lines().map(|line| line.split(',').take(3).join(",")));
    assert_eq!(
        starts,
        [
            "history,learner,splits",
            "history,median,4",
            "history,svr,4"
        ]
    );
}

#[test]
fn the_own_method_must_take_part() {
    let desk = Desk::new();
    let result =
        desk.json("compare history.csv --learners analogy:k=3 median atlm --mine Analogy:K=3");
    let baselines = list(&result["studies"][0]["against_baselines"])
        .iter()
        .map(|own| &own["baseline"]);
    assert_eq!(
        Vec::from_iter(baselines),
        [&json!("atlm"), &json!("median")]
    );
    let refused = desk.run("compare history.csv --learners median atlm --mine svr");
    assert!(
        refused.status == 2 && refused.err.contains("atlm"),
        "{}",
        refused.err
    );
}

#[test]
fn histories_with_the_same_projects_are_flagged() {
    let desk = companies();
    let history = desk.read("history.csv").replace("function_points", "size");
    desk.write("part.csv", history.lines().take(13).join("\n"));
    let result = desk
        .json("compare history.csv part.csv firms.csv --learners median mean --validation kfold:3");
    assert_eq!(
        result["shared_rows"],
        json!([{"history": "part", "with": "history", "rows": 12}])
    );
    assert!(codes(&result).contains(&"shared_rows"));
}

#[test]
fn a_suite_takes_only_its_published_files() {
    let desk = Desk::new();
    let absent = desk.run("compare --suite projects --data here");
    assert!(
        absent.status == 1 && absent.err.contains("datasets fetch projects --data here"),
        "{}",
        absent.err
    );
    desk.write("belady.csv", "size,effort\n1,2\n2,4\n3,5\n4,9\n5,9\n");
    let changed = desk.run("compare --suite projects --data .");
    assert!(
        changed.status == 1 && changed.err.contains("not the published file"),
        "{}",
        changed.err
    );
    for more in ["history.csv", "--ignore size"] {
        assert_eq!(
            desk.run(&format!("compare --suite projects --data . {more}"))
                .status,
            2
        );
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_projects_suite_is_the_catalogues_projects() {
    let result = Desk::new()
        .json("compare --suite projects --data SHARED/data/raw --learners auto atlm svr median");
    let catalogue: Value =
        serde_json::from_slice(&std::fs::read(shared().join("data/catalog.json")).unwrap())
            .unwrap();
    let published = list(&catalogue)
        .iter()
        .filter(|set| set["level"] == "project" && !set["raw_file"].is_null());
    let expected = BTreeMap::from_iter(published.map(|set| (set["name"].as_str(), &set["rows"])));
    let run = list(&result["studies"]).iter().map(|study| {
        (
            study["history"]["name"].as_str(),
            &study["history"]["rows_used"],
        )
    });
    assert_eq!(BTreeMap::from_iter(run), expected);
    assert_eq!(
        (
            list(&result["shared_rows"]).len(),
            &result["shared_rows"][0]["with"]
        ),
        (1, &json!("nasa93"))
    );
    assert_eq!(codes(&result), ["guided_auto", "shared_rows"]);
    assert_eq!(list(&result["across"]["pairs"]).len(), 6);
}

/// If this fails, a suite has changed, and needs a new version.
#[test]
#[ignore = "needs the public data"]
fn each_suites_rows_and_splits_are_those_of_its_version_whatever_the_seed() {
    for (suite, pinned) in [
        ("projects", "1 47db67b1552a2c08"),
        ("minku-yao", "1 aaa04c60d2735415"),
        ("tasks", "1 3295c64e96c3f2e9"),
    ] {
        let result = Desk::new().json(&format!(
            "compare --suite {suite} --data SHARED/data/raw --learners median --seed 7"
        ));
        let data = list(&result["studies"])
            .iter()
            .map(|study| &study["history"]["data_hash"])
            .join("");
        let hash = effortcast_core::sha256(format!("{data}{}", result["suite"]["splits_hash"]));
        assert_eq!(
            format!("{} {}", result["suite"]["version"], &hash[..16]),
            pinned,
            "{suite}"
        );
    }
}
