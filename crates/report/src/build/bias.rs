//! Where estimates go wrong, by group. Backtests and reviews both show it.

use effortcast_core::notice::first_few;
use effortcast_core::stats::bias::GroupBias;

use crate::{Block, Cell, Table};

/// A terminal has room for this many groups.
const BRIEF: usize = 8;

pub(super) fn table(groups: &[GroupBias]) -> Table {
    let row = |group: &GroupBias| {
        let figures =
            [group.seen, group.bias, group.low, group.high].map(|ratio| Cell::fixed(ratio, 2));
        let verdict = if group.differs { "yes" } else { "no" };
        [Cell::from(&group.name), Cell::count(group.items)]
            .into_iter()
            .chain(figures)
            .chain([verdict.into()])
            .collect()
    };
    Table::new(
        "Bias",
        ["Group", "Items", "Seen", "Likely", "Low", "High", "Differs"],
        groups.iter().map(row),
    )
}

/// `whose` goes on to "estimates". There are none without groups.
pub(super) fn blocks(groups: &[GroupBias], whose: &str) -> Vec<Block> {
    if groups.is_empty() {
        return Vec::new();
    }
    let differing = first_few(
        groups
            .iter()
            .filter(|group| group.differs)
            .map(|group| format!("{} (× {:.2})", group.name, group.bias)),
    );
    let verdict = match differing.as_str() {
        "" if groups.len() == 1 => {
            "All the finished work is in one group, so no groups can be compared.".into()
        }
        "" => format!(
            "Against {whose} estimates, no group differs from the rest by more than chance explains."
        ),
        _ => format!(
            "Against {whose} estimates, these groups differ from the rest by more than chance explains: {differing}."
        ),
    };
    let title = "Actual over estimated effort. The likely figure is drawn toward the whole, with a 95% interval";
    let titled = |groups: &[GroupBias], which: &str| {
        Block::Table(Table {
            title: format!("{title}{which}"),
            ..table(groups)
        })
    };
    let which = if groups.len() > BRIEF {
        format!(" (the {BRIEF} largest groups)")
    } else {
        String::new()
    };
    vec![
        Block::Text(verdict),
        Block::Brief(vec![titled(&groups[..groups.len().min(BRIEF)], &which)]),
        Block::Detail(vec![titled(groups, "")]),
    ]
}
