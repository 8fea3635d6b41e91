//! Columns of figures that are rounded so that they still add up.

use effortcast_core::money::{adding_up, to_step};
use effortcast_core::stats::summary::sorted;
use itertools::Itertools;

use super::precision::{digits_step, in_steps};
use crate::Cell;

/// The places of the parts that one line of a table stands for.
pub(super) type Places<'a> = &'a [usize];

/// How finely a table's lines are rounded.
#[derive(Clone, Copy)]
pub(super) enum Rounding {
    /// So that they agree with other tables of the same page.
    AsItems,
    /// To their own size, for a table that stands alone and has all the work.
    ToLines,
}

/// A column that adds up as it is shown.
pub(super) struct Added {
    exact: Vec<f64>,
    rounded: Vec<f64>,
    step: f64,
    /// The total is a whole number of these, so no table may round more coarsely.
    coarsest: f64,
}

impl Added {
    /// With two digits for all but the smallest parts, and at most four for a long list's total.
    pub(super) fn new(parts: &[f64], groups: &[Places]) -> Self {
        let step = step_of(parts);
        let sum = parts.iter().sum::<f64>();
        let coarsest = step.max(digits_step(sum, 4));
        let total = if coarsest > step {
            to_step(sum, coarsest)
        } else {
            sum
        };
        Self {
            coarsest,
            ..Self::in_steps(&scaled_to(parts, total), groups, step)
        }
    }

    /// Groups are rounded first, or many equal parts could all be rounded up in one of them.
    pub(super) fn in_steps(parts: &[f64], groups: &[Places], step: f64) -> Self {
        let mut rounded = adding_up(parts, step);
        let subtotals = groups
            .iter()
            .map(|places| sum_at(parts, places))
            .collect_vec();
        for (places, subtotal) in groups.iter().zip(adding_up(&subtotals, step)) {
            let members = places.iter().map(|&place| parts[place]).collect_vec();
            for (&place, part) in places
                .iter()
                .zip(adding_up(&scaled_to(&members, subtotal), step))
            {
                rounded[place] = part;
            }
        }
        Self {
            exact: parts.to_vec(),
            rounded,
            step,
            coarsest: step,
        }
    }

    pub(super) fn sum(&self, places: Places) -> Cell {
        let step = if places.len() == self.rounded.len() {
            self.coarsest
        } else {
            self.step
        };
        shown(to_step(sum_at(&self.rounded, places), step), step)
    }

    pub(super) fn sums(&self, lines: &[Places], rounding: Rounding) -> Vec<Cell> {
        if matches!(rounding, Rounding::AsItems) {
            return lines.iter().map(|places| self.sum(places)).collect();
        }
        let sums = lines
            .iter()
            .map(|places| sum_at(&self.exact, places))
            .collect_vec();
        let step = step_of(&sums).clamp(self.step, self.coarsest);
        adding_up(&sums, step)
            .into_iter()
            .map(|sum| shown(sum, step))
            .collect()
    }
}

fn sum_at(parts: &[f64], places: Places) -> f64 {
    places.iter().map(|&place| parts[place]).sum()
}

fn scaled_to(parts: &[f64], total: f64) -> Vec<f64> {
    let sum = parts.iter().sum::<f64>();
    parts
        .iter()
        .map(|part| {
            if sum > 0.0 {
                part * (total / sum)
            } else {
                *part
            }
        })
        .collect()
}

/// The step that leaves two digits to four in five of some parts.
fn step_of(parts: &[f64]) -> f64 {
    digits_step(
        sorted(parts.to_vec())
            .get(parts.len() / 5)
            .copied()
            .unwrap_or(1.0),
        2,
    )
}

fn shown(value: f64, step: f64) -> Cell {
    Cell {
        text: in_steps(value, step),
        value: Some(value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_equal_parts_give_true_subtotals_and_the_total() {
        // 3,001 parts of 1.13 make 3,391.13, and a thousand of them 1,130.
        let all = Vec::from_iter(0..3001);
        let lines = [&all[..1000], &all[1000..]];
        let texts = |groups: &[Places], rounding| {
            let column = Added::new(&[1.13; 3001], groups);
            column
                .sums(&lines, rounding)
                .into_iter()
                .chain([column.sum(&all)])
                .map(|cell| cell.text)
                .collect_vec()
        };
        assert_eq!(texts(&[], Rounding::ToLines), ["1,130", "2,261", "3,391"]);
        assert_eq!(
            texts(&lines, Rounding::AsItems),
            ["1,130.0", "2,261.0", "3,391"]
        );
    }
}
