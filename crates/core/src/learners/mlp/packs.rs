//! Dealing training runs into the kernel's lanes, so that few lanes idle and like goes with like.

use std::cmp::Reverse;
use std::sync::Arc;

use effortcast_kernels::{Examples, Instructions, Lane, Networks};
use itertools::Itertools;
use rand::RngExt;

use super::{Perceptrons, Scaling};
use crate::learners::{Job, Source};
use crate::{Context, Error, Result};

/// Runs share a lane only where that still leaves this many packs, so that the last one's idle
/// lanes cost little.
const PLENTY: usize = 8;

/// All that decides a run but its rate. Numbers are held as their bits, which can be ordered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Course {
    /// (hidden units, members, rows), which the lanes of a pack share.
    pub(super) shape: (usize, usize, usize),
    pub(super) momentum: u32,
    /// The rows and seed, and whether features are weighted.
    pub(super) source: (Source, bool),
    pub(super) penalty: u32,
}

/// The jobs that differ only in epochs.
pub(super) struct Run<'a> {
    pub(super) job: Job<'a>,
    pub(super) course: Course,
    pub(super) rate: f32,
    /// (epochs, job index), ascending.
    pub(super) stops: Vec<(usize, usize)>,
}

impl Run<'_> {
    fn epochs(&self) -> usize {
        self.stops.last().map_or(0, |stop| stop.0)
    }
}

/// The runs of one lane, each with its place among all runs.
type Sharers<'a> = &'a [(usize, &'a Run<'a>)];

/// What the runs with one source and shape start from.
struct Start {
    scaling: Arc<Scaling>,
    examples: Examples,
    networks: Networks,
}

impl Start {
    fn new(run: &Run) -> Self {
        let data = run.job.sample();
        let (hidden, members, rows) = run.course.shape;
        let scaling = Arc::new(Scaling::new(&data, run.job.setting));
        let examples = scaling.examples(&data, &run.job.seed.child("order").shuffled(rows));
        let inputs = scaling.width();
        let mut rng = run.job.seed.child("weights").rng();
        let count = members * Networks::weights_each(inputs, hidden);
        let weights = (0..count).map(|_| rng.random_range(-0.05..0.05)).collect();
        Self {
            networks: Networks {
                inputs,
                hidden,
                weights,
            },
            scaling,
            examples,
        }
    }
}

/// Trains runs that are in the order of their courses. Each gives a fit per stop, up to the stop at
/// which it had diverged.
pub(super) fn train(runs: &[Run], cx: &Context) -> Result<Vec<Vec<Perceptrons>>> {
    let instructions = Instructions::detect();
    let runs = runs.iter().enumerate().collect_vec();
    let mut lanes: Vec<Sharers> = Vec::new();
    for alike in runs.chunk_by(|a, b| a.1.course.shape == b.1.course.shape) {
        let shared =
            || alike.chunk_by(|a, b| a.1.course == b.1.course && a.1.epochs() == b.1.epochs());
        // An ensemble's members already keep a lane busy.
        if alike[0].1.course.shape.1 == 1 && shared().count() >= PLENTY * instructions.lanes() {
            lanes.extend(shared());
        } else {
            lanes.extend(alike.chunks(1));
        }
    }
    // A pack costs as much as its longest run and its highest momentum.
    let shape = |lane: &Sharers| (Reverse(lane[0].1.course.shape), lane.len());
    lanes.sort_by_key(|lane| (shape(lane), lane[0].1.epochs()));
    let packs = lanes
        .chunk_by(|a, b| shape(a) == shape(b))
        .flat_map(|lanes| lanes.chunks(instructions.lanes()));
    let cost = |pack: &&[Sharers]| {
        let run = pack[0][0].1;
        let (hidden, members, rows) = pack[0][0].1.course.shape;
        (pack[0].len() * hidden * members * rows * run.epochs()) as f64
    };
    let trained = cx.map_weighted(&packs.collect_vec(), cost, |pack, cx| {
        train_pack(pack, instructions, cx)
    })?;
    Ok(trained
        .into_iter()
        .flatten()
        .sorted_by_key(|(place, _)| *place)
        .map(|(_, fits)| fits)
        .collect())
}

fn train_pack(
    pack: &[Sharers],
    instructions: Instructions,
    cx: &Context,
) -> Result<Vec<(usize, Vec<Perceptrons>)>> {
    let groups = pack.chunk_by(|a, b| a[0].1.course.source == b[0].1.course.source);
    let shared = groups
        .map(|lanes| (Start::new(lanes[0][0].1), lanes.len()))
        .collect_vec();
    let starts = shared
        .iter()
        .flat_map(|(start, lanes)| std::iter::repeat_n(start, *lanes))
        .collect_vec();
    let rates = pack
        .iter()
        .map(|lane| lane.iter().map(|(_, run)| run.rate).collect_vec())
        .collect_vec();
    let lanes = pack
        .iter()
        .zip(&starts)
        .zip(&rates)
        .map(|((lane, start), rates)| Lane {
            examples: &start.examples,
            start: &start.networks,
            rates,
            momentum: f32::from_bits(lane[0].1.course.momentum),
            penalty: f32::from_bits(lane[0].1.course.penalty),
        });
    let runs = || pack.iter().copied().flatten();
    let epochs = runs()
        .flat_map(|(_, run)| &run.stops)
        .map(|stop| stop.0)
        .sorted()
        .dedup()
        .collect_vec();
    let mut left = epochs.last().copied().unwrap_or(0);
    let mut proceed = || {
        if left % 16 == 0 {
            drop(cx.part(16.0 / left as f64));
        }
        left -= 1;
        cx.check().is_ok()
    };
    let mut snapshots = instructions
        .train(&lanes.collect_vec(), &epochs, &mut proceed)
        .ok_or_else(Error::cancelled)?;
    let fits = |(at, (place, run)): (usize, &(usize, &Run))| {
        let scaling = &starts[at / pack[0].len()].scaling;
        let mut reached = Vec::new();
        for same in run.stops.chunk_by(|a, b| a.0 == b.0) {
            let Some(networks) = snapshots[epochs.partition_point(|e| *e < same[0].0)][at].take()
            else {
                break;
            };
            let fit = Perceptrons {
                scaling: scaling.clone(),
                networks,
            };
            reached.extend(std::iter::repeat_n(fit, same.len()));
        }
        (*place, reached)
    };
    Ok(runs().enumerate().map(fits).collect())
}
