//! Matching the categories of new projects to a history's, by name or by a salted hash of the name.

use std::collections::HashMap;

use effortcast_core::data::Feature;
use effortcast_core::sha256;
use itertools::Itertools;

use crate::Column;
use crate::cells::{Categories, level_key};

/// 128 bits: no two names will ever share a hash.
const HASH_DIGITS: usize = 32;

/// What all spellings of a level have in common. A spreadsheet may save the code 3 as 3.0.
fn key(level: &str) -> String {
    let code = level.parse::<f64>().ok().filter(|_| level.ends_with(".0"));
    code.map_or_else(|| level_key(level), |code| code.to_string())
}

pub(super) fn hash(salt: &str, level: &str) -> String {
    sha256(format!("{salt}:{}", key(level)))[..HASH_DIGITS].into()
}

/// A column's values in the history's levels, which grow by any that are new.
pub(super) fn by_name(feature: &Feature, column: &Column) -> (Feature, Vec<f64>) {
    let levels = feature.levels().map_or(&[][..], |levels| levels);
    let keys = levels
        .iter()
        .enumerate()
        .flat_map(|(at, level)| [(key(level), at), (level_key(level), at)]);
    let known: HashMap<String, usize> = keys.collect();
    matched(feature, column, |level, _| {
        known
            .get(&level_key(level))
            .or(known.get(&key(level)))
            .copied()
    })
}

/// [`by_name`] for hidden levels. Each that is met takes the name that the column gives it.
pub(super) fn by_hash(
    feature: &Feature,
    salt: &str,
    hashes: &[String],
    column: &Column,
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
    column: &Column,
    find: impl Fn(&str, &mut [String]) -> Option<usize>,
) -> (Feature, Vec<f64>) {
    let mut levels = feature.levels().map_or(&[][..], |levels| levels).to_vec();
    let own = Categories::new(column, &(0..column.len()).collect_vec());
    let mut place = |level: String| {
        find(&level, &mut levels).unwrap_or_else(|| {
            levels.push(level);
            levels.len() - 1
        })
    };
    let places = own.levels.into_iter().map(&mut place).collect_vec();
    let values = own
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
