//! Held-out predictions as CSV: `history,learner,repeat,fold,row,actual,predicted`.

use effortcast_core::Result;
use effortcast_core::study::Prediction;

use super::{as_text, csv, from_text};
use crate::cells::{Conventions, Kind, Parsed};
use crate::{Input, ReadOptions, Table};

/// A column of whole numbers from 0.
pub(super) fn counts(table: &Table, name: &str) -> Result<Vec<usize>> {
    let at = table.require(name)?;
    (0..table.len()).map(|row| count(table, row, at)).collect()
}

pub(super) fn count(table: &Table, row: usize, at: usize) -> Result<usize> {
    let number = table.columns[at]
        .cell(row)
        .parse::<f64>()
        .ok()
        .filter(|number| (0.0..1e9).contains(number) && number.fract() == 0.0);
    number
        .map(|number| number as usize)
        .ok_or_else(|| table.fault(row, at, "is not a whole number from 0", "correct the cell"))
}

/// The file's bytes.
pub fn to_csv(predictions: impl Iterator<Item = Prediction>) -> Vec<u8> {
    let row = |p: Prediction| {
        let actual = p
            .actual
            .map(|actual| actual.to_string())
            .unwrap_or_default();
        [
            as_text(&p.history).into(),
            as_text(&p.learner).into(),
            p.repeat.to_string(),
            p.fold.to_string(),
            p.row.to_string(),
            actual,
            p.predicted.to_string(),
        ]
    };
    csv([[
        "history",
        "learner",
        "repeat",
        "fold",
        "row",
        "actual",
        "predicted",
    ]
    .map(String::from)]
    .into_iter()
    .chain(predictions.map(row)))
}

/// Reads another tool's predictions. Without a `learner` column, the file's name stands for it.
///
/// # Errors
/// If a needed column is absent, or a cell is not a number.
pub fn read(input: &Input, options: &ReadOptions) -> Result<Vec<Prediction>> {
    let table = input.table(None, &["repeat", "fold", "row", "predicted"])?;
    let numbers = |at: usize| {
        let parsed = Parsed::new(&table.columns[at], Kind::Number, options.calendar()?);
        match parsed.faulty.first() {
            Some(&row) => Err(table.fault(row, at, "is not a number", "correct the cell")),
            None => parsed.values(
                &table,
                at,
                Conventions {
                    decimal: options.decimal,
                    dates: None,
                },
                Conventions::default(),
            ),
        }
    };
    let repeats = counts(&table, "repeat")?;
    let folds = counts(&table, "fold")?;
    let rows = counts(&table, "row")?;
    let predicted = numbers(table.require("predicted")?)?;
    let actual = table.find("actual").map(numbers).transpose()?;
    let history = table.find("history");
    let learner = table.find("learner");
    let text = |at: Option<usize>, row: usize| {
        at.map(|at| from_text(table.columns[at].cell(row)).to_owned())
    };
    let prediction = |row: usize| Prediction {
        history: text(history, row).unwrap_or_default(),
        learner: text(learner, row).unwrap_or_else(|| input.stem()),
        repeat: repeats[row],
        fold: folds[row],
        row: rows[row],
        actual: actual
            .as_ref()
            .map(|actual| actual[row])
            .filter(|actual| !actual.is_nan()),
        predicted: predicted[row],
    };
    Ok((0..table.len()).map(prediction).collect())
}
