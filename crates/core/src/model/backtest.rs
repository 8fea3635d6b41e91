//! A replay of the history: each item is estimated from the work that had finished before it began.

use serde::Serialize;

use super::held_out::HeldOut;
pub use super::replay::REFIT_GROWTH;
use super::replay::{RECENT, Replay, latest_count};
use super::totals::{Past, Quoted};
use super::{Amount, Contest};
use crate::data::{Guard, History, HistorySummary, MIN_PROJECTS, UNGROUPED};
use crate::forecast::{Forecast, Item};
use crate::measure::log_error;
use crate::stats::bias::{self, GroupBias};
use crate::stats::summary::{defined, mean_of, share};
use crate::{Change, Detailed};
use crate::{Context, Coverage, Error, FORMAT_VERSION, Notice, Result, Seed, Spec, VERSION};

/// Totals are of 20 consecutive items where that gives at least ten of them, and else of 5.
const LONG_BATCH: usize = 20;
const SHORT_BATCH: usize = 5;

/// Futures for each total. They put a range's ends within about a point of their chance.
const FUTURES: usize = 1000;

/// The replay is shown in at most this many periods, each of at least ten items.
const MOST_PERIODS: usize = 8;

/// One replayed item.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Replayed {
    /// Its name.
    pub name: String,
    /// Its place among the file's data rows, from 0.
    pub row: usize,
    /// When it began, in days since 1970, or its place in the order if there are no dates.
    pub began: f64,
    /// How many finished items its model had learnt from.
    pub learnt_from: usize,
    /// What it took.
    pub actual: f64,
    /// What would have been quoted.
    #[serde(flatten)]
    pub amount: Amount,
    /// Whether the range held the actual effort.
    pub in_range: bool,
    /// The median of the efforts that its model had seen.
    pub median: f64,
    /// The team's own estimate.
    pub team: Option<f64>,
}

/// The errors of one source of estimates.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Errors {
    /// How many items it estimated.
    pub items: usize,
    /// The mean absolute error.
    pub mae: f64,
    /// The mean of |ln(estimate / actual)|.
    pub log_error: f64,
    /// All it expected over all the actual effort. Below 1, it underquoted.
    pub bias: f64,
}

impl Errors {
    /// `quote` gives an item's (estimate, expected effort).
    fn of(items: &[Replayed], quote: impl Fn(&Replayed) -> Option<(f64, f64)>) -> Option<Self> {
        let quoted: Vec<(f64, (f64, f64))> = items
            .iter()
            .filter_map(|item| Some((item.actual, quote(item)?)))
            .collect();
        (!quoted.is_empty()).then(|| Self {
            items: quoted.len(),
            mae: mean_of(
                quoted
                    .iter()
                    .map(|(actual, quote)| (quote.0 - actual).abs()),
            ),
            log_error: mean_of(
                quoted
                    .iter()
                    .map(|(actual, quote)| log_error(quote.0, *actual)),
            ),
            bias: quoted.iter().map(|(_, quote)| quote.1).sum::<f64>()
                / quoted.iter().map(|(actual, _)| actual).sum::<f64>(),
        })
    }
}

/// How a stretch of the replay went.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Period {
    /// When its first item began.
    pub from: f64,
    /// When its last item began.
    pub to: f64,
    /// The learner's errors.
    #[serde(flatten)]
    pub errors: Errors,
    /// The share of actual efforts within their range.
    pub hit_rate: f64,
    /// How many batches of consecutive items were quoted as a total.
    pub totals: usize,
    /// The share of those whose actual total was within its range.
    pub total_hit_rate: Option<f64>,
    /// The errors of guessing the median.
    pub median: Errors,
    /// The errors of the team, on the items that it estimated.
    pub team: Option<Errors>,
    /// The learner's errors on those same items.
    pub beside_team: Option<Errors>,
}

/// Everything that `backtest` answers.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Backtest {
    pub format_version: u32,
    pub version: &'static str,
    pub history: HistorySummary,
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub learner: Spec,
    pub seed: Seed,
    pub coverage: Coverage,
    /// Whether items were ordered by date, not by row.
    pub dated: bool,
    /// Whether those dates are only numbers that give an order, such as sprints.
    pub numbered: bool,
    /// How many models were fitted.
    pub refits: usize,
    /// How many consecutive items each total covers.
    pub batch: usize,
    pub overall: Period,
    /// The later half of the whole history.
    pub later_half: Period,
    pub periods: Vec<Period>,
    /// The learner against guessing the median, on all items.
    pub against_median: Option<Contest>,
    /// How many of the latest items `against_team` looks at: those that a quote's track record
    /// does.
    pub latest: usize,
    /// The learner against the team, on those of the latest items that the team estimated.
    pub against_team: Option<Contest>,
    /// Actual over estimated effort in each group of the history: by the team's estimates or, if it
    /// has none, the learner's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupBias>,
    /// In the order in which they began.
    pub items: Vec<Replayed>,
    pub notices: Vec<Notice>,
}

impl Replayed {
    fn new(history: &History, held: &HeldOut, coverage: Coverage) -> Self {
        Self {
            name: history.items[held.row].name.clone(),
            row: history.items[held.row].row,
            began: history.began(held.row).unwrap_or(held.row as f64),
            learnt_from: held.learnt_from,
            actual: held.actual,
            amount: Amount::of(&held.outlook, coverage),
            in_range: held.is_in_range(coverage),
            median: held.naive,
            team: held.team,
        }
    }
}

impl Period {
    /// `totals` says of each batch among the items whether its range held. `None` without any item.
    fn of(items: &[Replayed], totals: &[bool]) -> Option<Self> {
        let ours = |item: &Replayed| Some((item.amount.estimate, item.amount.expected));
        Some(Self {
            errors: Errors::of(items, ours)?,
            from: items.first()?.began,
            to: items.last()?.began,
            hit_rate: share(items.iter().map(|item| item.in_range)),
            totals: totals.len(),
            total_hit_rate: defined(share(totals.iter().copied())),
            median: Errors::of(items, |item| Some((item.median, item.median)))?,
            team: Errors::of(items, |item| item.team.map(|team| (team, team))),
            beside_team: Errors::of(items, |item| item.team.and(ours(item))),
        })
    }
}

/// Whether the range of a batch's total held, given only the errors that were known when it began.
fn total_holds(
    history: &History,
    earlier: &[HeldOut],
    batch: &[HeldOut],
    coverage: Coverage,
    seed: Seed,
) -> bool {
    let recent = &earlier[earlier.len().saturating_sub(RECENT)..];
    let known: Vec<&HeldOut> = recent
        .iter()
        .filter(|held| history.precedes(held.row, batch[0].row))
        .collect();
    let quoted = |held: &&HeldOut| {
        Some(Quoted {
            quoted: held.team?,
            actual: held.actual,
        })
    };
    let past = Past {
        tested: &known,
        planned: &known.iter().filter_map(quoted).collect::<Vec<_>>(),
        learnt_from: batch[0].learnt_from,
        dated: history.data.dates.is_some(),
    };
    let item = |held: &HeldOut| Item::new(held.outlook.clone(), held.team);
    let forecast = Forecast::new(
        batch.iter().map(item).collect(),
        past.dependence_at(&[batch.len()]),
        seed,
    );
    let (low, high) = forecast.total_within(FUTURES).distribution.range(coverage);
    (low..=high).contains(&batch.iter().map(|held| held.actual).sum())
}

/// The team's estimates need no replay, so all of them count.
fn groups(history: &History, held_out: &[HeldOut]) -> Vec<GroupBias> {
    if history.items.iter().all(|item| item.group.is_none()) {
        return Vec::new();
    }
    let miss = |row: usize, estimate: f64| {
        (
            history.items[row].group.as_deref().unwrap_or(UNGROUPED),
            (history.data.efforts[row] / estimate).ln(),
        )
    };
    match held_out.iter().any(|held| held.team.is_some()) {
        true => bias::by_group(
            (0..history.data.len())
                .filter_map(|row| Some(miss(row, history.data.frame.team_estimate(row)?))),
        ),
        false => bias::by_group(held_out.iter().map(|held| miss(held.row, held.estimate()))),
    }
}

fn notices(history: &History) -> Vec<Notice> {
    let one_date = (history.data.dates.is_some() && history.starts.is_none()).then(|| {
        let text = "Each item has only one date, so it counts as begun and finished on that day. That flatters the replay; name the other date.";
        Notice::warning("no_finish_date", text).remedied_by([Change::choose("date"), Change::choose("finish")])
    });
    history.notices.iter().cloned().chain(one_date).collect()
}

/// Replays a history in date order, or in row order if it has no dates. `guard` decides each fit's
/// columns.
///
/// # Errors
/// If no item has enough finished work before it, or the learner cannot be fitted.
pub fn run(
    history: &History,
    learner: &Spec,
    guard: Option<&dyn Guard>,
    coverage: Coverage,
    seed: Seed,
    cx: &Context,
) -> Result<Backtest> {
    history.check()?;
    let replay = Replay::whole(history);
    let held_out = replay.run(learner, guard, seed, &cx.part(0.95))?.held_out;
    let items: Vec<Replayed> = held_out
        .iter()
        .map(|held| Replayed::new(history, held, coverage))
        .collect();
    let count = items.len();
    let batch = if count >= 10 * LONG_BATCH {
        LONG_BATCH
    } else {
        SHORT_BATCH
    };
    let totals = cx.map_rows(count / batch, |index| {
        let (earlier, later) = held_out.split_at(index * batch);
        total_holds(history, earlier, &later[..batch], coverage, seed.nth(index))
    })?;

    let period = |start: usize, end: usize| {
        Period::of(&items[start..end], &totals[start / batch..end / batch])
    };
    let too_short = || {
        Error::input(
            format!(
                "{}: no item began after {MIN_PROJECTS} others had finished",
                history.name
            ),
            "check the columns of dates, or replay in row order",
        )
        .remedied_by([
            Change::choose("date"),
            Change::choose("finish"),
            Change::turn_on("row_order"),
        ])
    };
    let periods = (count / 10).clamp(1, MOST_PERIODS);
    let latest = latest_count(history).min(count);
    Ok(Backtest {
        format_version: FORMAT_VERSION,
        version: VERSION,
        history: history.summary(),
        learner: learner.clone(),
        seed,
        coverage,
        dated: history.data.dates.is_some(),
        numbered: history.numbered,
        refits: replay.refits(),
        batch,
        overall: period(0, count).ok_or_else(too_short)?,
        later_half: period(count.saturating_sub(history.data.len().div_ceil(2)), count)
            .ok_or_else(too_short)?,
        periods: (0..periods)
            .filter_map(|at| period(at * count / periods, (at + 1) * count / periods))
            .collect(),
        against_median: Contest::new(&held_out, |held| Some(held.naive)),
        latest,
        against_team: Contest::new(&held_out[count - latest..], |held| held.team),
        groups: groups(history, &held_out),
        items,
        notices: notices(history),
    })
}
