//! Splits as files, in two layouts.
//!
//! By row: one column per repeat, and one fold number per history row. By split, which can hold any
//! split and is what is exported: `history,repeat,fold,row,set`, where `set` is `train` or `test`.

use std::collections::BTreeMap;

use effortcast_core::data::History;
use effortcast_core::split::Split;
use effortcast_core::study::Study;
use effortcast_core::{Error, Result};

use super::predictions::{count, counts};
use super::{as_text, csv, from_text};
use crate::{Input, Table};

/// A study's splits, by split.
pub fn to_csv(studies: &[Study]) -> Vec<u8> {
    let rows = studies.iter().flat_map(
        |Study {
             history, splits, ..
         }| {
            splits.iter().flat_map(move |split| {
                let sides = split
                    .train(history.data.len())
                    .into_iter()
                    .map(|row| (row, "train"))
                    .chain(split.test.iter().map(|&row| (row, "test")));
                sides.map(move |(row, set)| {
                    [
                        as_text(&history.name).into(),
                        split.repeat.to_string(),
                        split.fold.to_string(),
                        history.items[row].row.to_string(),
                        set.into(),
                    ]
                })
            })
        },
    );
    csv(
        [["history", "repeat", "fold", "row", "set"].map(String::from)]
            .into_iter()
            .chain(rows),
    )
}

/// Reads the splits of a history whose file has `file_rows` data rows. Rows that the history left
/// out are skipped.
///
/// # Errors
/// If the file does not fit the history.
pub fn read(input: &Input, history: &History, file_rows: usize) -> Result<Vec<Split>> {
    let table = input.table(None, &["repeat", "fold", "row", "set"])?;
    match table.find("set") {
        Some(set) => by_split(&table, set, history, file_rows),
        None => by_row(&table, history, file_rows),
    }
}

fn by_row(table: &Table, history: &History, file_rows: usize) -> Result<Vec<Split>> {
    let used = history.data.len();
    if table.len() != used && table.len() != file_rows {
        let problem = format!(
            "{} has {} rows, but {} has {file_rows}, of which {used} are used",
            table.source,
            table.len(),
            history.name
        );
        return Err(Error::input(
            problem,
            "give one fold number for each row of the history, under a header",
        ));
    }
    let mut folds = BTreeMap::<_, Vec<usize>>::new();
    for (repeat, row) in
        (0..table.columns.len()).flat_map(|repeat| (0..used).map(move |row| (repeat, row)))
    {
        let line = if table.len() == used {
            row
        } else {
            history.items[row].row
        };
        // −1, as in scikit-learn, keeps a row for training.
        if !["", "-1"].contains(&table.columns[repeat].cell(line)) {
            folds
                .entry((repeat, count(table, line, repeat)?))
                .or_default()
                .push(row);
        }
    }
    Ok(folds
        .into_iter()
        .map(|((repeat, fold), test)| Split::holding_out(repeat, fold, test))
        .collect())
}

fn by_split(table: &Table, set: usize, history: &History, file_rows: usize) -> Result<Vec<Split>> {
    let repeats = counts(table, "repeat")?;
    let folds = counts(table, "fold")?;
    let rows = counts(table, "row")?;
    let owner = table.find("history").map(|at| &table.columns[at]);
    let mut sides = BTreeMap::<_, [Vec<usize>; 2]>::new();
    for line in (0..table.len())
        .filter(|&line| owner.is_none_or(|owner| from_text(owner.cell(line)) == history.name))
    {
        let side = ["train", "test"]
            .iter()
            .position(|side| side.eq_ignore_ascii_case(table.columns[set].cell(line)));
        let side = side.ok_or_else(|| {
            table.fault(line, set, "is neither train nor test", "correct the cell")
        })?;
        if rows[line] >= file_rows {
            return Err(Error::input(
                format!(
                    "{}: {} has no row {}",
                    table.place(line),
                    history.name,
                    rows[line]
                ),
                "count data rows from 0",
            ));
        }
        sides.entry((repeats[line], folds[line])).or_default()[side].extend(
            history
                .items
                .binary_search_by_key(&rows[line], |item| item.row)
                .ok(),
        );
    }
    let split = |((repeat, fold), mut sides): ((usize, usize), [Vec<usize>; 2])| {
        sides
            .iter_mut()
            .for_each(|rows| (rows.sort_unstable(), rows.dedup()).1);
        let [train, test] = sides;
        Split {
            repeat,
            fold,
            test,
            train: Some(train),
        }
    };
    Ok(sides.into_iter().map(split).collect())
}
