//! What is known of the rows before any status is read.

use super::progress::{Progress, Yardstick};
use crate::cells::Kind;
use crate::reading::log::Found;
use crate::reading::roles::Roles;
use crate::reading::sheet::Sheet;
use crate::words::{Name, Word};
use effortcast_core::Notice;
use effortcast_core::data::State;
use effortcast_core::stats::summary::{known, quantile, share, sorted, span};
use itertools::Itertools;
use std::sync::OnceLock;

/// A column with more values than this is no status.
const MOST_LEVELS: usize = 40;

/// Days. Work may always be open for twice this long, however quick most of it is.
const LEAST_LONG: f64 = 14.0;

/// One value of a status.
pub(super) struct Level {
    pub(super) text: String,
    pub(super) name: Name,
    pub(super) rows: Vec<usize>,
}

pub(super) struct Facts<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) roles: &'a Roles,
    pub(super) efforts: &'a [f64],
    /// Whether each row has a finish date that has passed, if there is a column of them.
    pub(super) dated: Option<Vec<bool>>,
    pub(super) yardstick: OnceLock<Yardstick>,
}

impl Facts<'_> {
    pub(super) fn yardstick(&self) -> &Yardstick {
        self.yardstick
            .get_or_init(|| Yardstick::new(self.sheet, self.roles, self.efforts))
    }

    pub(super) fn dated_share(&self, rows: &[usize]) -> Option<f64> {
        self.dated
            .as_ref()
            .map(|dated| share(rows.iter().map(|&row| dated[row])))
    }

    /// Whether some rows have a finish date and others none.
    pub(super) fn dates_tell(&self) -> bool {
        self.dated
            .as_ref()
            .is_some_and(|dated| !dated.iter().all_equal())
    }

    /// Those of some rows that began so long ago that they would have ended by now.
    pub(super) fn old(&self, rows: &[usize]) -> Vec<usize> {
        let Some((began, ended)) = self.roles.began.zip(self.roles.ended) else {
            return Vec::new();
        };
        let [starts, ends] = [began, ended].map(|at| self.sheet.figures(at));
        let lengths = sorted(known(
            starts.iter().zip(ends).map(|(start, end)| end - start),
        ));
        // One item that took years must not make all others seem young.
        let long = quantile(&lengths, 1.0).min(2.0 * quantile(&lengths, 0.9).max(LEAST_LONG));
        let (_, latest) = span(ends);
        rows.iter()
            .copied()
            .filter(|&row| starts[row] + long < latest)
            .collect()
    }

    /// Whether undated rows are mostly old and have taken their full effort, as archived work has.
    pub(super) fn are_long_over(&self, rows: &[usize], finished: &[usize]) -> bool {
        2 * self.old(rows).len() > rows.len()
            && self.yardstick().judge(rows, finished) != Progress::Short
            && 2 * rows.iter().filter(|&&row| self.efforts[row] > 0.0).count() > rows.len()
    }

    pub(super) fn levels(&self, at: usize) -> Vec<Level> {
        let categories = self.sheet.categories(at);
        let level = |(text, rows): (&String, Vec<usize>)| Level {
            text: text.clone(),
            name: Name::new(text),
            rows,
        };
        categories
            .levels
            .iter()
            .zip(categories.rows())
            .map(level)
            .collect()
    }

    pub(super) fn candidates(&self) -> impl Iterator<Item = usize> {
        let sheet = self.sheet;
        let predicts = sheet
            .listed(
                "use",
                &[&sheet.options.use_only[..], &sheet.options.keep].concat(),
            )
            .unwrap_or_default();
        sheet.of_kind(Kind::Text).filter(move |&at| {
            let is_named = sheet.names[at].has_any(&[Word::Status, Word::Resolution]);
            let has_few =
                || sheet.distinct_share(at) * sheet.first_rows().len() as f64 <= MOST_LEVELS as f64;
            ![self.roles.name, self.roles.id].contains(&Some(at))
                && (is_named || !predicts.contains(&at))
                && has_few()
        })
    }
}

/// One column that says how far work has come.
pub(super) struct Status {
    pub(super) found: Found,
    /// What each of its levels means, where it means anything.
    pub(super) meanings: Vec<Option<State>>,
    /// What an empty cell means.
    pub(super) of_empty: Option<State>,
    pub(super) notice: Option<Notice>,
}

impl Status {
    pub(super) fn new(found: Found, meanings: impl IntoIterator<Item = Option<State>>) -> Self {
        Self {
            found,
            meanings: meanings.into_iter().collect(),
            of_empty: None,
            notice: None,
        }
    }

    pub(super) fn of(&self, sheet: &Sheet, row: usize) -> Option<State> {
        sheet
            .categories(self.found.column)
            .of(row)
            .map_or(self.of_empty, |level| self.meanings[level])
    }

    /// Its values that mean finished.
    pub(super) fn done<'a>(&self, sheet: &'a Sheet) -> Vec<&'a str> {
        let levels = sheet
            .categories(self.found.column)
            .levels
            .iter()
            .zip(&self.meanings);
        levels
            .filter(|(_, meaning)| **meaning == Some(State::Finished))
            .map(|(level, _)| level.as_str())
            .collect()
    }
}
