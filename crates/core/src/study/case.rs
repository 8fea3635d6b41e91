//! One history in a study: prepared as the protocol says, and divided into splits.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::allowed::Allowed;
use super::{Outcome, Plan, Protocol};
use crate::data::{Dataset, Guard, History, pick};
use crate::fitting::Train;
use crate::notice::{count, first_few};
use crate::recipe::impute::{Donors, complete_rows};
use crate::recipe::{CFS, cfs, outliers};
use crate::split::{self, Resampling, Split};
use crate::stats::summary::Summary;
use crate::{Context, Notice, Result, Seed, Spec};

/// Minku and Yao drop incomplete projects where they are few, and impute where they are many. This share is the line.
const MOST_DROPPED: f64 = 0.1;

/// What Minku and Yao's protocol did to a history before splitting it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Preparation {
    /// The efforts before cleaning.
    pub effort: Summary,
    /// How many incomplete projects were dropped.
    pub dropped: usize,
    /// How many incomplete projects were filled from their nearest neighbour.
    pub imputed: usize,
    /// The number of clusters that was chosen.
    pub clusters: usize,
    /// The number with the highest mean silhouette. It is chosen only if that is clearly higher than with fewer.
    pub best_clusters: usize,
    /// The chosen clusters' mean silhouette.
    pub silhouette: f64,
    /// The outliers, by name.
    pub outliers: Vec<String>,
    /// How many of them were removed: none, in a short history.
    pub removed: usize,
}

/// One history in a study.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    /// The history, after any preparation.
    pub history: History,
    /// Its splits.
    pub splits: Vec<Split>,
    pub(super) allowed: Allowed,
    pub(super) validation: String,
    pub(super) preparation: Option<Preparation>,
    /// The outliers that preparation removed.
    pub(crate) set_aside: Option<Dataset>,
    /// Whether this is the rerun after feature selection.
    pub(super) selected: bool,
    /// Other tools' predictions, by learner and split.
    pub(super) outside: Vec<(String, Vec<Outcome>)>,
}

impl Case {
    /// Prepares a history, and splits it as the plan says.
    ///
    /// # Errors
    /// If it has too few projects, or cannot be split that way.
    pub fn new(history: History, plan: &Plan, cx: &Context) -> Result<Self> {
        Self::with_splits(history, plan, cx, |_| Ok(None))
    }

    /// [`Self::new`], where `given` may supply the splits of the prepared history.
    ///
    /// # Errors
    /// As [`Self::new`] and `given`.
    pub fn with_splits(
        history: History,
        plan: &Plan,
        cx: &Context,
        given: impl FnOnce(&History) -> Result<Option<Vec<Split>>>,
    ) -> Result<Self> {
        history.check()?;
        let (history, preparation, set_aside) = match plan.protocol {
            Protocol::MinkuYao => prepare(history, plan, cx)?,
            _ => (history, None, None),
        };
        history.check()?;
        let (splits, validation) = if let Some(splits) = given(&history)? {
            split::check(&splits, &history)?;
            let validation = count(splits.len(), "given split");
            (splits, validation)
        } else {
            let resampling = plan
                .validation
                .clone()
                .unwrap_or(Resampling::default_for(history.data.len()));
            let splits = resampling.splits(&history, plan.seed)?;
            let validation = resampling.describe(&splits);
            (splits, validation)
        };
        Ok(Self {
            history,
            splits,
            allowed: Allowed::default(),
            validation,
            preparation,
            set_aside,
            selected: false,
            outside: Vec::new(),
        })
    }

    /// Lets each split predict only from the columns that a guard allows on its training rows. Minku and Yao's
    /// protocol, which prepares all rows together, keeps the history's own.
    ///
    /// # Errors
    /// Only if cancelled.
    pub fn guarded(mut self, guard: &dyn Guard, cx: &Context) -> Result<Self> {
        if self.preparation.is_none() {
            self.allowed = Allowed::new(&self.history, &self.splits, guard, cx)?;
            self.history
                .notices
                .extend(self.allowed.notice(&self.history.data.frame));
        }
        Ok(self)
    }

    /// All rows, with the columns that one split may predict from.
    pub fn data(&self, split: usize) -> Cow<'_, Dataset> {
        self.allowed.data(split, &self.history.data)
    }

    /// One split's training set.
    pub(crate) fn train(&self, split: usize, seed: Seed) -> Train {
        Train::of(&self.data(split), &self.splits[split], seed)
    }

    /// The same splits after feature selection: on all rows under Minku and Yao's protocol, else in each training set.
    pub(super) fn after_selection(&self, protocol: Protocol) -> Self {
        let mut case = Self {
            selected: true,
            outside: Vec::new(),
            ..self.clone()
        };
        if protocol == Protocol::MinkuYao {
            let kept = cfs::select(&self.history.data);
            case.history = self.history.with_features(&kept);
            case.set_aside = self
                .set_aside
                .as_ref()
                .map(|rows| rows.with_frame(rows.frame.with_features(&kept)));
        }
        case
    }

    /// One of the plan's learners as it runs on this case.
    pub(super) fn spec(&self, plan: &Plan, learner: usize) -> Spec {
        let spec = plan.learners[learner].clone();
        if self.selected && plan.protocol != Protocol::MinkuYao {
            spec.with(&CFS, 1.0)
        } else {
            spec
        }
    }

    /// Test rows over training rows, which the corrected t-test needs.
    pub(crate) fn overlap(&self) -> f64 {
        let rows = |of: &dyn Fn(&Split) -> usize| self.splits.iter().map(of).sum::<usize>() as f64;
        rows(&|split| split.test.len()) / rows(&|split| split.train_count(self.history.data.len()))
    }
}

fn prepare(
    mut history: History,
    plan: &Plan,
    cx: &Context,
) -> Result<(History, Option<Preparation>, Option<Dataset>)> {
    let (effort, complete) = (
        Summary::of(&history.data.efforts),
        complete_rows(&history.data.frame),
    );
    let incomplete = history.data.len() - complete.len();
    let drops = incomplete as f64 <= MOST_DROPPED * history.data.len() as f64;
    if drops {
        history = history.select(&complete);
    } else {
        history.data.frame = Donors::new(&history.data.frame, 1).fill_all(&history.data.frame);
    }
    let found = outliers::find(&history.data, plan.seed.child("outliers"), cx)?;
    let mut kept = history.select(&found.kept(history.data.len()));
    let preparation = Preparation {
        effort,
        dropped: if drops { incomplete } else { 0 },
        imputed: if drops { 0 } else { incomplete },
        clusters: found.clusters,
        best_clusters: found.best_clusters,
        silhouette: found.silhouette,
        outliers: pick(&history.names, &found.rows),
        removed: history.data.len() - kept.data.len(),
    };
    let done = [
        (
            preparation.dropped,
            format!("Dropped {}.", count(incomplete, "incomplete project")),
        ),
        (
            preparation.imputed,
            format!(
                "Filled {} from the nearest complete one.",
                count(incomplete, "incomplete project")
            ),
        ),
        (
            preparation.removed,
            format!(
                "Removed {}: {}.",
                count(preparation.removed, "outlier"),
                first_few(&preparation.outliers)
            ),
        ),
    ];
    kept.notices.extend(
        done.into_iter()
            .filter(|(rows, _)| *rows > 0)
            .map(|(_, text)| Notice::note("prepared", text)),
    );
    let set_aside = history.data.select(&found.rows[..preparation.removed]);
    Ok((kept, Some(preparation), Some(set_aside)))
}
