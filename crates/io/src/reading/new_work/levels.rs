//! Matching the categories of new projects to a history's, by name or by a salted hash of the name.

use std::collections::HashMap;

use effortcast_core::data::Feature;
use effortcast_core::sha256;
use itertools::Itertools;

use crate::cells::{Categories, level_key, match_key};

/// 128 bits: no two names will ever share a hash.
const HASH_DIGITS: usize = 32;

pub(super) fn hash(salt: &str, level: &str) -> String {
    sha256(format!("{salt}:{}", match_key(level)))[..HASH_DIGITS].into()
}

/// A column's values in the history's levels, which grow by any that are new.
pub(super) fn by_name(feature: &Feature, column: &Categories) -> (Feature, Vec<f64>) {
    let levels = feature.levels().map_or(&[][..], |levels| levels);
    let keys = levels
        .iter()
        .enumerate()
        .flat_map(|(at, level)| [(match_key(level), at), (level_key(level), at)]);
    let known: HashMap<String, usize> = keys.collect();
    matched(feature, column, |level, _| {
        known
            .get(&level_key(level))
            .or(known.get(&match_key(level)))
            .copied()
    })
}

/// [`by_name`] for hidden levels. Each that is met takes the name that the column gives it.
pub(super) fn by_hash(
    feature: &Feature,
    salt: &str,
    hashes: &[String],
    column: &Categories,
) -> (Feature, Vec<f64>) {
    let count = feature.level_count().unwrap_or(0);
    let known: HashMap<&String, usize> = hashes.iter().zip(0..count).collect();
    matched(feature, column, |level, names| {
        let at = *known.get(&hash(salt, level))?;
        names[at] = level.into();
        Some(at)
    })
}

/// `find` gives a level's place among the history's, whose names it may change.
fn matched(
    feature: &Feature,
    column: &Categories,
    find: impl Fn(&str, &mut [String]) -> Option<usize>,
) -> (Feature, Vec<f64>) {
    let mut levels = feature.levels().map_or(&[][..], |levels| levels).to_vec();
    let mut place = |level: String| {
        find(&level, &mut levels).unwrap_or_else(|| {
            levels.push(level);
            levels.len() - 1
        })
    };
    let places = column.levels.iter().cloned().map(&mut place).collect_vec();
    let values = column
        .values
        .iter()
        .map(|level| {
            if level.is_nan() {
                *level
            } else {
                places[*level as usize] as f64
            }
        })
        .collect();
    (Feature::category(&feature.name, levels), values)
}
