//! A three-point estimate: the least, the likeliest and the most that work may take.

use effortcast_core::stats::summary::{median, share};
use itertools::Itertools;

use super::{Ends, Roles};
use crate::cells::Kind;
use crate::reading::log::{Basis, Found};
use crate::reading::shape;
use crate::reading::sheet::Sheet;
use crate::words::Word;

/// Three points are in order in this share of rows. The rest are slips.
const IN_ORDER: f64 = 0.95;

/// Without telling headers it takes this many efforts, which each point follows this closely.
const LEAST_EFFORTS: usize = 8;
const FOLLOWS: f64 = 0.6;

impl Roles {
    /// Makes the middle of any three points the team's estimate.
    pub(in crate::reading) fn find_three_points(&mut self, sheet: &Sheet) {
        let ignored = sheet
            .listed("ignore", &sheet.options.ignore)
            .unwrap_or_default();
        let is_free = |at: &usize| {
            Some(*at) != self.effort && !self.sizes.contains(at) && !ignored.contains(at)
        };
        let numbers = sheet
            .of_kind(Kind::Number)
            .filter(is_free)
            .filter(|&at| !sheet.holds_money(at))
            .collect_vec();
        let found = self
            .by_headers(sheet, &numbers)
            .or_else(|| self.by_values(sheet, &numbers));
        let is_told_otherwise = |middle: usize| {
            sheet.options.team_estimate.is_some() && self.estimate_column() != Some(middle)
        };
        let Some([low, middle, high]) = found.filter(|[_, middle, _]| !is_told_otherwise(*middle))
        else {
            return;
        };
        self.ends = Some(Ends { low, high });
        if self.estimate_column() != Some(middle) {
            let evidence = format!(
                "it lies between {} and {}",
                sheet.quoted(low),
                sheet.quoted(high)
            );
            self.estimate = Some(Found::new(middle, Basis::Shape, evidence));
        }
    }

    fn by_headers(&self, sheet: &Sheet, numbers: &[usize]) -> Option<[usize; 3]> {
        let named = |word: Word| {
            let senses = [
                word,
                Word::Estimate,
                Word::Effort,
                Word::First,
                Word::Likely,
            ];
            numbers
                .iter()
                .copied()
                .filter(move |&at| sheet.names[at].has(word) && sheet.names[at].is_mainly(&senses))
        };
        let low = named(Word::Lowest).next()?;
        let high = named(Word::Highest).next()?;
        let mut middles = self
            .estimate_column()
            .into_iter()
            .chain(named(Word::Likely));
        middles
            .find(|&middle| are_in_order(sheet, [low, middle, high]))
            .map(|middle| [low, middle, high])
    }

    /// The only three columns that are like the effort, if it lies between the outer two.
    fn by_values(&self, sheet: &Sheet, numbers: &[usize]) -> Option<[usize; 3]> {
        let efforts = sheet.figures(self.effort?);
        let values = |at: usize| sheet.figures(at);
        let is_like_effort = |&at: &usize| {
            !sheet.names[at].is_size()
                && shape::is_same_unit(values(at), efforts)
                && shape::follows(values(at), efforts) > FOLLOWS
        };
        let level = |at: usize| median(&shape::positive(values(at)));
        let alike = numbers
            .iter()
            .copied()
            .filter(is_like_effort)
            .sorted_by(|&a, &b| level(a).total_cmp(&level(b)));
        let points @ [low, middle, high] = alike.collect_array()?;
        let is_between = share_in_order(values(low), efforts) > 0.5
            && share_in_order(efforts, values(high)) > 0.5;
        let is_shown = shape::pairs(values(middle), efforts).len() >= LEAST_EFFORTS;
        (is_shown && is_between && are_in_order(sheet, points)).then_some(points)
    }
}

fn share_in_order(lower: &[f64], higher: &[f64]) -> f64 {
    share(
        shape::pairs(lower, higher)
            .iter()
            .map(|(lower, higher)| lower <= higher),
    )
}

fn are_in_order(sheet: &Sheet, points: [usize; 3]) -> bool {
    let [low, middle, high] = points.map(|at| sheet.figures(at));
    points.iter().all_unique()
        && share_in_order(low, middle) >= IN_ORDER
        && share_in_order(middle, high) >= IN_ORDER
}
