//! The columns that identify and name the items.

use effortcast_core::Result;

use crate::cells::Kind;
use crate::cells::is_code;
use crate::reading::log::{Basis, Found};
use crate::reading::shape::{LEAST_VALUES, is_running};
use crate::reading::sheet::Sheet;
use crate::reading::summed::Summed;

/// The least share of rows with a value of their own, where the header says that it is an id, and
/// where it says that it is a name.
const NAMED_ID: f64 = 0.5;
const NAMED_LABEL: f64 = 0.7;

pub(super) struct Labels {
    pub(super) id: Option<Found>,
    pub(super) name: Option<Found>,
}

pub(super) fn find(sheet: &Sheet, summed: &Summed, free: &[usize]) -> Result<Labels> {
    let id = sheet
        .told("id", &sheet.options.id)?
        .or(sheet.known(|layout| layout.id))
        .or_else(|| named_id(sheet, free));
    let others = |taken: &Option<Found>| {
        Vec::from_iter(
            free.iter()
                .copied()
                .filter(|at| taken.as_ref().is_none_or(|taken| taken.column != *at)),
        )
    };
    let name = sheet
        .told("name", &sheet.options.name)?
        .or(sheet.known(|layout| layout.label));
    let name = name.or_else(|| named_label(sheet, &others(&id)));
    let id = id.or_else(|| id_by_shape(sheet, &others(&name)));
    let name = name
        .or_else(|| label_by_shape(sheet, &others(&id)))
        .or_else(|| short_list_label(sheet, &others(&id)));
    let key = summed
        .key
        .as_ref()
        .and_then(|header| sheet.table.find(header));
    let by_key = || {
        Some(Found::new(
            key?,
            Basis::Shape,
            "time or rows were added up by it",
        ))
    };
    let id = id.or_else(|| {
        by_key().filter(|key| name.as_ref().is_none_or(|name| name.column != key.column))
    });
    Ok(Labels { id, name })
}

fn named_id(sheet: &Sheet, free: &[usize]) -> Option<Found> {
    let is_id = |at: &&usize| {
        sheet.names[**at].is_own_id()
            && sheet.could_identify(**at)
            && sheet.distinct_share(**at) > NAMED_ID
    };
    free.iter().find(is_id).copied().map(Found::by_name)
}

fn named_label(sheet: &Sheet, free: &[usize]) -> Option<Found> {
    let labelled = || {
        free.iter()
            .copied()
            .filter(|&at| sheet.names[at].is_label())
    };
    let is_name =
        |&at: &usize| sheet.kind(at) == Kind::Text && sheet.distinct_share(at) > NAMED_LABEL;
    let is_numbering = |&at: &usize| {
        sheet.is_unique(at)
            && sheet
                .first_cells(at)
                .is_sorted_by_key(|cell| (cell.len(), cell))
    };
    labelled()
        .find(is_name)
        .or_else(|| labelled().find(is_numbering))
        .map(Found::by_name)
}

fn id_by_shape(sheet: &Sheet, free: &[usize]) -> Option<Found> {
    let has_shape = |at: usize| match sheet.kind(at) {
        Kind::Text => sheet.first_cells(at).all(is_code),
        Kind::Number => {
            sheet.len() >= LEAST_VALUES
                && sheet.names[at].is_unknown()
                && is_running(sheet.figures(at))
        }
        _ => false,
    };
    let at = free
        .iter()
        .copied()
        .find(|&at| has_shape(at) && sheet.is_unique(at))?;
    Some(Found::new(
        at,
        Basis::Shape,
        "each row has a code or a running number of its own",
    ))
}

fn label_by_shape(sheet: &Sheet, free: &[usize]) -> Option<Found> {
    let is_name = |&at: &usize| {
        sheet.kind(at) == Kind::Text
            && !sheet.names[at].has(crate::words::Word::Prose)
            && sheet.is_unique(at)
    };
    free.iter()
        .copied()
        .find(is_name)
        .map(|at| Found::new(at, Basis::Shape, "each row has a text of its own"))
}

/// A few rows may share a name, or lack one, and still be named by it.
fn short_list_label(sheet: &Sheet, free: &[usize]) -> Option<Found> {
    free.iter()
        .copied()
        .find(|&at| sheet.len() < LEAST_VALUES && sheet.names[at].is_label())
        .map(Found::by_name)
}
