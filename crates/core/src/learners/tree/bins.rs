//! Columns as bin numbers, and a node's rows summed by bin.

use crate::data::Frame;
use crate::stats::summary::sort_key;

pub(super) struct Column {
    /// Each row's bin. Missing values have the last.
    pub(super) bins: Vec<u32>,
    pub(super) missing: u32,
    /// Whether all rows are in one bin, so that it cannot split any.
    pub(super) is_constant: bool,
    /// The least and greatest value in each bin of a number, or `None` for a category.
    pub(super) edges: Option<Vec<(f64, f64)>>,
}

impl Column {
    /// A number with more than `most_bins` values is cut into about that many bins of equal size.
    pub(super) fn new(frame: &Frame, feature: usize, most_bins: usize) -> Self {
        if let Some(levels) = frame.features()[feature].level_count() {
            let missing = levels as u32;
            let bins = frame.column(feature).map(|level| {
                if level.is_nan() {
                    missing
                } else {
                    level as u32
                }
            });
            return Self::of_bins(bins.collect(), missing, None);
        }
        let mut known = Vec::with_capacity(frame.len());
        let numbered = frame
            .column(feature)
            .zip(0u32..)
            .filter(|(value, _)| !value.is_nan());
        known.extend(numbered.map(|(value, row)| (sort_key(value + 0.0), row)));
        known.sort_unstable_by_key(|(key, _)| *key);
        let runs = || known.chunk_by(|a, b| a.0 == b.0);
        let least_rows = if runs().count() <= most_bins {
            1
        } else {
            known.len() / most_bins
        };

        let mut edges = Vec::<(f64, f64)>::with_capacity(known.len() / least_rows + 1);
        let mut bins = vec![u32::MAX; frame.len()];
        let mut filled = least_rows;
        for run in runs() {
            let value = frame.row(run[0].1 as usize)[feature];
            match edges.last_mut() {
                Some(last) if filled < least_rows => (last.1, filled) = (value, filled + run.len()),
                _ => {
                    edges.push((value, value));
                    filled = run.len();
                }
            }
            run.iter()
                .for_each(|(_, row)| bins[*row as usize] = edges.len() as u32 - 1);
        }
        let missing = edges.len() as u32;
        bins.iter_mut().for_each(|bin| *bin = missing.min(*bin));
        Self::of_bins(bins, missing, Some(edges))
    }

    fn of_bins(bins: Vec<u32>, missing: u32, edges: Option<Vec<(f64, f64)>>) -> Self {
        Self {
            is_constant: bins.iter().all(|bin| *bin == bins[0]),
            bins,
            missing,
            edges,
        }
    }
}

/// The weight of some rows, and their weighted sum of targets, measured from the node's mean.
#[derive(Clone, Copy, Default)]
pub(super) struct Mass {
    pub(super) weight: f64,
    pub(super) sum: f64,
}

impl Mass {
    pub(super) fn plus(self, other: Self, times: f64) -> Self {
        Self {
            weight: self.weight + times * other.weight,
            sum: self.sum + times * other.sum,
        }
    }

    /// How much squared error these rows lose by having their own mean.
    pub(super) fn gain(self) -> f64 {
        self.sum * self.sum / self.weight
    }
}

/// A bin, and the rows of one node that are in it.
pub(super) type Group = (u32, Mass);

/// Sums by bin. It is empty between uses, and marks what it touches, so a small node never pays for
/// a column's many bins, and nothing needs sorting.
pub(super) struct Histogram {
    masses: Vec<Mass>,
    /// A bit for each bin, and a bit for each word of those.
    touched: Vec<u64>,
    touched_words: Vec<u64>,
}

/// The places of a word's bits, which it clears.
fn drain(word: &mut u64) -> impl Iterator<Item = usize> {
    let mut bits = std::mem::take(word);
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

impl Histogram {
    pub(super) fn new(bins: usize) -> Self {
        Self {
            masses: vec![Mass::default(); bins],
            touched: vec![0; bins.div_ceil(64)],
            touched_words: vec![0; bins.div_ceil(64 * 64)],
        }
    }

    /// Replaces `groups` by the sums of some rows, in the order of the bins.
    pub(super) fn group(&mut self, column: &Column, rows: &[(u32, Mass)], groups: &mut Vec<Group>) {
        groups.clear();
        let count = column.missing as usize + 1;
        let binned = |(row, mass): &(u32, Mass)| (column.bins[*row as usize] as usize, *mass);
        let masses = &mut self.masses[..count];
        if count <= rows.len() {
            // Bins that are looked up together wait for memory together.
            let (eights, rest) = rows.as_chunks::<8>();
            let mut add = |(bin, mass): (usize, Mass)| masses[bin] = masses[bin].plus(mass, 1.0);
            for eight in eights {
                let bins = eight.each_ref().map(|(row, _)| column.bins[*row as usize]);
                (0..8).for_each(|at| add((bins[at] as usize, eight[at].1)));
            }
            rest.iter().map(binned).for_each(add);
            groups.extend(
                (0..)
                    .zip(masses.iter_mut().map(std::mem::take))
                    .filter(|group| group.1.weight > 0.0),
            );
            return;
        }
        for (bin, mass) in rows.iter().map(binned) {
            masses[bin] = masses[bin].plus(mass, 1.0);
            self.touched[bin / 64] |= 1 << (bin % 64);
            self.touched_words[bin / (64 * 64)] |= 1 << (bin / 64 % 64);
        }
        for (top, words) in self.touched_words[..count.div_ceil(64 * 64)]
            .iter_mut()
            .enumerate()
        {
            for word in drain(words).map(|word| 64 * top + word) {
                for bin in drain(&mut self.touched[word]).map(|bin| 64 * word + bin) {
                    groups.push((bin as u32, std::mem::take(&mut masses[bin])));
                }
            }
        }
    }
}
