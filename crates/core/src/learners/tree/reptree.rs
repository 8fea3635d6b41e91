//! `rt`: a tree that behaves as Weka 3.6's REPTree does, unpruned unless asked.

use itertools::Itertools;

use super::{Grower, Limits, Sample, Tree};
use crate::data::{Dataset, pick};
use crate::learners::{Fit, Info, Job, Learner, Param, Setting};
use crate::{Context, Result, Seed};

const ONE_TO_FIVE: &[f64] = &[1.0, 2.0, 3.0, 4.0, 5.0];
const TENFOLDS: &[f64] = &[0.0001, 0.001, 0.01, 0.1];
const LEAF: Param =
    Param::real("leaf", "least weight of a leaf", (1.0, 1e6), 2.0).tuned(ONE_TO_FIVE, ONE_TO_FIVE);
const VARIANCE: Param = Param::real(
    "variance",
    "least share of the overall variance at which a node splits",
    (0.0, 1.0),
    0.001,
)
.tuned(TENFOLDS, TENFOLDS);
const DEPTH: Param = Param::whole("depth", "greatest depth; 0 is no limit", (0.0, 1e4), 0.0);
const PRUNE: Param = Param::switch(
    "prune",
    "hold out a third of the rows for reduced-error pruning",
);

/// The learner. All trees of one training set share its bins, whatever their settings and samples.
pub(crate) struct RepTree;

impl Learner for RepTree {
    type Output = Tree;

    fn info(&self) -> Info {
        Info {
            cost: 8.0,
            ..Info::new(
                "A regression tree, as Weka's REPTree",
                &[LEAF, VARIANCE, DEPTH, PRUNE],
            )
        }
    }

    fn fit_batch(&self, jobs: &[Job], cx: &Context) -> Result<Vec<Fit<Tree>>> {
        let sharers = jobs
            .chunk_by(|a, b| std::ptr::eq(a.data, b.data))
            .collect_vec();
        let fits = cx.map(&sharers, |jobs, cx| {
            let grower = Grower::new(&jobs[0].data.frame, usize::MAX);
            cx.map(jobs, |job, _| {
                let count = job.row_count();
                let mut rows = job
                    .rows
                    .map_or_else(|| (0..count).collect(), <[usize]>::to_vec);
                let held_out = if job.setting.is_on(&PRUNE) && count >= 3 {
                    count.div_ceil(3)
                } else {
                    0
                };
                if held_out > 0 {
                    rows = pick(&rows, &job.seed.shuffled(count));
                }
                let (held_out, rows) = rows.split_at(held_out);
                Ok(Ok(grow(&grower, job.data, job.setting, rows, held_out)))
            })
        })?;
        Ok(fits.into_iter().flatten().collect())
    }
}

impl Tree {
    /// Grows a tree on all but the `held_out` rows, and prunes it with those, if there are any.
    pub fn fit(data: &Dataset, setting: &Setting, held_out: &[usize]) -> Self {
        let rows = (0..data.len())
            .filter(|row| !held_out.contains(row))
            .collect_vec();
        grow(
            &Grower::new(&data.frame, usize::MAX),
            data,
            setting,
            &rows,
            held_out,
        )
    }
}

/// Both lists of rows may have repeats.
fn grow(
    grower: &Grower,
    data: &Dataset,
    setting: &Setting,
    rows: &[usize],
    held_out: &[usize],
) -> Tree {
    let mut weights = vec![0.0; data.len()];
    rows.iter().for_each(|&row| weights[row] += 1.0);
    let limits = Limits {
        variance: setting.get(&VARIANCE),
        depth: Some(setting.count(&DEPTH))
            .filter(|depth| *depth > 0)
            .unwrap_or(usize::MAX),
        binary: false,
        empty_branches: !held_out.is_empty(),
        ..Limits::of(setting, &LEAF)
    };
    let mut tree = grower.grow(
        &data.efforts,
        Sample::of_weights(&weights),
        &limits,
        &mut Seed(0).rng(),
        |_, _| (),
    );
    if !held_out.is_empty() {
        tree.prune(&data.select(held_out));
    }
    tree
}
