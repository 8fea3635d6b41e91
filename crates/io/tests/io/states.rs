//! Finished work, work to do, and families.

use effortcast_core::data::State;
use effortcast_io::ReadOptions;

use crate::made_up::{EFFORTS, JOBS, file, predictors, read_all, with};
use crate::{names, read, read_with};

#[test]
fn running_work_is_quoted_with_what_it_has_taken() {
    let signs = [
        (
            "Status",
            ["Done", "Done", "Closed", "Done", "Done", "With the client"],
        ),
        (
            "Stage",
            [
                "Delivered",
                "Delivered",
                "Delivered",
                "Delivered",
                "Delivered",
                "Snagging",
            ],
        ),
        ("Done?", ["x", "x", "x", "x", "x", ""]),
        (
            "% complete",
            ["100%", "100%", "100%", "100%", "100%", "60%"],
        ),
        ("Hours remaining", ["0", "0", "0", "0", "0", "40"]),
        (
            "Finished",
            [
                "2024-02-01",
                "2024-03-01",
                "2024-04-11",
                "2024-05-01",
                "2024-06-01",
                "",
            ],
        ),
        (
            "Finished",
            [
                "2024-02-01",
                "2024-03-01",
                "2024-04-11",
                "2024-05-01",
                "2024-06-01",
                "2190-01-01",
            ],
        ),
    ];
    for (header, cells) in signs {
        let reading = read(with(JOBS, header, &cells));
        assert_eq!(reading.history.data.efforts, EFFORTS[..5], "{cells:?}");
        assert_eq!(
            predictors(&reading),
            ["Size", "Estimated hours"],
            "{cells:?}"
        );
        let running = &reading.pending().unwrap().items[0];
        assert_eq!(
            (running.state, running.begun.map(|begun| begun.spent)),
            (State::InProgress, Some(660.0)),
            "{cells:?}"
        );
    }
}

#[test]
fn the_status_of_something_else_predicts() {
    let reading = read(with(
        JOBS,
        "Client status",
        &["New", "Active", "New", "Active", "Active", "New"],
    ));
    assert_eq!(
        (reading.history.items.len(), predictors(&reading).len()),
        (6, 3)
    );
}

#[test]
fn the_user_can_say_which_statuses_mean_finished() {
    let text = with(JOBS, "Tila", &["a", "b", "a", "c", "a", "b"]);
    let options = ReadOptions {
        done: vec!["A".into(), "b".into()],
        ..ReadOptions::default()
    };
    assert_eq!(
        names(&read_with(text, &options).unwrap().pending().unwrap().items),
        ["Delta"]
    );
}

#[test]
fn what_ended_after_the_day_of_the_question_is_neither_learnt_nor_spent() {
    let text = with(
        JOBS,
        "Finished",
        &[
            "2024-02-01",
            "2024-03-01",
            "2024-04-11",
            "2024-05-01",
            "2024-06-01",
            "2024-07-02",
        ],
    );
    let reading = read_with(
        text,
        &ReadOptions {
            today: Some("2024-07-01".into()),
            ..ReadOptions::default()
        },
    )
    .unwrap();
    assert_eq!(reading.history.data.efforts, EFFORTS[..5]);
    assert_eq!(
        reading.pending().unwrap().items[0]
            .begun
            .map(|begun| begun.spent),
        None
    );
}

const JIRA: &str = "Summary,Issue key,Issue id,Issue Type,Status,Created,Resolved,Original Estimate,Time Spent,Parent\n";

/// An issue with its estimate and its time in hours.
fn issue(id: u32, kind: &str, is_done: bool, hours: [u32; 2], parent: &str) -> String {
    let (status, resolved) = if is_done {
        ("Done", "2025-02-01")
    } else {
        ("To Do", "")
    };
    let [estimate, spent] = hours.map(|hours| {
        if hours == 0 {
            String::new()
        } else {
            (3600 * hours).to_string()
        }
    });
    format!(
        "Item {id},AB-{id},{id},{kind},{status},2025-01-01,{resolved},{estimate},{spent},{parent}\n"
    )
}

#[test]
fn a_family_counts_once_at_its_stories() {
    let family = |first: u32, is_done: bool| {
        let parent = |offset: u32| (first + offset).to_string();
        [
            issue(first, "Epic", is_done, [99, 0], ""),
            issue(first + 1, "Story", is_done, [8, 1], &parent(0)),
            issue(first + 2, "Sub-task", true, [3, 4], &parent(1)),
            issue(first + 3, "Sub-task", is_done, [3, 5], &parent(1)),
            issue(first + 4, "Story", is_done, [0, 0], &parent(0)),
            issue(first + 5, "Sub-task", is_done, [2, 3], &parent(4)),
        ]
        .concat()
    };
    let reading = read(format!(
        "{JIRA}{}{}{}",
        family(100, true),
        family(200, true),
        family(300, false)
    ));
    // 1 + 4 + 5, and 3. A story with no estimate takes its sub-tasks'.
    assert_eq!(reading.history.data.efforts, [10.0, 3.0, 10.0, 3.0]);
    assert_eq!(
        reading.history.data.frame.column(0).collect::<Vec<_>>(),
        [8.0, 2.0, 8.0, 2.0]
    );
    let to_do = reading.pending().unwrap().items;
    assert_eq!(names(&to_do), ["Item 301", "Item 304"]);
    assert_eq!(
        (
            to_do[0].begun.map(|begun| begun.spent),
            to_do[0].parent.as_deref()
        ),
        (Some(10.0), Some("AB-300"))
    );
}

#[test]
fn parents_that_go_round_in_a_circle_are_items() {
    let text = format!(
        "{JIRA}{}{}",
        issue(101, "Task", true, [1, 2], "102"),
        issue(102, "Task", true, [3, 5], "101")
    );
    assert_eq!(read(text).history.data.efforts, [2.0, 5.0]);
}

#[test]
fn an_outline_is_a_family() {
    let story = |id: u32| {
        format!(
            "{id},User Story,Story {id},,Closed,3,\n{},Task,,Build,Closed,,{id}\n{},Task,,Test,Closed,,2\n",
            id + 1,
            id + 2
        )
    };
    let text = format!(
        "ID,Work Item Type,Title 1,Title 2,State,Story Points,Completed Work\n{}",
        [10, 20, 30, 40, 50].map(story).concat()
    );
    assert_eq!(
        read(text).history.data.efforts,
        [12.0, 22.0, 32.0, 42.0, 52.0]
    );
}

#[test]
fn the_later_export_wins_in_whichever_order_they_are_given() {
    let earlier = file(
        "january.csv",
        format!("{JIRA}{}", issue(1, "Task", false, [4, 1], "")),
    );
    let later = file(
        "march.csv",
        format!("{JIRA}{}", issue(1, "Task", true, [4, 6], "")),
    );
    for inputs in [[earlier.clone(), later.clone()], [later, earlier]] {
        let reading = read_all(&inputs).unwrap();
        assert!(reading.history.data.efforts == [6.0] && reading.pending().is_err());
    }
}
