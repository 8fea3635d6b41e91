//! COCOMO 81 (intermediate; Boehm 1981) and COCOMO II.2000 (Boehm et al. 2000), calibrated to the
//! history.
//!
//! `effort = a · size^(b + 0.01·Σ scale factors) · Π multipliers`, with `a` and `b` by least
//! squares on logarithms. Without cost drivers this is the basic model.

use serde::{Deserialize, Serialize};

use crate::data::{Dataset, Feature, Meaning};
use crate::learners::{Fit, Info, Solo};
use crate::stats::summary::{covariance, mean, median, or, span};

pub(super) const LEARNER: Solo<Cocomo> = Solo {
    info: || Info {
        logs: true,
        ..Info::new(
            "COCOMO 81 or II, with its two constants refitted to the history",
            &[],
        )
    },
    fit: |data, _, _, _| Ok(Cocomo::fit(data)),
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

impl Rating {
    /// The logarithm of what it multiplies the effort by.
    fn log_factor(&self, value: f64, log_size: f64) -> f64 {
        let value = or(value, self.typical);
        if self.is_multiplier {
            or(value.ln(), 0.0)
        } else {
            0.01 * value * log_size
        }
    }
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

impl Cocomo {
    fn fit(data: &Dataset) -> Fit<Self> {
        let frame = &data.frame;
        let size = super::relevance::size(data)?;
        let rating = |(feature, Feature { meaning, .. }): (usize, &Feature)| {
            let is_multiplier = *meaning == Meaning::Multiplier;
            (is_multiplier || *meaning == Meaning::ScaleFactor).then(|| Rating {
                feature,
                is_multiplier,
                typical: frame.centre(feature, median),
            })
        };
        let mut x: Vec<f64> = frame.column(size).collect();
        let mut cocomo = Self {
            ratings: frame
                .features()
                .iter()
                .enumerate()
                .filter_map(rating)
                .collect(),
            size,
            typical_size: frame.features()[size].centre(&x, median),
            least_size: match span(&x).0 {
                least if least > 0.0 => least,
                _ => x
                    .iter()
                    .copied()
                    .filter(|size| *size > 0.0)
                    .reduce(f64::min)
                    .unwrap_or(1.0),
            },
            log_a: 0.0,
            b: 0.0,
        };
        x.iter_mut().for_each(|size| *size = cocomo.log_size(*size));
        let mut y: Vec<f64> = data.efforts.iter().map(|effort| effort.ln()).collect();
        for rating in &cocomo.ratings {
            let rows = itertools::izip!(&mut y, frame.column(rating.feature), &x);
            rows.for_each(|(y, value, log_size)| *y -= rating.log_factor(value, *log_size));
        }
        cocomo.b = or(covariance(&x, &y) / covariance(&x, &x), 1.0);
        cocomo.log_a = mean(&y) - cocomo.b * mean(&x);
        Ok(cocomo)
    }

    /// The logarithm of the size in thousands of lines.
    fn log_size(&self, size: f64) -> f64 {
        let size = or(size, self.typical_size);
        let size = if size > 0.0 { size } else { self.least_size };
        if self.typical_size > MOST_KLOC {
            size / 1000.0
        } else {
            size
        }
        .ln()
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let value = |feature: usize| row.get(feature).copied().unwrap_or(f64::NAN);
        let log_size = self.log_size(value(self.size));
        let rated: f64 = self
            .ratings
            .iter()
            .map(|rating| rating.log_factor(value(rating.feature), log_size))
            .sum();
        (self.log_a + self.b * log_size + rated).exp()
    }
}
