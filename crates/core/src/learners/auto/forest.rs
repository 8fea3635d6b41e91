//! A quantile forest (Meinshausen 2006) of ln(actual effort / a base).
//!
//! The base is the linear model's trend or, in a long history, the team's own estimate. Many tasks log exactly their
//! estimate, and only a distribution around that keeps the spike. The forest also learns where errors are wider.

use itertools::Itertools;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::data::{Dataset, Feature, Frame, Meaning};
use crate::learners::tree::{Grower, Rules, Tree};
use crate::seed::Rng;
use crate::stats::summary::{mean, mean_of, median, quantile, sorted};
use crate::{Context, Distribution, Result, Seed};

const TREES: usize = 64;

/// Every fourth tree splits on the size of errors instead of their direction.
const SPREAD_EVERY: usize = 4;

/// Trees see time in this many equal parts. In finer ones they would chase the last few rows' luck.
const ERAS: usize = 6;

/// How many ratios a leaf keeps, evenly spread over its rows.
const KEPT: usize = 6;

/// A tree grows on this share of the rows, and on at most this many. Its leaves are then filled from others too, which
/// keeps its ranges from being too narrow.
const SAMPLE: (f64, usize) = (0.6, 6000);

/// The base is the team's estimate from this many rows, if efforts scatter around it at most this much more than around
/// the trend.
const TEAM_ROWS: usize = 200;
const TEAM_SCATTER: f64 = 1.1;

/// A row counts as its base to this power in choosing splits, because the large items decide a total.
const EMPHASIS: f64 = 0.35;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Forest {
    /// The team's estimate, if that is the base.
    team: Option<usize>,
    /// Each tree, and its nodes' ratios. Only a leaf has any.
    trees: Vec<(Tree, Vec<Option<[f32; KEPT]>>)>,
    /// Small leaves have seen too few rows to know their tails, so their spread is widened by this factor.
    stretch: f64,
}

fn base(team: Option<usize>, row: &[f64], trend: f64) -> f64 {
    team.and_then(|at| row.get(at)).filter(|team| **team > 0.0).map_or(trend, |team| team.ln())
}

impl Forest {
    /// Fits rows in date order. `trend` is the linear model's held-out ln(effort) for each.
    pub(super) fn fit(data: &Dataset, trend: &[f64], seed: Seed, cx: &Context) -> Result<Self> {
        let (count, width) = (data.len(), data.frame.width());
        let bases = |team| data.frame.rows().zip(trend).map(|(row, trend)| base(team, row, *trend)).collect_vec();
        let ratios =
            |bases: &[f64]| data.efforts.iter().zip(bases).map(|(effort, base)| effort.ln() - base).collect_vec();
        let is_close = |at: &usize| scatter(&ratios(&bases(Some(*at)))) <= TEAM_SCATTER * scatter(&ratios(trend));
        let team = data.frame.find(Meaning::TeamEstimate).filter(|_| count >= TEAM_ROWS).filter(is_close);
        let bases = bases(team);
        let ratios = ratios(&bases);

        let features = data
            .frame
            .features()
            .iter()
            .cloned()
            .chain(["trend", "gap", "time"].map(|name| Feature::number(name, Meaning::Plain)));
        let added = |row: usize| {
            [trend[row], trend[row] - bases[row], if data.dates.is_empty() { 0.0 } else { (row * ERAS / count) as f64 }]
        };
        let frame = Frame::from_fn(features.collect(), count, |row, at| {
            if at < width { data.frame.row(row)[at] } else { added(row)[at - width] }
        });
        let directions = clipped(&ratios);
        let sizes = directions.iter().map(|direction| direction.abs()).collect_vec();
        let emphasis = bases.iter().map(|base| (EMPHASIS * base).exp()).collect_vec();
        let (usual, sample) = (mean(&emphasis), ((SAMPLE.0 * count as f64) as usize).min(SAMPLE.1));
        let (grower, rules) = (
            Grower::new(&frame, 64),
            Rules { features: 1.0 / 3.0, ..Rules::binary((0.25 * (sample as f64).sqrt()).max(2.0)) },
        );
        let trees = cx.map(&(0..TREES).collect_vec(), |&index, _| {
            let (mut rng, mut weights) = (seed.nth(index).rng(), vec![0.0; count]);
            (0..sample).map(|_| rng.random_range(0..count)).for_each(|row| weights[row] += emphasis[row] / usual);
            let targets = if index % SPREAD_EVERY == 0 { &sizes } else { &directions };
            let tree = grower.grow(targets, &weights, &rules, &mut rng, |_, _| ());
            let (mut members, step) = (vec![Vec::new(); tree.len()], count.div_ceil(2 * SAMPLE.1));
            let rows = (0..count).filter(|row| row % step == 0 || weights[*row] > 0.0).collect_vec();
            let leaves = Tree::leaves(rows.iter().map(|row| (&tree, frame.row(*row))));
            leaves.into_iter().zip(rows).for_each(|(leaf, row)| members[leaf].push(ratios[row]));
            Ok((tree, members.into_iter().map(|ratios| representatives(ratios, &mut rng)).collect()))
        })?;
        Ok(Self { team, trees, stretch: 1.0 + rules.leaf.powi(-2).min(0.12) })
    }

    /// The distribution for work that comes after all the history's.
    pub(super) fn distribution(&self, row: &[f64], trend: f64) -> Distribution {
        let base = base(self.team, row, trend);
        let row = [row, &[trend, trend - base, f64::MAX]].concat();
        let leaves = Tree::leaves(self.trees.iter().map(|(tree, _)| (tree, &row[..])));
        let mut draws = Vec::with_capacity(KEPT * leaves.len());
        for ratios in self.trees.iter().zip(leaves).filter_map(|((_, ratios), leaf)| *ratios.get(leaf)?) {
            draws.extend(ratios.map(|ratio| base + f64::from(ratio)));
        }
        let drawn = Distribution::of_draws(draws);
        drawn.moved(drawn.median().ln(), self.stretch)
    }
}

/// The mean distance from the median.
fn scatter(values: &[f64]) -> f64 {
    let centre = median(values);
    mean_of(values.iter().map(|value| (value - centre).abs()))
}

/// Ratios measured from their median and cut off at about their deciles, so that a few wild ones decide no split.
fn clipped(ratios: &[f64]) -> Vec<f64> {
    let sorted = sorted(ratios.to_vec());
    let (centre, limit) = (quantile(&sorted, 0.5), (quantile(&sorted, 0.9) - quantile(&sorted, 0.1)) / 2.0);
    ratios.iter().map(|ratio| (ratio - centre).max(-limit).min(limit)).collect()
}

/// Evenly spaced ranks from a random start, so that over all trees every ratio, the extremes too, has its due chance.
fn representatives(ratios: Vec<f64>, rng: &mut Rng) -> Option<[f32; KEPT]> {
    let (ratios, start) = (sorted(ratios), rng.random::<f64>());
    let last = ratios.len().checked_sub(1)?;
    Some(std::array::from_fn(|at| {
        ratios[last.min(((at as f64 + start) / KEPT as f64 * ratios.len() as f64) as usize)] as f32
    }))
}
