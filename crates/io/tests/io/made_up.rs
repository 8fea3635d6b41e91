//! Made-up files whose sums are known by hand, and short ways to read them.

use effortcast_core::data::Projects;
use effortcast_core::{Change, Error, ErrorKind, Result};
use effortcast_io::{Input, ReadOptions, Reading};
use itertools::Itertools;

use crate::{EXAMPLE, cx};

/// Six jobs, which took 100, 230, 310, 470, 520 and 660 hours.
pub(crate) const JOBS: &str = "Job,Size,Estimated hours,Actual hours
Atlas,11,90,100
Birch,19,200,230
Cedar,32,250,310
Delta,41,400,470
Ember,48,500,520
Fjord,63,550,660
";

pub(crate) const EFFORTS: [f64; 6] = [100.0, 230.0, 310.0, 470.0, 520.0, 660.0];

pub(crate) fn file(name: &str, text: impl Into<String>) -> Input {
    Input::new(name, text.into())
}

pub(crate) fn read_all(inputs: &[Input]) -> Result<Reading> {
    Reading::of(inputs, &ReadOptions::default(), &cx())
}

/// A file with one more column.
pub(crate) fn with(text: &str, header: &str, cells: &[&str]) -> String {
    text.lines()
        .zip([header].iter().chain(cells))
        .map(|(line, cell)| format!("{line},{cell}\n"))
        .collect()
}

pub(crate) fn new_work(reading: &Reading, text: &str) -> Result<Projects> {
    reading
        .schema
        .read(&file("new.csv", text), &ReadOptions::default())
}

pub(crate) fn predictors(reading: &Reading) -> Vec<String> {
    reading.history.summary().predictors
}

/// The options that each answer to a question gives.
pub(crate) fn answers(question: &Error) -> Vec<ReadOptions> {
    assert_eq!(question.kind(), ErrorKind::Question, "{question}");
    let answer = |change: &Change| ReadOptions::default().changed(change).unwrap();
    question.details().remedy.iter().map(answer).collect_vec()
}

/// A workbook of sheets that are given as (name, CSV).
pub(crate) fn workbook(sheets: &[(&str, &str)]) -> Input {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            for (at, cell) in (0..).zip(line.split(',')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, at, number).unwrap(),
                    Err(_) => sheet.write(row, at, cell).unwrap(),
                };
            }
        }
    }
    Input::new("book.xlsx", workbook.save_to_buffer().unwrap())
}

/// The example with one more column, made from each row's (function points, estimated hours, actual
/// hours).
pub(crate) fn with_column(name: &str, value: impl Fn(f64, f64, f64) -> String) -> String {
    let line = |line: &str| {
        let figures: Vec<f64> = line
            .split(',')
            .filter_map(|cell| cell.parse().ok())
            .collect();
        format!(
            "{line},{}\n",
            if figures.is_empty() {
                name.into()
            } else {
                value(figures[0], figures[3], figures[4])
            }
        )
    };
    EXAMPLE.lines().map(line).collect()
}
