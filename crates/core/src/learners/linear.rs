//! Linear regression that behaves as Weka 3.6's does.

use serde::{Deserialize, Serialize};

use super::plane::{Dropping, Plane};
use crate::data::Dataset;
use crate::learners::{Info, Param, Solo};
use crate::stats::summary::{known, mean, or, order};
use crate::{Context, Result};

const SELECT: Param = Param::whole(
    "select",
    "drop columns by the M5 criterion",
    (0.0, 1.0),
    1.0,
);
const COLLINEAR: Param = Param::switch(
    "collinear",
    "keep columns whose standardised coefficient exceeds 1.5",
);

pub(super) const LEARNER: Solo<Linear> = Solo {
    info: || Info {
        indicators: true,
        ..Info::new("Linear regression, as in Weka", &[SELECT, COLLINEAR])
    },
    fit: |data, setting, _, cx| {
        let dropping = Dropping {
            collinear: !setting.is_on(&COLLINEAR),
            weak: setting.is_on(&SELECT),
        };
        Linear::fit(data, dropping, cx).map(Ok)
    },
};

/// A fitted regression.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Linear {
    /// For each category, its levels' ranks by mean effort. It has a column "rank ≥ i" for each
    /// rank but the first.
    ranks: Vec<Option<Vec<usize>>>,
    /// What stands in for a missing value, by column.
    means: Vec<f64>,
    plane: Plane,
}

impl Linear {
    fn fit(data: &Dataset, dropping: Dropping, cx: &Context) -> Result<Self> {
        let overall = mean(&data.efforts);
        let rank_levels = |feature: usize, levels: usize| {
            let mut sums = vec![(0.0, 0.0); levels];
            for (level, effort) in data
                .frame
                .column(feature)
                .zip(&data.efforts)
                .filter(|(level, _)| !level.is_nan())
            {
                sums[level as usize] = (
                    sums[level as usize].0 + effort,
                    sums[level as usize].1 + 1.0,
                );
            }
            let mut ranks = vec![0; levels];
            let means: Vec<f64> = sums
                .iter()
                .map(|(sum, count)| or(sum / count, overall))
                .collect();
            order(&means)
                .into_iter()
                .enumerate()
                .for_each(|(rank, level)| ranks[level] = rank);
            ranks
        };
        let features = data.frame.features().iter().enumerate();
        let ranks: Vec<_> = features
            .map(|(at, feature)| feature.level_count().map(|n| rank_levels(at, n)))
            .collect();

        let mut matrix = Vec::with_capacity(columns(&ranks).count() * data.len());
        let mut means = Vec::new();
        for value in columns(&ranks) {
            let fill = or(mean(&known(data.frame.rows().map(&value))), 0.0);
            matrix.extend(data.frame.rows().map(|row| or(value(row), fill)));
            means.push(fill);
        }
        Ok(Self {
            plane: Plane::fit(matrix, &data.efforts, dropping, cx)?,
            ranks,
            means,
        })
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let values = columns(&self.ranks)
            .zip(&self.means)
            .map(|(value, fill)| or(value(row), *fill));
        self.plane.at(&values.collect::<Vec<_>>())
    }
}

/// Each column, as a function of a row. It is NaN where the row says nothing.
fn columns(ranks: &[Option<Vec<usize>>]) -> impl Iterator<Item = impl Fn(&[f64]) -> f64> {
    ranks.iter().enumerate().flat_map(|(feature, ranks)| {
        (1..ranks.as_ref().map_or(2, Vec::len)).map(move |least| {
            move |row: &[f64]| match (row.get(feature).copied().unwrap_or(f64::NAN), ranks) {
                (level, Some(ranks)) if !level.is_nan() => ranks
                    .get(level as usize)
                    .map_or(f64::NAN, |rank| f64::from(*rank >= least)),
                (value, _) => value,
            }
        })
    })
}
