//! Writing files, whole and never over an input.

use std::path::{Path, PathBuf};

use effortcast_io::store;
use effortcast_jobs::Format;
use pyo3::prelude::*;

use crate::running::raised;

/// The name of the form that a file's extension asks for.
#[pyfunction]
pub(crate) fn format_of(path: PathBuf) -> PyResult<String> {
    let format = serde_json::json!(Format::of_file(&path).map_err(raised)?);
    Ok(format.as_str().unwrap_or_default().into())
}

#[pyfunction]
pub(crate) fn check_outputs(outputs: Vec<PathBuf>, inputs: Vec<PathBuf>) -> PyResult<()> {
    let [outputs, inputs] = [&outputs, &inputs]
        .map(|paths| Vec::<&Path>::from_iter(paths.iter().map(PathBuf::as_path)));
    store::check_outputs(&outputs, &inputs).map_err(raised)
}

#[pyfunction]
pub(crate) fn save(path: PathBuf, inputs: Vec<PathBuf>, bytes: &[u8]) -> PyResult<()> {
    check_outputs(vec![path.clone()], inputs)?;
    store::write(&path, bytes).map_err(raised)
}
