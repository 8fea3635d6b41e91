//! What a comparison found.

use std::ops::Deref;

use serde::Serialize;

use super::case::Origin;
use super::{Across, Plan, Protocol, across};
use crate::learners::tree::Rule;
use crate::papers::analysis::{Analyses, tree_rules};
use crate::papers::{Preparation, SelectionEffect, changes, survivors};
use crate::study::{Findings, Prediction, RANK_METHOD, Study};
use crate::{Context, FORMAT_VERSION, Notice, Result, VERSION};

/// One study's findings, with what the plan adds to them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct StudyResult {
    /// The scores, tests and ranks.
    #[serde(flatten)]
    pub findings: Findings,
    /// Whether this is the rerun after feature selection.
    pub after_selection: bool,
    /// How the history was cleaned, under Minku and Yao's protocol.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preparation: Option<Preparation>,
    /// The tree that `rt` grows on the whole history, if it took part.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    /// The analyses, if the plan asks for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub analyses: Option<Analyses>,
}

impl Deref for StudyResult {
    type Target = Findings;

    fn deref(&self) -> &Findings {
        &self.findings
    }
}

impl StudyResult {
    pub(super) fn new(
        plan: &Plan,
        study: &Study,
        origin: &Origin,
        mut findings: Findings,
        cx: &Context,
    ) -> Result<Self> {
        if plan.protocol == Protocol::MinkuYao {
            survivors::apply(&mut findings, &study.rules);
        }
        let prepared = origin.prepared.as_ref();
        let set_aside = prepared.map(|prepared| &prepared.set_aside);
        let analyses = plan.analyses && !origin.after_selection;
        Ok(Self {
            after_selection: origin.after_selection,
            preparation: prepared.map(|prepared| prepared.preparation.clone()),
            rules: tree_rules(study, &findings, &cx.part(0.01))?,
            analyses: analyses
                .then(|| Analyses::new(study, &findings, set_aside, cx))
                .transpose()?,
            findings,
        })
    }
}

/// Everything that `compare` answers.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Comparison {
    /// The version of this JSON.
    pub format_version: u32,
    /// The release that made it.
    pub version: &'static str,
    /// What was done.
    pub plan: Plan,
    /// How `rank` is decided.
    pub rank_method: &'static str,
    /// One for each history, and then any reruns.
    pub studies: Vec<StudyResult>,
    /// What holds over several histories.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub across: Option<Across>,
    /// What feature selection changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub selection: Vec<SelectionEffect>,
    /// What concerns several histories. Each study has its own notices too.
    pub notices: Vec<Notice>,
}

impl Comparison {
    pub(super) fn new(plan: &Plan, studies: Vec<StudyResult>) -> Self {
        let findings = Vec::from_iter(studies.iter().map(|study| &study.findings));
        let (before, after) =
            findings.split_at(studies.partition_point(|study| !study.after_selection));
        Self {
            format_version: FORMAT_VERSION,
            version: VERSION,
            plan: plan.clone(),
            rank_method: RANK_METHOD,
            across: Across::new(plan, before),
            selection: changes(&plan.rules(), before, after),
            notices: across::left_out(plan, before),
            studies,
        }
    }

    /// Every held-out prediction.
    pub fn predictions(&self) -> impl Iterator<Item = Prediction> {
        self.studies.iter().flat_map(|study| study.predictions())
    }
}
