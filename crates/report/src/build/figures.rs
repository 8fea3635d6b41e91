//! The figures of a quote, which its author and a client both see. They are built from the client's
//! copy alone.

use effortcast_core::model::{Amount, ClientCopy, ClientGroup, ClientItem};
use effortcast_core::notice::count;
use effortcast_core::stats::summary::span;
use itertools::Itertools;

use super::wording::level;
use crate::chart::{Chart, Scale, Tone};
use crate::document::amount;
use crate::{Block, Cell, Document, Table};

/// How many projects, the largest, get a bar and reasons of their own. The tables have all.
const SHOWN: usize = 20;

/// Estimates further apart than this factor are drawn on a log scale.
const WIDEST_LINEAR: f64 = 20.0;

pub(super) const MEANING: &str = "The estimate is as likely to be beaten as missed. The expected effort allows for overruns, and is the figure that adds up.";

/// The report of a copy for a client.
pub fn client_copy(copy: &ClientCopy) -> Document {
    let figures = Figures {
        copy,
        unit: copy
            .unit
            .as_ref()
            .map(|unit| format!(" in {unit}"))
            .unwrap_or_default(),
    };
    let mut blocks = vec![
        Block::Lead(figures.lead()),
        Block::Figures(figures.headline()),
    ];
    blocks.extend(
        figures
            .cost()
            .map(|cost| Block::Text(format!("The {cost}"))),
    );
    blocks.extend(figures.groups_table().map(Block::Table));
    blocks.extend([Block::Table(figures.table()), Block::Text(MEANING.into())]);
    blocks.extend(figures.range_chart().map(Block::from));
    let mut estimates = figures.estimates_data();
    figures.push_ids(&mut estimates);
    Document {
        title: "Effort estimate".into(),
        blocks,
        data: [estimates, figures.total_data()]
            .into_iter()
            .chain(figures.groups_data())
            .collect(),
        ..Document::default()
    }
}

pub(super) struct Figures<'a> {
    pub(super) copy: &'a ClientCopy,
    /// Goes on from "Effort", as " in hours" does.
    pub(super) unit: String,
}

fn cells(amount: Amount) -> [Cell; 4] {
    [amount.estimate, amount.expected, amount.low, amount.high].map(Cell::amount)
}

impl Figures<'_> {
    fn effort(&self, value: f64) -> String {
        super::wording::effort(value, self.copy.unit.as_deref())
    }

    pub(super) fn lead(&self) -> String {
        let total = self.copy.total;
        let (subject, and_is) = match &self.copy.estimates[..] {
            [only] => (only.name.clone(), ", and is"),
            all => (
                format!("The {}", count(all.len(), "project")),
                " in all, and are",
            ),
        };
        format!(
            "{subject} should take about {}{and_is} {} likely to take between {} and {}.",
            self.effort(total.estimate),
            level(self.copy.coverage),
            amount(total.low),
            self.effort(total.high),
        )
    }

    /// Goes on from "The".
    pub(super) fn cost(&self) -> Option<String> {
        let Amount {
            estimate,
            expected,
            low,
            high,
        } = self.copy.cost?;
        let [estimate, expected, low, high] = [estimate, expected, low, high].map(amount);
        Some(format!(
            "cost is about {estimate} ({low} to {high}), and {expected} is expected."
        ))
    }

    pub(super) fn headline(&self) -> Vec<[String; 3]> {
        let ClientCopy {
            total,
            coverage,
            unit,
            cost,
            ..
        } = self.copy;
        let range = |of: &Amount| format!("{} – {}", amount(of.low), amount(of.high));
        let mut figures = vec![
            [
                "Estimate".into(),
                self.effort(total.estimate),
                "as likely over as under".into(),
            ],
            [
                format!("{} range", level(*coverage)),
                range(total),
                unit.clone().unwrap_or_default(),
            ],
            [
                "Expected".into(),
                self.effort(total.expected),
                "the figure that adds up".into(),
            ],
        ];
        figures.extend(cost.map(|cost| ["Cost".into(), amount(cost.estimate), range(&cost)]));
        figures
    }

    /// Whether any project has an id that is not its name already.
    fn has_ids(&self) -> bool {
        self.copy
            .estimates
            .iter()
            .any(|item| item.id.as_ref().is_some_and(|id| *id != item.name))
    }

    fn total(&self) -> ClientItem {
        ClientItem {
            id: None,
            name: "Total".into(),
            group: None,
            amount: self.copy.total,
            cost: self.copy.cost,
        }
    }

    pub(super) fn table(&self) -> Table {
        let has_ids = self.has_ids();
        let row = |item: &ClientItem| {
            let id = has_ids.then(|| item.id.clone().unwrap_or_default().into());
            let cost = item.cost.map(|cost| Cell::amount(cost.expected));
            id.into_iter()
                .chain([(&item.name).into()])
                .chain(cells(item.amount))
                .chain(cost)
                .collect()
        };
        let has_total = self.copy.estimates.len() > 1;
        let rows = self
            .copy
            .estimates
            .iter()
            .map(row)
            .chain(has_total.then(|| row(&self.total())));
        let columns = has_ids
            .then_some("Id")
            .into_iter()
            .chain(["Project", "Estimate", "Expected", "Low", "High"]);
        let title = format!(
            "Effort{}, with {} ranges",
            self.unit,
            level(self.copy.coverage)
        );
        Table {
            has_total,
            ..Table::new(
                title,
                columns.chain(self.copy.cost.map(|_| "Expected cost")),
                rows,
            )
        }
    }

    /// `None` without groups.
    pub(super) fn groups_table(&self) -> Option<Table> {
        let row = |group: &ClientGroup| {
            let cost = group.whole.cost.map(|cost| Cell::amount(cost.expected));
            let named = [(&group.whole.name).into(), Cell::count(group.items)];
            named
                .into_iter()
                .chain(cells(group.whole.amount))
                .chain(cost)
                .collect()
        };
        let total = ClientGroup {
            items: self.copy.estimates.len(),
            whole: self.total(),
        };
        let rows = self.copy.groups.iter().chain([&total]).map(row);
        let columns = ["Group", "Items", "Estimate", "Expected", "Low", "High"].into_iter();
        let title = format!(
            "Effort{} by group, with {} ranges",
            self.unit,
            level(self.copy.coverage)
        );
        let table = Table::new(
            title,
            columns.chain(self.copy.cost.map(|_| "Expected cost")),
            rows,
        );
        (!self.copy.groups.is_empty()).then_some(Table {
            has_total: true,
            ..table
        })
    }

    /// The places of the projects that are shown one by one, and what a heading must say if those
    /// are not all.
    pub(super) fn largest(&self) -> (Vec<usize>, String) {
        let estimates = &self.copy.estimates;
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

    /// `None` for a single project.
    pub(super) fn range_chart(&self) -> Option<Chart> {
        let (shown, which) = self.largest();
        let items = shown
            .iter()
            .map(|&at| &self.copy.estimates[at])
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
        let chart = Chart::new(
            format!("Each project's range{which}"),
            axis,
            Scale::rows(items.iter().map(|item| &item.name)),
        )
        .lines(
            &format!("{} range", level(self.copy.coverage)),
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
        (items.len() > 1).then_some(chart)
    }

    fn data<'a>(&self, title: &str, items: impl IntoIterator<Item = &'a ClientItem>) -> Table {
        let costs = ["cost_estimate", "cost_expected", "cost_low", "cost_high"]
            .into_iter()
            .filter(|_| self.copy.cost.is_some());
        let columns = ["name", "estimate", "expected", "low", "high"]
            .into_iter()
            .chain(costs);
        let row = |item: &ClientItem| {
            [(&item.name).into()]
                .into_iter()
                .chain(cells(item.amount))
                .chain(item.cost.into_iter().flat_map(cells))
                .collect()
        };
        Table::new(title, columns, items.into_iter().map(row))
    }

    pub(super) fn estimates_data(&self) -> Table {
        self.data("Estimates", &self.copy.estimates)
    }

    pub(super) fn total_data(&self) -> Table {
        self.data("Total", [&self.total()])
    }

    pub(super) fn groups_data(&self) -> Option<Table> {
        let groups = &self.copy.groups;
        let mut table = self.data("Groups", groups.iter().map(|group| &group.whole));
        table.push_column("items", groups.iter().map(|group| Cell::count(group.items)));
        (!groups.is_empty()).then_some(table)
    }

    /// Ids and groups come last, so that every other column has its place with or without them.
    pub(super) fn push_ids(&self, estimates: &mut Table) {
        if self.has_ids() {
            estimates.push_column(
                "id",
                self.copy
                    .estimates
                    .iter()
                    .map(|item| item.id.clone().unwrap_or_default().into()),
            );
        }
        if !self.copy.groups.is_empty() {
            let group = |item: &ClientItem| item.group.clone().unwrap_or_default().into();
            estimates.push_column("group", self.copy.estimates.iter().map(group));
        }
    }
}
