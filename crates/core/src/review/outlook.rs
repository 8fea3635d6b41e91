//! A saved quote's figures as a forecast again, for parts of it and for the work that is left.

use serde::Serialize;

use super::saved::SavedQuote;
use crate::data::Begun;
use crate::fitting::Outlook;
use crate::forecast::{ASSUMED_CORRELATION, Amount, Forecast, Item, Total, Waiting};
use crate::stats::summary::{mean_of, or};
use crate::{Coverage, Distribution};

/// No item counts as further out than this many deviations in moving the others.
const MOST_TELLING: f64 = 3.0;

/// Beyond this normal score, an item's distribution adds nothing to its mean.
const CEILING: f64 = 3.0;

/// What all the quoted work will have taken in the end.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AtCompletion {
    /// With all that is spent.
    #[serde(flatten)]
    pub amount: Amount,
    /// The effort so far, on finished work too.
    pub spent: f64,
    /// The one given, or else the quote's, or the effort that its price pays for, or the top of its
    /// range.
    pub budget: f64,
    /// Which of those it is: `given`, `quoted`, `price` or `range`.
    pub budget_from: &'static str,
    /// Of staying within it.
    pub chance: f64,
}

/// A log-normal on either side of the estimate.
fn distribution(amount: Amount, coverage: Coverage) -> Distribution {
    let slope = |end: f64| (end / amount.estimate).ln().abs() / coverage.score();
    let side = |normal: f64| {
        slope(if normal < 1.0 {
            amount.low
        } else {
            amount.high
        })
    };
    Distribution::normal().mapped(|normal| amount.estimate * normal.powf(side(normal)))
}

fn outlook(distribution: Distribution, expected: f64) -> Outlook {
    Outlook {
        ceiling: distribution.at(CEILING),
        distribution,
        expected,
        scale: None,
    }
}

/// An item that is still to be finished.
pub(super) struct Open {
    pub(super) place: usize,
    pub(super) begun: Option<Begun>,
}

pub(super) struct Rebuilt<'a> {
    quote: &'a SavedQuote,
    outlooks: Vec<Outlook>,
    /// The quote's total over the one that its items give here, on the log scale. It holds what
    /// the history showed of how errors move together.
    stretch: f64,
    shift: f64,
}

impl<'a> Rebuilt<'a> {
    pub(super) fn new(quote: &'a SavedQuote) -> Self {
        let of_item =
            |amount: Amount| outlook(distribution(amount, quote.coverage), amount.expected);
        let outlooks = Vec::from_iter(quote.estimates.iter().map(|item| of_item(item.amount)));
        let items = outlooks
            .iter()
            .map(|outlook| Item::new(outlook.clone(), None))
            .collect();
        let rebuilt = Forecast::with_usual_dependence(items).total().distribution;
        let quoted = distribution(quote.total, quote.coverage);
        let stretch = or(quoted.spread() / rebuilt.spread(), 1.0);
        Self {
            quote,
            outlooks,
            stretch,
            shift: quoted.log_median() - rebuilt.log_median(),
        }
    }

    /// One item is as it was quoted, and all of them as their total was.
    fn total(&self, items: Vec<Item>) -> Total {
        let share = or(
            (items.len() as f64).ln() / (self.outlooks.len() as f64).ln(),
            0.0,
        );
        let mut total = Forecast::with_usual_dependence(items).total();
        let moved = total.distribution.moved(
            total.distribution.log_median() + share * self.shift,
            self.stretch.powf(share),
        );
        total.distribution = moved.mapped(|effort| effort.max(total.spent));
        total
    }

    /// What was quoted for the items at some places.
    pub(super) fn quoted(&self, places: &[usize]) -> Amount {
        match places {
            [only] => self.quote.estimates[*only].amount,
            all if all.len() == self.outlooks.len() => self.quote.total,
            _ => self
                .total(
                    places
                        .iter()
                        .map(|&place| Item::new(self.outlooks[place].clone(), None))
                        .collect(),
                )
                .amount(self.quote.coverage),
        }
    }

    /// Items err together, so the finished ones say how the rest will. This is by how many
    /// deviations, given each one's place and effort.
    pub(super) fn drift(&self, finished: &[(usize, f64)]) -> f64 {
        let score = |&(place, effort): &(usize, f64)| {
            self.outlooks[place]
                .distribution
                .scores(effort)
                .middle()
                .clamp(-MOST_TELLING, MOST_TELLING)
        };
        let count = finished.len() as f64;
        let trust = count * ASSUMED_CORRELATION / (1.0 + (count - 1.0) * ASSUMED_CORRELATION);
        or(trust * mean_of(finished.iter().map(score)), 0.0)
    }

    /// `over` is the effort of the work that has ended.
    pub(super) fn at_completion(
        &self,
        open: &[Open],
        drift: f64,
        over: f64,
        given: Option<f64>,
    ) -> AtCompletion {
        let item = |open: &Open| {
            let Outlook {
                distribution,
                expected,
                ..
            } = &self.outlooks[open.place];
            let factor = distribution.at(drift) / distribution.median();
            let item = Item::new(outlook(distribution.times(factor), expected * factor), None);
            open.begun.map_or(item.clone(), |begun| {
                item.having_begun(begun, Waiting::default())
            })
        };
        let left = self.total(open.iter().map(item).collect());
        let budgets = [
            (given, "given"),
            (self.quote.budget.map(|budget| budget.amount), "quoted"),
            (self.quote.break_even(), "price"),
        ];
        let found = budgets
            .into_iter()
            .find_map(|(budget, from)| Some((budget?, from)));
        let (budget, budget_from) = found.unwrap_or((self.quote.total.high, "range"));
        AtCompletion {
            amount: left.amount(self.quote.coverage).map(|effort| effort + over),
            spent: over + left.spent,
            budget,
            budget_from,
            chance: if budget > over + left.spent {
                left.chance_within(budget - over)
            } else {
                0.0
            },
        }
    }
}
