//! In a list of new work, which rows with nothing but a name are headings and notes, and which are
//! items that nobody has sized yet.

use itertools::Itertools;

use crate::cells::is_figure;
use crate::reading::furniture::filled;
use crate::reading::roles::Roles;
use crate::reading::sheet::Sheet;

/// The headings and notes, in order.
pub(super) fn find(sheet: &Sheet, roles: &Roles) -> Vec<usize> {
    let predictors = sheet
        .listed("keep", &sheet.options.keep)
        .unwrap_or_default();
    let is_label = |at: usize| {
        [roles.name, roles.id].contains(&Some(at)) || (at == 0 && !predictors.contains(&at))
    };
    let has_only_name = |row: &usize| {
        filled(&sheet.table, *row)
            .exactly_one()
            .is_ok_and(|(at, cell)| is_label(at) && !is_figure(cell))
    };
    let (bare, described): (Vec<usize>, Vec<usize>) = (0..sheet.len()).partition(has_only_name);
    let Some(&last) = described.last() else {
        return Vec::new();
    };
    // An item may lack its one figure, but hardly all of several that the others have.
    let is_full = |row: &usize| filled(&sheet.table, *row).count() > 2;
    if described.iter().all(is_full) && bare.len() <= described.len() + 2 {
        return bare;
    }
    let (above, below) = bare.split_at(bare.partition_point(|row| *row < last));
    let lines = &sheet.table.lines;
    let are_headings = above.len() > 1
        && above[0] == 0
        && above
            .iter()
            .all(|row| described.binary_search(&(row + 1)).is_ok());
    let are_notes = below
        .first()
        .is_some_and(|&first| lines[first] > lines[first - 1] + 1);
    [(above, are_headings), (below, are_notes)]
        .into_iter()
        .filter(|(_, are)| *are)
        .flat_map(|(rows, _)| rows.to_vec())
        .collect()
}
