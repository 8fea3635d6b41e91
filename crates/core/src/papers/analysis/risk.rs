//! How learners that never saw an outlier do on the outliers.

use itertools::Itertools;
use serde::Serialize;

use super::run::Run;
use crate::data::Dataset;
use crate::fitting::{Train, fit_with};
use crate::measure::{Measure, Yardstick};
use crate::recipe::outliers;
use crate::split::{LEAST_TRAINING, Split};
use crate::stats::summary::mean_of;
use crate::study::Study;
use crate::{Context, Result};

/// One learner, on the outliers and on the other test projects.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = OutlierRisk))]
#[allow(missing_docs)]
pub struct Risk {
    pub learner: String,
    pub outliers: usize,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub outlier_mmre: f64,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub usual_mmre: f64,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub outlier_pred25: f64,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub usual_pred25: f64,
}

pub(super) fn of(
    study: &Study,
    set_aside: Option<&Dataset>,
    runs: &[Run],
    cx: &Context,
) -> Result<Vec<Risk>> {
    let data = &study.history.data;
    let among = if set_aside.is_some() {
        Vec::new()
    } else {
        outliers::find(data, study.rules.seed.child("outliers"), &cx.part(0.05))?.rows
    };
    let outliers_of = |split: usize| {
        set_aside
            .cloned()
            .unwrap_or_else(|| study.data(split).select(&among))
    };
    let outliers = outliers_of(0);
    let usual = |split: usize, rows: &[usize]| {
        study.data(split).select(
            &rows
                .iter()
                .copied()
                .filter(|row| among.binary_search(row).is_err())
                .collect_vec(),
        )
    };
    let train = |(at, split): (usize, &Split)| Train {
        data: usual(at, &split.train(data.len())),
        seed: split.seed(study.rules.seed),
    };
    let trains = study.splits.iter().enumerate().map(train).collect_vec();
    if outliers.is_empty() || trains.iter().any(|train| train.data.len() < LEAST_TRAINING) {
        return Ok(Vec::new());
    }
    cx.map(runs, |run, cx| {
        let rounds = fit_with(run.spec, &trains, &run.settings, cx, |at, fitted| {
            let yardstick = Yardstick::new(&trains[at].data.efforts);
            let score = |rows: &Dataset| {
                yardstick.score_all(&rows.efforts, &study.rules.predict(&fitted, &rows.frame))
            };
            [
                score(&outliers_of(at)),
                score(&usual(at, &study.splits[at].test)),
            ]
        })?;
        let average = |measure: Measure, side: usize| {
            mean_of(
                rounds
                    .iter()
                    .flatten()
                    .filter(|round| !round[side].is_empty())
                    .map(|round| measure.of(&round[side])),
            )
        };
        Ok(Risk {
            learner: run.learner.clone(),
            outliers: outliers.len(),
            outlier_mmre: average(Measure::Mmre, 0),
            usual_mmre: average(Measure::Mmre, 1),
            outlier_pred25: average(Measure::Pred25, 0),
            usual_pred25: average(Measure::Pred25, 1),
        })
    })
}
