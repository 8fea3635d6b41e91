//! A hierarchy that is written as an outline, as Azure DevOps exports a tree.
//!
//! Each row's title is in one of `Title 1`, `Title 2` and so on. That gives its depth, and its
//! parent is the nearest row above that is less deep.

use effortcast_core::Result;
use itertools::Itertools;

use crate::{Column, Table};

/// The same table with one `Title` and a `Parent`, if it is an outline.
pub(super) fn flatten(table: &mut Table) -> Result<()> {
    let levels = (1..)
        .map_while(|depth| table.find(&format!("Title {depth}")))
        .collect_vec();
    let depth = |row: usize| {
        levels
            .iter()
            .positions(|&at| !table.columns[at].cell(row).is_empty())
            .exactly_one()
            .ok()
    };
    let Some(depths) = (0..table.len())
        .map(depth)
        .collect::<Option<Vec<_>>>()
        .filter(|_| levels.len() > 1)
    else {
        return Ok(());
    };
    let id = table.find("ID");
    let mut titles = Column::new("Title");
    let mut parents = Column::new("Parent");
    let mut ancestors: Vec<usize> = Vec::new();
    for (row, &depth) in depths.iter().enumerate() {
        let title = |row: usize| table.columns[levels[depths[row]]].cell(row);
        ancestors.retain(|&above| depths[above] < depth);
        titles.push(title(row));
        parents.push(ancestors.last().map_or("", |&parent| {
            id.map_or(title(parent), |id| table.columns[id].cell(parent))
        }));
        ancestors.push(row);
    }
    levels
        .iter()
        .sorted()
        .rev()
        .for_each(|&at| drop(table.columns.remove(at)));
    table.add(titles)?;
    if table.find("Parent").is_none() {
        table.add(parents)?;
    }
    Ok(())
}
