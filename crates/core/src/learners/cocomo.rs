//! COCOMO 81 (intermediate; Boehm 1981) and COCOMO II.2000 (Boehm et al. 2000), calibrated to the history.
//!
//! `effort = a · size^(b + 0.01·Σ scale factors) · Π multipliers`, with `a` and `b` by least squares on logarithms.
//! Without cost drivers this is the basic model.

use serde::{Deserialize, Serialize};

use crate::data::{Dataset, Feature, Meaning};
use crate::learner::{Fit, Info, Predictor, Solo};
use crate::stats::summary::{covariance, mean, median, or};

pub(super) const LEARNER: Solo = Solo {
    info: || Info { logs: true, ..Info::new("COCOMO 81 or II, with its two constants refitted to the history", &[]) },
    fit: |data, _, _, _| Ok(Cocomo::fit(data).map(|cocomo| Predictor::Cocomo(Box::new(cocomo)))),
};

/// A median size above this is in lines, not in thousands of lines.
const MOST_KLOC: f64 = 1000.0;

/// A cost driver or a scale factor.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Rating {
    feature: usize,
    is_multiplier: bool,
    typical: f64,
}

/// A calibrated model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cocomo {
    ratings: Vec<Rating>,
    size: usize,
    /// What stands in for an empty size, and for one of zero or less.
    typical_size: f64,
    least_size: f64,
    log_a: f64,
    b: f64,
}

fn value(row: &[f64], feature: usize, typical: f64) -> f64 {
    row.get(feature).map_or(typical, |value| or(*value, typical))
}

impl Cocomo {
    fn fit(data: &Dataset) -> Fit<Self> {
        let (frame, size) = (&data.frame, super::relevance::size(data)?);
        let rating = |(feature, Feature { meaning, .. }): (usize, &Feature)| {
            let is_multiplier = *meaning == Meaning::Multiplier;
            (is_multiplier || *meaning == Meaning::ScaleFactor).then(|| Rating {
                feature,
                is_multiplier,
                typical: frame.centre(feature, median),
            })
        };
        let mut cocomo = Self {
            ratings: frame.features().iter().enumerate().filter_map(rating).collect(),
            size,
            typical_size: frame.centre(size, median),
            least_size: frame.column(size).filter(|size| *size > 0.0).reduce(f64::min).unwrap_or(1.0),
            log_a: 0.0,
            b: 0.0,
        };
        let x: Vec<f64> = frame.rows().map(|row| cocomo.log_size(row)).collect();
        let unrated = |(row, log_size, effort): (&[f64], &f64, &f64)| effort.ln() - cocomo.rated(row, *log_size);
        let y: Vec<f64> = itertools::izip!(frame.rows(), &x, &data.efforts).map(unrated).collect();
        cocomo.b = or(covariance(&x, &y) / covariance(&x, &x), 1.0);
        cocomo.log_a = mean(&y) - cocomo.b * mean(&x);
        Ok(cocomo)
    }

    /// The logarithm of the size in thousands of lines.
    fn log_size(&self, row: &[f64]) -> f64 {
        let size = value(row, self.size, self.typical_size);
        let size = if size > 0.0 { size } else { self.least_size };
        if self.typical_size > MOST_KLOC { size / 1000.0 } else { size }.ln()
    }

    /// The logarithm of the factor that the ratings fix.
    fn rated(&self, row: &[f64], log_size: f64) -> f64 {
        let term = |rating: &Rating| {
            let value = value(row, rating.feature, rating.typical);
            if rating.is_multiplier { or(value.ln(), 0.0) } else { 0.01 * value * log_size }
        };
        self.ratings.iter().map(term).sum()
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let log_size = self.log_size(row);
        (self.log_a + self.b * log_size + self.rated(row, log_size)).exp()
    }
}
