//! Why learners did as they did (Minku and Yao, sections 5 and 6), and what a history looks like.
//!
//! A study keeps predictions, not predictors. These analyses fit its chosen settings again, which gives the same bits.

mod diversity;
mod features;
mod risk;

pub use diversity::Diversity;
pub use features::FeatureRank;
pub use risk::Risk;
use serde::Serialize;

use crate::data::Dataset;
use crate::fitting::{Train, fit_with};
use crate::learner::{Fit, Setting};
use crate::learners::tree::Rule;
use crate::study::{Case, Plan};
use crate::{Context, Result, Seed, Spec};

/// A built-in learner that a study scored, with the setting that it had on each split.
pub(crate) struct Run {
    pub(crate) learner: String,
    pub(crate) spec: Spec,
    pub(crate) settings: Vec<Fit<Setting>>,
}

/// The analyses of one history.
#[derive(Clone, Debug, Serialize)]
pub struct Analyses {
    /// Features in CFS's order, with their places in the trees (Table 8).
    pub features: Vec<FeatureRank>,
    /// Each ensemble's diversity (Table 9), and the best it could do.
    pub diversity: Vec<Diversity>,
    /// How each learner does on outliers. It is empty where there are none.
    pub risk: Vec<Risk>,
}

pub(crate) fn run(plan: &Plan, case: &Case, runs: &[Run], cx: &Context) -> Result<Analyses> {
    let trains: Vec<Train> = (0..case.splits.len())
        .map(|split| case.train(split, plan.seed))
        .collect();
    let diversity = cx
        .part(0.5)
        .map(runs, |run, cx| diversity::of(plan, case, &trains, run, cx))?;
    Ok(Analyses {
        features: features::rank(plan, &case.history.data, &trains, runs, &cx.part(0.1))?,
        diversity: diversity.into_iter().flatten().collect(),
        risk: risk::of(plan, case, runs, cx)?,
    })
}

/// The rules of a tree grown on all rows.
pub(crate) fn rules(
    data: &Dataset,
    spec: &Spec,
    setting: &Setting,
    seed: Seed,
    cx: &Context,
) -> Result<Vec<Rule>> {
    let whole = [Train {
        data: data.clone(),
        seed,
    }];
    Ok(fit_with(
        spec,
        &whole,
        &[Ok(setting.clone())],
        &cx.part(0.01),
        |_, fitted| fitted.rules(),
    )?
    .remove(0)
    .unwrap_or_default())
}
