//! A study's histories as other regressors get them, and what they give back. Each struct is a dict
//! in Python.

use effortcast_core::data::Feature;
use effortcast_core::learners::Fit;
use effortcast_core::study::{Given, Quantile, Seconds, Study};
use pyo3::prelude::*;

use crate::input::bytes;

#[derive(PartialEq, IntoPyObject)]
struct Column {
    name: String,
    /// Of a category.
    levels: Option<Vec<String>>,
}

#[derive(IntoPyObject)]
struct Sides {
    /// Among the study's splits.
    place: usize,
    train: Vec<usize>,
    test: Vec<usize>,
}

/// One history with one choice of columns, and the splits that may use those.
#[derive(IntoPyObject)]
pub(crate) struct Case {
    /// Its study's place among all.
    study: usize,
    history: String,
    columns: Vec<Column>,
    /// Row by row.
    values: Vec<u8>,
    efforts: Vec<u8>,
    /// Each row's place in its file.
    rows: Vec<usize>,
    splits: Vec<Sides>,
    /// Of the quantiles that are wanted.
    levels: Vec<f64>,
}

/// One study, once for each choice of columns that the leak guard made on its splits.
pub(crate) fn cases_of((place_of_study, study): (usize, &Study)) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for (place, split) in study.splits.iter().enumerate() {
        let data = study.data(place);
        let column = |feature: &Feature| Column {
            name: feature.name.clone(),
            levels: feature.levels().map(|levels| levels.to_vec()),
        };
        let columns = Vec::from_iter(data.frame.features().iter().map(column));
        let sides = Sides {
            place,
            train: split.train(data.len()),
            test: split.test.clone(),
        };
        match cases.iter_mut().find(|case| case.columns == columns) {
            Some(case) => case.splits.push(sides),
            None => cases.push(Case {
                study: place_of_study,
                history: study.history.name.clone(),
                columns,
                values: bytes(data.frame.rows().flatten().copied()),
                efforts: bytes(data.efforts.clone()),
                rows: study.history.rows(),
                splits: vec![sides],
                levels: study.rules.levels_wanted(),
            }),
        }
    }
    cases
}

/// What a regressor made of one split.
#[derive(FromPyObject)]
pub(crate) struct Attempt {
    failure: Option<String>,
    predicted: Vec<f64>,
    /// Each row's, at the case's levels.
    quantiles: Vec<Vec<f64>>,
    fit_seconds: f64,
    predict_seconds: f64,
}

impl Attempt {
    pub(crate) fn given(self, study: &Study) -> Fit<Given> {
        let levels = study.rules.levels_wanted();
        let labelled = |efforts: Vec<f64>| {
            levels
                .iter()
                .zip(efforts)
                .map(|(&level, effort)| Quantile { level, effort })
                .collect()
        };
        let seconds = Seconds {
            fit: self.fit_seconds,
            predict: self.predict_seconds,
        };
        let given = Given {
            predicted: self.predicted,
            quantiles: self.quantiles.into_iter().map(labelled).collect(),
            seconds: study.rules.timed.then_some(seconds),
        };
        self.failure.map_or(Ok(given), Err)
    }
}
