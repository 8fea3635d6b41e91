//! Files and data frames as inputs.

use std::path::PathBuf;

use effortcast_io::{Adds, Column, Input, Table};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

use crate::running::raised;

/// A copy of an array of doubles, row by row. The buffer protocol needs no NumPy on this side.
pub(crate) struct Numbers(pub(crate) Vec<f64>);

impl FromPyObject<'_, '_> for Numbers {
    type Error = PyErr;

    fn extract(array: Borrowed<PyAny>) -> PyResult<Self> {
        PyBuffer::get(&array)?.to_vec(array.py()).map(Self)
    }
}

pub(crate) fn bytes(numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    numbers.into_iter().flat_map(f64::to_ne_bytes).collect()
}

/// A data frame's column: its name, its numbers, and any texts that those are indices of. An index
/// below 0 is empty.
#[derive(FromPyObject)]
pub(crate) struct Series(String, Numbers, Option<Vec<String>>, bool);

impl From<Series> for Column {
    fn from(Series(name, values, texts, nominal): Series) -> Self {
        let Some(texts) = texts else {
            return Self::of_numbers(&name, values.0);
        };
        let mut column = Self::new(&name);
        column.nominal = nominal;
        for index in values.0 {
            column.push(
                texts
                    .get(index as usize)
                    .filter(|_| index >= 0.0)
                    .map_or("", String::as_str),
            );
        }
        column
    }
}

/// Something to read.
#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub(crate) struct Source(pub(crate) Input);

#[pymethods]
impl Source {
    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> PyResult<Self> {
        py.detach(|| Input::open(&path)).map(Self).map_err(raised)
    }

    #[staticmethod]
    fn table(name: &str, columns: Vec<Series>) -> PyResult<Self> {
        Table::new(name, columns.into_iter().map(Column::from).collect())
            .map(Input::from_table)
            .map(Self)
            .map_err(raised)
    }

    #[staticmethod]
    fn text(name: &str, text: String) -> Self {
        Self(Input::new(name, text))
    }

    /// The same, as more columns for a history's items.
    fn as_columns(&self) -> Self {
        Self(self.0.clone().adding(Adds::Columns))
    }

    /// The same, as time entries for a history's items.
    fn as_time(&self) -> Self {
        Self(self.0.clone().adding(Adds::Time))
    }

    /// The options in a settings file, as JSON: those of reading, and those of a proposal.
    fn settings(&self) -> PyResult<String> {
        let settings = effortcast_io::store::settings::load(&self.0).map_err(raised)?;
        Ok(serde_json::json!({"read": settings.read, "proposal": settings.proposal}).to_string())
    }
}

pub(crate) fn inputs(sources: Vec<Source>) -> Vec<Input> {
    sources.into_iter().map(|source| source.0).collect()
}
