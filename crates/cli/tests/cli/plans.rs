//! `plan`, on the made-up tracker export.

use super::{Desk, list, number};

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
    // The export as it was then: later issues did not exist, and later finishes had not happened.
    let is_later = |cell: &str| {
        ["Aug", "Sep", "Oct"]
            .iter()
            .any(|month| cell.contains(&format!("/{month}/26")))
    };
    let as_then = |line: &str| {
        let mut cells = Vec::from_iter(line.split(','));
        if is_later(cells[7]) {
            cells[4] = "To Do";
            cells[5] = "";
            cells[7] = "";
        }
        (!is_later(cells[6])).then(|| cells.join(",") + "\n")
    };
    desk.write(
        "then.csv",
        String::from_iter(whole.lines().filter_map(as_then)),
    );
    let [now, then] = ["tracker", "then"].map(|name| {
        desk.json(&format!(
            "plan {name}.csv --by epic --today 2026-07-31 --deadline 2026-09-01"
        ))
    });
    for key in [
        "finished",
        "finish",
        "deadline",
        "growth",
        "groups",
        "backlog",
        "track_record",
    ] {
        assert!(
            !now[key].is_null() && now[key] == then[key],
            "{key}: {} {}",
            now[key],
            then[key]
        );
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
            "needs at least 5",
        ),
        ("plan tracker.csv --by colour", "has no column \"colour\""),
        (
            "plan history.csv new.csv --people 0.01",
            "would take over five years",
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

#[test]
fn a_capacity_or_a_calendar_that_cannot_be_is_misuse() {
    let desk = Desk::new();
    let cases = [
        ("--people 0", "a capacity of 0 people"),
        ("--hours-per-week -5", "a capacity of -5 hours"),
        ("--working-days mon-t", "\"t\" is no day of the week"),
        ("--days-off 2026-05-09..2026-05-01", "end before they begin"),
        ("--days-off 2000-01-01..2099-01-01", "no working day"),
    ];
    for (flags, words) in cases {
        let ran = desk.run(&format!("plan history.csv new.csv {flags}"));
        assert!(
            ran.status == 2 && ran.err.contains(words),
            "{flags}: {}",
            ran.err
        );
    }
}

#[test]
fn a_plan_from_capacity_agrees_with_a_hand_calculation() {
    let desk = Desk::new();
    // Each Friday, one task of about 10 days was finished.
    let row = |week: i32| {
        format!(
            "T-{week},{},{}\n",
            effortcast_core::schedule::Day(20_000 + 7 * week),
            [9.9, 10.1][week as usize % 2]
        )
    };
    desk.write(
        "tasks.csv",
        "id,finished,effort_days\n".to_owned() + &String::from_iter((0..41).map(row)),
    );
    let plan = |flags: &str| {
        desk.json(&format!(
            "plan tasks.csv --items 5 --today 2026-03-02 --people 2 {flags}"
        ))
    };

    // 400 hours at 12 a day are 33.3 days: six weeks and four days from Tuesday 3 March.
    let usual = plan("--hours-per-week 30");
    assert_eq!(
        (&usual["basis"], &usual["finish"]["estimate"]),
        (&"capacity".into(), &"2026-04-17".into())
    );
    assert!((number(&usual["capacity"]["achieved_hours_per_week"]) - 80.0).abs() < 0.1);
    assert_eq!(
        plan("--hours-per-week 30 --days-off 2026-04-03,2026-04-06..2026-04-07")["finish"]["estimate"],
        "2026-04-22"
    );
    // At 15 a day they are 26.7 days: three in the first week, and six weeks of four.
    assert_eq!(
        plan("--hours-per-week 30 --working-days Mon-thu")["finish"]["estimate"],
        "2026-04-16"
    );
    assert!(
        plan("--hours-per-week 60")["notices"]
            .to_string()
            .contains("hopeful_capacity")
    );
}

#[test]
fn groups_add_up_to_the_total_and_end_with_their_last_item() {
    let desk = Desk::new();
    desk.write(
        "work.csv",
        "project,function_points,release\nA,100,One\nB,300,Two\nC,150,one\nD,80,\n",
    );
    let quote = desk.json("estimate history.csv work.csv --by release");
    let plan = desk.json("plan history.csv work.csv --by release --people 4");
    for result in [&quote, &plan] {
        let groups = list(&result["groups"]);
        let named = Vec::from_iter(
            groups
                .iter()
                .map(|group| format!("{} {}", group["name"], group["items"])),
        );
        assert_eq!(named, ["\"One\" 2", "\"Two\" 1", "\"(none)\" 1"]);
        let sum: f64 = groups.iter().map(|group| number(&group["expected"])).sum();
        assert!((sum / number(&quote["total"]["expected"]) - 1.0).abs() < 1e-12);
    }
    assert_eq!(plan["groups"][0]["finish"], plan["backlog"][2]["finish"]);
    assert_eq!(
        plan["backlog"][1]["duration"],
        quote["estimates"][1]["duration"]
    );
    assert!(number(&quote["estimates"][1]["duration"]["team_size"]) > 1.0);

    // However often projects end, none ends before it has run.
    let paced = &desk.json("plan history.csv work.csv --today 2026-01-01 --deadline 2026-02-01")["backlog"]
        [0];
    assert!(number(&paced["duration"]["low"]) > 60.0 && number(&paced["chance"]) < 0.01);
}
