//! The commands that are one call, and their answers.

use std::path::PathBuf;

use effortcast_core::Notice;
use effortcast_core::notice::Level;
use effortcast_io::store::{self, predictions};
use effortcast_jobs::{self as jobs, Format, New};
use effortcast_report::{Cell, render};
use pyo3::prelude::*;

use crate::input::{Source, inputs};
use crate::remedy::as_keyword;
use crate::running::{options, raised, run};

#[derive(IntoPyObject)]
enum Value {
    Number(f64),
    Text(Option<String>),
}

/// A title, a header, and rows.
type Table = (String, Vec<String>, Vec<Vec<Value>>);

fn warnings(notices: Vec<Notice>) -> Vec<(bool, String)> {
    let text =
        |notice: &Notice| render::printable(&notice.details.advise(&notice.message, as_keyword));
    notices
        .iter()
        .map(|notice| (notice.level == Level::Warning, text(notice)))
        .collect()
}

/// What a command found.
#[pyclass(frozen)]
pub(crate) struct Answer(pub(crate) jobs::Answer);

#[pymethods]
impl Answer {
    fn json(&self) -> String {
        self.0.json()
    }

    fn text(&self) -> String {
        self.0.text(None, false)
    }

    fn html(&self) -> String {
        render::html(&self.0.document())
    }

    /// Each notice, and whether it is a warning.
    fn notices(&self) -> Vec<(bool, String)> {
        warnings(self.0.notices())
    }

    fn tables(&self) -> Vec<Table> {
        let value = |cell: Cell| {
            cell.value.map_or_else(
                || Value::Text(Some(cell.text).filter(|text| text != "–")),
                Value::Number,
            )
        };
        let rows = |rows: Vec<Vec<Cell>>| {
            rows.into_iter()
                .map(|row| row.into_iter().map(value).collect())
                .collect()
        };
        self.0
            .document()
            .data
            .into_iter()
            .map(|table| (table.title, table.columns, rows(table.rows)))
            .collect()
    }

    /// A comparison's held-out predictions, as CSV.
    fn predictions(&self) -> Option<Vec<u8>> {
        if let jobs::Answer::Comparison(comparison) = &self.0 {
            Some(predictions::to_csv(comparison.predictions()))
        } else {
            None
        }
    }

    fn save(&self, path: PathBuf, inputs: Vec<PathBuf>) -> PyResult<()> {
        let bytes = Format::of_file(&path)
            .and_then(|format| self.0.file(format))
            .map_err(raised)?;
        write(&path, &inputs, &bytes)
    }
}

fn write(path: &std::path::Path, inputs: &[PathBuf], bytes: &[u8]) -> PyResult<()> {
    let inputs: Vec<_> = inputs.iter().map(PathBuf::as_path).collect();
    store::check_outputs(&[path], &inputs)
        .and_then(|()| store::write(path, bytes))
        .map_err(raised)
}

#[pyfunction]
pub(crate) fn estimate(
    py: Python,
    history: Vec<Source>,
    new: Option<Source>,
    typed: Option<Vec<Vec<(String, String)>>>,
    json: &str,
    threads: Option<usize>,
) -> PyResult<Answer> {
    let new = new
        .map(|new| New::File(new.0))
        .or(typed.map(New::Typed))
        .unwrap_or(New::Pending);
    let options = options(json)?;
    run(py, threads, |cx| {
        jobs::estimate(&inputs(history), &new, &options, cx)
    })
    .map(Answer)
}

#[pyfunction]
pub(crate) fn plan(
    py: Python,
    history: Vec<Source>,
    new: Option<Source>,
    json: &str,
    threads: Option<usize>,
) -> PyResult<Answer> {
    let new = new.map(|new| new.0);
    let options = options(json)?;
    run(py, threads, |cx| {
        jobs::plan(&inputs(history), new.as_ref(), &options, cx)
    })
    .map(Answer)
}

#[pyfunction]
pub(crate) fn review(
    py: Python,
    quote: Source,
    actuals: Vec<Source>,
    json: &str,
    threads: Option<usize>,
) -> PyResult<Answer> {
    let options = options(json)?;
    run(py, threads, |cx| {
        jobs::review(&quote.0, &inputs(actuals), &options, cx)
    })
    .map(jobs::Answer::Review)
    .map(Answer)
}

#[pyfunction]
pub(crate) fn backtest(
    py: Python,
    history: Vec<Source>,
    json: &str,
    threads: Option<usize>,
) -> PyResult<Answer> {
    let options = options(json)?;
    run(py, threads, |cx| {
        jobs::backtest(&inputs(history), &options, cx)
    })
    .map(jobs::Answer::Backtest)
    .map(Answer)
}

#[pyfunction]
pub(crate) fn inspect(
    py: Python,
    history: Vec<Source>,
    json: &str,
    threads: Option<usize>,
) -> PyResult<Answer> {
    let options = options(json)?;
    run(py, threads, |cx| {
        jobs::inspect(&inputs(history), &options, cx)
    })
    .map(jobs::Answer::Inspection)
    .map(Answer)
}

/// Trains and saves a model, and gives its notices.
#[pyfunction]
pub(crate) fn train(
    py: Python,
    history: Vec<Source>,
    output: PathBuf,
    paths: Vec<PathBuf>,
    json: &str,
    threads: Option<usize>,
) -> PyResult<Vec<(bool, String)>> {
    let options = options(json)?;
    let (bytes, document) = run(py, threads, |cx| {
        jobs::train(&inputs(history), &options, cx)
    })?;
    write(&output, &paths, &bytes).map(|()| warnings(document.notices))
}
