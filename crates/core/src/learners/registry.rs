//! The one list of learners.

use super::bagging::{Bagging, SelfTuning};
use super::mlp::Mlp;
use super::{Fit, Info, Job, Learner, Learnt};
use super::{
    analogy, atlm, auto, baseline, cocomo, decision_table, forest, linear, lp4ee, rbf, svr, tree,
};
use crate::{Context, Result};

/// A learner of any kind.
pub type AnyLearner = dyn Learner<Output = Learnt>;

/// Makes a learner an [`AnyLearner`], so that no learner needs to know the others.
struct Any<L>(L);

impl<L: Learner<Output: Into<Learnt>>> Learner for Any<L> {
    type Output = Learnt;

    fn info(&self) -> Info {
        self.0.info()
    }

    fn fit_batch(&self, jobs: &[Job], cx: &Context) -> Result<Vec<Fit<Learnt>>> {
        let fits = self.0.fit_batch(jobs, cx)?;
        Ok(fits.into_iter().map(|fit| fit.map(Into::into)).collect())
    }
}

/// Every learner, by name.
pub static LEARNERS: &[(&str, &AnyLearner)] = &[
    ("auto", &Any(auto::LEARNER)),
    ("median", &Any(baseline::MEDIAN)),
    ("mean", &Any(baseline::MEAN)),
    ("linear", &Any(linear::LEARNER)),
    ("decision-table", &Any(decision_table::LEARNER)),
    ("rt", &Any(tree::RepTree)),
    ("mlp", &Any(Mlp::Single)),
    ("rbf", &Any(rbf::LEARNER)),
    (
        "bag-rt",
        &Any(Bagging::of(
            &Any(tree::RepTree),
            "Bagged regression trees (Breiman 1996)",
        )),
    ),
    (
        "bag-mlp",
        &Any(Bagging::of(
            &Any(Mlp::Single),
            "Bagged multilayer perceptrons",
        )),
    ),
    (
        "bag-rbf",
        &Any(Bagging::of(
            &Any(rbf::LEARNER),
            "Bagged radial basis function networks",
        )),
    ),
    (
        "rand-mlp",
        &Any(Bagging::committee(
            &Any(Mlp::Single),
            "Multilayer perceptrons that differ only in their seed",
        )),
    ),
    ("ncl", &Any(Mlp::NegativeCorrelation)),
    ("self-tuning-mlp", &Any(SelfTuning(&Any(Mlp::Single)))),
    ("atlm", &Any(atlm::LEARNER)),
    ("lp4ee", &Any(lp4ee::LEARNER)),
    ("analogy", &Any(analogy::LEARNER)),
    ("cocomo", &Any(cocomo::LEARNER)),
    ("forest", &Any(forest::FOREST)),
    ("boost", &Any(forest::BOOST)),
    ("svr", &Any(svr::LEARNER)),
];
