//! `compare`.

use std::process::{Child, Stdio};
use std::time::Duration;

use crate::{Desk, list, number};

#[test]
fn predictions_reproduce_the_scores() {
    let desk = Desk::new();
    desk.write(
        "splits.csv",
        (0..40).fold("repeat_1\n".to_owned(), |file, row| {
            file + &format!("{}\n", row % 4)
        }),
    );
    let study =
        desk.json("compare history.csv --learners median rt:leaf=2 --splits splits.csv --predictions p.csv --pred 50")
            ["studies"][0]
            .clone();
    let file = desk.read("p.csv");
    assert_eq!(
        file.lines().next(),
        Some("history,learner,repeat,fold,row,actual,predicted")
    );
    let rows: Vec<Vec<f64>> = file
        .lines()
        .filter_map(|line| line.strip_prefix("history,median,"))
        .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect();
    assert!(
        rows.len() == 40
            && rows
                .iter()
                .all(|row| row[0] == 0.0 && row[1] == row[2] % 4.0)
    );
    let errors: Vec<f64> = rows
        .iter()
        .map(|row| (row[4] / row[3] - 1.0).abs())
        .collect();
    assert!(
        (number(&study["learners"][0]["mmre"]) - errors.iter().sum::<f64>() / 40.0).abs() < 1e-12
    );
    assert_eq!(
        number(&study["learners"][0]["pred50"]),
        errors.iter().filter(|error| **error <= 0.5).count() as f64 / 40.0
    );
    assert_eq!(study["recommended"], "rt:leaf=2");
}

#[test]
fn exported_splits_and_outside_predictions_come_back_in() {
    let desk = Desk::new();
    desk.ok(
        "compare history.csv --validation chronological --learners none --export-splits splits.csv",
    );
    desk.ok("compare history.csv --validation chronological --learners auto --predictions own.csv");
    desk.write(
        "theirs.csv",
        desk.read("own.csv").replace(",auto,", ",my_method,"),
    );
    let study = desk.json(
        "compare history.csv --splits splits.csv --learners auto --outside theirs.csv -o table.tex",
    )["studies"][0]
        .clone();
    assert_eq!(study["learners"][0]["mae"], study["learners"][1]["mae"]);
    assert!(desk.read("table.tex").contains("my\\_method & 1 & "));
    assert!(
        desk.run("compare history.csv --learners auto --outside theirs.csv")
            .err
            .contains("there is no prediction")
    );
}

#[test]
fn several_histories_get_friedmans_test_and_the_papers_tables() {
    let desk = Desk::new();
    desk.write(
        "short.csv",
        desk.read("history.csv")
            .lines()
            .take(25)
            .collect::<Vec<_>>()
            .join("\n"),
    );
    let result = desk
        .json("compare history.csv short.csv --protocol minku-yao --grid none --learners rt bag-rt mlp -o study.html");
    assert_eq!(
        list(&result["across"]["friedman"]["mean_ranks"])
            .iter()
            .map(number)
            .sum::<f64>(),
        6.0
    );
    assert_eq!(list(&result["across"]["tables"]["duels"]).len(), 2);
    assert!(
        ["optimistic", "Critical differences", "diversity of members"]
            .iter()
            .all(|text| desk.read("study.html").contains(text))
    );
}

const LONG: &str = "compare history.csv --learners auto bag-mlp rbf --validation holdout:10x100 --threads 1 --format json";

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

/// The folder of the one study that is saved under another.
fn saved_study(desk: &Desk, root: &str) -> std::path::PathBuf {
    let mut studies = desk.path(root).read_dir().unwrap();
    studies.next().unwrap().unwrap().path()
}

#[test]
fn a_killed_study_resumes_to_the_same_bytes() {
    let desk = Desk::new();
    let mut child = part_way(&desk);
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && !desk.path("study.json").exists());
    let folder = saved_study(&desk, "saved");
    // A unit that is damaged is done again.
    std::fs::write(
        folder.join("0.json"),
        std::fs::read_to_string(folder.join("0.json"))
            .unwrap()
            .replace('7', "8"),
    )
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
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let stopped = child.wait_with_output().unwrap();
    assert_eq!(
        (
            stopped.status.code(),
            String::from_utf8(stopped.stderr).unwrap()
        ),
        (
            Some(1),
            "error: stopped before the result was ready\n".into()
        )
    );
    assert!(!desk.path("study.json").exists());
}

/// Made-up projects whose "fee" is exactly 90 times the effort in the first 16 rows, and in the
/// rest if `leaks_throughout`.
fn fees(leaks_throughout: bool) -> String {
    let row = |row: u32| {
        let size = f64::from(40 + row * 37 % 101);
        let fee = (10.0 * size + f64::from(row * 53 % 170)) * 90.0;
        let hours = if row < 16 || leaks_throughout {
            fee / 90.0
        } else {
            fee / f64::from(40 + row * 3)
        };
        format!("{}-01-01,{size},{fee},{hours:.2}\n", 1990 + row)
    };
    "started,size,x1,actual_hours\n".to_owned() + &(0..32).map(row).collect::<String>()
}

#[test]
fn the_leak_guard_sees_no_held_out_effort() {
    let desk = Desk::new();
    desk.write(
        "splits.csv",
        "fold\n".to_owned() + &"-1\n".repeat(16) + &"0\n".repeat(16),
    );
    let [first, second] = [true, false].map(|leaks_throughout| {
        desk.write("fees.csv", fees(leaks_throughout));
        let study =
            desk.json("compare fees.csv --splits splits.csv --learners atlm --predictions p.csv");
        let predicted = Vec::from_iter(
            desk.read("p.csv")
                .lines()
                .map(|line| line.rsplit(',').next().unwrap().to_owned()),
        );
        let replay = desk.json("backtest fees.csv --learner atlm");
        let replayed = Vec::from_iter(
            list(&replay["items"])
                .iter()
                .filter(|item| number(&item["row"]) <= 16.0)
                .map(|item| item["estimate"].clone()),
        );
        (
            list(&study["studies"][0]["history"]["predictors"]).len(),
            predicted,
            replayed,
        )
    });
    // All rows together show a leak in one file and not in the other.
    assert_eq!((first.0, second.0), (1, 2));
    assert_eq!((first.1, first.2), (second.1, second.2));
}

#[cfg(unix)]
#[test]
fn saved_units_are_private_and_the_cache_forgets_them_after_a_week() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    desk.ok("compare history.csv --learners median --resume cache/effortcast/studies");
    let study = saved_study(&desk, "cache/effortcast/studies");
    assert_eq!(
        study.metadata().unwrap().permissions().mode() & 0o777,
        0o700
    );
    for (days, is_kept) in [(6, true), (8, false)] {
        let then = std::time::SystemTime::now() - Duration::from_secs(days * 24 * 60 * 60);
        std::fs::File::open(&study)
            .unwrap()
            .set_modified(then)
            .unwrap();
        desk.ok("learners");
        assert_eq!(study.exists(), is_kept);
    }
}
