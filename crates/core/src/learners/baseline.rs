//! The guesses that ignore every feature.

use crate::learner::{Info, Keeps, Predictor, Solo};
use crate::stats::summary::{mean, median};

pub(super) const MEDIAN: Solo = Solo {
    info: || Info::new("The median of past efforts: the naive guess", &[]),
    fit: |data, _, _, _| Ok(Ok(Predictor::Constant(median(&data.efforts)))),
};

pub(super) const MEAN: Solo = Solo {
    info: || Info {
        keeps: Keeps::Summaries,
        ..Info::new("The mean of past efforts", &[])
    },
    fit: |data, _, _, _| Ok(Ok(Predictor::Constant(mean(&data.efforts)))),
};
