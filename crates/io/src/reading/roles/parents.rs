//! Which item each item is a part of.

use effortcast_core::Result;
use effortcast_core::notice::count;
use itertools::Itertools;

use crate::reading::keys::Keys;
use crate::reading::log::{Basis, Found, Log, Topic};
use crate::reading::sheet::Sheet;
use crate::words::Word;

const PARENT: Topic = Topic {
    about: "parent",
    option: "parent",
};

/// Where no header says so, this share of a column's cells must be other rows' keys.
const LEAST_MATCHED: f64 = 0.8;

/// Links such as "blocked by" join one item to one other. A parent has more children than this.
const LEAST_CHILDREN: f64 = 1.5;

/// Numbers below this are found among running ids by chance.
const LEAST_NUMBER: f64 = 100.0;

#[derive(Debug)]
pub(in crate::reading) struct Parents {
    /// The columns that name a parent.
    pub(in crate::reading) columns: Vec<usize>,
    /// Each row's parent, where that is a row too. Of rows with one key, it is the last.
    pub(in crate::reading) of_row: Vec<Option<usize>>,
}

/// A column that parents may be named by.
struct Target {
    keys: Keys,
    last_rows: Vec<usize>,
}

impl Target {
    fn new(sheet: &Sheet, at: usize) -> Self {
        let last_rows = sheet
            .categories(at)
            .rows()
            .iter()
            .map(|rows| rows[rows.len() - 1])
            .collect();
        Self {
            keys: Keys::of(sheet, at),
            last_rows,
        }
    }

    fn parent(&self, sheet: &Sheet, at: usize, row: usize) -> Option<usize> {
        let level = self
            .keys
            .find(Some(sheet.cell(at, row)).filter(|cell| !cell.is_empty())?)?;
        Some(self.last_rows[level]).filter(|parent| *parent != row)
    }
}

impl Parents {
    /// `labels` are the columns of the id and the name.
    pub(super) fn find(
        sheet: &Sheet,
        free: &[usize],
        labels: [Option<usize>; 2],
        log: &mut Log,
    ) -> Result<Option<Self>> {
        if sheet.is_none(&sheet.options.parent) {
            return Ok(None);
        }
        let free = free
            .iter()
            .copied()
            .filter(|&at| !labels.contains(&Some(at)) && sheet.could_identify(at));
        let candidates = candidates(sheet, &free.clone().collect_vec())?;
        if candidates.is_empty() {
            return Ok(None);
        }
        let other_ids = free
            .filter(|&at| sheet.names[at].is_id() || sheet.is_tracker())
            .filter(|&at| sheet.is_unique(at))
            .sorted_by_key(|&at| !sheet.names[at].is_id());
        let targets = labels
            .into_iter()
            .flatten()
            .chain(other_ids.take(2))
            .map(|at| Target::new(sheet, at))
            .collect_vec();

        let mut parents = Self {
            columns: Vec::new(),
            of_row: vec![None; sheet.len()],
        };
        for found in candidates {
            let Some(links) = links(sheet, &found, &targets) else {
                continue;
            };
            parents
                .of_row
                .iter_mut()
                .zip(&links)
                .for_each(|(parent, link)| *parent = parent.or(*link));
            let evidence = format!(
                "it names another row in {}",
                count(links.iter().flatten().count(), "row")
            );
            parents
                .columns
                .extend(sheet.record(log, PARENT, Some(Found { evidence, ..found })));
        }
        Ok((!parents.columns.is_empty()).then_some(parents))
    }
}

fn candidates(sheet: &Sheet, free: &[usize]) -> Result<Vec<Found>> {
    if let Some(told) = sheet.told("parent", &sheet.options.parent)? {
        return Ok(vec![told]);
    }
    let known = sheet
        .all_known(|layout| layout.parents)
        .into_iter()
        .map(|at| Found::new(at, Basis::Layout, ""));
    let is_named = |at: &&usize| sheet.names[**at].has_any(&[Word::Parent, Word::Container]);
    let named = known
        .chain(free.iter().filter(is_named).copied().map(Found::by_name))
        .unique_by(|found| found.column)
        .collect_vec();
    if !named.is_empty() {
        return Ok(named);
    }
    // Some rows are at the top, and so have none.
    let has_shape = |&at: &usize| {
        sheet.names[at].is_unknown()
            && sheet.filled_share(at) < 1.0
            && sheet
                .figures(at)
                .iter()
                .all(|value| value.is_nan() || *value >= LEAST_NUMBER)
    };
    Ok(free
        .iter()
        .copied()
        .filter(has_shape)
        .map(|at| Found::new(at, Basis::Shape, ""))
        .collect())
}

/// Each row's parent by one column, if that column names parents.
fn links(sheet: &Sheet, found: &Found, targets: &[Target]) -> Option<Vec<Option<usize>>> {
    let at = found.column;
    let filled = (0..sheet.len())
        .filter(|&row| sheet.is_filled(at, row))
        .collect_vec();
    let sample = filled
        .iter()
        .step_by(filled.len().div_ceil(200).max(1))
        .collect_vec();
    let matches = |target: &&Target| {
        sample
            .iter()
            .filter(|row| target.parent(sheet, at, ***row).is_some())
            .count()
    };
    let target = targets.iter().rev().max_by_key(matches)?;
    if found.basis == Basis::Shape
        && (matches(&target) as f64) < LEAST_MATCHED * sample.len() as f64
    {
        return None;
    }
    let links = (0..sheet.len())
        .map(|row| target.parent(sheet, at, row))
        .collect_vec();
    let children = links.iter().flatten().count();
    let has_families =
        children as f64 > LEAST_CHILDREN * links.iter().flatten().unique().count() as f64;
    match found.basis {
        Basis::Shape => has_families,
        Basis::Told => true,
        _ => children > 0,
    }
    .then_some(links)
}
