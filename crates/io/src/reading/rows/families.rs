//! An epic, its stories and their sub-tasks are the same hours, and count once.
//!
//! They count at the story, since that is what a team is asked to quote. Sub-tasks are folded into
//! it, and what only groups stories is no item.

use std::collections::BTreeMap;

use effortcast_core::Notice;
use effortcast_core::data::State;
use effortcast_core::notice::rounded;
use effortcast_core::stats::summary::{or, share};
use itertools::Itertools;

use super::repeats::Repeat;
use crate::cells::Kind;
use crate::reading::log::{Log, Why};
use crate::reading::roles::Roles;
use crate::reading::sheet::Sheet;
use crate::words::{Name, Word};

/// No real family is deeper. Parents that go round in a circle are cut off here.
const DEEPEST: usize = 12;

/// More children than this, in a typical family, are a project's items and not a story's steps.
const MOST_SUB_TASKS: usize = 12;

/// The sub-tasks that were folded into each item.
#[derive(Clone, Debug, Default)]
pub(in crate::reading) struct Parts(BTreeMap<usize, Vec<usize>>);

impl Parts {
    /// An item's row, and those of its sub-tasks.
    pub(in crate::reading) fn with(&self, row: usize) -> impl Iterator<Item = usize> {
        self.0.get(&row).into_iter().flatten().copied().chain([row])
    }

    /// Gives an item with no estimate or size of its own the sum of its sub-tasks'.
    pub(in crate::reading) fn fill(&self, values: &mut [f64]) {
        for (&parent, parts) in &self.0 {
            let sum = sum_of(values, parts);
            if or(values[parent], 0.0) == 0.0 && sum > 0.0 {
                values[parent] = sum;
            }
        }
    }
}

fn sum_of(values: &[f64], rows: &[usize]) -> f64 {
    rows.iter().map(|&row| or(values[row], 0.0)).sum()
}

#[derive(Default)]
pub(super) struct Families {
    pub(super) parts: Parts,
    containers: Vec<usize>,
    /// Sub-tasks whose time is in some parent's, though nothing says which.
    unlinked: Vec<usize>,
    /// Whether a parent's effort already holds its children's.
    is_rolled_up: bool,
}

impl Families {
    pub(super) fn new(
        sheet: &Sheet,
        roles: &Roles,
        absent: &[Option<Why>],
        repeats: &[Repeat],
        efforts: &[f64],
        states: &[Option<State>],
        log: &mut Log,
    ) -> Self {
        let children = children(roles, absent, repeats, states);
        if children.is_empty() {
            return Self {
                unlinked: unlinked_sub_tasks(sheet, roles, absent),
                ..Self::default()
            };
        }
        let is_rolled_up =
            roles.is_rolled_up(sheet) || (!sheet.is_tracker() && adds_up(&children, efforts));
        let tree = Tree::new(sheet, roles, &children);
        let mut families = Self {
            is_rolled_up,
            ..Self::default()
        };
        for (&parent, own) in &children {
            if tree.only_groups(parent, own) {
                families.containers.push(parent);
            } else {
                families.parts.0.insert(parent, own.clone());
            }
        }
        let uncounted = if is_rolled_up {
            0.0
        } else {
            sum_of(efforts, &families.containers)
        };
        if uncounted > 0.0 {
            let unit = roles
                .unit
                .map_or(String::new(), |unit| format!(" {}", unit.name()));
            let text = format!(
                "Epics and the like have {}{unit} of their own, which no item's effort includes.",
                rounded(uncounted, 4)
            );
            log.notices.push(Notice::note("epic_time", text));
        }
        families
    }

    /// Adds the sub-tasks' time to their parents'.
    pub(super) fn add_up(&self, times: &mut [f64]) {
        for (&parent, parts) in &self.parts.0 {
            let own = or(times[parent], 0.0);
            let sum = sum_of(times, parts);
            if sum > 0.0 {
                times[parent] = if self.is_rolled_up {
                    own.max(sum)
                } else {
                    own + sum
                };
            }
        }
    }

    /// An item is not finished while one of its sub-tasks is being worked on.
    pub(super) fn reopen(&self, states: &mut [Option<State>]) {
        for (&parent, parts) in &self.parts.0 {
            let is_open = |state: Option<State>| match states[parent] {
                None => matches!(state, Some(State::InProgress | State::NotBegun)),
                Some(_) => state == Some(State::InProgress),
            };
            if parts.iter().any(|&row| is_open(states[row])) {
                states[parent] = Some(State::InProgress);
            }
        }
    }

    /// The rows that are no items, and why.
    pub(super) fn members(&self) -> impl Iterator<Item = (usize, Why)> {
        let sub_tasks = self
            .parts
            .0
            .values()
            .flatten()
            .chain(&self.unlinked)
            .map(|&row| (row, Why::SubTask));
        sub_tasks.chain(self.containers.iter().map(|&row| (row, Why::Container)))
    }
}

/// Each parent's children. Those of a dropped parent stand alone.
fn children(
    roles: &Roles,
    absent: &[Option<Why>],
    repeats: &[Repeat],
    states: &[Option<State>],
) -> BTreeMap<usize, Vec<usize>> {
    let mut children = BTreeMap::<_, Vec<usize>>::new();
    let Some(parents) = &roles.parents else {
        return children;
    };
    let standing_in = |row: usize| {
        repeats
            .binary_search_by_key(&row, |repeat| repeat.dropped)
            .map_or(row, |at| repeats[at].kept)
    };
    let parent_of = |row: &usize| {
        parents.of_row[*row]
            .map(standing_in)
            .filter(|&parent| absent[parent].is_none())
    };
    let has_root = |row: usize| {
        std::iter::successors(Some(row), parent_of)
            .nth(DEEPEST)
            .is_none()
    };
    for row in (0..absent.len()).filter(|&row| absent[row].is_none() && has_root(row)) {
        if let Some(parent) =
            parent_of(&row).filter(|&parent| states[parent] != Some(State::Dropped))
        {
            children.entry(parent).or_default().push(row);
        }
    }
    children
}

/// The column of each item's type.
fn kind_column(sheet: &Sheet) -> Option<usize> {
    sheet
        .of_kind(Kind::Text)
        .find(|&at| sheet.names[at].has(Word::Kind) && !sheet.names[at].has(Word::Project))
}

fn unlinked_sub_tasks(sheet: &Sheet, roles: &Roles, absent: &[Option<Why>]) -> Vec<usize> {
    let Some(kinds) = kind_column(sheet)
        .filter(|_| roles.is_rolled_up(sheet))
        .map(|at| sheet.categories(at))
    else {
        return Vec::new();
    };
    let are_sub_tasks = kinds
        .levels
        .iter()
        .map(|kind| Name::new(kind).has(Word::SubTask))
        .collect_vec();
    (0..sheet.len())
        .filter(|&row| {
            absent[row].is_none() && kinds.of(row).is_some_and(|kind| are_sub_tasks[kind])
        })
        .collect()
}

/// Whether parents mostly hold at least the sum of their children, and often just that.
fn adds_up(children: &BTreeMap<usize, Vec<usize>>, efforts: &[f64]) -> bool {
    let ratios = children
        .iter()
        .map(|(&parent, own)| efforts[parent] / sum_of(efforts, own))
        .filter(|ratio| ratio.is_normal());
    share(ratios.map(|ratio| ratio > 0.99)) >= 0.9
}

/// What tells a story with sub-tasks from an epic with stories.
struct Tree<'a> {
    sheet: &'a Sheet,
    children: &'a BTreeMap<usize, Vec<usize>>,
    /// The column of each item's type.
    kind: Option<usize>,
    /// The columns of the team's estimate and the sizes.
    measures: Vec<usize>,
    /// Whether families are mostly too large, or too few, to be items.
    are_projects: bool,
}

impl<'a> Tree<'a> {
    fn new(sheet: &'a Sheet, roles: &Roles, children: &'a BTreeMap<usize, Vec<usize>>) -> Self {
        let sizes = sheet
            .of_kind(Kind::Number)
            .filter(|&at| sheet.names[at].is_size());
        let counts = children.values().map(Vec::len).sorted().collect_vec();
        let is_lowest = |own: &&Vec<usize>| own.iter().all(|child| !children.contains_key(child));
        let folded: usize = children.values().filter(is_lowest).map(Vec::len).sum();
        let left = sheet.len() - folded - children.values().filter(|own| !is_lowest(own)).count();
        Self {
            sheet,
            children,
            kind: kind_column(sheet),
            measures: roles
                .estimate_column()
                .into_iter()
                .chain(roles.sizes.iter().copied())
                .chain(sizes)
                .collect(),
            are_projects: counts[counts.len() / 2] > MOST_SUB_TASKS
                || (roles.effort.is_some()
                    && left < effortcast_core::data::MIN_PROJECTS
                    && sheet.len() > 3 * left),
        }
    }

    fn is_a(&self, row: usize, kind: Word) -> bool {
        self.kind
            .is_some_and(|at| Name::new(self.sheet.cell(at, row)).has(kind))
    }

    fn is_measured(&self, row: usize) -> bool {
        self.measures.iter().any(|&at| {
            self.sheet
                .figures(at)
                .get(row)
                .is_some_and(|value| *value > 0.0)
        })
    }

    fn only_groups(&self, parent: usize, own: &[usize]) -> bool {
        if own.iter().any(|child| self.children.contains_key(child))
            || self.is_a(parent, Word::Container)
        {
            return true;
        }
        let are_sub_tasks = own.iter().any(|&child| self.is_a(child, Word::SubTask));
        let only_children_measured =
            !self.is_measured(parent) && own.iter().any(|&child| self.is_measured(child));
        !are_sub_tasks && (self.are_projects || only_children_measured)
    }
}
