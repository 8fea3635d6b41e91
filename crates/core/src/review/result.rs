//! How a quote held.

use itertools::Itertools;
use serde::Serialize;

use super::actuals::{Actual, Actuals};
use super::matching::Matches;
use super::outlook::{AtCompletion, Open, Rebuilt};
use super::saved::{QuotedItem, SavedQuote};
use crate::data::{Noun, State, UNGROUPED, WorkItem};
use crate::forecast::Amount;
use crate::model::check_amount;
use crate::notice::{count, first_few, rounded};
use crate::schedule::Day;
use crate::stats::bias::{self, GroupBias};
use crate::stats::summary::{defined, share};
use crate::{Change, Coverage, Detailed, Error, FORMAT_VERSION, Notice, Result, VERSION};

/// The early warning is given below this chance of staying within the budget.
const WARNING_CHANCE: f64 = 0.5;

/// An effort that equals a range's end, but for the last digits of a sum, is inside it.
const HAIR: f64 = 1e-6;

/// What became of a quoted item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Outcome {
    Finished,
    /// It is finished, but no effort was recorded.
    Unrecorded,
    InProgress,
    NotBegun,
    Dropped,
    /// The actuals do not have it. It counts as not begun.
    Missing,
}

/// One quoted item.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Reviewed {
    pub id: Option<String>,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// As it was quoted.
    #[serde(flatten)]
    pub amount: Amount,
    pub state: Outcome,
    /// Null unless it is finished.
    pub actual: Option<f64>,
    pub in_range: Option<bool>,
    /// What unfinished or dropped work has taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spent: Option<f64>,
}

/// The finished items together.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct ReviewedTotal {
    pub items: usize,
    /// As they were quoted.
    #[serde(flatten)]
    pub amount: Amount,
    pub actual: f64,
    pub in_range: bool,
}

/// Work that came after the quote, and is not in it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Added {
    pub id: Option<String>,
    pub name: String,
    pub state: State,
    /// What it has taken so far.
    pub spent: Option<f64>,
}

/// Everything that `review` answers.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Review {
    pub format_version: u32,
    pub version: &'static str,
    /// What the file of actuals is called.
    pub actuals_name: String,
    pub unit: Option<String>,
    pub noun: Noun,
    pub coverage: Coverage,
    /// In the quote's order.
    pub items: Vec<Reviewed>,
    /// The share of the finished items that fell in their range. Null if none is finished.
    pub hit_rate: Option<f64>,
    pub total: Option<ReviewedTotal>,
    /// Absent once all the work has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_completion: Option<AtCompletion>,
    pub added: Vec<Added>,
    /// Actual over estimated effort, for each group of the finished items.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupBias>,
    pub notices: Vec<Notice>,
}

fn holds(amount: Amount, actual: f64) -> bool {
    (amount.low * (1.0 - HAIR)..=amount.high * (1.0 + HAIR)).contains(&actual)
}

impl Reviewed {
    fn new(quoted: &QuotedItem, found: Option<&Actual>) -> Self {
        let effort = found.and_then(|found| found.effort);
        let state = match found.map(|found| found.item.state) {
            Some(State::Finished) if effort.is_some() => Outcome::Finished,
            Some(State::Finished) => Outcome::Unrecorded,
            Some(State::InProgress) => Outcome::InProgress,
            Some(State::NotBegun) => Outcome::NotBegun,
            Some(State::Dropped) => Outcome::Dropped,
            None => Outcome::Missing,
        };
        let actual = effort.filter(|_| state == Outcome::Finished);
        Self {
            id: quoted.id.clone().or_else(|| found?.item.id.clone()),
            name: quoted.name.clone(),
            group: found
                .and_then(|found| found.item.group.clone())
                .or(quoted.group.clone()),
            amount: quoted.amount,
            state,
            actual,
            in_range: actual.map(|actual| holds(quoted.amount, actual)),
            spent: effort.filter(|_| actual.is_none()),
        }
    }

    fn is_open(&self) -> bool {
        matches!(
            self.state,
            Outcome::InProgress | Outcome::NotBegun | Outcome::Missing
        )
    }

    /// What it took, if it has ended. Where nobody recorded that, it is taken to be as expected.
    fn taken(&self) -> Option<f64> {
        match self.state {
            Outcome::Unrecorded => Some(self.amount.expected),
            Outcome::Dropped => self.spent,
            _ => self.actual,
        }
    }
}

impl Review {
    /// `budget` stands in for the quote's own.
    ///
    /// # Errors
    /// If no quoted item is among the actuals, or the budget makes no sense.
    pub fn new(quote: &SavedQuote, actuals: &Actuals, budget: Option<f64>) -> Result<Self> {
        check_amount("budget", budget)?;
        let quoted_on = quote.today.map(Day::from);
        let matches = find(quote, actuals, quoted_on)?;
        let found = |place: usize| matches.places[place].map(|at| &actuals.items[at]);
        let items = quote
            .estimates
            .iter()
            .enumerate()
            .map(|(place, item)| Reviewed::new(item, found(place)))
            .collect_vec();

        let rebuilt = Rebuilt::new(quote);
        let finished = items
            .iter()
            .enumerate()
            .filter_map(|(place, item)| Some((place, item.actual?)))
            .collect_vec();
        let open = items.iter().positions(Reviewed::is_open);
        let open = open
            .map(|place| Open {
                place,
                begun: found(place).and_then(|found| found.item.begun),
            })
            .collect_vec();
        let over = items.iter().filter_map(Reviewed::taken).sum();
        let at_completion = (!open.is_empty())
            .then(|| rebuilt.at_completion(&open, rebuilt.drift(&finished), over, budget));
        let noun = quote
            .history
            .as_ref()
            .map_or(Noun::Item, |history| history.noun);
        let doubts = [
            at_completion.and_then(early_warning),
            ambiguous_notice(&matches, &items),
            missing_notice(&items, noun),
        ];
        Ok(Self {
            format_version: FORMAT_VERSION,
            version: VERSION,
            actuals_name: actuals.name.clone(),
            unit: quote.unit().map(Into::into),
            noun,
            coverage: quote.coverage,
            hit_rate: defined(share(items.iter().filter_map(|item| item.in_range))),
            total: total(&rebuilt, &finished),
            at_completion,
            added: added(actuals, &matches, quoted_on),
            groups: groups(&items),
            notices: doubts
                .into_iter()
                .flatten()
                .chain(actuals.notices.iter().cloned())
                .collect(),
            items,
        })
    }
}

/// Old work of the same name is not the quoted item, unless nothing else can be: a quote may be
/// tried on work that is over.
fn find(quote: &SavedQuote, actuals: &Actuals, quoted_on: Option<Day>) -> Result<Matches> {
    let is_current = |item: &WorkItem| {
        item.ended
            .zip(quoted_on)
            .is_none_or(|(ended, day)| Day::of(ended) >= day)
    };
    let count_of = |matches: &Matches| matches.places.iter().flatten().count();
    let current = Matches::new(&quote.estimates, &actuals.items, is_current);
    let matches = if count_of(&current) > 0 {
        current
    } else {
        Matches::new(&quote.estimates, &actuals.items, |_| true)
    };
    if count_of(&matches) > 0 {
        return Ok(matches);
    }
    if let Some(&place) = matches.ambiguous.first() {
        let problem = format!(
            "{} has several rows called \"{}\"",
            actuals.name, quote.estimates[place].name
        );
        let error = Error::input(
            problem,
            "say which column to add them up by, or give each item an id",
        );
        return Err(error.remedied_by(["sum_by", "id"].map(Change::choose)));
    }
    let problem = format!(
        "nothing in {} matches the quote by id or name: it has {}, and the quote has {}",
        actuals.name,
        first_few(actuals.items.iter().map(|actual| &actual.item.name)),
        first_few(quote.estimates.iter().map(|item| &item.name))
    );
    let error = Error::input(
        problem,
        "give the actuals of the quoted work, or say which column names it",
    );
    Err(error.remedied_by(["id", "name"].map(Change::choose)))
}

fn total(rebuilt: &Rebuilt, finished: &[(usize, f64)]) -> Option<ReviewedTotal> {
    let (places, efforts): (Vec<usize>, Vec<f64>) = finished.iter().copied().unzip();
    let amount = (!places.is_empty()).then(|| rebuilt.quoted(&places))?;
    let actual = efforts.iter().sum();
    Some(ReviewedTotal {
        items: places.len(),
        amount,
        actual,
        in_range: holds(amount, actual),
    })
}

/// An export holds the team's whole past too. Only what came since the quote, or since the first
/// quoted item did, is added.
fn added(actuals: &Actuals, matches: &Matches, quoted_on: Option<Day>) -> Vec<Added> {
    let came = |item: &WorkItem| item.began.or(item.ended).map(Day::of);
    let rows = || actuals.items.iter().zip(&matches.is_taken);
    let quoted = || {
        rows()
            .filter(|(_, is_taken)| **is_taken)
            .map(|(actual, _)| &actual.item)
    };
    let is_over =
        |day: &Day| quoted().all(|item| item.ended.is_some_and(|ended| Day::of(ended) < *day));
    let since = quoted_on
        .filter(|day| !is_over(day))
        .or_else(|| quoted().filter_map(came).min());
    let is_new = |item: &WorkItem| {
        item.state != State::Dropped
            && came(item)
                .zip(since)
                .is_none_or(|(came, since)| came > since)
    };
    let others = rows().filter(|(actual, is_taken)| !**is_taken && is_new(&actual.item));
    let added = |(Actual { item, effort }, _): (&Actual, _)| Added {
        id: item.id.clone(),
        name: item.name.clone(),
        state: item.state,
        spent: *effort,
    };
    others.map(added).collect()
}

fn groups(items: &[Reviewed]) -> Vec<GroupBias> {
    if items.iter().all(|item| item.group.is_none()) {
        return Vec::new();
    }
    let misses = items.iter().filter_map(|item| {
        Some((
            item.group.as_deref().unwrap_or(UNGROUPED),
            (item.actual? / item.amount.estimate).ln(),
        ))
    });
    bias::by_group(misses)
}

fn early_warning(end: AtCompletion) -> Option<Notice> {
    let [budget, estimate] = [end.budget, end.amount.estimate].map(|effort| rounded(effort, 3));
    let verb = if end.spent > end.budget {
        "has passed"
    } else {
        "is likely to pass"
    };
    let text =
        format!("This work {verb} its budget of {budget}. It is heading for about {estimate}.");
    (end.chance < WARNING_CHANCE).then(|| Notice::warning("over_budget", text))
}

fn ambiguous_notice(matches: &Matches, items: &[Reviewed]) -> Option<Notice> {
    let names = first_few(
        matches
            .ambiguous
            .iter()
            .map(|&place| &items[place].name)
            .unique(),
    );
    let text = format!(
        "Several items are called {names}, so none was matched. Give them ids, or add up their rows."
    );
    (!names.is_empty())
        .then(|| Notice::warning("ambiguous_name", text).remedied_by([Change::choose("sum_by")]))
}

fn missing_notice(items: &[Reviewed], noun: Noun) -> Option<Notice> {
    let missing = items
        .iter()
        .filter(|item| item.state == Outcome::Missing)
        .map(|item| &item.name)
        .collect_vec();
    let text = format!(
        "The actuals lack {} of the quote, taken as not begun: {}.",
        count(missing.len(), noun.name()),
        first_few(&missing)
    );
    (!missing.is_empty()).then(|| Notice::warning("unmatched", text))
}
