//! The command on the public data and the input cases.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{Desk, list, number, shared};

fn said(result: &Value) -> String {
    list(&result["notices"])
        .iter()
        .map(|notice| {
            format!(
                "{} {}\n",
                notice["level"],
                notice["message"].as_str().unwrap()
            )
        })
        .collect()
}

/// A command on a case's files. Most cases use the clean file of new projects.
fn case(command: &str, name: &str, flags: &str) -> Value {
    let cases: Value = serde_json::from_slice(
        &std::fs::read(shared().join("inputs/cases/expected.json")).unwrap(),
    )
    .unwrap();
    let case = &cases["cases"][name];
    let files = if command == "estimate" {
        &["history", "new"][..]
    } else {
        &["history"]
    };
    let paths: String = files
        .iter()
        .map(|key| {
            format!(
                " SHARED/inputs/cases/{}",
                case["files"][key].as_str().unwrap()
            )
        })
        .collect();
    Desk::new().json(
        format!(
            "{command}{paths} --target {} {flags}",
            case["target"].as_str().unwrap()
        )
        .trim(),
    )
}

fn column(name: &str, header: &str) -> Value {
    list(&case("inspect", name, "")["columns"])
        .iter()
        .find(|column| column["name"] == header)
        .unwrap()
        .clone()
}

fn estimates(name: &str) -> Vec<f64> {
    list(&case("estimate", name, "")["estimates"])
        .iter()
        .map(|estimate| number(&estimate["estimate"]))
        .collect()
}

#[test]
#[ignore = "reads ../shared"]
fn the_checks_of_the_reading_cases_hold() {
    assert!(
        estimates("clean")
            .iter()
            .zip([561.0, 4800.0, 13_899.0])
            .all(|(ours, truth)| (0.5..2.0).contains(&(ours / truth)))
    );
    assert_eq!(column("clean", "size_fp")["role"], "size");
    assert!(
        case("backtest", "windows_1252", "--row-order")
            .to_string()
            .contains("Synth-07 Café – phase 2")
    );
    assert_eq!(said(&case("estimate", "windows_1252", "")), "");
    assert!(
        ["language", "site"].iter().all(|header| list(
            &column("mixed_case_categories", header)["levels"]
        )
        .len()
            == 3)
    );
    assert_eq!(
        list(&case("inspect", "missing_markers", "")["columns"])
            .iter()
            .map(|column| number(&column["missing"]))
            .sum::<f64>(),
        8.0
    );
    assert!(
        ["team_experience", "adjustment"]
            .iter()
            .all(|header| column("missing_markers", header)["type"] == "number")
    );
    let scores =
        &case("compare", "zero_negative_effort", "--learners rt")["studies"][0]["learners"][0];
    assert!(scores["mmre"].is_f64() && scores["pred25"].is_f64());
    assert_ne!(
        column("duplicate_predictor_name", "Labels")["missing"],
        column("duplicate_predictor_name", "Labels (2)")["missing"]
    );
    assert!(!said(&case("estimate", "constant_column", "")).contains("warning"));
    // Synth-17 took "3d 4h".
    assert!(
        list(&case("backtest", "effort_as_text", "--row-order")["items"])
            .iter()
            .any(|item| item["name"] == "Synth-17" && item["actual"] == 28.0)
    );
    let names = case("backtest", "names_stay_text", "--row-order").to_string();
    assert!(names.contains("\"007\"") && names.contains("Total Rewards portal"));
    assert_eq!(
        case("estimate", "names_stay_text", "")["estimates"][0]["name"],
        "=2+3"
    );
}

#[test]
#[ignore = "reads ../shared"]
fn the_checks_of_the_modelling_cases_hold() {
    let clean = estimates("clean");
    for (name, leak) in [
        ("leak_cost", "cost"),
        ("leak_duration", "duration_months"),
        ("leak_productivity", "hours_per_fp"),
    ] {
        assert!(
            said(&case("compare", name, "--learners median")["studies"][0])
                .contains(&format!("\"warning\" Left out \"{leak}\""))
        );
        assert_eq!(estimates(name), clean);
    }
    let unseen = estimates("new_unseen_category");
    assert!(
        [unseen[0], unseen[2]] == [clean[0], clean[2]]
            && (0.33..3.0).contains(&(unseen[1] / clean[1]))
    );
    let larger = case("estimate", "new_far_larger", "");
    assert!(
        estimates("new_far_larger")[..3] == clean
            && number(&larger["estimates"][3]["estimate"]) > 300_000.0
    );
    assert!(
        said(&larger).contains("1,823")
            && list(&larger["estimates"])[..3]
                .iter()
                .all(|estimate| list(&estimate["warnings"]).is_empty())
    );
    assert!(
        said(&case("estimate", "new_far_larger", "--learner rt"))
            .contains("cannot follow a trend beyond")
    );
    for (learner, _) in effortcast_core::learners::LEARNERS {
        assert!(
            number(
                &case("estimate", "new_tiny", &format!("--learner {learner}"))["estimates"][3]["low"]
            ) > 0.0,
            "{learner}"
        );
    }
    let few = Desk::new().run("compare SHARED/inputs/cases/three_rows/history.csv");
    assert_eq!((few.status, few.out.as_str()), (1, ""));
    // ATLM fits these 15 rows perfectly.
    let wide = case("estimate", "more_columns_than_rows", "--learner atlm");
    assert!(
        number(&wide["track_record"]["log_error"]) > 0.2 && number(&wide["total"]["low"]) > 0.0
    );
}

#[test]
#[ignore = "reads ../shared"]
fn published_files_are_estimated_and_compared() {
    let desk = Desk::new();
    for (file, target) in [
        ("desharnais.arff", "Effort"),
        ("nasa93.arff", "act_effort"),
        ("cocomo81.csv", "actual"),
    ] {
        assert!(
            number(
                &desk.json(&format!(
                    "estimate SHARED/data/raw/{file} SHARED/data/raw/{file} --target {target}"
                ))["track_record"]["hit_rate"]
            ) > 0.7
        );
        assert_eq!(
            list(
                &desk.json(&format!("compare SHARED/data/raw/{file} --target {target}"))["studies"]
                    [0]["learners"]
            )
            .len(),
            10
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn baselines_are_no_more_than_five_percent_behind_their_peers() {
    let result = Desk::new().json("compare SHARED/data/clean --splits SHARED/data/splits --target effort --no-ranges --learners atlm lp4ee analogy:k=3 forest:leaf=1,features=1");
    let peers = std::fs::read_to_string(shared().join("data/peers.csv")).unwrap();
    let peers: BTreeMap<String, f64> = peers
        .lines()
        .filter_map(|line| line.split_once(",all,"))
        .map(|(key, rest)| (key.into(), rest.split(',').next().unwrap().parse().unwrap()))
        .collect();
    assert_eq!(list(&result["studies"]).len(), 17);
    for (at, peer) in ["atlm", "lp4ee", "analogy", "forest"]
        .into_iter()
        .enumerate()
    {
        let log_ratio = |study: &Value| {
            (number(&study["learners"][at]["log_error"])
                / peers[&format!("{},{peer}", study["history"]["name"].as_str().unwrap())])
                .ln()
        };
        let ratio = (list(&result["studies"]).iter().map(log_ratio).sum::<f64>() / 17.0).exp();
        assert!(ratio < 1.05, "{peer}: {ratio}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_sip_backtest_beats_gradient_boosting() {
    let half = Desk::new()
        .json("backtest SHARED/data/clean/sip_dated.csv --date estimated_on --finish completed_on")
        ["later_half"]
        .clone();
    assert!(
        number(&half["mae"]) < 4.28 && number(&half["log_error"]) < 0.417,
        "{half}"
    );
    assert!(
        (number(&half["team"]["mae"]) - 4.54).abs() < 0.005
            && (number(&half["team"]["log_error"]) - 0.421).abs() < 0.0005
    );
}

fn claims(result: &Value) -> BTreeMap<&str, &Value> {
    list(&result["claims"])
        .iter()
        .map(|claim| (claim["id"].as_str().unwrap(), claim))
        .collect()
}

#[test]
#[ignore = "reads ../shared"]
fn minku_and_yaos_exact_figures_are_reproduced() {
    // These do not depend on the grid, whose full size a unit test checks.
    let result = Desk::new().json("replicate minku-yao --data SHARED/data/raw --grid quick");
    let claims = claims(&result);
    assert!(
        ["table_1", "silhouettes", "outliers", "cfs_order"]
            .iter()
            .all(|id| claims[id]["verdict"] == "holds"),
        "{claims:#?}"
    );
    assert_eq!(
        json!([
            claims["silhouettes"]["measured"],
            claims["outliers"]["measured"]
        ]),
        json!([
            "k = 2; 0.8367 to 0.9777; without our margin of 0.01, k = 3 on cocomo81",
            "0, 0, 2, 1, 3"
        ])
    );
    assert_eq!(claims["isbsg_anova"]["verdict"], "not_testable");
    assert!(
        claims
            .values()
            .filter(|claim| claim["verdict"] != "not_testable")
            .count()
            >= 12
    );
}

#[test]
#[ignore = "reads ../shared"]
fn saini_and_khalids_first_table_is_out_of_reach() {
    let result = Desk::new().json("replicate saini-khalid --data SHARED/data/raw");
    assert!(
        ["table_1", "tree_mmre_miyazaki"]
            .iter()
            .all(|id| claims(&result)[id]["verdict"] == "differs")
    );
    // Weka's tree has a mean MMRE of 2.08 over many 70/30 splits; 200 of them give that to about
    // 0.1.
    assert!(
        (number(&result["comparisons"][0]["studies"][0]["learners"][1]["mmre"]) - 2.08).abs() < 0.3
    );
}
