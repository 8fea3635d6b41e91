//! The figures of a quote, which its author and a client both see.
//!
//! A table has one column of effort, the expected one, because that is the one that adds up. It is
//! rounded so that it does.

use effortcast_core::client::{ClientGroup, ClientItem, Scope};
use effortcast_core::model::Amount;
use effortcast_core::notice::{count, grouped};
use effortcast_core::stats::summary::span;
use itertools::Itertools;

use super::added::{Added, Rounding};
use super::precision::Rounded;
use super::wording::{label, level, unit_name, with_unit};
use crate::chart::{Chart, Scale, Tone};
use crate::{Cell, Table};

/// How many items, the largest, get a bar and reasons of their own. The tables have all.
const SHOWN: usize = 20;

/// Estimates further apart than this factor are drawn on a log scale.
const WIDEST_LINEAR: f64 = 20.0;

/// One row of a table: an item, a group, several items, or all.
struct Line {
    name: String,
    places: Vec<usize>,
    range: Option<Amount>,
}

pub(super) struct Figures<'a> {
    pub(super) scope: &'a Scope,
    /// Goes on from "Effort", as " in hours" does.
    pub(super) unit: String,
    expected: Added,
    costs: Option<Added>,
    prices: Option<Added>,
}

impl<'a> Figures<'a> {
    pub(super) fn new(scope: &'a Scope, unit: String) -> Self {
        let column = |of: fn(&ClientItem) -> Option<f64>| {
            scope.estimates.iter().map(of).collect::<Option<Vec<f64>>>()
        };
        let groups = scope
            .groups
            .iter()
            .map(|group| &group.places[..])
            .collect_vec();
        let in_cents = |parts: Vec<f64>| Added::in_steps(&parts, &groups, scope.currency.cent());
        let costs = column(|item| Some(item.cost?.expected));
        Self {
            scope,
            unit,
            expected: Added::new(
                &scope
                    .estimates
                    .iter()
                    .map(|item| item.amount.expected)
                    .collect_vec(),
                &groups,
            ),
            // Beside a price, the cost must add up to it.
            costs: costs.map(|costs| {
                if scope.price.is_some() {
                    in_cents(costs)
                } else {
                    Added::new(&costs, &groups)
                }
            }),
            prices: column(|item| item.price).map(in_cents),
        }
    }

    fn all(&self) -> Vec<usize> {
        (0..self.scope.estimates.len()).collect()
    }

    fn effort(&self, figure: &str) -> String {
        with_unit(figure, self.scope.unit.as_deref())
    }

    /// "Portal", or "The 3 projects".
    pub(super) fn subject(&self) -> String {
        match &self.scope.estimates[..] {
            [only] => only.name.clone(),
            all => format!("The {}", count(all.len(), self.scope.noun.name())),
        }
    }

    pub(super) fn lead(&self) -> String {
        let total = Rounded::of(self.scope.total);
        let and_is = if self.scope.estimates.len() == 1 {
            ", and is"
        } else {
            " in all, and are"
        };
        format!(
            "{} should take about {}{and_is} {} likely to take between {} and {}.",
            self.subject(),
            self.effort(&total.estimate),
            level(self.scope.coverage),
            total.low,
            self.effort(&total.high),
        )
    }

    /// Why the table's total is not the lead's figure.
    pub(super) fn meaning(&self) -> String {
        let expected = self.effort(&self.expected.sum(&self.all()).text);
        let estimate = Rounded::of(self.scope.total).estimate;
        format!(
            "The work is as likely to take more than {estimate} as less. The expected {expected} allow for overruns, and are the figure that adds up."
        )
    }

    /// The expected cost, and its range.
    fn cost_figures(&self) -> Option<[String; 2]> {
        let currency = &self.scope.currency;
        let Rounded { low, high, .. } = Rounded::of(self.scope.cost?);
        let expected = currency.with(&self.costs.as_ref()?.sum(&self.all()).text);
        Some([
            expected,
            format!("{} to {}", currency.with(&low), currency.with(&high)),
        ])
    }

    /// Goes on from "The".
    pub(super) fn cost(&self) -> Option<String> {
        let [expected, range] = self.cost_figures()?;
        Some(format!(
            "expected cost is {expected}, and the {} range {range}.",
            level(self.scope.coverage)
        ))
    }

    pub(super) fn headline(&self) -> Vec<[String; 3]> {
        let total = Rounded::of(self.scope.total);
        let unit = self
            .scope
            .unit
            .as_deref()
            .map(unit_name)
            .unwrap_or_default();
        let mut figures = vec![
            [
                "Estimate".into(),
                self.effort(&total.estimate),
                "as likely over as under".into(),
            ],
            [
                format!("{} range", level(self.scope.coverage)),
                total.range(),
                unit,
            ],
            [
                "Expected".into(),
                self.effort(&self.expected.sum(&self.all()).text),
                "the figure that adds up".into(),
            ],
        ];
        figures.extend(
            self.cost_figures()
                .map(|[expected, range]| ["Expected cost".into(), expected, range]),
        );
        figures
    }

    fn item(&self, place: usize) -> Line {
        let item = &self.scope.estimates[place];
        Line {
            name: label(item.id.as_deref(), &item.name),
            places: vec![place],
            range: Some(item.amount),
        }
    }

    fn group(group: &ClientGroup) -> Line {
        let name = format!("{} ({})", group.whole.name, grouped(group.items as f64, 0));
        Line {
            name,
            places: group.places.clone(),
            range: Some(group.whole.amount),
        }
    }

    fn total(&self) -> Line {
        Line {
            name: "Total".into(),
            places: self.all(),
            range: Some(self.scope.total),
        }
    }

    fn money_heading(&self, name: &str) -> String {
        if self.scope.currency.is_empty() {
            name.into()
        } else {
            format!("{name} ({})", self.scope.currency.name())
        }
    }

    fn table(
        &self,
        title: String,
        first: &str,
        lines: Vec<Line>,
        total: Option<Line>,
        rounding: Rounding,
    ) -> Table {
        let money = [("Expected cost", &self.costs), ("Price", &self.prices)];
        let money = money
            .into_iter()
            .filter_map(|(name, column)| Some((name, column.as_ref()?)))
            .collect_vec();
        let places = lines.iter().map(|line| &line.places[..]).collect_vec();
        let cells = |column: &Added| {
            let total = total.iter().map(|total| column.sum(&total.places));
            column
                .sums(&places, rounding)
                .into_iter()
                .chain(total)
                .collect_vec()
        };
        let expected = cells(&self.expected);
        let sums = money.iter().map(|(_, column)| cells(column)).collect_vec();
        let row = |(at, line): (usize, &Line)| {
            let range = line
                .range
                .map(|range| Rounded::of(range).range())
                .unwrap_or_default();
            let efforts = [expected[at].clone(), range.into()]
                .into_iter()
                .filter(|_| self.scope.shows_efforts());
            [Cell::from(&line.name)]
                .into_iter()
                .chain(efforts)
                .chain(sums.iter().map(|column| column[at].clone()))
                .collect()
        };
        let efforts = [
            "Expected".into(),
            format!("{} range", level(self.scope.coverage)),
        ];
        let efforts = efforts.into_iter().filter(|_| self.scope.shows_efforts());
        let columns = [first.into()]
            .into_iter()
            .chain(efforts)
            .chain(money.iter().map(|(name, _)| self.money_heading(name)));
        Table {
            has_total: total.is_some(),
            ..Table::new(
                title,
                columns,
                lines.iter().chain(&total).enumerate().map(row),
            )
        }
    }

    fn title(&self, which: &str) -> String {
        if self.scope.shows_efforts() {
            format!("Effort{}{which}", self.unit)
        } else {
            format!("Scope and price{which}")
        }
    }

    /// At most `most` of some lines, the largest, and one for the rest.
    fn at_most(&self, most: usize, lines: Vec<Line>, noun: &str) -> Vec<Line> {
        if lines.len() <= most.saturating_add(1) {
            return lines;
        }
        let size = |line: &Line| {
            line.places
                .iter()
                .map(|&place| self.scope.estimates[place].amount.expected)
                .sum::<f64>()
        };
        let mut largest = lines
            .into_iter()
            .sorted_by(|a, b| size(b).total_cmp(&size(a)))
            .collect_vec();
        let rest = largest.split_off(most);
        let name = count(rest.len(), &format!("smaller {noun}"));
        largest.push(Line {
            name,
            places: rest.into_iter().flat_map(|line| line.places).collect(),
            range: None,
        });
        largest
    }

    fn of_items(&self, most: usize, rounding: Rounding) -> Table {
        let noun = self.scope.noun;
        let lines = self.at_most(
            most,
            self.all()
                .into_iter()
                .map(|place| self.item(place))
                .collect(),
            noun.name(),
        );
        self.table(
            self.title(""),
            noun.heading(),
            lines,
            (self.scope.estimates.len() > 1).then(|| self.total()),
            rounding,
        )
    }

    fn of_groups(&self, most: usize, rounding: Rounding) -> Option<Table> {
        let lines = self.at_most(
            most,
            self.scope.groups.iter().map(Self::group).collect(),
            "group",
        );
        (!lines.is_empty()).then(|| {
            self.table(
                self.title(", by group"),
                "Group",
                lines,
                Some(self.total()),
                rounding,
            )
        })
    }

    /// The `most` largest groups, or else items.
    pub(super) fn brief_table(&self, most: usize) -> Table {
        self.of_groups(most, Rounding::ToLines)
            .unwrap_or_else(|| self.of_items(most, Rounding::ToLines))
    }

    pub(super) fn items_table(&self) -> Table {
        self.of_items(usize::MAX, Rounding::AsItems)
    }

    /// `None` without any groups.
    pub(super) fn groups_table(&self) -> Option<Table> {
        self.of_groups(usize::MAX, Rounding::AsItems)
    }

    /// Each group's items, over its subtotal.
    pub(super) fn tables_by_group(&self) -> Vec<Table> {
        let of_group = |group: &ClientGroup| {
            let lines = group.places.iter().map(|&place| self.item(place)).collect();
            let subtotal = Line {
                name: "Subtotal".into(),
                ..Self::group(group)
            };
            self.table(
                group.whole.name.clone(),
                self.scope.noun.heading(),
                lines,
                Some(subtotal),
                Rounding::AsItems,
            )
        };
        self.scope.groups.iter().map(of_group).collect()
    }

    /// The places of the items that are shown one by one, and what a heading must say if those are
    /// not all.
    pub(super) fn largest(&self) -> (Vec<usize>, String) {
        let estimates = &self.scope.estimates;
        let by_size = |a: &usize, b: &usize| {
            estimates[*a]
                .amount
                .estimate
                .total_cmp(&estimates[*b].amount.estimate)
                .then(b.cmp(a))
        };
        let shown = (0..estimates.len())
            .k_largest_by(SHOWN, by_size)
            .sorted()
            .collect();
        (
            shown,
            if estimates.len() > SHOWN {
                format!(" (the {SHOWN} largest)")
            } else {
                String::new()
            },
        )
    }

    pub(super) fn effort_axis(&self, scale: Scale) -> crate::chart::Axis {
        let log = if matches!(scale, Scale::Log) {
            " (log scale)"
        } else {
            ""
        };
        scale.labelled(format!("Effort{}{log}", self.unit))
    }

    /// `None` for a single item.
    pub(super) fn range_chart(&self) -> Option<Chart> {
        let (shown, which) = self.largest();
        let items = shown
            .iter()
            .map(|&at| &self.scope.estimates[at])
            .collect_vec();
        let rows = || {
            (0..)
                .map(f64::from)
                .zip(items.iter().map(|item| item.amount))
        };
        let (least, most) = span(&rows().map(|(_, amount)| amount.estimate).collect_vec());
        let axis = self.effort_axis(if most > WIDEST_LINEAR * least {
            Scale::Log
        } else {
            Scale::Linear
        });
        let ranges = rows().map(|(row, amount)| [(amount.low, row), (amount.high, row)]);
        let title = format!("Each {}'s range{which}", self.scope.noun.name());
        let chart = Chart::new(
            title,
            axis,
            Scale::rows(items.iter().map(|item| &item.name)),
        )
        .lines(
            &format!("{} range", level(self.scope.coverage)),
            Tone::Soft,
            12,
            ranges,
        )
        .dots(
            "Estimate",
            Tone::Main,
            5,
            rows().map(|(row, amount)| (amount.estimate, row)),
        );
        (items.len() > 1 && self.scope.shows_efforts()).then_some(chart)
    }
}
