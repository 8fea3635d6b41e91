//! Lists of work to quote.

use effortcast_io::{ReadOptions, Reading};

use crate::made_up::{JOBS, answers, file, new_work, predictors, with};
use crate::{EXAMPLE, cx, names, read, typed};

const HEADER: &str = "Job,Size,Estimated hours";

#[test]
fn totals_headings_and_notes_are_no_items() {
    let reading = read(JOBS);
    let lists = [
        "A,17,110\nB,24,230\nTotal hours,41,340",
        "A,17,110\nB,24,230\n,41,340",
        "A,17,110\nB,24,230\nYhteensä,41,340",
        "Phase 1,,\nA,17,110\nPhase 2,,\nB,24,230\n\nPrices exclude tax",
    ];
    for list in lists {
        assert_eq!(
            names(
                &new_work(&reading, &format!("{HEADER}\n{list}"))
                    .unwrap()
                    .items
            ),
            ["A", "B"],
            "{list}"
        );
    }
}

#[test]
fn items_that_only_look_like_those_stay() {
    let reading = read(JOBS);
    for list in [
        format!("{HEADER}\nA,10,100\nB,20,200\nC,30,300"),
        "Job,Size\nA,5\nNot sized yet,\nTotal rewards,8".into(),
    ] {
        assert_eq!(new_work(&reading, &list).unwrap().items.len(), 3, "{list}");
    }
}

#[test]
fn a_sum_that_may_be_chance_is_a_question() {
    let reading = read(JOBS);
    let list = "Job,Size\nA,10\nB,20\nC,30\nD,60";
    let count = |options: &ReadOptions| {
        reading
            .schema
            .read(&file("new.csv", list), options)
            .unwrap()
            .items
            .len()
    };
    assert_eq!(
        Vec::from_iter(
            answers(&new_work(&reading, list).unwrap_err())
                .iter()
                .map(count)
        ),
        [3, 4]
    );
}

#[test]
fn what_has_ended_is_not_to_do() {
    let list = format!("{HEADER},Status\nA,17,110,Done\nB,24,230,To do\nC,9,70,Cancelled");
    assert_eq!(names(&new_work(&read(JOBS), &list).unwrap().items), ["B"]);
}

#[test]
fn a_negative_size_is_refused() {
    let error = new_work(&read(JOBS), &format!("{HEADER}\nA,17,110\nB,-24,230")).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("new.csv, row 3, column \"Size\": \"-24\" is negative")
    );
    assert_eq!(
        (&error.details().columns[..], &error.details().rows[..]),
        (&["Size".to_owned()][..], &[3][..])
    );
}

#[test]
fn units_belong_to_each_file() {
    let export = |hours: [u32; 5]| {
        let rows = hours.map(|hours| {
            format!(
                "Item {hours},AB-{hours},Task,{},{}\n",
                3600 * hours,
                4500 * hours
            )
        });
        format!(
            "Summary,Issue key,Issue Type,Original Estimate,Time Spent\n{}",
            rows.concat()
        )
    };
    let reading = read(export([1, 2, 4, 8, 16]));
    let lists = [
        "Summary,Original Estimate\nA,16",
        "Summary,Original Estimate\nA,57600",
        "Summary,Estimated days\nA,2",
    ];
    for list in lists {
        assert_eq!(
            new_work(&reading, list).unwrap().frame.row(0),
            [16.0],
            "{list}"
        );
    }
}

#[test]
fn a_typed_value_is_in_its_columns_unit_and_written_as_the_product_prints_it() {
    let in_days =
        read("Job;Estimated days;Actual hours\nA;10,5;100\nB;25;230\nC;30;310\nD;50;470\nE;60;520");
    assert_eq!(
        typed(&in_days, &[vec![("Estimated days".into(), "1,800".into())]])
            .frame
            .row(0),
        [8.0 * 1800.0]
    );
}

/// The example with a count that follows its efforts loosely.
fn with_count(header: &str) -> Reading {
    let count = |(row, line): (usize, &str)| {
        (line.rsplit(',').next().unwrap().parse::<usize>().unwrap() * (2 + row % 3) / 200)
            .to_string()
    };
    let counts = Vec::from_iter(EXAMPLE.lines().skip(1).enumerate().map(count));
    read(with(
        EXAMPLE,
        header,
        &Vec::from_iter(counts.iter().map(String::as_str)),
    ))
}

#[test]
fn new_work_shows_what_is_known_beforehand() {
    let predicts = |reading: &Reading, header: &str, cells: [u32; 3]| {
        let list = format!(
            "function_points,{header}\n90,{}\n150,{}\n420,{}",
            cells[0], cells[1], cells[2]
        );
        let new = reading
            .schema
            .open(&file("new.csv", list), &ReadOptions::default())
            .unwrap();
        let revised = reading.in_light_of(&new, &cx()).unwrap();
        predictors(revised.as_ref().unwrap_or(reading)).contains(&header.into())
    };
    for header in ["Defects", "Widgets"] {
        let reading = with_count(header);
        assert_eq!(
            predictors(&reading).contains(&header.into()),
            header == "Widgets"
        );
        assert!(
            predicts(&reading, header, [4, 9, 30]) && !predicts(&reading, header, [0, 0, 0]),
            "{header}"
        );
    }
}
