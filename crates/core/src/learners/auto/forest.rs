//! A quantile forest (Meinshausen 2006) of ln(actual effort / a base).
//!
//! The base is the linear model's trend or, in a long history, the team's own estimate. Many tasks
//! log exactly their estimate, and only a distribution around that keeps the spike. The forest also
//! learns where errors are wider.
//!
//! Trees see a size or the team's estimate only through the band that the base falls in. From the
//! middle band outward, a row's median in each band is kept from crossing that in the band before,
//! so it cannot fall as the base grows.

use super::view::{ADDED, ERAS, MOST_SAMPLED, Trend, View, base, ratios};
use std::ops::Range;
use std::sync::OnceLock;

use itertools::Itertools;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::data::{Dataset, Frame};
use crate::learners::tree::{Grower, Limits, Sample, Sweeper, Tree, Visit};
use crate::seed::Rng;
use crate::stats::curve::{Between, rising_from};
use crate::stats::summary::{mean, quantile, sorted};
use crate::{Context, Distribution, Result, Seed};

const TREES: usize = 64;

/// Every fourth tree splits on the size of errors instead of their direction.
const SPREAD_EVERY: usize = 4;

/// How many ratios a leaf keeps, evenly spread over its rows.
const KEPT: usize = 6;

/// A tree grows on this share of the rows. Its leaves are then filled from the others too, which
/// keeps its ranges from being too narrow.
const SAMPLED_SHARE: f64 = 0.6;

/// A row counts as its base to this power in choosing splits, because the large items decide a
/// total.
const EMPHASIS: f64 = 0.35;

/// Numbers are cut into this many bins for the search of splits.
const BINS: usize = 64;

/// A leaf's least weight, over the root of the sampled rows. Leaves then get both finer and surer
/// in a longer history.
const LEAF_SCALE: f64 = 0.25;

/// The share of the features that a split tries: Breiman's for regression.
const TRIED_FEATURES: f64 = 1.0 / 3.0;

/// What leaves of two or three rows add to their spread.
const MOST_STRETCH: f64 = 0.12;

/// A ratio's logarithm, in steps of half a percent. That is coarse enough not to give a past effort
/// back.
type Steps = i16;
const STEP: f64 = 0.005;

/// The median of some ratios, or 0 without any.
fn middle_ratio(ratios: &mut [Steps]) -> f64 {
    let count = ratios.len();
    if count == 0 {
        return 0.0;
    }
    let (below, middle, _) = ratios.select_nth_unstable(count / 2);
    let lower = below
        .iter()
        .max()
        .filter(|_| count.is_multiple_of(2))
        .unwrap_or(middle);
    STEP * f64::from(*lower).midpoint(f64::from(*middle))
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Leaf {
    median: Steps,
    ratios: [Steps; KEPT],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct QuantileTree {
    tree: Tree,
    /// By node. Only a leaf has any.
    leaves: Vec<Option<Leaf>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Forest {
    view: View,
    trees: Vec<QuantileTree>,
    /// Small leaves have seen too few rows to know their tails, so their spread is widened by this
    /// factor.
    stretch: f64,
    #[serde(skip)]
    joined: OnceLock<Joined>,
}

/// All the trees as one, for quick answers.
#[derive(Clone, Debug)]
struct Joined {
    sweeper: Sweeper,
    leaves: Vec<Option<Leaf>>,
}

impl Joined {
    fn new(trees: &[QuantileTree], width: usize) -> Self {
        let leaves = trees
            .iter()
            .flat_map(|grown| (0..grown.tree.len()).map(|node| *grown.leaves.get(node)?));
        Self {
            sweeper: Sweeper::new(trees.iter().map(|grown| &grown.tree), width),
            leaves: leaves.collect(),
        }
    }
}

/// The leaves that one row reaches, in each band from the anchor to its own.
pub(super) struct Reached<'a> {
    forest: &'a Forest,
    base: f64,
    /// Where the base lies among the bands.
    place: Between,
    /// The band whose median stands as it is. It is the best known.
    anchor: usize,
    leaves: Vec<(&'a Leaf, Range<usize>)>,
}

/// What all trees of one forest grow from.
struct Soil {
    frame: Frame,
    grower: Grower,
    limits: Limits,
    ratios: Vec<f64>,
    /// Each row's weight, 1 on average.
    emphasis: Vec<f64>,
    sampled: usize,
}

impl Soil {
    fn new(data: &Dataset, view: &View, trends: &[Trend], held_out: &[f64]) -> Self {
        let frame = view.frame(data, trends);
        let bases = data
            .frame
            .rows()
            .zip(trends)
            .map(|(row, trend)| base(view.team, row, trend.centre));
        let emphasis = bases.map(|base| (EMPHASIS * base).exp()).collect_vec();
        let usual_emphasis = mean(&emphasis);
        let sampled = ((SAMPLED_SHARE * data.len() as f64) as usize).min(MOST_SAMPLED);
        let leaf = (LEAF_SCALE * (sampled as f64).sqrt()).max(2.0);
        Self {
            grower: Grower::new(&frame, BINS),
            frame,
            limits: Limits {
                features: TRIED_FEATURES,
                ..Limits::binary(leaf)
            },
            ratios: ratios(data, view.team, held_out),
            emphasis: emphasis
                .iter()
                .map(|emphasis| emphasis / usual_emphasis)
                .collect(),
            sampled,
        }
    }

    fn grow(&self, targets: &[f64], seed: Seed) -> QuantileTree {
        let count = self.frame.len();
        let mut rng = seed.rng();
        let mut drawn =
            Vec::from_iter((0..self.sampled).map(|_| rng.random_range(0..count) as u32));
        drawn.sort_unstable();
        let weighted = |same: &[u32]| {
            (
                same[0],
                same.iter().map(|&row| self.emphasis[row as usize]).sum(),
            )
        };
        let sample = Sample::from_iter(drawn.chunk_by(|a, b| a == b).map(weighted));
        let mut members = Vec::<Vec<f64>>::new();
        let tree = self
            .grower
            .grow(targets, sample, &self.limits, &mut rng, |row, leaf| {
                members.resize_with(members.len().max(leaf + 1), Vec::new);
                members[leaf].push(self.ratios[row]);
            });

        let step = count.div_ceil(2 * MOST_SAMPLED);
        let mut is_drawn = vec![false; count];
        drawn.iter().for_each(|&row| is_drawn[row as usize] = true);
        let others = (0..count as u32)
            .step_by(step)
            .filter(|&row| !is_drawn[row as usize]);
        members.resize_with(tree.len(), Vec::new);
        self.grower
            .sort(&tree, &self.frame, others.collect(), |leaf, rows| {
                members[leaf].extend(rows.iter().map(|&row| self.ratios[row as usize]));
            });
        let leaves = members.into_iter().map(|ratios| Leaf::of(ratios, &mut rng));
        QuantileTree {
            tree,
            leaves: leaves.collect(),
        }
    }
}

impl Forest {
    /// Fits rows in date order.
    ///
    /// `held_out` only sets the targets. Among equal rows it falls as a row's effort rises, so
    /// trees that saw it would read the effort off it, and their ranges would collapse.
    pub(super) fn fit(
        data: &Dataset,
        trends: &[Trend],
        held_out: &[f64],
        seed: Seed,
        cx: &Context,
    ) -> Result<Self> {
        let view = View::new(data, trends, held_out);
        let soil = Soil::new(data, &view, trends, held_out);
        let directions = clipped(&soil.ratios);
        let distances = directions
            .iter()
            .map(|direction| direction.abs())
            .collect_vec();
        let trees = cx.map(&(0..TREES).collect_vec(), |&index, _| {
            let targets = if index % SPREAD_EVERY == 0 {
                &distances
            } else {
                &directions
            };
            Ok(soil.grow(targets, seed.nth(index)))
        })?;
        Ok(Self {
            view,
            trees,
            stretch: 1.0 + soil.limits.leaf.powi(-2).min(MOST_STRETCH),
            joined: OnceLock::new(),
        })
    }

    /// Takes a row down the trees, as work that comes after all the history's.
    pub(super) fn reach(&self, row: &[f64], trend: Trend) -> Reached<'_> {
        let mut seen = Vec::with_capacity(row.len() + ADDED.len());
        self.view.extend(row, trend, ERAS, &mut seen);
        let base = base(self.view.team, row, trend.centre);
        let place = Between::points(&self.view.bands, base);
        let anchor = if self.view.sizes.is_empty() {
            place.below
        } else {
            self.view.bands.len() / 2
        };
        let bands = anchor.min(place.below) as u32..anchor.max(place.above) as u32 + 1;
        let joined = self
            .joined
            .get_or_init(|| Joined::new(&self.trees, seen.len()));
        let leaf =
            |visit: &Visit| Some((joined.leaves[visit.node as usize].as_ref()?, visit.values()));
        let visits = joined.sweeper.sweep(&seen, row.len(), bands);
        let mut leaves = Vec::with_capacity(visits.len());
        leaves.extend(visits.iter().filter_map(leaf));
        Reached {
            forest: self,
            base,
            place,
            anchor,
            leaves,
        }
    }
}

impl Reached<'_> {
    fn in_band(&self, band: usize) -> impl Iterator<Item = &Leaf> {
        self.leaves
            .iter()
            .filter(move |(_, bands)| bands.contains(&band))
            .map(|(leaf, _)| *leaf)
    }

    /// The median of ln(effort).
    pub(super) fn log_median(&self) -> f64 {
        let bands = &self.forest.view.bands;
        let middle = |band: usize| bands.get(band).copied().unwrap_or(0.0);
        let first = self.anchor.min(self.place.below);
        let trees = self.forest.trees.len();
        // A run of this table for each band, with room for one leaf of every tree.
        let mut counts = vec![0; self.anchor.max(self.place.above) + 1 - first];
        let mut medians = vec![0; counts.len() * trees];
        for (leaf, bands) in &self.leaves {
            for at in bands.start - first..bands.end - first {
                medians[at * trees + counts[at]] = leaf.median;
                counts[at] += 1;
            }
        }
        let own = medians.chunks_mut(trees.max(1)).zip(counts).zip(first..);
        let own =
            own.map(|((medians, count), band)| middle(band) + middle_ratio(&mut medians[..count]));
        let rising = rising_from(self.anchor - first, own.collect());
        self.base
            + self.place.of(|band| {
                rising
                    .get(band - first)
                    .map_or(0.0, |median| median - middle(band))
            })
    }

    /// How efforts scatter in the row's own band.
    pub(super) fn distribution(&self) -> Distribution {
        let mut ratios = Vec::with_capacity(KEPT * self.forest.trees.len());
        self.in_band(self.forest.view.band(self.base))
            .for_each(|leaf| ratios.extend_from_slice(&leaf.ratios));
        ratios.sort_unstable();
        let logs = ratios
            .into_iter()
            .map(|ratio| self.base + STEP * f64::from(ratio));
        let drawn = Distribution::of_sorted_draws(&logs.collect_vec());
        drawn.moved(drawn.log_median(), self.forest.stretch)
    }
}

impl Leaf {
    /// Keeps evenly spaced ranks from a random start, so that over all trees every ratio, the
    /// extremes too, has its due chance.
    fn of(ratios: Vec<f64>, rng: &mut Rng) -> Option<Self> {
        let ratios = sorted(ratios);
        let start = rng.random::<f64>();
        let last = ratios.len().checked_sub(1)?;
        let rounded = |ratio: f64| (ratio / STEP).round() as Steps;
        let rank = |at: usize| {
            last.min(((at as f64 + start) / KEPT as f64 * ratios.len() as f64) as usize)
        };
        Some(Self {
            median: rounded(quantile(&ratios, 0.5)),
            ratios: std::array::from_fn(|at| rounded(ratios[rank(at)])),
        })
    }
}

/// Ratios measured from their median and cut off at about their deciles, so that a few wild ones
/// decide no split.
fn clipped(ratios: &[f64]) -> Vec<f64> {
    let sorted = sorted(ratios.to_vec());
    let centre = quantile(&sorted, 0.5);
    let limit = (quantile(&sorted, 0.9) - quantile(&sorted, 0.1)) / 2.0;
    ratios
        .iter()
        .map(|ratio| (ratio - centre).max(-limit).min(limit))
        .collect()
}
