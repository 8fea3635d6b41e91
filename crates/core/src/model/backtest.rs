//! A replay of the history: each item is estimated from the work that had finished before it began.

use serde::Serialize;

use super::total::Totals;
use super::{Amount, HeldOut};
use crate::data::{History, HistorySummary, MIN_PROJECTS};
use crate::fitting::{Train, Tuning, calibrate_all};
use crate::stats::summary::{defined, mean_of, median, share};
use crate::{Context, Coverage, Distribution, Error, FORMAT_VERSION, Notice, Result, Seed, Spec, VERSION};

/// The model is refitted when the finished work has grown by this share, so all fits together cost about 21 of the last.
pub const REFIT_GROWTH: f64 = 0.05;

/// How many of the latest replayed items tell how errors move together.
const RECENT: usize = 1000;

/// One replayed item.
#[derive(Clone, Debug, Serialize)]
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
        let quoted: Vec<(f64, (f64, f64))> =
            items.iter().filter_map(|item| Some((item.actual, quote(item)?))).collect();
        (!quoted.is_empty()).then(|| Self {
            items: quoted.len(),
            mae: mean_of(quoted.iter().map(|(actual, quote)| (quote.0 - actual).abs())),
            log_error: mean_of(quoted.iter().map(|(actual, quote)| (quote.0 / actual).ln().abs())),
            bias: quoted.iter().map(|(_, quote)| quote.1).sum::<f64>()
                / quoted.iter().map(|(actual, _)| actual).sum::<f64>(),
        })
    }
}

/// How a stretch of the replay went.
#[derive(Clone, Debug, Serialize)]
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
#[allow(missing_docs)]
pub struct Backtest {
    pub format_version: u32,
    pub version: &'static str,
    pub history: HistorySummary,
    pub learner: Spec,
    pub seed: Seed,
    pub coverage: Coverage,
    /// Whether items were ordered by date, not by row.
    pub dated: bool,
    /// How many models were fitted.
    pub refits: usize,
    /// How many consecutive items each total covers.
    pub batch: usize,
    pub overall: Period,
    /// The later half of the whole history.
    pub later_half: Period,
    pub periods: Vec<Period>,
    /// In the order in which they began.
    pub items: Vec<Replayed>,
    pub notices: Vec<Notice>,
}

/// One fit of the replay: how many finished items it learns from, and the rows that it estimates.
type Stage = (usize, Vec<usize>);

fn stages(history: &History, by_finish: &[usize]) -> Vec<Stage> {
    let mut stages: Vec<Stage> = Vec::new();
    for row in history.by_start() {
        let finished = by_finish.partition_point(|&earlier| history.precedes(earlier, row));
        match stages.last_mut() {
            Some((learnt, rows)) if (finished as f64) < *learnt as f64 * (1.0 + REFIT_GROWTH) => rows.push(row),
            _ if finished >= MIN_PROJECTS => stages.push((finished, vec![row])),
            _ => {}
        }
    }
    stages
}

/// Replays a history in date order, or in row order if it has no dates.
///
/// # Errors
/// If no item has enough finished work before it, or the learner cannot be fitted.
pub fn run(history: &History, learner: &Spec, coverage: Coverage, seed: Seed, cx: &Context) -> Result<Backtest> {
    history.check()?;
    let by_finish = history.data.by_date();
    let stages = stages(history, &by_finish);
    let replayed = cx.part(0.95).map_weighted(
        &stages,
        |stage| stage.0.clamp(200, 20_000) as f64,
        |(learnt, rows), cx| {
            let mut known = by_finish[..*learnt].to_vec();
            known.sort_unstable();
            let train = [Train { data: history.data.select(&known), seed }];
            let naive = median(&train[0].data.efforts);
            let mut fits = calibrate_all(learner, &train, &Tuning::default(), cx, |_, fit| {
                let forecasts = rows.iter().map(|&row| (row, fit.forecast(history.data.frame.row(row)).distribution));
                forecasts
                    .map(|(row, forecast)| (HeldOut::new(history, row, naive, &forecast), forecast, *learnt))
                    .collect::<Vec<_>>()
            })?;
            fits.remove(0).map_err(|reason| learner.failure(reason))
        },
    )?;
    let replayed: Vec<(HeldOut, Distribution, usize)> = replayed.into_iter().flatten().collect();

    let item = |(held, forecast, learnt_from): &(HeldOut, Distribution, usize)| Replayed {
        name: history.names[held.row].clone(),
        row: history.rows[held.row],
        began: history.began(held.row),
        learnt_from: *learnt_from,
        actual: held.actual,
        amount: Amount::of(forecast, coverage),
        in_range: held.reach() <= coverage.score(),
        median: held.naive,
        team: held.team,
    };
    let items: Vec<Replayed> = replayed.iter().map(item).collect();
    let batch = if items.len() >= 200 { 20 } else { 5 };
    let total_hits = cx.map_rows(items.len() / batch, |index| {
        let (before, group) = (&replayed[..index * batch], &replayed[index * batch..][..batch]);
        let recent = before[before.len().saturating_sub(RECENT)..].iter().map(|earlier| earlier.0);
        let known: Vec<HeldOut> = recent.filter(|earlier| history.precedes(earlier.row, group[0].0.row)).collect();
        let planned: Vec<(f64, f64)> = known.iter().filter_map(|held| Some((held.team?, held.actual))).collect();
        let parts: Vec<_> = group.iter().map(|item| (&item.1, item.0.team)).collect();
        let (low, high) =
            Totals::of_size(batch, &known, &planned, group[0].2).of(&parts, 1000, seed.nth(index)).range(coverage);
        (low..=high).contains(&group.iter().map(|item| item.0.actual).sum())
    })?;

    let period = |start: usize, end: usize| {
        let (items, totals) = (&items[start..end], &total_hits[start / batch..end / batch]);
        let ours = |item: &Replayed| Some((item.amount.estimate, item.amount.expected));
        Some(Period {
            errors: Errors::of(items, ours)?,
            from: items[0].began,
            to: items[items.len() - 1].began,
            hit_rate: share(items.iter().map(|item| item.in_range)),
            totals: totals.len(),
            total_hit_rate: defined(share(totals.iter().copied())),
            median: Errors::of(items, |item| Some((item.median, item.median)))?,
            team: Errors::of(items, |item| item.team.map(|team| (team, team))),
            beside_team: Errors::of(items, |item| item.team.and(ours(item))),
        })
    };
    let (count, periods) = (items.len(), (items.len() / 10).clamp(1, 8));
    let (Some(overall), Some(later_half)) =
        (period(0, count), period(count.saturating_sub(history.data.len().div_ceil(2)), count))
    else {
        return Err(Error::input(
            format!("{}: no item began after {MIN_PROJECTS} others had finished", history.name),
            "check the --date and --finish columns, or replay in row order with --row-order",
        ));
    };
    let dated = !history.data.dates.is_empty();
    let unsure = (dated && history.starts.is_empty()).then(|| {
        let text = "Each item has only one date, so it counts as begun and finished on that day. That flatters the replay; name both with --date and --finish.";
        Notice::warning("no_finish_date", text)
    });
    Ok(Backtest {
        format_version: FORMAT_VERSION,
        version: VERSION,
        history: history.summary(),
        learner: learner.clone(),
        seed,
        coverage,
        dated,
        refits: stages.len(),
        batch,
        overall,
        later_half,
        periods: (0..periods).filter_map(|at| period(at * count / periods, (at + 1) * count / periods)).collect(),
        items,
        notices: history.notices.iter().cloned().chain(unsure).collect(),
    })
}
