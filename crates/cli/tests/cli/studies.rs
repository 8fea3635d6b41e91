//! `compare`.

use std::process::{Child, Stdio};
use std::time::Duration;

use crate::{Desk, list, number};

#[test]
fn predictions_reproduce_the_scores() {
    let desk = Desk::new();
    desk.write("splits.csv", (0..40).fold("repeat_1\n".to_owned(), |file, row| file + &format!("{}\n", row % 4)));
    let study =
        desk.json("compare history.csv --learners median rt:leaf=2 --splits splits.csv --predictions p.csv --pred 50")
            ["studies"][0]
            .clone();
    let file = desk.read("p.csv");
    assert_eq!(file.lines().next(), Some("history,learner,repeat,fold,row,actual,predicted"));
    let rows: Vec<Vec<f64>> = file
        .lines()
        .filter_map(|line| line.strip_prefix("history,median,"))
        .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect();
    assert!(rows.len() == 40 && rows.iter().all(|row| row[0] == 0.0 && row[1] == row[2] % 4.0));
    let errors: Vec<f64> = rows.iter().map(|row| (row[4] / row[3] - 1.0).abs()).collect();
    assert!((number(&study["learners"][0]["mmre"]) - errors.iter().sum::<f64>() / 40.0).abs() < 1e-12);
    assert_eq!(
        number(&study["learners"][0]["pred50"]),
        errors.iter().filter(|error| **error <= 0.5).count() as f64 / 40.0
    );
    assert_eq!(study["recommended"], "rt:leaf=2");
}

#[test]
fn exported_splits_and_outside_predictions_come_back_in() {
    let desk = Desk::new();
    desk.ok("compare history.csv --validation chronological --learners none --export-splits splits.csv");
    desk.ok("compare history.csv --validation chronological --learners auto --predictions own.csv");
    desk.write("theirs.csv", desk.read("own.csv").replace(",auto,", ",my_method,"));
    let study = desk.json("compare history.csv --splits splits.csv --learners auto --outside theirs.csv -o table.tex")
        ["studies"][0]
        .clone();
    assert_eq!(study["learners"][0]["mae"], study["learners"][1]["mae"]);
    assert!(desk.read("table.tex").contains("my\\_method & 1 & "));
    assert!(
        desk.run("compare history.csv --learners auto --outside theirs.csv").err.contains("there is no prediction")
    );
}

#[test]
fn several_histories_get_friedmans_test_and_the_papers_tables() {
    let desk = Desk::new();
    desk.write("short.csv", desk.read("history.csv").lines().take(25).collect::<Vec<_>>().join("\n"));
    let result = desk
        .json("compare history.csv short.csv --protocol minku-yao --grid none --learners rt bag-rt mlp -o study.html");
    assert_eq!(list(&result["across"]["friedman"]["mean_ranks"]).iter().map(number).sum::<f64>(), 6.0);
    assert_eq!(list(&result["across"]["tables"]["duels"]).len(), 2);
    assert!(
        ["optimistic", "Critical differences", "diversity of members"]
            .iter()
            .all(|text| desk.read("study.html").contains(text))
    );
}

const LONG: &str =
    "compare history.csv --learners auto bag-mlp forest --validation holdout:10x100 --threads 1 --format json";

/// Starts the study, and returns once some of its 30 units are saved.
fn part_way(desk: &Desk) -> Child {
    let child = desk
        .command(&format!("{LONG} --resume saved --output study.json"))
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let saved = || {
        desk.path("saved")
            .read_dir()
            .into_iter()
            .flatten()
            .flat_map(|study| study.unwrap().path().read_dir().unwrap())
            .count()
    };
    for _ in (0..30_000).take_while(|_| saved() < 12) {
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn a_killed_study_resumes_to_the_same_bytes() {
    let desk = Desk::new();
    let mut child = part_way(&desk);
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && !desk.path("study.json").exists());
    // A unit that is damaged is done again.
    let folder = desk.path("saved").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(folder.join("0.json"), std::fs::read_to_string(folder.join("0.json")).unwrap().replace('7', "8"))
        .unwrap();
    let resumed = desk.ok(&format!("{LONG} --resume saved"));
    assert!(resumed.err.contains("Resuming: 1") && resumed.out == desk.ok(LONG).out);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_study_cleanly() {
    let desk = Desk::new();
    let child = part_way(&desk);
    assert!(
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let stopped = child.wait_with_output().unwrap();
    assert_eq!(
        (stopped.status.code(), String::from_utf8(stopped.stderr).unwrap()),
        (Some(1), "error: stopped before the result was ready\n".into())
    );
    assert!(!desk.path("study.json").exists());
}
