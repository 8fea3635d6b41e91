//! Another table's columns, or its time, beside the items. A join never adds a row.

use effortcast_core::notice::{count, first_few};
use effortcast_core::stats::summary::span;
use effortcast_core::{Context, Detailed, Notice, Result};
use itertools::Itertools;

use super::entries::{Entries, Tallies, Tally, days_of, time_of};
use super::link::{Link, Pair};
use super::sum::{LAST_ENTRY, describe, running_notice};
use crate::cells::Kind;
use crate::reading::log::{Basis, Log, Topic};
use crate::reading::sheet::Sheet;
use crate::reading::summed::{Summed, SummedEffort, TimeLog};
use crate::words::Word;

const KEY: Topic = Topic {
    about: "joined by",
    option: "id",
};

fn record(items: &Sheet, other: &Sheet, link: &Link, log: &mut Log) {
    let named = link.are_named().into_iter().filter(|named| *named).count();
    let evidence = format!(
        "{} of {} names {named} of its {}",
        other.quoted(link.reference),
        other.table.title(),
        count(link.items, "item")
    );
    log.decide(KEY, items.header(link.key), Basis::Shape, evidence);
}

/// The items that the other table does not name.
fn lacking_notice(items: &Sheet, other: &Sheet, link: &Link) -> Option<Notice> {
    let are_named = link.are_named();
    let levels = items.categories(link.key);
    let rows = (0..items.len())
        .filter(|&row| levels.of(row).is_none_or(|level| !are_named[level]))
        .collect_vec();
    let keys = first_few(rows.iter().map(|&row| items.cell(link.key, row)));
    let text = format!(
        "{} has nothing for {} of {}: {keys}.",
        other.table.title(),
        count(rows.len(), "row"),
        items.table.title()
    );
    (!rows.is_empty()).then(|| {
        Notice::note("unmatched", text).in_rows(rows.iter().map(|&row| items.table.lines[row]))
    })
}

/// The other table's keys that name no item.
fn strays<'a>(
    other: &'a Sheet,
    link: &'a Link,
) -> impl Iterator<Item = (usize, &'a String)> + Clone {
    other
        .categories(link.reference)
        .levels
        .iter()
        .enumerate()
        .filter(|(level, _)| link.named[*level].is_none())
}

pub(super) fn columns(items: Sheet, other: &Sheet, log: &mut Log) -> Result<Sheet> {
    let link = Link::find(&items, other)?;
    record(&items, other, &link, log);
    let added = other
        .columns()
        .filter(|&at| at != link.reference && items.table.find(other.header(at)).is_none())
        .collect_vec();
    let references = other.categories(link.reference);
    let mut row_of_item: Vec<Option<usize>> = vec![None; link.items];
    let mut disagreeing = Vec::new();
    for (row, item) in
        (0..other.len()).filter_map(|row| Some((row, link.named[references.of(row)?]?)))
    {
        let differs = |earlier: usize| {
            added
                .iter()
                .any(|&at| other.cell(at, earlier) != other.cell(at, row))
        };
        disagreeing.extend(
            row_of_item[item]
                .replace(row)
                .is_some_and(differs)
                .then_some(row),
        );
    }
    if !disagreeing.is_empty() {
        let keys = first_few(
            disagreeing
                .iter()
                .map(|&row| other.cell(link.reference, row))
                .unique(),
        );
        let text = format!(
            "{} has rows that disagree for {keys}. The last of each is used.",
            other.table.title()
        );
        log.notices.push(
            Notice::warning("repeated_id", text)
                .in_rows(disagreeing.iter().map(|&row| other.table.lines[row])),
        );
    }
    let strays = strays(other, &link).map(|(_, key)| key).collect_vec();
    if !strays.is_empty() {
        let text = format!(
            "{} of {} matched nothing: {}.",
            count(strays.len(), "item"),
            other.table.title(),
            first_few(strays)
        );
        log.notices
            .push(Notice::warning("unmatched", text).about([other.header(link.reference)]));
    }
    log.notices.extend(lacking_notice(&items, other, &link));

    let levels = items.categories(link.key);
    let rows = (0..items.len())
        .map(|row| row_of_item[levels.of(row)?])
        .collect_vec();
    let Sheet {
        mut table, options, ..
    } = items;
    for at in added {
        table.add(settled(other, at).gather(&rows))?;
    }
    Sheet::new(table, &options)
}

/// A column as its own file means it. Another file may have another decimal mark or order of dates.
fn settled(sheet: &Sheet, at: usize) -> std::borrow::Cow<'_, crate::Column> {
    use std::borrow::Cow;
    let parsed = sheet.parsed(at);
    match sheet.values(at) {
        Ok(values)
            if parsed.is_unclear() && parsed.faulty.is_empty() && parsed.durations.is_empty() =>
        {
            Cow::Owned(match sheet.kind(at) {
                Kind::Date => days_of(sheet.header(at), values.iter().copied()),
                _ => crate::Column::of_numbers(sheet.header(at), values.to_vec()),
            })
        }
        _ => Cow::Borrowed(&sheet.table.columns[at]),
    }
}

pub(super) fn time(
    items: Sheet,
    mut other: Sheet,
    log: &mut Log,
    cx: &Context,
) -> Result<(Sheet, Summed)> {
    let entries = Entries::of(&other)?;
    let pair = Pair::find(&items, &other)?;
    // A timesheet can have a million rows. Only one that may overlap itself needs all its cells.
    if !other.table.is_stacked() {
        other.forget_text_but(pair.reference);
    }
    let other = &other;
    let parse = |_: &Context| {
        [entries.time]
            .into_iter()
            .chain(entries.day)
            .try_for_each(|at| other.values(at).map(drop))
    };
    let (link, ()) = cx.join(0.5, |_| Ok(pair.link(&items, other)), parse)?;
    record(&items, other, &link, log);
    let tallies = entries.tally(other, link.reference, log)?;
    let mut by_item = vec![Tally::default(); link.items];
    for (item, tally) in link
        .named
        .iter()
        .zip(&tallies.by_level)
        .filter_map(|(item, tally)| Some(((*item)?, tally)))
    {
        by_item[item] = by_item[item].plus(*tally);
    }
    log.notices
        .extend(stray_time_notice(other, &link, &tallies));
    log.notices.extend(lacking_notice(&items, other, &link));
    let levels = items.categories(link.key);
    let tells_state = |at: usize| {
        items.names[at].has_any(&[Word::Status, Word::Stage, Word::Finish])
            || items.kind(at) == Kind::Date
    };
    if !items.columns().any(tells_state) {
        log.notices.extend(running_notice(&levels.levels, &by_item));
    }

    let of_rows = (0..items.len())
        .map(|row| levels.of(row).map(|item| by_item[item]).unwrap_or_default())
        .collect_vec();
    let key = Some(items.header(link.key).into());
    let unit = tallies.unit;
    let time_log = entries
        .day
        .map(|_| time_log(&items, &link, tallies))
        .transpose()?;
    let Sheet {
        mut table, options, ..
    } = items;
    let evidence = format!(
        "it is the sum of each item's entries in {}",
        other.table.title()
    );
    let own = other.header(entries.time);
    let header = if table.find(own).is_some() {
        format!("{own} (timesheet)")
    } else {
        own.into()
    };
    let header = table.add(time_of(&header, of_rows.iter().copied()))?;
    let mut summed = Summed {
        effort: Some(SummedEffort {
            header,
            unit,
            evidence,
            parts: Vec::new(),
        }),
        key,
        time_log,
        ..Summed::default()
    };
    if entries.day.is_some() {
        summed.first_entry = Some(table.add(days_of(
            "First entry",
            of_rows.iter().map(|tally| tally.first_day),
        ))?);
        summed.last_entry = Some(table.add(days_of(
            LAST_ENTRY,
            of_rows.iter().map(|tally| tally.last_day),
        ))?);
    }
    Ok((Sheet::new(table, &options)?, summed))
}

fn time_log(items: &Sheet, link: &Link, tallies: Tallies) -> Result<TimeLog> {
    let (_, last_day) = span(
        &tallies
            .by_level
            .iter()
            .map(|tally| tally.last_day)
            .collect_vec(),
    );
    let mut by_item = vec![Vec::new(); link.items];
    for (item, mut entries) in link
        .named
        .iter()
        .zip(tallies.logs)
        .filter_map(|(item, entries)| Some(((*item)?, entries)))
    {
        entries.append(&mut by_item[item]);
        by_item[item] = entries;
    }
    let levels = items.categories(link.key);
    let item_of_row = (0..items.len()).map(|row| levels.of(row)).collect();
    Ok(TimeLog {
        by_item,
        item_of_row,
        until: items.options.given_today()?.unwrap_or(last_day),
    })
}

fn stray_time_notice(other: &Sheet, link: &Link, tallies: &Tallies) -> Option<Notice> {
    let time = |level: usize| tallies.by_level[level].time;
    let lost = strays(other, link)
        .map(|(level, _)| tallies.by_level[level])
        .fold(tallies.unnamed, Tally::plus);
    let largest = strays(other, link)
        .sorted_by(|a, b| time(b.0).total_cmp(&time(a.0)))
        .map(|(_, key)| key.as_str());
    let keys = first_few(largest.chain((tallies.unnamed.entries > 0).then_some("(empty)")));
    let text = format!(
        "{} of {} matched no item: {keys}.",
        describe(lost, tallies.unit),
        other.table.title()
    );
    (lost.entries > 0)
        .then(|| Notice::warning("unmatched", text).about([other.header(link.reference)]))
}
