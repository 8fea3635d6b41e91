//! Time entries, phases, joins and sheets, as one row for each item.

use effortcast_io::{Adds, ReadOptions, Reading};
use itertools::Itertools;

use crate::made_up::{
    EFFORTS, JOBS, answers, file, new_work, predictors, read_all, with, workbook,
};
use crate::{cx, names, read, read_with, said};

const NAMES: [&str; 6] = ["Atlas", "Birch", "Cedar", "Delta", "Ember", "Fjord"];

/// What the timesheet adds up to: job n has n + 2 entries of 1.5 hours, in month n + 1.
const LOGGED: [f64; 6] = [3.0, 4.5, 6.0, 7.5, 9.0, 10.5];

/// Entries in which DAY, WHO, JOB and KEY are filled in.
fn timesheet(header: &str, entry: &str) -> String {
    let entries = (0..6).flat_map(|job| (0..job + 2).map(move |day| (job, day)));
    let line = |(job, day): (usize, usize)| {
        entry
            .replace("DAY", &format!("2025-{:02}-{}", job + 1, 10 + day))
            .replace("WHO", ["One", "Two"][day % 2])
            .replace("JOB", NAMES[job])
            .replace("KEY", &format!("OPS-{}", job + 1))
    };
    format!("{header}\n{}\n", entries.map(line).join("\n"))
}

fn usual_timesheet() -> String {
    timesheet("Date,Person,Project,Hours", "DAY,WHO,JOB,1.5")
}

fn facts() -> String {
    JOBS.lines()
        .map(|line| line.split(',').take(2).join(",") + "\n")
        .collect()
}

#[test]
fn time_entries_are_added_up_in_any_layout() {
    let layouts = [
        usual_timesheet(),
        usual_timesheet() + "Total,,,40.5\n",
        timesheet(
            "User,Email,Project,Billable,Start date,Start time,End time,Duration",
            "WHO,a@b.c,JOB,Yes,DAY,09:00:00,10:30:00,01:30:00",
        ),
        timesheet(
            "Datum;Mitarbeiter;Projekt;Von;Bis;Dauer",
            "DAY;WHO;JOB;09:00;10:30;1:30",
        ),
        timesheet("pvm,kuka,hanke,tunnit", "DAY,WHO,JOB,1.5"),
        timesheet("Date,User,Description,Hours", "DAY,WHO,worked on KEY,1.5"),
    ];
    for text in layouts {
        let reading = read(text.clone());
        assert_eq!(reading.history.data.efforts, LOGGED, "{text}");
        assert!(
            predictors(&reading).is_empty()
                && said(&reading).contains("Nothing says which work is finished")
        );
    }
}

#[test]
fn short_tasks_with_sizes_of_their_own_are_no_time_entries() {
    let rows = (1..=24).map(|row| {
        format!(
            "2025-01-{row:02},{},{},{}.5",
            NAMES[row % 6],
            1 + row % 5,
            1 + row % 5 + row % 2
        )
    });
    assert_eq!(
        read(format!("Date,Project,Points,Hours\n{}", rows.format("\n")))
            .history
            .items
            .len(),
        24
    );
}

#[test]
fn overlapping_timesheets_count_each_entry_once() {
    let text = usual_timesheet();
    let lines = text.lines().collect_vec();
    let parts = [
        file("a.csv", lines[..20].join("\n")),
        file("b.csv", [&lines[..1], &lines[12..]].concat().join("\n")),
    ];
    assert_eq!(read_all(&parts).unwrap().history.data.efforts, LOGGED);
}

#[test]
fn time_joins_a_list_and_says_what_matched_nothing() {
    let time = usual_timesheet().replace("Birch", "BIRCH ")
        + "2025-03-01,One,Holiday,8\n2025-03-02,One,,2\n";
    let reading = read_all(&[
        file("list.csv", facts() + "Grove,70\n"),
        file("time.csv", time).adding(Adds::Time),
    ])
    .unwrap();
    assert_eq!(reading.history.data.efforts, LOGGED);
    assert_eq!(predictors(&reading), ["Size"]);
    assert_eq!(names(&reading.pending().unwrap().items), ["Grove"]);
    assert!(
        said(&reading).contains(
            "2 time entries (10 hours) of time.csv matched no item: Holiday and (empty)."
        )
    );
}

#[test]
fn time_after_the_day_of_the_question_is_not_known() {
    let list = with(
        &facts(),
        "Status",
        &["Done", "Done", "Done", "Done", "Done", "Doing"],
    );
    let inputs = [
        file("list.csv", list),
        file("time.csv", usual_timesheet()).adding(Adds::Time),
    ];
    let options = ReadOptions {
        today: Some("2025-06-11".into()),
        ..ReadOptions::default()
    };
    // Fjord's entries begin on the 10th.
    assert_eq!(
        Reading::of(&inputs, &options, &cx())
            .unwrap()
            .pending()
            .unwrap()
            .items[0]
            .begun
            .map(|begun| begun.spent),
        Some(3.0)
    );
}

#[test]
fn a_join_never_multiplies_rows() {
    let own: String = JOBS
        .lines()
        .map(|line| {
            format!(
                "{},{}\n",
                line.split(',').next().unwrap(),
                line.rsplit(',').next().unwrap()
            )
        })
        .collect();
    let facts = facts() + "Atlas,12\nAtlas,13\nZebra,5\n";
    let reading = read_all(&[
        file("own.csv", own),
        file("facts.csv", facts).adding(Adds::Columns),
    ])
    .unwrap();
    assert_eq!(reading.history.data.efforts, EFFORTS);
    assert_eq!(reading.history.data.frame.row(0), [13.0]);
    assert!(
        said(&reading).contains("disagree for Atlas")
            && said(&reading).contains("matched nothing: Zebra")
    );

    let unrelated = [
        file("own.csv", JOBS),
        file("other.csv", "Colour,Rank\nRed,1\nBlue,2\n").adding(Adds::Columns),
    ];
    assert!(
        read_all(&unrelated)
            .unwrap_err()
            .to_string()
            .starts_with("no column of other.csv holds the \"Job\"")
    );
}

#[test]
fn phase_columns_are_a_question_and_their_sum_an_answer() {
    let phases = JOBS.replace("Actual hours", "Build hours");
    let text = with(&phases, "Test hours", &["11", "23", "", "47", "59", "61"]);
    let sum = answers(&read_with(text.clone(), &ReadOptions::default()).unwrap_err())
        .pop()
        .unwrap();
    let reading = read_with(text, &sum).unwrap();
    assert_eq!(
        reading.history.data.efforts,
        [111.0, 253.0, 310.0, 517.0, 579.0, 721.0]
    );
    assert_eq!(predictors(&reading), ["Size", "Estimated hours"]);
}

#[test]
fn phase_rows_with_estimates_of_their_own_are_a_question() {
    let row = |(job, phase): (usize, usize)| {
        format!(
            "J{job},{},{},{}",
            ["Plan", "Build", "Test"][phase],
            10 * (job + phase),
            13 * (job + phase)
        )
    };
    let text = format!(
        "Project,Phase,Estimate,Actual\n{}",
        (1..=12).cartesian_product(0..3).map(row).join("\n")
    );
    let [summed, apart] =
        &answers(&read_with(text.clone(), &ReadOptions::default()).unwrap_err())[..]
    else {
        panic!()
    };
    let whole = read_with(text.clone(), summed).unwrap().history.data;
    // 13 × (1 + 2 + 3), from an estimate of 10 × the same.
    assert_eq!(
        (whole.len(), whole.efforts[0], whole.frame.row(0)),
        (12, 78.0, &[60.0][..])
    );
    assert_eq!(read_with(text, apart).unwrap().history.data.len(), 36);
}

#[test]
fn a_workbook_may_hold_years_new_work_and_a_summary() {
    let lines = JOBS.lines().collect_vec();
    let years = [
        lines[..4].join("\n"),
        [&lines[..1], &lines[4..]].concat().join("\n"),
    ];
    let next = "Job,Size,Estimated hours\nGrove,70,600\nHeron,20,150";
    let book = workbook(&[
        ("Summary", "Year,Actual hours\n2024,640\n2025,1650"),
        ("2024", &years[0]),
        ("2025", &years[1]),
        ("Next", next),
    ]);
    let reading = read_all(std::slice::from_ref(&book)).unwrap();
    assert_eq!(reading.history.data.efforts, EFFORTS);
    assert_eq!(names(&reading.pending().unwrap().items), ["Grove", "Heron"]);
    let new = reading.schema.read(&book, &ReadOptions::default()).unwrap();
    assert_eq!(
        new.frame.row(1),
        new_work(&reading, next).unwrap().frame.row(1)
    );
}

#[test]
fn a_workbook_may_hold_a_list_and_its_time() {
    let reading = read_all(&[workbook(&[
        ("Time", &usual_timesheet()),
        ("List", &facts()),
    ])])
    .unwrap();
    assert_eq!(
        (reading.history.data.efforts.clone(), predictors(&reading)),
        (LOGGED.to_vec(), vec!["Size".to_owned()])
    );
}

#[test]
fn a_header_may_take_two_rows_or_be_named_by_number() {
    let body = JOBS.split_once('\n').unwrap().1;
    let reading = read(format!("Job,Size,Hours,\n,,Estimated,Actual\n{body}"));
    assert_eq!(
        (
            reading.history.target.as_str(),
            &reading.history.data.efforts[..]
        ),
        ("Hours Actual", &EFFORTS[..])
    );
    let options = ReadOptions {
        header_row: Some(3),
        ..ReadOptions::default()
    };
    assert_eq!(
        read_with(format!("a,b,c,d,e\n\n{JOBS}"), &options)
            .unwrap()
            .history
            .data
            .efforts,
        EFFORTS
    );
}
