//! The guesses that ignore every feature.

use crate::learners::{Info, Keeps, Solo};
use crate::stats::summary::{mean, median};

pub(super) const MEDIAN: Solo<f64> = Solo {
    info: || Info::new("The median of past efforts: the naive guess", &[]),
    fit: |data, _, _, _| Ok(Ok(median(&data.efforts))),
};

pub(super) const MEAN: Solo<f64> = Solo {
    info: || Info {
        keeps: Keeps::Summaries,
        ..Info::new("The mean of past efforts", &[])
    },
    fit: |data, _, _, _| Ok(Ok(mean(&data.efforts))),
};
