//! COCOMO 81 (intermediate; Boehm 1981) and COCOMO II.2000 (Boehm et al. 2000), calibrated to the history.
//!
//! `effort = a · size^(b + 0.01·Σ scale factors) · Π multipliers`, with `a` and `b` by least squares on logarithms.
//! Without cost drivers this is the basic model.

use serde::{Deserialize, Serialize};

use super::encode::filled;
use crate::data::{Dataset, Meaning};
use crate::learner::{Fit, Info, Predictor, Solo};
use crate::stats::summary::{covariance, mean, median, or, span};

pub(super) const LEARNER: Solo = Solo {
    info: || Info { logs: true, ..Info::new("COCOMO 81 or II, with its two constants refitted to the history", &[]) },
    fit: |data, _, _, _| Ok(Cocomo::fit(data).map(|cocomo| Predictor::Cocomo(Box::new(cocomo)))),
};

/// A median size above this is in lines, not in thousands of lines.
const MOST_KLOC: f64 = 1000.0;

/// A calibrated model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cocomo {
    fill: Vec<f64>,
    meanings: Vec<Meaning>,
    size: usize,
    /// Stands in for a size of zero or less.
    least_size: f64,
    /// Turns size into thousands of lines.
    per_kloc: f64,
    log_a: f64,
    b: f64,
}

impl Cocomo {
    fn fit(data: &Dataset) -> Fit<Self> {
        let size = super::relevance::size(data)?;
        let fill = data.frame.centres(median);
        let sizes: Vec<f64> = data.frame.column(size).map(|size| if size > 0.0 { size } else { f64::NAN }).collect();
        let mut cocomo = Self {
            meanings: data.frame.features().iter().map(|feature| feature.meaning).collect(),
            least_size: or(span(&sizes).0, 1.0),
            per_kloc: if fill[size] > MOST_KLOC { 1000.0 } else { 1.0 },
            size,
            fill,
            log_a: 0.0,
            b: 0.0,
        };
        let terms = data.frame.rows().map(|row| cocomo.terms(row)).zip(&data.efforts);
        let (x, y): (Vec<f64>, Vec<f64>) = terms.map(|((size, fixed), effort)| (size, effort.ln() - fixed)).unzip();
        cocomo.b = or(covariance(&x, &y) / covariance(&x, &x), 1.0);
        cocomo.log_a = mean(&y) - cocomo.b * mean(&x);
        Ok(cocomo)
    }

    /// The logarithm of size, and of the factor that the ratings fix.
    fn terms(&self, row: &[f64]) -> (f64, f64) {
        let size = filled(row, &self.fill).nth(self.size).filter(|size| *size > 0.0).unwrap_or(self.least_size);
        let size = (size / self.per_kloc).ln();
        let term = |(value, meaning): (f64, &Meaning)| match meaning {
            Meaning::Multiplier => or(value.ln(), 0.0),
            Meaning::ScaleFactor => 0.01 * value * size,
            _ => 0.0,
        };
        (size, filled(row, &self.fill).zip(&self.meanings).map(term).sum())
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let (size, fixed) = self.terms(row);
        (self.log_a + self.b * size + fixed).exp()
    }
}
