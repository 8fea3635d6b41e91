//! Missing values: which rows have none, and filling them from the nearest rows that do (Cartwright
//! et al. 2003).

use serde::{Deserialize, Serialize};

use crate::data::Frame;
use crate::neighbours::Neighbours;
use crate::stats::summary::{has_gaps, mean, or};

/// The rows with no missing value.
pub fn complete_rows(frame: &Frame) -> Vec<usize> {
    (0..frame.len())
        .filter(|&row| !has_gaps(frame.row(row)))
        .collect()
}

/// The complete rows of a training frame, which lend their values to others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Donors {
    rows: Frame,
    neighbours: Neighbours,
    k: usize,
}

impl Donors {
    /// Each gap will take the mean or the vote of the `k` nearest complete rows, on range-scaled
    /// features.
    pub fn new(frame: &Frame, k: usize) -> Self {
        let rows = frame.select(&complete_rows(frame));
        Self {
            neighbours: Neighbours::new(&rows, frame.unit_scales()),
            rows,
            k,
        }
    }

    /// A row with its gaps filled. Without any complete row they stay.
    pub fn fill(&self, row: &[f64]) -> Vec<f64> {
        if self.rows.is_empty() || !has_gaps(row) {
            return row.to_vec();
        }
        let nearest = self.neighbours.nearest(row, self.k);
        row.iter()
            .zip(self.rows.select(&nearest).centres(mean))
            .map(|(own, lent)| or(*own, lent))
            .collect()
    }

    pub(super) fn is_sound(&self) -> bool {
        self.rows.is_sound() && self.neighbours.len() == self.rows.len()
    }

    /// Every row with its gaps filled.
    pub fn fill_all(&self, frame: &Frame) -> Frame {
        let rows: Vec<Vec<f64>> = frame.rows().map(|row| self.fill(row)).collect();
        Frame::from_fn(frame.features().clone(), frame.len(), |row, at| {
            rows[row][at]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Feature, Meaning};

    #[test]
    fn gaps_take_the_nearest_complete_rows_values() {
        let gap = f64::NAN;
        let frame = Frame::from_columns(
            5,
            vec![
                (
                    Feature::number("size", Meaning::Size),
                    vec![10.0, 20.0, 100.0, 90.0, gap],
                ),
                (
                    Feature::category("language", ["3GL", "4GL"]),
                    vec![0.0, 0.0, 1.0, gap, 0.0],
                ),
            ],
        );
        assert_eq!(Donors::new(&frame, 1).fill(frame.row(3)), [90.0, 1.0]);
        assert_eq!(Donors::new(&frame, 2).fill(frame.row(4)), [15.0, 0.0]);
    }
}
