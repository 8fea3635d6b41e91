//! A study in pieces, so that its units can run on an executor and other regressors can join it.

use effortcast_core::Error;
use effortcast_core::data::Feature;
use effortcast_core::study::{self, Prediction, Task};
use effortcast_jobs::StudyFiles;
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::input::{Source, bytes, inputs};
use crate::running::{options, raised, run};

/// A history for another regressor: its name, each feature's name and levels, its values row by
/// row, its efforts, each row's place in the file, and each split as (repeat, fold, training rows,
/// test rows).
type Case = (
    String,
    Vec<(String, Option<Vec<String>>)>,
    Vec<u8>,
    Vec<u8>,
    Vec<usize>,
    Vec<(usize, usize, Vec<usize>, Vec<usize>)>,
);

/// One history, once for each choice of columns that the leak guard made on its splits.
fn cases_by_columns(case: &study::Study) -> Vec<Case> {
    let history = &case.history;
    let mut cases: Vec<Case> = Vec::new();
    for (at, split) in case.splits.iter().enumerate() {
        let data = case.data(at);
        let described = |feature: &Feature| {
            (
                feature.name.clone(),
                feature.levels().map(|levels| levels.to_vec()),
            )
        };
        let features: Vec<_> = data.frame.features().iter().map(described).collect();
        let split = (
            split.repeat,
            split.fold,
            split.train(data.len()),
            split.test.clone(),
        );
        match cases.iter_mut().find(|(_, known, ..)| *known == features) {
            Some((.., splits)) => splits.push(split),
            None => {
                let values = bytes(data.frame.rows().flatten().copied());
                cases.push((
                    history.name.clone(),
                    features,
                    values,
                    bytes(data.efforts.clone()),
                    history.rows(),
                    vec![split],
                ));
            }
        }
    }
    cases
}

fn unreadable(error: serde_json::Error) -> Error {
    Error::input(
        format!("a unit of the study cannot be read: {error}"),
        "install the same version of effortcast everywhere",
    )
}

#[pyclass]
pub(crate) struct Study {
    study: effortcast_core::comparison::Comparer,
    threads: Option<usize>,
}

#[pymethods]
impl Study {
    #[new]
    fn new(
        py: Python,
        histories: Vec<Source>,
        isbsg: Option<Source>,
        splits: (Vec<Source>, bool),
        outside: Vec<Source>,
        json: &str,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let files = StudyFiles {
            histories: inputs(histories),
            isbsg: isbsg.map(|export| export.0),
            splits: inputs(splits.0),
            splits_by_name: splits.1,
            outside: inputs(outside),
        };
        let options = options(json)?;
        Ok(Self {
            study: run(py, threads, |cx| {
                effortcast_jobs::study(&files, &options, cx)
            })?,
            threads,
        })
    }

    fn cases(&self) -> Vec<Case> {
        self.study
            .studies()
            .iter()
            .flat_map(cases_by_columns)
            .collect()
    }

    /// Adds (history, learner, repeat, fold, row, predicted) rows.
    fn add_outside(
        &mut self,
        rows: Vec<(String, String, usize, usize, usize, f64)>,
    ) -> PyResult<()> {
        let prediction = |(history, learner, repeat, fold, row, predicted)| Prediction {
            history,
            learner,
            repeat,
            fold,
            row,
            actual: None,
            predicted,
        };
        self.study
            .add_outside(&rows.into_iter().map(prediction).collect::<Vec<_>>())
            .map_err(raised)
    }

    fn run(&self, py: Python) -> PyResult<Answer> {
        run(py, self.threads, |cx| self.study.run(cx))
            .map(effortcast_jobs::Answer::Comparison)
            .map(Answer)
    }

    /// Each unit, for [`run_task`].
    fn tasks(&self) -> Vec<String> {
        self.study
            .batch()
            .units()
            .iter()
            .map(|unit| {
                serde_json::to_string(&self.study.batch().task(unit)).expect("a task is plain data")
            })
            .collect()
    }

    /// Merges the tasks' results, in their order.
    fn finish(&self, py: Python, results: Vec<String>) -> PyResult<Answer> {
        let results = results
            .iter()
            .map(|result| serde_json::from_str(result))
            .collect::<Result<_, _>>()
            .map_err(unreadable)
            .map_err(raised)?;
        run(py, self.threads, |cx| self.study.finish(results, cx))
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
