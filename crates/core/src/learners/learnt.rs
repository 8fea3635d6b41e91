//! What any learner has learnt, as one type that can be saved.

use serde::{Deserialize, Serialize};

use super::Predict;
use super::{
    analogy, atlm, auto, bagging, cocomo, decision_table, forest, linear, lp4ee, mlp, rbf, svr,
    tree,
};
use crate::Distribution;
use crate::data::{Frame, PointScale, Text};
use crate::stats::summary::mean_of;

/// What a learner has learnt.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Learnt {
    Constant(f64),
    Auto(Box<auto::Auto>),
    Tree(tree::Tree),
    Trees(forest::TreeSum),
    Networks(mlp::Perceptrons),
    Rbf(Box<rbf::Rbf>),
    Linear(Box<linear::Linear>),
    DecisionTable(decision_table::DecisionTable),
    Atlm(Box<atlm::Atlm>),
    Lp4ee(Box<lp4ee::Lp4ee>),
    Analogy(Box<analogy::Analogy>),
    Cocomo(Box<cocomo::Cocomo>),
    Svr(Box<svr::Svr>),
    Ensemble(bagging::Ensemble<Learnt>),
}

macro_rules! from_each {
    ($($variant:ident: $kind:ty),*) => {$(
        impl From<$kind> for Learnt {
            fn from(learnt: $kind) -> Self {
                Self::$variant(learnt.into())
            }
        }
    )*};
}
from_each!(
    Constant: f64,
    Auto: auto::Auto,
    Tree: tree::Tree,
    Trees: forest::TreeSum,
    Networks: mlp::Perceptrons,
    Rbf: rbf::Rbf,
    Linear: linear::Linear,
    DecisionTable: decision_table::DecisionTable,
    Atlm: atlm::Atlm,
    Lp4ee: lp4ee::Lp4ee,
    Analogy: analogy::Analogy,
    Cocomo: cocomo::Cocomo,
    Svr: svr::Svr,
    Ensemble: bagging::Ensemble<Learnt>
);

impl Predict for Learnt {
    fn predict(&self, row: &[f64]) -> f64 {
        match self {
            Self::Constant(effort) => *effort,
            Self::Auto(auto) => auto.predict(row, None),
            Self::Tree(tree) => tree.predict(row),
            Self::Trees(trees) => trees.predict(row),
            Self::Networks(networks) => mean_of(networks.members(row)),
            Self::Rbf(rbf) => rbf.predict(row),
            Self::Linear(linear) => linear.predict(row),
            Self::DecisionTable(table) => table.predict(row),
            Self::Atlm(atlm) => atlm.predict(row),
            Self::Lp4ee(lp4ee) => lp4ee.predict(row),
            Self::Analogy(analogy) => analogy.predict(row),
            Self::Cocomo(cocomo) => cocomo.predict(row),
            Self::Svr(svr) => svr.predict(row),
            Self::Ensemble(ensemble) => ensemble.predict(row),
        }
    }

    fn predict_all(&self, frame: &Frame) -> Vec<f64> {
        match self {
            Self::Auto(auto) => (0..frame.len())
                .map(|row| auto.predict(frame.row(row), frame.text(row)))
                .collect(),
            Self::Networks(networks) => networks.predict_all(frame),
            Self::Ensemble(ensemble) => ensemble.predict_all(frame),
            _ => frame.rows().map(|row| self.predict(row)).collect(),
        }
    }
}

impl Learnt {
    /// The whole distribution for one row, from a learner that has one.
    pub fn distribution(&self, row: &[f64], text: Option<&Text>) -> Option<Distribution> {
        match self {
            Self::Auto(auto) => Some(auto.distribution(row, text)),
            _ => None,
        }
    }

    /// The share of a row's distribution that rests on how public teams' estimates overran.
    pub(crate) fn public_share(&self, row: &[f64]) -> f64 {
        if let Self::Auto(auto) = self {
            auto.public_share(row)
        } else {
            0.0
        }
    }

    /// The values that it chooses among, if it has learnt story points.
    pub fn scale(&self) -> Option<&PointScale> {
        if let Self::Auto(auto) = self {
            auto.scale()
        } else {
            None
        }
    }

    /// The words of a text that move a row's estimate, the strongest first.
    pub fn word_effects(&self, row: &[f64], text: &Text) -> Vec<auto::WordEffect> {
        if let Self::Auto(auto) = self {
            auto.word_effects(row, text)
        } else {
            Vec::new()
        }
    }

    /// Each member's prediction for one row. A single learner is its own only member.
    pub fn members(&self, row: &[f64]) -> Vec<f64> {
        match self {
            Self::Ensemble(ensemble) => ensemble.members(row),
            Self::Networks(networks) => networks.members(row),
            _ => vec![self.predict(row)],
        }
    }

    /// Whether it can follow a trend beyond the projects that it was fitted to.
    pub fn extrapolates(&self) -> bool {
        matches!(
            self,
            Self::Auto(_) | Self::Linear(_) | Self::Atlm(_) | Self::Lp4ee(_) | Self::Cocomo(_)
        )
    }

    /// Whether its sizes agree, as they may not in a predictor read from a file.
    pub(crate) fn is_sound(&self) -> bool {
        match self {
            Self::Networks(networks) => networks.networks.is_sound(),
            Self::Analogy(analogy) => analogy.is_sound(),
            Self::Ensemble(ensemble) => ensemble.members.iter().all(|member| member.is_sound()),
            _ => true,
        }
    }
}
