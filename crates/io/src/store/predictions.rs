//! Held-out predictions as CSV: `history,learner,repeat,fold,row,actual,predicted`, and any quantiles in
//! columns such as `q0.1`.

use effortcast_core::Result;
use effortcast_core::comparison::Comparison;
use effortcast_core::study::{Prediction, Quantile};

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

/// The bytes of the file of a comparison's predictions.
pub fn to_csv(comparison: &Comparison) -> Vec<u8> {
    let levels = comparison.plan.quantiles.as_deref().unwrap_or_default();
    let names = [
        "history",
        "learner",
        "repeat",
        "fold",
        "row",
        "actual",
        "predicted",
    ]
    .map(String::from);
    let header = names
        .into_iter()
        .chain(levels.iter().map(|level| format!("q{level}")))
        .collect();
    let row = |p: Prediction| {
        let names = [&p.history, &p.learner].map(|name| as_text(name).into());
        let place = [p.repeat, p.fold, p.row].map(|number| number.to_string());
        let at = |level: &f64| {
            p.quantiles
                .iter()
                .find(|quantile| quantile.level == *level)
                .map(|quantile| quantile.effort)
        };
        let efforts = [p.actual, Some(p.predicted)]
            .into_iter()
            .chain(levels.iter().map(at));
        let efforts =
            efforts.map(|effort| effort.map(|effort| effort.to_string()).unwrap_or_default());
        Vec::from_iter(names.into_iter().chain(place).chain(efforts))
    };
    csv([header]
        .into_iter()
        .chain(comparison.predictions().map(row)))
}

/// The level that a header such as `q0.1` names.
fn level_of(header: &str) -> Option<f64> {
    let level = header
        .trim()
        .strip_prefix(['q', 'Q'])?
        .trim_start_matches(['_', ' '])
        .replace(',', ".");
    level
        .parse()
        .ok()
        .filter(|level| 0.0 < *level && *level < 1.0)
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
                Conventions::default,
            ),
        }
    };
    let repeats = counts(&table, "repeat")?;
    let folds = counts(&table, "fold")?;
    let rows = counts(&table, "row")?;
    let predicted = numbers(table.require("predicted")?)?;
    let actual = table.find("actual").map(numbers).transpose()?;
    let levels = table
        .columns
        .iter()
        .enumerate()
        .filter_map(|(at, column)| Some((at, level_of(&column.name)?)));
    let quantiles = levels
        .map(|(at, level)| Ok((level, numbers(at)?)))
        .collect::<Result<Vec<_>>>()?;
    let quantiles_of = |row: usize| {
        let all = quantiles.iter().map(|(level, efforts)| Quantile {
            level: *level,
            effort: efforts[row],
        });
        all.filter(|quantile| !quantile.effort.is_nan()).collect()
    };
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
        quantiles: quantiles_of(row),
    };
    Ok((0..table.len()).map(prediction).collect())
}
