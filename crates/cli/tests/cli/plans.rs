//! `plan`, on the made-up tracker export.

use super::{Desk, list};

#[test]
fn an_export_with_no_logged_time_gives_a_plan_with_no_flags() {
    let plan = Desk::new().json("plan tracker.csv");
    assert_eq!(
        (list(&plan["backlog"]).len(), &plan["finished"]),
        (24, &96.into())
    );
    assert_eq!(plan["backlog"][0]["id"], "DEMO-97");
    assert_eq!(plan["backlog"][23]["finish"], plan["finish"]);
}

#[test]
fn nothing_dated_after_today_changes_a_plan() {
    let desk = Desk::new();
    let whole = desk.read("tracker.csv");
    let is_known = |line: &&str| {
        !["Aug", "Sep", "Oct"]
            .iter()
            .any(|month| line.contains(&format!("/{month}/26")))
    };
    desk.write(
        "then.csv",
        Vec::from_iter(whole.lines().filter(is_known)).join("\n"),
    );
    let [now, then] = ["tracker", "then"].map(|name| {
        desk.json(&format!(
            "plan {name}.csv --items 12 --today 2026-07-31 --deadline 2026-09-01"
        ))
    });
    for key in ["finished", "finish", "deadline", "backlog", "track_record"] {
        assert_eq!(now[key], then[key], "{key}");
    }
}

#[test]
fn what_cannot_be_planned_is_said_plainly() {
    let desk = Desk::new();
    let cases = [
        (
            "plan new.csv",
            "no column of the dates on which work was finished",
        ),
        ("plan history.csv", "there is no work to plan"),
        (
            "plan tracker.csv --deadline 2020-01-01",
            "the deadline, 2020-01-01, is not after today",
        ),
        (
            "plan tracker.csv --today 2026-01-13 --items 3",
            "at least 5 are needed",
        ),
    ];
    for (line, words) in cases {
        let done = desk.command(line).output().unwrap();
        let said = String::from_utf8_lossy(&done.stderr);
        assert!(
            done.status.code() == Some(1) && said.contains(words),
            "{line}: {said}"
        );
    }
}
