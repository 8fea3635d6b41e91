//! What a paired test is given of a measure: one value for each split, whose mean stands for the
//! score.

use crate::stats::interval;
use itertools::Itertools;

use crate::measure::{Measure, Scored};
use crate::stats::paired::Test;
use crate::stats::summary::median;

/// On fewer test rows than this, a median or a root of squares is little else than the mean
/// absolute error.
const LEAST_ROWS: usize = 5;

/// A range's width is itself learnt from the training rows, so splits share more of their interval
/// score than of other measures. Without this factor, equal learners were called different 7% of
/// the time in simulation.
const RANGE_OVERLAP: f64 = 1.3;

/// One split's predictions.
#[derive(Clone, Debug)]
pub struct ScoredSplit {
    /// The pass over the history that it belongs to.
    pub repeat: usize,
    /// Its test rows.
    pub rows: Vec<Scored>,
}

/// The values to test, or `None` if these splits cannot test this measure.
pub(super) fn of(splits: &[ScoredSplit], measure: Measure) -> Option<Vec<f64>> {
    let usual_rows = median(
        &splits
            .iter()
            .map(|split| split.rows.len() as f64)
            .collect_vec(),
    );
    let each = || {
        splits
            .iter()
            .map(|split| measure.of(&split.rows))
            .collect_vec()
    };
    let finite =
        |values: &Vec<f64>| values.len() > 1 && values.iter().all(|value| value.is_finite());
    let direct = (measure.is_mean() || usual_rows >= LEAST_ROWS as f64)
        .then(each)
        .filter(finite);
    // Leaving one row out moves a median to one of two neighbours, which says nothing of its
    // variance.
    direct.or_else(|| {
        if measure.is_median() {
            None
        } else {
            pseudo_values(splits, measure).filter(finite)
        }
    })
}

/// The p-value of the difference between two learners' values. `overlap` is test rows over training
/// rows.
pub(super) fn p_value(
    test: Test,
    measure: Measure,
    first: &[f64],
    second: &[f64],
    overlap: f64,
) -> f64 {
    test.p_value(first, second, counted(overlap, measure))
}

/// Half the width of the interval for the mean of a learner's values, or of two learners' differences.
pub(super) fn margin(measure: Measure, values: &[f64], overlap: f64) -> f64 {
    interval::margin(values, counted(overlap, measure))
}

fn counted(overlap: f64, measure: Measure) -> f64 {
    if measure.needs_ranges() {
        RANGE_OVERLAP * overlap
    } else {
        overlap
    }
}

/// The jackknife's pseudo-values (Tukey 1958): what each split adds to the measure over its whole
/// repeat.
fn pseudo_values(splits: &[ScoredSplit], measure: Measure) -> Option<Vec<f64>> {
    let mut values = Vec::with_capacity(splits.len());
    for repeat in splits.chunk_by(|a, b| a.repeat == b.repeat) {
        let all = repeat
            .iter()
            .flat_map(|split| split.rows.iter().copied())
            .collect_vec();
        if repeat.len() < 2 || all.len() < LEAST_ROWS {
            return None;
        }
        let whole = measure.of(&all);
        let count = repeat.len() as f64;
        let mut start = 0;
        for split in repeat {
            let end = start + split.rows.len();
            let others = [&all[..start], &all[end..]].concat();
            values.push(count * whole - (count - 1.0) * measure.of(&others));
            start = end;
        }
    }
    Some(values)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::Yardstick;

    /// Leave-one-out splits with the given absolute errors.
    fn one_by_one(errors: &[f64]) -> Vec<ScoredSplit> {
        let yardstick = Yardstick::new(&[100.0]);
        errors
            .iter()
            .map(|error| ScoredSplit {
                repeat: 0,
                rows: vec![yardstick.score(100.0, 100.0 + error)],
            })
            .collect()
    }

    #[test]
    fn single_rows_test_each_measure_as_itself_or_not_at_all() {
        let splits = one_by_one(&[0.0, 0.0, 0.0, 6.0, 8.0]);
        assert_eq!(
            of(&splits, Measure::Mae),
            Some(vec![0.0, 0.0, 0.0, 6.0, 8.0])
        );
        assert_eq!(of(&splits, Measure::Mdae), None);
        // The RMSE is √20. Without a row it is 5, 5, 5, 4 and 3.
        let expected = [5.0, 5.0, 5.0, 4.0, 3.0].map(|without| 5.0 * 20f64.sqrt() - 4.0 * without);
        assert_eq!(of(&splits, Measure::Rmse), Some(expected.to_vec()));
    }
}
