//! Histories that hold the same projects, and so are no separate evidence.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Serialize;

use crate::Notice;
use crate::data::History;

/// A column tells projects apart if it has this many distinct values for each of its rows.
const LEAST_VARIETY: f64 = 0.5;

/// Fewer matches than this, or a smaller share of the shorter history, can be chance.
const LEAST_ROWS: usize = 5;
const LEAST_SHARE: f64 = 0.2;

/// Two histories with projects in common.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SharedRows {
    /// The shorter one.
    pub history: String,
    /// The other.
    pub with: String,
    /// How many of its rows have the effort of one of the other's, and the same size or like figure.
    pub rows: usize,
}

/// An effort and one other figure of the same project.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mark {
    effort: u64,
    figure: u64,
}

/// What a history's projects can be known by, whatever its columns are called.
struct Marks<'a> {
    history: &'a History,
    columns: Vec<usize>,
    all: HashSet<Mark>,
}

impl<'a> Marks<'a> {
    fn new(history: &'a History) -> Self {
        let frame = &history.data.frame;
        let is_telling = |at: &usize| {
            let distinct = || {
                frame
                    .known(*at)
                    .into_iter()
                    .map(f64::to_bits)
                    .unique()
                    .count()
            };
            frame.features()[*at].levels().is_none()
                && distinct() as f64 >= LEAST_VARIETY * frame.len() as f64
        };
        let marks = Self {
            history,
            columns: (0..frame.width()).filter(is_telling).collect(),
            all: HashSet::new(),
        };
        Self {
            all: (0..frame.len()).flat_map(|row| marks.of(row)).collect(),
            ..marks
        }
    }

    fn of(&self, row: usize) -> impl Iterator<Item = Mark> {
        let data = &self.history.data;
        let figures = self
            .columns
            .iter()
            .map(move |&at| data.frame.row(row)[at])
            .filter(|figure| !figure.is_nan());
        figures.map(move |figure| Mark {
            effort: data.efforts[row].to_bits(),
            figure: figure.to_bits(),
        })
    }

    fn shared_with(&self, longer: &Self) -> Option<SharedRows> {
        let count = self.history.data.len();
        let rows = (0..count)
            .filter(|&row| self.of(row).any(|mark| longer.all.contains(&mark)))
            .count();
        (rows >= LEAST_ROWS && rows as f64 >= LEAST_SHARE * count as f64).then(|| SharedRows {
            history: self.history.name.clone(),
            with: longer.history.name.clone(),
            rows,
        })
    }
}

pub(super) fn shared_rows(histories: &[&History]) -> Vec<SharedRows> {
    if histories.len() < 2 {
        return Vec::new();
    }
    let shortest_first = histories.iter().sorted_by_key(|history| history.data.len());
    let marks = shortest_first
        .map(|history| Marks::new(history))
        .collect_vec();
    marks
        .iter()
        .tuple_combinations()
        .filter_map(|(shorter, longer)| shorter.shared_with(longer))
        .collect()
}

impl SharedRows {
    pub(super) fn notice(&self) -> Notice {
        let Self {
            history,
            with,
            rows,
        } = self;
        let text = format!(
            "{history} shares {rows} rows with {with}, but the tests across histories count the two as separate evidence."
        );
        Notice::warning("shared_rows", text)
    }
}
