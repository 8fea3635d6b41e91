//! The learners, and the one list of them that help, forms and tests read.

pub mod analogy;
pub mod atlm;
pub mod auto;
pub mod bagging;
mod baseline;
pub mod cocomo;
pub mod decision_table;
mod encode;
pub mod forest;
pub mod linear;
pub mod lp4ee;
pub mod mlp;
mod plane;
pub mod rbf;
mod relevance;
pub mod tree;

use bagging::{Bagging, SelfTuning};
use mlp::Mlp;

use crate::learner::Learner;

/// Every learner, by name.
pub static LEARNERS: &[(&str, &dyn Learner)] = &[
    ("auto", &auto::LEARNER),
    ("median", &baseline::MEDIAN),
    ("mean", &baseline::MEAN),
    ("linear", &linear::LEARNER),
    ("decision-table", &decision_table::LEARNER),
    ("rt", &tree::RepTree),
    ("mlp", &Mlp::Single),
    ("rbf", &rbf::LEARNER),
    (
        "bag-rt",
        &Bagging::of(&tree::RepTree, "Bagged regression trees (Breiman 1996)"),
    ),
    (
        "bag-mlp",
        &Bagging::of(&Mlp::Single, "Bagged multilayer perceptrons"),
    ),
    (
        "bag-rbf",
        &Bagging::of(&rbf::LEARNER, "Bagged radial basis function networks"),
    ),
    (
        "rand-mlp",
        &Bagging::committee(
            &Mlp::Single,
            "Multilayer perceptrons that differ only in their seed",
        ),
    ),
    ("ncl", &Mlp::NegativeCorrelation),
    ("self-tuning-mlp", &SelfTuning(&Mlp::Single)),
    ("atlm", &atlm::LEARNER),
    ("lp4ee", &lp4ee::LEARNER),
    ("analogy", &analogy::LEARNER),
    ("cocomo", &cocomo::LEARNER),
    ("forest", &forest::FOREST),
    ("boost", &forest::BOOST),
];
