//! The team's estimate and the size, found from the values where no header names them.

use effortcast_core::data::Meaning;
use effortcast_core::stats::summary::span;
use itertools::Itertools;

use super::identity::Figures;
use super::suspect::Sampled;
use crate::reading::shape;

/// Fewer rows than this show no meaning.
const LEAST_ROWS: usize = 8;

/// A team's estimates are typically within this factor of the effort.
const NEAR: f64 = 2.5;

/// An estimate or a size has at least this rank correlation with effort.
const FOLLOWS: f64 = 0.6;

/// The largest size is over this many times the smallest, and there are at least this many
/// different ones. Ratings are neither.
const SIZE_RANGE: f64 = 3.0;
const LEAST_SIZES: usize = 7;

/// Whether a column looks like someone's guess of the effort.
pub(super) fn looks_like_an_estimate(column: &Figures, effort: &Figures) -> bool {
    let values = column.values();
    let is_chosen = shape::is_round(values)
        || (shape::is_from_a_scale(values)
            && !shape::is_story_points(values)
            && !shape::is_from_a_scale(effort.values()));
    is_chosen
        && (1.0 / NEAR..NEAR).contains(&shape::typical_ratio(effort.values(), values))
        && column.follows(effort) > FOLLOWS
}

pub(super) fn infer(columns: &mut [Sampled], effort: &Figures) {
    if effort.values().len() < LEAST_ROWS {
        return;
    }
    let has = |columns: &[Sampled], meaning| {
        columns
            .iter()
            .any(|column| column.meaning == meaning && column.predicts())
    };
    if !has(columns, Meaning::TeamEstimate)
        && let Some(at) = estimate(columns, effort)
    {
        columns[at].meaning = Meaning::TeamEstimate;
    }
    if !has(columns, Meaning::Size)
        && let Some(at) = size(columns, effort)
    {
        columns[at].meaning = Meaning::Size;
    }
}

/// The places of the numbers that predict and have no meaning yet.
fn plain(columns: &[Sampled]) -> Vec<usize> {
    columns
        .iter()
        .positions(|column| {
            column.is_number()
                && column.meaning == Meaning::Plain
                && column.predicts()
                && !column.suspect.stays_plain
        })
        .collect()
}

fn estimate(columns: &[Sampled], effort: &Figures) -> Option<usize> {
    let candidates = plain(columns)
        .into_iter()
        .filter(|&at| looks_like_an_estimate(&columns[at].figures, effort));
    let candidates = candidates.filter(|&at| columns[at].suspect.could_be_estimate);
    candidates.max_by(|&a, &b| {
        columns[a]
            .figures
            .follows(effort)
            .total_cmp(&columns[b].figures.follows(effort))
    })
}

fn size(columns: &[Sampled], effort: &Figures) -> Option<usize> {
    let is_amount = |&at: &usize| {
        let values = columns[at].figures.values();
        let (least, most) = span(values);
        let has_many = shape::positive(values)
            .iter()
            .map(|value| value.to_bits())
            .unique()
            .count()
            >= LEAST_SIZES;
        least > 0.0 && most > SIZE_RANGE * least && (has_many || shape::is_story_points(values))
    };
    // Another version of the team's estimate is no size.
    let estimate = columns
        .iter()
        .find(|column| column.meaning == Meaning::TeamEstimate);
    let is_its_twin = |at: usize| {
        estimate.is_some_and(|estimate| {
            (1.0 / NEAR..NEAR).contains(&shape::typical_ratio(
                columns[at].figures.values(),
                estimate.figures.values(),
            )) && columns[at].figures.follows(&estimate.figures) > 0.9
        })
    };
    let following = plain(columns)
        .into_iter()
        .filter(is_amount)
        .filter(|&at| !is_its_twin(at))
        .map(|at| (at, columns[at].figures.follows(effort)));
    following
        .filter(|(_, closeness)| *closeness > FOLLOWS)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(at, _)| at)
}
