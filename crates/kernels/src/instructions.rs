//! Online backpropagation with momentum, with independent training runs in the SIMD lanes.
//!
//! A run trains one network, or a whole ensemble coupled by negative correlation learning (Liu and
//! Yao 1999). Runs never mix, so each gives the same bits whatever shares its pack. `block`
//! explains the form of the update.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::Networks;
use crate::block::{ROWS, Rows};
use crate::pack::Pack;
use crate::{Lane, MAX_MOMENTUM};

/// Blocks past this many bytes are rebuilt in each epoch instead of kept.
const BLOCK_MEMORY: usize = 192 << 20;

/// The SIMD instructions to train with.
#[derive(Clone, Copy, Debug)]
pub struct Instructions(Level);

impl Instructions {
    /// The widest that this CPU has, unless the variable `EFFORTCAST_SIMD` is `avx2` or `baseline`.
    pub fn detect() -> Self {
        let wanted = std::env::var("EFFORTCAST_SIMD").unwrap_or_default();
        let all = Self::available();
        all.iter()
            .find(|(name, _)| *name == wanted)
            .unwrap_or(&all[0])
            .1
    }

    /// All that this CPU has, by name, the widest first.
    pub fn available() -> Vec<(&'static str, Self)> {
        let mut all = vec![("widest", Self(Level::new()))];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        all.extend(
            Level::new()
                .as_avx2()
                .map(|avx2| ("avx2", Self(avx2.level()))),
        );
        all.push(("baseline", Self(Level::baseline())));
        all
    }

    /// How many lanes a pack holds.
    pub fn lanes(self) -> usize {
        fn count<S: Simd>(_: S) -> usize {
            S::f32s::LEN
        }
        dispatch!(self.0, simd => count(simd))
    }

    /// Trains a pack, and returns each run's weights after each of the ascending `epochs`, as
    /// `[epochs][run]`. A run that has diverged gives `None`.
    ///
    /// `proceed` is asked after each epoch; if it says no, the whole result is `None`.
    ///
    /// # Panics
    /// If the pack is empty, holds more than [`Self::lanes`], or its lanes disagree in shape.
    pub fn train(
        self,
        lanes: &[Lane],
        epochs: &[usize],
        proceed: &mut dyn FnMut() -> bool,
    ) -> Option<Vec<Vec<Option<Networks>>>> {
        let shape = |lane: &Lane| {
            (
                lane.examples.targets().len(),
                lane.start.hidden,
                lane.start.members(),
                lane.rates.len(),
            )
        };
        assert!(lanes.len() <= self.lanes());
        assert!(
            lanes
                .iter()
                .all(|lane| shape(lane) == shape(&lanes[0]) && lane.momentum <= MAX_MOMENTUM)
        );
        dispatch!(self.0, simd => train(simd, lanes, epochs, proceed))
    }
}

#[inline(always)]
fn train<S: Simd>(
    simd: S,
    lanes: &[Lane],
    epochs: &[usize],
    proceed: &mut dyn FnMut() -> bool,
) -> Option<Vec<Vec<Option<Networks>>>> {
    let rows = Rows::new(simd, lanes);
    let blocks = rows.count.div_ceil(ROWS);
    let block_bytes = (rows.width + rows.reach + ROWS + 1) * size_of::<[S::f32s; ROWS]>();
    let mut kept = Vec::new();
    for index in 0..blocks.min(BLOCK_MEMORY / block_bytes) {
        kept.push(rows.block(index));
    }

    let mut pack = Pack::new(simd, lanes, &rows);
    let mut snapshots = Vec::with_capacity(epochs.len());
    let mut done = 0;
    for &wanted in epochs {
        while done < wanted && pack.any_finite(lanes.len()) {
            for index in 0..blocks {
                let rebuilt;
                let block = if let Some(block) = kept.get(index) {
                    block
                } else {
                    rebuilt = rows.block(index);
                    &rebuilt
                };
                pack.learn(block);
            }
            done += 1;
            proceed().then_some(())?;
        }
        snapshots.push(pack.snapshot(lanes, &rows));
    }
    Some(snapshots)
}
