//! The epic, milestone or person that each item belongs to.

use effortcast_core::Result;
use effortcast_core::data::WorkItem;

use super::survey::Survey;
use crate::cells::Kind;
use crate::words::{Name, Word};

const EPIC_WORDS: [Word; 2] = [Word::Parent, Word::Container];

impl Survey {
    /// Gives each item to do its group in a column.
    pub(super) fn group(&self, items: &mut [WorkItem], by: &str) -> Result<()> {
        let at = self.group_column(by)?;
        for (item, to_do) in items.iter_mut().zip(&self.rows.to_do) {
            item.group = self.group_name(at, to_do.row);
        }
        Ok(())
    }

    /// Trackers have long headers for the epic, so the word alone finds it.
    fn group_column(&self, by: &str) -> Result<usize> {
        let table = &self.sheet.table;
        let epics = || {
            self.epic_column()
                .filter(|_| Name::new(by).has_any(&EPIC_WORDS))
        };
        table
            .find(by)
            .or_else(epics)
            .map_or_else(|| table.named_by("by", by), Ok)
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
