//! What a comparison found.

use std::ops::Deref;

use serde::Serialize;

use super::case::Origin;
use super::{Across, Plan, Protocol, SharedRows, Step, SuiteRun, across, curve};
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
    /// The scores with the plan's other training sets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<Step>,
    /// The findings behind those.
    #[serde(skip)]
    varied: Vec<Findings>,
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
            curve: Vec::new(),
            varied: Vec::new(),
            findings,
        })
    }

    /// Adds the findings with each of the plan's other training sets.
    pub(super) fn add_curve(&mut self, varied: Vec<Findings>, plan: &Plan) {
        self.curve = curve::of(&self.findings, &varied, plan);
        let failed = varied.iter().flat_map(|findings| {
            findings.failures.iter().map(|failure| {
                let text = format!(
                    "{} has no score on {}, because {}.",
                    failure.learner, findings.title, failure.reason
                );
                Notice::warning("learner_failed", text)
            })
        });
        self.findings.notices.extend(failed);
        self.varied = varied;
    }

    fn all_findings(&self) -> impl Iterator<Item = &Findings> {
        [&self.findings].into_iter().chain(&self.varied)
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
    /// The named benchmark that it was done to, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suite: Option<SuiteRun>,
    /// How `rank` is decided.
    pub rank_method: &'static str,
    /// One for each history, and then any reruns.
    pub studies: Vec<StudyResult>,
    /// What holds over several histories.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub across: Option<Across>,
    /// Their curves together.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<Step>,
    /// The histories that have projects in common.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shared_rows: Vec<SharedRows>,
    /// What feature selection changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub selection: Vec<SelectionEffect>,
    /// What concerns several histories. Each study has its own notices too.
    pub notices: Vec<Notice>,
}

impl Comparison {
    pub(super) fn new(
        plan: &Plan,
        suite: Option<SuiteRun>,
        studies: Vec<StudyResult>,
        shared_rows: Vec<SharedRows>,
    ) -> Self {
        let histories = studies.partition_point(|study| !study.after_selection);
        let findings = Vec::from_iter(studies.iter().map(|study| &study.findings));
        let (before, after) = findings.split_at(histories);
        let curves = Vec::from_iter(studies[..histories].iter().map(|study| &study.curve[..]));
        let notices = suite
            .iter()
            .flat_map(|suite| suite.notices(plan))
            .chain(shared_rows.iter().map(SharedRows::notice));
        Self {
            format_version: FORMAT_VERSION,
            version: VERSION,
            plan: plan.clone(),
            rank_method: RANK_METHOD,
            across: Across::new(plan, before),
            curve: if histories > 1 {
                curve::together(&curves, plan)
            } else {
                Vec::new()
            },
            selection: changes(&plan.rules(), before, after),
            notices: across::left_out(plan, before)
                .into_iter()
                .chain(notices)
                .collect(),
            suite,
            shared_rows,
            studies,
        }
    }

    /// Each history's study, without any reruns.
    pub fn histories(&self) -> &[StudyResult] {
        &self.studies[..self.studies.partition_point(|study| !study.after_selection)]
    }

    /// The findings of every study, and of every step of its curve.
    pub fn all_findings(&self) -> impl Iterator<Item = &Findings> {
        self.studies.iter().flat_map(StudyResult::all_findings)
    }

    /// Every held-out prediction.
    pub fn predictions(&self) -> impl Iterator<Item = Prediction> {
        self.all_findings().flat_map(Findings::predictions)
    }
}
