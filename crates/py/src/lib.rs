//! `effortcast._native`: the jobs, for the Python package. Options and results cross as JSON.

mod answer;
mod cases;
mod input;
mod output;
mod regressor;
mod remedy;
mod running;
mod study;

use pyo3::prelude::*;

// The same as the command's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::answer::{Answer, backtest, estimate, inspect, plan, review, train};
    #[pymodule_export]
    use crate::input::Source;
    #[pymodule_export]
    use crate::output::{check_outputs, format_of, save};
    #[pymodule_export]
    use crate::regressor::Regressor;
    #[pymodule_export]
    use crate::study::{Study, run_task};

    #[pymodule_export]
    const VERSION: &str = effortcast_core::VERSION;

    #[pymodule_export]
    const FORMATS: [&str; 7] = ["table", "json", "csv", "markdown", "tex", "html", "xlsx"];

    /// Runs the command line, and gives its exit status.
    #[pyfunction]
    fn command_line(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| effortcast::run(arguments))
    }

    /// A file, or a folder's tables.
    #[pyfunction]
    fn tables_in(path: std::path::PathBuf) -> PyResult<Vec<std::path::PathBuf>> {
        effortcast_io::tables_in(&path).map_err(crate::running::raised)
    }

    /// Each learner's name and description.
    #[pyfunction]
    fn learners() -> Vec<(&'static str, &'static str)> {
        effortcast_core::learners::LEARNERS
            .iter()
            .map(|(name, learner)| (*name, learner.info().about))
            .collect()
    }
}
