//! What a result says of the named benchmark that it ran.

use serde::Serialize;

use super::Plan;
use crate::notice::first_few;
use crate::study::Study;
use crate::{Change, Detailed, Notice, sha256};

/// A named, versioned set of public histories, as it was run.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SuiteRun {
    /// Its name.
    pub name: &'static str,
    /// It rises if its files, their columns' roles or its splits ever change.
    pub version: u32,
    /// Those that were run.
    pub sets: Vec<SuiteSet>,
    /// Those whose files were not there.
    pub missing: Vec<&'static str>,
    /// Whether the splits were the suite's own.
    pub own_splits: bool,
    /// SHA-256 of all the splits.
    pub splits_hash: String,
}

/// One history of a suite.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SuiteSet {
    /// Its name.
    pub name: &'static str,
    /// Whom to cite.
    pub citation: &'static str,
    /// SHA-256 of its file, as published.
    pub sha256: &'static str,
    /// Whether `auto` was designed, or its priors learnt, with this set in view.
    pub guided_auto: bool,
}

pub(super) fn splits_hash(studies: &[Study]) -> String {
    let splits = Vec::from_iter(studies.iter().map(|study| &study.splits));
    sha256(serde_json::to_vec(&splits).expect("splits are plain data"))
}

impl SuiteRun {
    pub(super) fn notices(&self, plan: &Plan) -> Vec<Notice> {
        let name = self.name;
        let guided = Vec::from_iter(
            self.sets
                .iter()
                .filter(|set| set.guided_auto)
                .map(|set| set.name),
        );
        let which = if guided.len() == self.sets.len() {
            "All of these sets".into()
        } else {
            first_few(&guided)
        };
        let has_auto = plan.learners.iter().any(|learner| learner.name() == "auto");
        let mut notices = Vec::new();
        if has_auto && !guided.is_empty() {
            let text = format!(
                "{which} guided the design and the priors of auto, so its figures here are optimistic."
            );
            notices.push(Notice::warning("guided_auto", text));
        }
        if !self.missing.is_empty() {
            let text = format!(
                "This is not the whole {name} suite: the files of {} are not there. Fetch them.",
                first_few(&self.missing)
            );
            notices.push(
                Notice::warning("suite_incomplete", text).remedied_by([Change::choose("data")]),
            );
        }
        if !self.own_splits {
            let text = format!(
                "These are not the {name} suite's own splits, so the figures do not compare with others' on it."
            );
            notices.push(Notice::warning("suite_altered", text));
        }
        notices
    }
}
