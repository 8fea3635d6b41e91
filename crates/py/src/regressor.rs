//! The fitted state of `EffortRegressor`.

use effortcast_core::{Coverage, Seed};
use effortcast_jobs::{self as jobs, Rows};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::input::{Numbers, Series, bytes};
use crate::running::{raised, run};

#[derive(FromPyObject)]
enum Given {
    Numbers(Numbers, usize),
    Named(Vec<Series>),
}

impl From<Given> for Rows {
    fn from(given: Given) -> Self {
        match given {
            Given::Numbers(values, width) => Self::Numbers(values.0, width),
            Given::Named(columns) => Self::Named(columns.into_iter().map(Into::into).collect()),
        }
    }
}

#[pyclass(frozen, module = "effortcast._native")]
pub(crate) struct Regressor(jobs::Regressor);

#[pymethods]
impl Regressor {
    #[new]
    fn from_bytes(saved: &[u8]) -> PyResult<Self> {
        jobs::Regressor::from_bytes(saved).map(Self).map_err(raised)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<u8>,)) {
        (py.get_type::<Self>(), (self.0.to_bytes(),))
    }

    #[staticmethod]
    fn fit(
        py: Python,
        rows: Given,
        efforts: Numbers,
        learner: &str,
        seed: u64,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        run(py, threads, |cx| {
            jobs::Regressor::fit(rows.into(), efforts.0, learner.parse()?, Seed(seed), cx)
        })
        .map(Self)
    }

    fn predict(&self, py: Python, rows: Given, threads: Option<usize>) -> PyResult<Vec<u8>> {
        run(py, threads, |cx| self.0.predict(rows.into(), cx)).map(bytes)
    }

    /// Each row's quantiles, one row after another.
    fn quantiles(
        &self,
        py: Python,
        rows: Given,
        levels: Vec<f64>,
        threads: Option<usize>,
    ) -> PyResult<Vec<u8>> {
        run(py, threads, |cx| self.0.quantiles(rows.into(), &levels, cx))
            .map(|rows| bytes(rows.concat()))
    }

    /// Each row's low and high.
    fn ranges(
        &self,
        py: Python,
        rows: Given,
        coverage: f64,
        threads: Option<usize>,
    ) -> PyResult<Vec<u8>> {
        let ranges = run(py, threads, |cx| {
            self.0
                .ranges(rows.into(), Coverage::try_from(coverage)?, cx)
        })?;
        Ok(bytes(ranges.into_iter().flat_map(<[f64; 2]>::from)))
    }
}
