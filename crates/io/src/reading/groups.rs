//! The epic, milestone or person that each item belongs to.

use effortcast_core::Result;
use effortcast_core::data::{Noun, pick};
use effortcast_core::notice::rounded;
use effortcast_core::stats::summary::{known, median, sorted};
use itertools::Itertools;

use super::survey::Survey;
use super::units;
use crate::cells::{Kind, issue_key_in};
use crate::words::{Name, Word};

const EPIC_WORDS: [Word; 2] = [Word::Parent, Word::Container];

/// A column of numbers with more values than this is cut in bands.
const MOST_VALUES: usize = 8;
const BANDS: usize = 4;

/// A column with more values than this makes no groups that anyone could read.
const MOST_GROUPS: usize = 200;

/// A column that sorts work to do into groups.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Grouping {
    /// Its header.
    pub column: String,
    /// The groups, in the order of their first items.
    pub values: Vec<String>,
}

impl Survey {
    /// The columns of words, and of parents, in which work to do has a few values.
    pub(super) fn groupings(&self) -> Vec<Grouping> {
        let Self {
            sheet, roles, rows, ..
        } = self;
        let epics = self.epic_column();
        let is_suitable = |&at: &usize| {
            let is_label = [roles.name, roles.id].contains(&Some(at));
            Some(at) == epics
                || (sheet.kind(at) == Kind::Text && !is_label && !sheet.table.columns[at].repeated)
        };
        let grouping = |at: usize| {
            let names = rows
                .to_do
                .iter()
                .filter_map(|to_do| self.group_name(at, to_do.row));
            let values = names.unique().take(MOST_GROUPS + 1).collect_vec();
            (1..=MOST_GROUPS).contains(&values.len()).then(|| Grouping {
                column: sheet.header(at).into(),
                values,
            })
        };
        sheet
            .columns()
            .filter(is_suitable)
            .filter_map(grouping)
            .collect()
    }

    /// The value in a column of each item to do.
    pub(super) fn of_to_do(&self, option: &str, by: &str) -> Result<Vec<Option<String>>> {
        let at = self.group_column(option, by)?;
        Ok(self
            .rows
            .to_do
            .iter()
            .map(|to_do| self.group_name(at, to_do.row))
            .collect())
    }

    /// Some rows' groups, to compare. Numbers of many values, such as sizes, go in bands of about
    /// equally many rows.
    pub(super) fn compared_by(&self, by: &str, rows: &[usize]) -> Result<Vec<Option<String>>> {
        let at = self.group_column("by", by)?;
        let is_amount = self.sheet.kind(at) == Kind::Number
            && !self.sheet.names[at].is_id()
            && Some(at) != self.epic_column();
        let values = match is_amount && self.roles.estimate_column() == Some(at) {
            true => units::times(&self.sheet, at, self.roles.unit)?,
            false => self.sheet.values(at)?.into(),
        };
        let ordered = sorted(known(rows.iter().map(|&row| values[row])));
        if !is_amount || ordered.iter().dedup().count() <= MOST_VALUES {
            return Ok(rows.iter().map(|&row| self.group_name(at, row)).collect());
        }
        let tops = (1..=BANDS)
            .map(|band| ordered[band * ordered.len() / BANDS - 1])
            .collect_vec();
        let band = |value: f64| {
            let band = tops.iter().position(|top| value <= *top)?;
            let least = ordered[band.checked_sub(1).map_or(0, |below| {
                ordered.partition_point(|other| *other <= tops[below])
            })];
            Some(format!(
                "{} to {}",
                rounded(least, 4),
                rounded(tops[band], 4)
            ))
        };
        Ok(rows.iter().map(|&row| band(values[row])).collect())
    }

    /// What the items are called.
    pub(super) fn noun(&self) -> Noun {
        let Self {
            sheet, roles, rows, ..
        } = self;
        let is_called = |word: Word| {
            [roles.name, roles.id]
                .into_iter()
                .flatten()
                .any(|at| sheet.names[at].has(word))
        };
        let has_keys = roles
            .id
            .and_then(|at| sheet.first_cells(at).next())
            .is_some_and(|id| {
                sheet.names.iter().any(|name| name.has(Word::Task)) && issue_key_in(id).is_some()
            });
        let hours = roles
            .unit
            .map(|unit| unit.hours(sheet.calendar) * median(&pick(&rows.efforts, &rows.finished)));
        match hours {
            _ if sheet.is_tracker() || roles.in_points || has_keys => Noun::Issue,
            _ if is_called(Word::Project) => Noun::Project,
            Some(..=Noun::TASK_HOURS) => Noun::Task,
            _ if is_called(Word::Task) || rows.efforts.iter().all(|effort| effort.is_nan()) => {
                Noun::Item
            }
            _ => Noun::Project,
        }
    }

    /// Trackers have long headers for the epic, so the word alone finds it.
    fn group_column(&self, option: &str, by: &str) -> Result<usize> {
        let table = &self.sheet.table;
        let epics = || {
            self.epic_column()
                .filter(|_| Name::new(by).has_any(&EPIC_WORDS))
        };
        table
            .find(by)
            .or_else(epics)
            .map_or_else(|| table.named_by(option, by), Ok)
    }

    /// A parent that is a row goes by its name, and any other value by its commonest spelling.
    fn group_name(&self, at: usize, row: usize) -> Option<String> {
        let categories = self.sheet.categories(at);
        let level = categories.of(row)?;
        let parents = self
            .roles
            .parents
            .as_ref()
            .filter(|parents| parents.columns.contains(&at));
        let Some(parent) = parents.and_then(|parents| parents.of_row[row]) else {
            return Some(categories.levels[level].clone());
        };
        let name = self.roles.row_name(&self.sheet, parent);
        let id = self
            .roles
            .id
            .map(|id| self.sheet.cell(id, parent))
            .filter(|id| !id.is_empty() && *id != name);
        Some(id.map_or_else(|| name.clone(), |id| format!("{id} {name}")))
    }

    /// Of the columns that name parents or epics, the one that most items have.
    pub(super) fn epic_column(&self) -> Option<usize> {
        let Self {
            sheet, roles, rows, ..
        } = self;
        let linked = roles
            .parents
            .iter()
            .flat_map(|parents| parents.columns.iter().copied());
        let named = sheet
            .columns()
            .filter(|&at| sheet.kind(at) != Kind::Date && sheet.names[at].has_any(&EPIC_WORDS));
        let items = || {
            rows.finished
                .iter()
                .copied()
                .chain(rows.to_do.iter().map(|to_do| to_do.row))
        };
        let filled = |at: usize| items().filter(|&row| sheet.is_filled(at, row)).count();
        linked
            .chain(named)
            .filter(|&at| filled(at) > 0)
            .min_by_key(|&at| std::cmp::Reverse(filled(at)))
    }
}
