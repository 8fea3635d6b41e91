//! A built-in learner as a study ran it.

use crate::Spec;
use crate::learners::{Fit, Setting};
use crate::study::{Findings, LearnerResult, Study};

/// A built-in learner that a study scored, with the setting that it had on each split.
pub(super) struct Run<'a> {
    pub(super) learner: &'a String,
    pub(super) spec: &'a Spec,
    pub(super) settings: Vec<Fit<Setting>>,
}

impl<'a> Run<'a> {
    pub(super) fn all(study: &'a Study, findings: &'a Findings) -> Vec<Self> {
        let run = |result: &'a LearnerResult| {
            let settings = result.settings.iter().cloned().map(Ok).collect();
            Some(Self {
                learner: &result.learner,
                spec: study.learner(&result.learner)?,
                settings,
            })
        };
        findings.learners.iter().filter_map(run).collect()
    }
}
