//! A decision table that behaves as Weka 3.6's does: best-first search for the features whose cells
//! predict best.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};

use crate::data::Dataset;
use crate::learners::{Info, Solo};
use crate::stats::summary::{mean, span};
use crate::{Context, Result};

pub(super) const LEARNER: Solo<DecisionTable> = Solo {
    info: || Info {
        cost: 10.0,
        ..Info::new("A decision table over binned features, as in Weka", &[])
    },
    fit: |data, setting, _, cx| DecisionTable::fit(data, setting.least_rows(), cx).map(Ok),
};

const BINS: usize = 10;
/// How many subsets wait to be extended, and how many extensions in a row may fail.
const PATIENCE: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Axis {
    feature: usize,
    /// The cuts between a number's bins, or `None` for a category.
    cuts: Option<Vec<f64>>,
}

impl Axis {
    /// A row's bin, from 1. A missing value is bin 0.
    fn bin(&self, row: &[f64]) -> u32 {
        let value = row.get(self.feature).copied().unwrap_or(f64::NAN);
        match &self.cuts {
            _ if value.is_nan() => 0,
            Some(cuts) => 1 + cuts.partition_point(|cut| *cut < value) as u32,
            None => (value as u32).saturating_add(1),
        }
    }
}

/// A fitted table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DecisionTable {
    axes: Vec<Axis>,
    /// Each cell's bins and mean effort, sorted by bins.
    cells: Vec<(Vec<u32>, f64)>,
    overall: f64,
}

/// Splits cells by one more feature. Cells are numbered from 0 without gaps.
fn refine(cells: &[u32], bins: &[u32]) -> Vec<u32> {
    let count = |values: &[u32]| values.iter().max().map_or(0, |most| *most as usize + 1);
    let stride = count(bins);
    let mut next = 0..;
    let pairs = cells
        .iter()
        .zip(bins)
        .map(|(cell, bin)| *cell as usize * stride + *bin as usize);
    let mut number = || next.next().unwrap_or(0);
    if stride <= 2 * BINS {
        let mut numbers = vec![None; count(cells) * stride];
        pairs
            .map(|pair| *numbers[pair].get_or_insert_with(&mut number))
            .collect()
    } else {
        let mut numbers = HashMap::new();
        pairs
            .map(|pair| *numbers.entry(pair).or_insert_with(&mut number))
            .collect()
    }
}

/// Leave-one-out RMSE. A row alone in its cell is scored against the mean of all rows, itself
/// included.
fn error(cells: &[u32], efforts: &[f64], overall: f64) -> f64 {
    let mut totals = vec![(0.0, 0.0); cells.len()];
    for (cell, effort) in cells.iter().zip(efforts) {
        let (sum, count) = &mut totals[*cell as usize];
        (*sum, *count) = (*sum + effort, *count + 1.0);
    }
    let squared = cells
        .iter()
        .zip(efforts)
        .map(|(cell, effort)| match totals[*cell as usize] {
            (_, 1.0) => (overall - effort).powi(2),
            (sum, count) => ((sum - effort) / (count - 1.0) - effort).powi(2),
        });
    (squared.sum::<f64>() / cells.len() as f64).sqrt()
}

impl DecisionTable {
    fn fit(data: &Dataset, least_rows: usize, cx: &Context) -> Result<Self> {
        let axis = |feature: usize| {
            let (low, high) = span(&data.frame.known(feature));
            let cuts = (1..BINS)
                .filter(|_| high > low)
                .map(|cut| low + (high - low) / BINS as f64 * cut as f64);
            Axis {
                feature,
                cuts: data.frame.features()[feature]
                    .is_number()
                    .then(|| cuts.collect()),
            }
        };
        let axes: Vec<Axis> = (0..data.frame.width()).map(axis).collect();
        let bins: Vec<Vec<u32>> = axes
            .iter()
            .map(|axis| data.frame.rows().map(|row| axis.bin(row)).collect())
            .collect();
        let overall = mean(&data.efforts);
        let one_cell = vec![0; data.len()];

        let mut best = (
            error(&one_cell, &data.efforts, overall),
            Vec::<usize>::new(),
        );
        let mut waiting = vec![best.clone()];
        let mut stale = 0;
        while stale < PATIENCE && !waiting.is_empty() {
            cx.check()?;
            let (_, subset) = waiting.remove(0);
            let cells = subset.iter().fold(one_cell.clone(), |cells, &feature| {
                refine(&cells, &bins[feature])
            });
            stale += 1;
            for feature in (0..axes.len()).filter(|feature| !subset.contains(feature)) {
                let score = error(&refine(&cells, &bins[feature]), &data.efforts, overall);
                let extended = (score, [&subset[..], &[feature]].concat());
                if score < best.0 - 1e-5 {
                    (best, stale) = (extended.clone(), 0);
                }
                waiting.insert(
                    waiting.partition_point(|earlier| earlier.0 <= score),
                    extended,
                );
                waiting.truncate(PATIENCE);
            }
        }

        let axes = crate::data::pick(&axes, &best.1);
        let mut cells = BTreeMap::<Vec<u32>, Vec<f64>>::new();
        for (row, effort) in data.frame.rows().zip(&data.efforts) {
            cells
                .entry(axes.iter().map(|axis| axis.bin(row)).collect())
                .or_default()
                .push(*effort);
        }
        cells.retain(|_, efforts| efforts.len() >= least_rows);
        Ok(Self {
            axes,
            cells: cells
                .into_iter()
                .map(|(bins, efforts)| (bins, mean(&efforts)))
                .collect(),
            overall,
        })
    }

    /// The mean effort of the row's cell, or of all rows if that cell is empty.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let bins: Vec<u32> = self.axes.iter().map(|axis| axis.bin(row)).collect();
        self.cells
            .binary_search_by(|cell| cell.0.cmp(&bins))
            .map_or(self.overall, |cell| self.cells[cell].1)
    }
}
