//! The commands that are one call, and their answers.

use std::collections::BTreeMap;
use std::path::PathBuf;

use effortcast_core::Notice;
use effortcast_core::notice::Level;
use effortcast_io::store::{predictions, times};
use effortcast_jobs::{self as jobs, Format, New};
use effortcast_report::{Cell, render};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::input::{Source, inputs};
use crate::output::save;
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
    /// As a file of one of `FORMATS`.
    fn file(&self, py: Python, form: &str) -> PyResult<Vec<u8>> {
        let format: Format = serde_json::from_value(form.into())
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        py.detach(|| self.0.file(format)).map_err(raised)
    }

    fn text(&self) -> String {
        self.0.text(None, false)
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

    /// A comparison's held-out predictions, and any times, as CSV by name.
    fn records(&self) -> BTreeMap<&str, Vec<u8>> {
        let jobs::Answer::Comparison(comparison) = &self.0 else {
            return BTreeMap::new();
        };
        let times = comparison
            .plan
            .timed
            .then(|| ("times", times::to_csv(comparison)));
        [("predictions", predictions::to_csv(comparison))]
            .into_iter()
            .chain(times)
            .collect()
    }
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
    save(output, paths, &bytes).map(|()| warnings(document.notices))
}
