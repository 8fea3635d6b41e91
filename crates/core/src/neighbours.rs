//! The nearest rows, by Euclidean distance over scaled numbers and mismatched categories.

use serde::{Deserialize, Serialize};

use crate::data::Frame;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Axis {
    feature: usize,
    scale: f64,
    category: bool,
    /// Scaled numbers, or levels. Single precision halves the time of a search, which is one pass
    /// over these.
    values: Vec<f32>,
}

/// How many rows are measured at a time. Their distances stay in the fastest cache.
const CHUNK: usize = 512;

/// Aligned, because vector stores that straddle cache lines can treble the time of a search.
#[repr(align(64))]
struct Distances([f32; CHUNK]);

/// Rows without missing values, ready to search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Neighbours {
    rows: u32,
    axes: Vec<Axis>,
}

impl Neighbours {
    /// A difference in a number counts times its scale, and a different category counts as its
    /// scale.
    pub(crate) fn new(frame: &Frame, scales: Vec<f64>) -> Self {
        let axis = |(feature, scale): (usize, f64)| {
            let category = frame.features()[feature].levels().is_some();
            let by = if category { 1.0 } else { scale };
            Axis {
                feature,
                scale,
                category,
                values: frame
                    .column(feature)
                    .map(|value| (value * by) as f32)
                    .collect(),
            }
        };
        let axes = scales
            .into_iter()
            .enumerate()
            .filter(|(_, scale)| *scale > 0.0)
            .map(axis)
            .collect();
        Self {
            rows: frame.len() as u32,
            axes,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.rows as usize
    }

    /// The `count` nearest rows, the nearest first and the earlier on a tie. Features that `row`
    /// lacks are skipped.
    pub(crate) fn nearest(&self, row: &[f64], count: usize) -> Vec<usize> {
        let mut best: Vec<(f32, usize)> = Vec::new();
        let mut worst = f32::INFINITY;
        for first in (0..self.rows as usize).step_by(CHUNK) {
            // Nothing is nearer than an equal row, and the earlier wins a tie.
            if worst == 0.0 {
                break;
            }
            let mut distances = Distances([0.0; CHUNK]);
            let distances = &mut distances.0[..CHUNK.min(self.rows as usize - first)];
            for axis in &self.axes {
                let Some(&value) = row.get(axis.feature).filter(|value| !value.is_nan()) else {
                    continue;
                };
                let pairs = distances
                    .iter_mut()
                    .zip(axis.values.get(first..).unwrap_or_default());
                if axis.category {
                    let level = value as f32;
                    let apart = axis.scale.powi(2) as f32;
                    pairs.for_each(|(distance, past)| {
                        *distance += if *past == level { 0.0 } else { apart }
                    });
                } else {
                    let value = (value * axis.scale).clamp(-1e15, 1e15) as f32;
                    pairs.for_each(|(distance, past)| *distance += (past - value) * (past - value));
                }
            }
            if !distances
                .iter()
                .fold(false, |any, distance| any | (*distance < worst))
            {
                continue;
            }
            for (offset, &distance) in distances.iter().enumerate() {
                if distance < worst {
                    best.insert(
                        best.partition_point(|near| near.0 <= distance),
                        (distance, first + offset),
                    );
                    best.truncate(count);
                    worst = best.get(count.wrapping_sub(1)).map_or(worst, |last| last.0);
                }
            }
        }
        best.into_iter().map(|(_, row)| row).collect()
    }
}
