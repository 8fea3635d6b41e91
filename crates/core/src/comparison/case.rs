//! One history in a comparison: prepared as the protocol says, and divided into splits.

use super::{Plan, Protocol};
use crate::data::{Guard, History};
use crate::notice::count;
use crate::papers::Prepared;
use crate::recipe::{CFS, cfs};
use crate::split::{self, Resampling, Split, Training};
use crate::study::{Heat, Study};
use crate::{Context, Error, Result, Spec};

/// What was done to a history before its study.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    /// The cleaning of all its rows together, under Minku and Yao's protocol.
    pub(super) prepared: Option<Prepared>,
    /// Whether this is the rerun after feature selection.
    pub(super) after_selection: bool,
}

/// One history in a comparison.
#[derive(Clone, Debug)]
pub struct Case {
    /// It has no entrants yet.
    pub(super) study: Study,
    pub(super) origin: Origin,
    heat: Option<Heat>,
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
        mut history: History,
        plan: &Plan,
        cx: &Context,
        given: impl FnOnce(&History) -> Result<Option<Vec<Split>>>,
    ) -> Result<Self> {
        history.check()?;
        let cleans = plan.protocol == Protocol::MinkuYao;
        let prepared = cleans
            .then(|| Prepared::new(&mut history, plan.seed, cx))
            .transpose()?;
        history.check()?;
        let study = if let Some(splits) = given(&history)? {
            split::check(&splits, &history)?;
            let validation = count(splits.len(), "given split");
            Study::new(history, splits, validation, plan.rules())
        } else {
            let resampling = plan
                .validation
                .clone()
                .unwrap_or(Resampling::default_for(history.data.len()));
            let splits =
                resampling.splits_reserving(plan.own_rows(), &history, plan.seed_of_splits())?;
            let validation = resampling.describe(&splits);
            Study::new(history, splits, validation, plan.rules())
        };
        Ok(Self {
            study,
            origin: Origin {
                prepared,
                after_selection: false,
            },
            heat: None,
        })
    }

    /// Lets each split predict only from the columns that a guard allows on its training rows. A
    /// history whose rows were all prepared together keeps its own.
    ///
    /// # Errors
    /// Only if cancelled.
    pub fn guarded(mut self, guard: &dyn Guard, cx: &Context) -> Result<Self> {
        if self.origin.prepared.is_none() {
            self.study.guard(guard, cx)?;
        }
        Ok(self)
    }

    /// Holds the plan's heat, if it has one.
    ///
    /// # Errors
    /// If cancelled, or if none of the heat's learners can be scored.
    pub fn after_heat(
        mut self,
        plan: &Plan,
        guard: Option<&dyn Guard>,
        cx: &Context,
    ) -> Result<Self> {
        if let [pacemaker, slow @ ..] = &plan.heat[..] {
            self.heat = self.study.hold_heat(pacemaker, slow, guard, cx)?;
        }
        Ok(self)
    }

    /// The same test rows with another training set, as a history with a name of its own. The leak
    /// guard's verdicts stay, since it saw no test row.
    pub(super) fn trained_on(&self, training: Training, plan: &Plan) -> Result<Self> {
        let mut case = self.clone();
        let Study {
            history,
            splits,
            title,
            ..
        } = &mut case.study;
        if matches!(training, Training::Days(_))
            && (history.data.dates.is_none() || history.numbered)
        {
            return Err(Error::input(
                format!("{} has no dates to count days by", history.name),
                "give each window as a number of rows",
            ));
        }
        for split in splits.iter_mut() {
            *split = training.of(split, history, plan.seed_of_splits());
        }
        history.name = format!("{} ({training})", history.name);
        title.clone_from(&history.name);
        split::check(splits, history)?;
        Ok(case)
    }

    /// The same splits after feature selection. Rows that were all prepared together are also
    /// selected from together.
    pub(super) fn after_selection(&self) -> Self {
        let mut case = self.clone();
        case.origin.after_selection = true;
        case.study.title += " after selection";
        if let Some(Prepared { set_aside, .. }) = &mut case.origin.prepared {
            let kept = cfs::select(&self.study.history.data);
            case.study.history = self.study.history.with_features(&kept);
            set_aside.frame = set_aside.frame.with_features(&kept);
        }
        case
    }

    /// Enters some learners. In a rerun they select features in each training set, unless that has
    /// been done for them.
    pub(super) fn enter(&mut self, learners: &[Spec]) {
        let selects = self.origin.after_selection && self.origin.prepared.is_none();
        for learner in learners {
            let spec = if selects {
                learner.clone().with(&CFS, 1.0)
            } else {
                learner.clone()
            };
            self.study.enter(learner.to_string(), spec);
        }
        if let Some(heat) = self.heat.take() {
            self.study.settle(heat);
        }
    }
}
