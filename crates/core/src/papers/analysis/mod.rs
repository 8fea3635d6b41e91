//! Why learners did as they did (Minku and Yao, sections 5 and 6), and what a history looks like.
//!
//! A study keeps predictions, not predictors. These analyses fit its chosen settings again, which
//! gives the same bits.

mod diversity;
mod features;
mod risk;
mod run;

pub use diversity::Diversity;
pub use features::FeatureRank;
pub use risk::Risk;
use run::Run;
use serde::Serialize;

use crate::data::Dataset;
use crate::fitting::{Train, fit_with};
use crate::learners::tree::Rule;
use crate::study::{Findings, Study};
use crate::{Context, Result};

/// The analyses of one history.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Analyses {
    /// Features in CFS's order, with their places in the trees (Table 8).
    pub features: Vec<FeatureRank>,
    /// Each ensemble's diversity (Table 9), and the best it could do.
    pub diversity: Vec<Diversity>,
    /// How each learner does on outliers. It is empty where there are none.
    pub risk: Vec<Risk>,
}

impl Analyses {
    /// `set_aside` are the outliers, if they were removed before the study.
    pub(crate) fn new(
        study: &Study,
        findings: &Findings,
        set_aside: Option<&Dataset>,
        cx: &Context,
    ) -> Result<Self> {
        let runs = Run::all(study, findings);
        let trains: Vec<Train> = (0..study.splits.len())
            .map(|split| study.train(split))
            .collect();
        let diversity = cx
            .part(0.5)
            .map(&runs, |run, cx| diversity::of(study, &trains, run, cx))?;
        Ok(Self {
            features: features::rank(study, &trains, &runs, &cx.part(0.1))?,
            diversity: diversity.into_iter().flatten().collect(),
            risk: risk::of(study, set_aside, &runs, cx)?,
        })
    }
}

/// The rules of the tree that `rt` grows on all rows at its commonest setting, if it took part.
pub(crate) fn tree_rules(study: &Study, findings: &Findings, cx: &Context) -> Result<Vec<Rule>> {
    let mut learners = findings
        .learners
        .iter()
        .filter_map(|result| Some((study.learner(&result.learner)?, &result.setting)));
    let Some((tree, setting)) = learners.find(|(learner, _)| learner.name() == "rt") else {
        return Ok(Vec::new());
    };
    let whole = [Train {
        data: study.history.data.clone(),
        seed: study.rules.seed,
    }];
    let mut rules = fit_with(tree, &whole, &[Ok(setting.clone())], cx, |_, fitted| {
        fitted.rules()
    })?;
    Ok(rules.remove(0).unwrap_or_default())
}
