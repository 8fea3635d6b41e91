//! Projects' own durations, which quotes and plans both show.

use effortcast_core::Coverage;
use effortcast_core::model::Duration;
use effortcast_core::notice::rounded;
use itertools::Itertools;

use super::wording::level;
use crate::{Cell, Table};

fn two_digits(value: f64) -> Cell {
    Cell {
        text: rounded(value, 2),
        value: Some(value),
    }
}

/// From each project's name and duration. `None` if there are none.
pub(super) fn table<'a>(
    projects: impl Iterator<Item = (&'a str, Duration)>,
    coverage: Coverage,
) -> Option<Table> {
    let projects = projects.collect_vec();
    let (_, first) = projects.first()?;
    let columns = ["Project", "Weeks", "Low", "High"]
        .into_iter()
        .chain(first.team_size.map(|_| "Average team"));
    let row = |(name, duration): &(&str, Duration)| {
        let weeks = [duration.estimate, duration.low, duration.high].map(|days| days / 7.0);
        [Cell::from(*name)]
            .into_iter()
            .chain(weeks.into_iter().chain(duration.team_size).map(two_digits))
            .collect()
    };
    let title = format!(
        "How long each would run if staffed as past projects were, with {} ranges",
        level(coverage)
    );
    Some(Table::new(title, columns, projects.iter().map(row)))
}

/// Adds each row's duration to a data table, if they have any.
pub(super) fn push_columns(table: &mut Table, durations: &[Duration]) {
    let mut push = |name: &str, of: fn(&Duration) -> Option<f64>| {
        table.push_column(
            name,
            durations.iter().map(|duration| Cell::amount(of(duration))),
        );
    };
    if !durations.is_empty() {
        push("duration_days", |duration| Some(duration.estimate));
        push("duration_low", |duration| Some(duration.low));
        push("duration_high", |duration| Some(duration.high));
        push("team_size", |duration| duration.team_size);
    }
}
