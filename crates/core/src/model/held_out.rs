//! Past projects, each estimated by a fit that had not seen it and given a range that it had no
//! part in.

use crate::data::{Dataset, History, pick};
use crate::distribution::Scores;
use crate::fitting::{Attempt, Calibration, Fitted, Outlook, Train, Tuning, fit_all};
use crate::measure::log_error;
use crate::split::Split;
use crate::stats::summary::median;
use crate::{Context, Coverage, Result, Seed, Spec};

/// How many projects a track record tests at most. More would not change its figures.
pub(super) const MOST_TESTED: usize = 3000;

/// Up to this many projects are tested in ten folds and more in five, so that no fit lacks much of
/// a short history.
const MOST_FOR_TEN_FOLDS: usize = 30;

/// A fit's guess for one past project.
pub(super) struct Tried {
    /// Its row in the history.
    pub(super) row: usize,
    pub(super) attempt: Attempt,
    /// The median of the efforts that the fit had seen.
    pub(super) naive: f64,
    /// How many projects the fit had seen.
    pub(super) learnt_from: usize,
}

impl Tried {
    /// The attempts for some rows, of one fit to `train`.
    pub(super) fn all(rows: &[usize], attempts: Vec<Attempt>, train: &Train) -> Vec<Self> {
        let naive = median(&train.data.efforts);
        let tried = |(&row, attempt)| Self {
            row,
            attempt,
            naive,
            learnt_from: train.data.len(),
        };
        rows.iter().zip(attempts).map(tried).collect()
    }
}

/// What would have been quoted for one past project.
#[derive(Clone, Debug)]
pub(super) struct HeldOut {
    /// Its row in the history.
    pub(super) row: usize,
    pub(super) actual: f64,
    pub(super) outlook: Outlook,
    /// The median of the efforts that the fit had seen.
    pub(super) naive: f64,
    /// How many projects the fit had seen.
    pub(super) learnt_from: usize,
    /// The team's own estimate.
    pub(super) team: Option<f64>,
    /// Where the actual effort lay in the outlook.
    pub(super) scores: Scores,
}

impl HeldOut {
    pub(super) fn new(history: &History, tried: &Tried, calibration: &Calibration) -> Self {
        let actual = history.data.efforts[tried.row];
        let outlook = calibration.outlook(tried.attempt.guess());
        Self {
            row: tried.row,
            actual,
            scores: outlook.scores(actual),
            outlook,
            naive: tried.naive,
            learnt_from: tried.learnt_from,
            team: history.data.frame.team_estimate(tried.row),
        }
    }

    pub(super) fn estimate(&self) -> f64 {
        self.outlook.estimate()
    }

    pub(super) fn is_in_range(&self, coverage: Coverage) -> bool {
        self.scores.reach() <= coverage.score()
    }

    pub(super) fn log_error(&self, estimate: f64) -> f64 {
        log_error(estimate, self.actual)
    }
}

/// A learner's trial on a history's own projects.
pub(super) struct Audit {
    /// In the order in which they began.
    pub(super) held_out: Vec<HeldOut>,
    /// Whether each was estimated from earlier work only.
    pub(super) in_date_order: bool,
    /// What the errors teach about new work.
    pub(super) calibration: Calibration,
}

/// A trial in folds.
pub(super) struct Tested {
    /// The first fold's.
    pub(super) fitted: Option<Fitted>,
    pub(super) audit: Audit,
}

/// Whether the fit that is tested can be the model itself. On so long a history `auto` gains nothing
/// from a fold's rows, unless they are the latest.
pub(super) fn spares_a_fold(history: &History, learner: &Spec) -> bool {
    learner.learner().info().distributes
        && history.data.dates.is_none()
        && history.data.len() >= 10 * MOST_TESTED
}

/// The rows that one fit does not see, and those of them that it is tested on.
struct Fold {
    split: Split,
    tested: Vec<usize>,
}

impl Fold {
    /// A long history needs only its first folds, and only part of those.
    fn all(data: &Dataset, seed: Seed) -> Vec<Self> {
        let order = pick(&data.by_value(), &seed.child("record").shuffled(data.len()));
        let count = if data.len() <= MOST_FOR_TEN_FOLDS {
            10
        } else {
            5
        };
        let size = data.len().div_ceil(count).clamp(1, MOST_TESTED);
        let used = count.min(data.len()).min(MOST_TESTED.div_ceil(size));
        let fold = |at: usize| {
            let members = Vec::from_iter(order.iter().copied().skip(at).step_by(count).take(size));
            Self {
                tested: members.iter().copied().take(MOST_TESTED / used).collect(),
                split: Split::holding_out(0, at, members),
            }
        };
        (0..used).map(fold).collect()
    }
}

/// Tests a learner in random folds. Each fold's ranges answer to the errors of the other folds
/// alone.
pub(super) fn in_folds(
    history: &History,
    learner: &Spec,
    seed: Seed,
    cx: &Context,
) -> Result<Tested> {
    let data = &history.data;
    let folds = Fold::all(data, seed);
    let trains = Vec::from_iter(folds.iter().map(|fold| Train::of(data, &fold.split, seed)));
    let fits = fit_all(learner, &trains, &Tuning::default(), cx, |at, fitted| {
        let rows = &folds[at].tested;
        let attempts = Attempt::all(&fitted, &trains[at].data.frame, &data.select(rows));
        (
            Tried::all(rows, attempts, &trains[at]),
            (at == 0).then_some(fitted),
        )
    })?;
    let (mut folds, mut fits): (Vec<_>, Vec<_>) = fits
        .into_iter()
        .collect::<Result<_, _>>()
        .map_err(|reason| learner.failure(reason))?;
    // The halves of a single fold answer to each other's errors.
    if let [only] = &mut folds[..]
        && only.len() > 1
    {
        let half = only.split_off(only.len() / 2);
        folds.push(half);
    }

    let distributes = learner.learner().info().distributes;
    let learn_without = |left_out: Option<usize>| {
        let others = folds
            .iter()
            .enumerate()
            .filter(|(at, _)| Some(*at) != left_out);
        Calibration::learn(
            others
                .flat_map(|(_, fold)| fold)
                .map(|tried| &tried.attempt),
            distributes,
        )
    };
    let mut held_out = Vec::new();
    for (at, fold) in folds.iter().enumerate() {
        let calibration = learn_without(Some(at));
        held_out.extend(
            fold.iter()
                .map(|tried| HeldOut::new(history, tried, &calibration)),
        );
    }
    held_out.sort_by(|a, b| {
        let began = |held: &HeldOut| history.began(held.row).unwrap_or_default();
        began(a).total_cmp(&began(b)).then(a.row.cmp(&b.row))
    });
    let audit = Audit {
        held_out,
        in_date_order: false,
        calibration: learn_without(None),
    };
    Ok(Tested {
        fitted: fits.first_mut().and_then(Option::take),
        audit,
    })
}
