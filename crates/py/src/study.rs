//! A study in pieces, so that its units can run on an executor and other regressors can join it.

use std::collections::HashMap;
use std::path::PathBuf;

use effortcast_core::Error;
use effortcast_core::comparison::Comparer;
use effortcast_core::study::{Task, UnitResult};
use effortcast_io::store::{Checkpoint, splits};
use effortcast_jobs::{CompareOptions, StudyFiles, published};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::cases::{Attempt, Case, cases_of};
use crate::input::{Source, inputs};
use crate::running::{options, raised, run};

fn unreadable(error: serde_json::Error) -> Error {
    Error::input(
        format!("a unit of the study cannot be read: {error}"),
        "install the same version of effortcast everywhere",
    )
}

/// What a study reads.
#[derive(FromPyObject)]
struct Files {
    histories: Vec<Source>,
    isbsg: Option<Source>,
    splits: Vec<Source>,
    splits_by_name: bool,
    outside: Vec<Source>,
    data: Option<PathBuf>,
}

#[pyclass]
pub(crate) struct Study {
    study: Comparer,
    threads: Option<usize>,
    checkpoint: Option<Checkpoint>,
    /// The units that an executor has run.
    done: HashMap<usize, UnitResult>,
    /// The files of its suite.
    #[pyo3(get)]
    paths: Vec<PathBuf>,
}

impl Study {
    fn saved(&self, unit: usize) -> Option<UnitResult> {
        self.done
            .get(&unit)
            .cloned()
            .or_else(|| self.checkpoint.as_ref()?.load(unit))
    }

    fn save(&self, unit: usize, result: &UnitResult) -> effortcast_core::Result<()> {
        self.checkpoint
            .as_ref()
            .map_or(Ok(()), |checkpoint| checkpoint.save(unit, result))
    }
}

#[pymethods]
impl Study {
    #[new]
    fn new(
        py: Python,
        files: Files,
        json: &str,
        resume: Option<PathBuf>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let options: CompareOptions = options(json)?;
        let data = options
            .suite
            .map(|_| published::folder(files.data.as_deref()))
            .transpose()
            .map_err(raised)?;
        let paths = options
            .suite
            .zip(data.as_ref())
            .map(|(suite, folder)| suite.paths(folder))
            .unwrap_or_default();
        let files = StudyFiles {
            histories: inputs(files.histories),
            isbsg: files.isbsg.map(|export| export.0),
            splits: inputs(files.splits),
            splits_by_name: files.splits_by_name,
            outside: inputs(files.outside),
            data,
        };
        let study = run(py, threads, |cx| {
            effortcast_jobs::study(&files, &options, cx)
        })?;
        let checkpoint = resume.map(|folder| Checkpoint::new(&folder, study.batch()));
        Ok(Self {
            study,
            threads,
            checkpoint,
            done: HashMap::new(),
            paths,
        })
    }

    fn cases(&self) -> Vec<Case> {
        self.study
            .studies()
            .iter()
            .enumerate()
            .flat_map(cases_of)
            .collect()
    }

    /// As CSV.
    fn splits(&self) -> Vec<u8> {
        splits::to_csv(self.study.studies())
    }

    fn has_entrants(&self) -> bool {
        self.study.has_entrants()
    }

    /// Checks, before any work is done, that it will make sense with some more entrants.
    fn expect(&self, names: Vec<String>) -> PyResult<()> {
        self.study.check_mine(&names).map_err(raised)
    }

    /// Enters a regressor in one study, with its attempt at each split.
    fn add(&mut self, study: usize, name: &str, attempts: Vec<Attempt>) -> PyResult<()> {
        let given = attempts
            .into_iter()
            .map(|attempt| attempt.given(&self.study.studies()[study]))
            .collect();
        self.study.add_given(study, name, given).map_err(raised)
    }

    /// The units that are not done, by number, for [`run_task`].
    fn tasks(&self) -> Vec<(usize, String)> {
        let batch = self.study.batch();
        let units = batch
            .units()
            .into_iter()
            .enumerate()
            .filter(|(number, _)| self.saved(*number).is_none());
        units
            .map(|(number, unit)| {
                (
                    number,
                    serde_json::to_string(&batch.task(&unit)).expect("a task is plain data"),
                )
            })
            .collect()
    }

    /// Takes the result of one of those.
    fn keep(&mut self, unit: usize, result: &str) -> PyResult<()> {
        let result = serde_json::from_str(result)
            .map_err(unreadable)
            .map_err(raised)?;
        self.save(unit, &result).map_err(raised)?;
        self.done.insert(unit, result);
        Ok(())
    }

    /// Runs whatever is not done, and merges it all.
    fn run(&self, py: Python) -> PyResult<Answer> {
        run(py, self.threads, |cx| {
            self.study.resume(
                |unit| self.saved(unit),
                |unit, result| self.save(unit, result),
                cx,
            )
        })
        .map(effortcast_jobs::Answer::Comparison)
        .map(Answer)
    }
}

#[pyfunction]
pub(crate) fn run_task(py: Python, task: &str, threads: Option<usize>) -> PyResult<String> {
    let result = run(py, threads, |cx| {
        serde_json::from_str::<Task>(task)
            .map_err(unreadable)?
            .run(cx)
    })?;
    Ok(serde_json::to_string(&result).expect("a result is plain data"))
}
