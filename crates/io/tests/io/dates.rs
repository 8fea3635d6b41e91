//! When projects began and ended.

use effortcast_io::cells::show_date;
use effortcast_io::{ReadOptions, Reading};

use crate::{read, read_with, refusal, said};

/// Made-up projects with the given cells under "when".
fn dated(cells: &[&str]) -> effortcast_core::Result<Reading> {
    let rows: String = cells
        .iter()
        .zip(1..)
        .map(|(cell, row)| format!("{cell},{}\n", 100 + row * row))
        .collect();
    read_with(
        format!("when,hours\n{rows}"),
        &ReadOptions {
            date: Some("when".into()),
            ..ReadOptions::default()
        },
    )
}

#[test]
fn two_digit_years_are_years_across_the_century() {
    let history = dated(&["85", "97", "99", "00", "1", "04"]).unwrap().history;
    let years = Vec::from_iter(
        history
            .data
            .dates
            .iter()
            .flatten()
            .map(|day| show_date(*day)),
    );
    assert_eq!(
        years,
        [1985, 1997, 1999, 2000, 2001, 2004].map(|year| format!("{year}-01-01"))
    );
    assert!(!history.numbered);
}

#[test]
fn counts_only_give_an_order() {
    for sprints in [
        ["1", "2", "3", "4", "5"],
        ["44", "51", "68", "71", "75"],
        ["98", "99", "100", "101", "102"],
    ] {
        let history = dated(&sprints).unwrap().history;
        assert!(
            history.numbered
                && history.data.dates.unwrap()
                    == sprints.map(|sprint| sprint.parse::<f64>().unwrap())
        );
    }
}

#[test]
fn a_bare_number_among_dates_is_a_fault() {
    let error = dated(&["2024-01-05", "2024-02-05", "24", "2024-04-05", "2024-05-05"]).unwrap_err();
    assert!(
        error.to_string().contains("\"24\" is not a date"),
        "{error}"
    );
}

fn spans(rows: &[(&str, &str)]) -> String {
    let row = |((start, end), row): (&(&str, &str), u32)| {
        format!("Job {row},{start},{end},{}\n", 100 + row * row)
    };
    "project,started,finished,hours\n".to_owned()
        + &rows.iter().zip(1..).map(row).collect::<String>()
}

#[test]
fn a_project_that_ends_before_it_begins_is_named_and_never_learnt_from_early() {
    let mut rows = [("2024-01-10 14:00", "2024-01-10"); 6];
    rows[2] = ("2024-03-01", "2024-02-02");
    let reading = read(spans(&rows));
    assert!(
        said(&reading).contains("\"finished\" is before \"started\" for 1 project (Job 3)"),
        "{}",
        said(&reading)
    );
    assert_eq!(
        [
            reading.history.starts.as_ref().unwrap()[2],
            reading.history.data.dates.as_ref().unwrap()[2]
        ]
        .map(show_date),
        ["2024-02-02", "2024-03-01"]
    );
    assert!(refusal(spans(&[rows[2]; 6])).contains("6 projects of 6 end before they begin"));
}

#[test]
fn a_finish_that_gives_only_the_month_is_not_before_a_start_in_that_month() {
    assert_eq!(said(&read(spans(&[("2024-03-20", "2024-03"); 6]))), "");
}
