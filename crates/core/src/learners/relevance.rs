//! How closely each feature follows effort. Minku and Yao propose such weights for learners that
//! treat all alike.

use crate::data::{Dataset, Meaning};
use crate::learners::{Fit, Param, Setting};
use crate::stats::summary::{correlation, least, mean, or, ranks, span, squares};

pub(super) const WEIGHTED: Param = Param::switch(
    "weighted",
    "weight each feature by its rank correlation with effort",
);

/// Each feature's weight, the strongest having 1. All are 1 unless the setting asks for weights.
pub(super) fn weights(data: &Dataset, setting: &Setting) -> Vec<f64> {
    let features = 0..data.frame.width();
    if !setting.is_on(&WEIGHTED) {
        return features.map(|_| 1.0).collect();
    }
    let strengths: Vec<f64> = features
        .map(|feature| or(strength(data, feature), 0.0))
        .collect();
    let strongest = span(&strengths).1;
    strengths
        .iter()
        .map(|strength| or(strength / strongest, 1.0))
        .collect()
}

/// The feature that measures size: the one named as such, or else the number that follows effort
/// most closely.
pub(super) fn size(data: &Dataset) -> Fit<usize> {
    let numbers: Vec<usize> = (0..data.frame.width())
        .filter(|&at| data.frame.features()[at].is_number())
        .collect();
    let strongest = || match numbers[..] {
        [only] => Some(only),
        _ => {
            least(numbers.iter().map(|&at| -or(strength(data, at), 0.0))).map(|best| numbers[best])
        }
    };
    data.frame
        .find(Meaning::Size)
        .or_else(strongest)
        .ok_or_else(|| "it needs a column of sizes".into())
}

/// Spearman's correlation for a number. For a category, the correlation ratio less what chance
/// would give.
fn strength(data: &Dataset, feature: usize) -> f64 {
    let pairs = data.frame.column(feature).zip(data.efforts.iter().copied());
    let (values, efforts): (Vec<f64>, Vec<f64>) =
        pairs.filter(|(value, _)| !value.is_nan()).unzip();
    let efforts = ranks(&efforts);
    let Some(levels) = data.frame.features()[feature].level_count() else {
        return correlation(&ranks(&values), &efforts).abs();
    };
    let mut groups = vec![Vec::new(); levels];
    values
        .iter()
        .zip(&efforts)
        .for_each(|(level, effort)| groups[*level as usize].push(*effort));
    groups.retain(|group| !group.is_empty());
    let within: Vec<f64> = groups
        .iter()
        .map(|group| squares(group) / (efforts.len() - groups.len()) as f64)
        .collect();
    (1.0 - mean(&within) * groups.len() as f64 / (squares(&efforts) / (efforts.len() as f64 - 1.0)))
        .max(0.0)
        .sqrt()
}
