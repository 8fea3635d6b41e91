//! Items that have a row for each phase, person or other part.

use effortcast_core::data::MIN_PROJECTS;
use effortcast_core::{Change, Detailed, Error, Result};
use itertools::Itertools;

use super::within::is_constant_within;
use crate::cells::Kind;
use crate::reading::log::{Basis, Found};
use crate::reading::roles::effort;
use crate::reading::shape;
use crate::reading::sheet::Sheet;
use crate::words::Word;

/// No project has more phases than this.
const MOST_PHASES: usize = 15;

/// Two unrelated categories would have had this many equal pairs, so their having none is no
/// chance.
const BEYOND_CHANCE: f64 = 7.0;

/// A column of phases, of which no item has one twice.
struct Crossing {
    key: usize,
    phase: usize,
    /// How many equal pairs two unrelated categories would have.
    expected_repeats: f64,
}

/// The column that names the items, if rows share a name and between them have each phase once.
///
/// # Errors
/// With a question, if each row has an estimate of its own, and so could be an item too.
pub(super) fn key(sheet: &Sheet) -> Result<Option<Found>> {
    let is_title = |at: usize| !sheet.names[at].has(Word::Prose) && sheet.distinct_share(at) > 0.8;
    if sheet.of_kind(Kind::Text).any(is_title) {
        return Ok(None);
    }
    let Some(crossing) = likely_keys(sheet).find_map(|key| Crossing::find(sheet, key)) else {
        return Ok(None);
    };
    let key = crossing.key;
    let told = sheet
        .options
        .target
        .as_ref()
        .and_then(|header| sheet.table.find(header));
    let effort = told.or(effort::named(sheet).into_iter().min().map(|(_, at)| at));
    let Some(effort) = effort.filter(|&at| !is_constant_within(sheet, at, key)) else {
        return Ok(None);
    };
    let is_measure = |&at: &usize| {
        at != effort && at != key && !sheet.names[at].is_id() && !sheet.names[at].is_suspect()
    };
    let (of_whole, own): (Vec<usize>, Vec<usize>) = sheet
        .of_kind(Kind::Number)
        .filter(is_measure)
        .partition(|&at| is_constant_within(sheet, at, key));
    let has_whole_measure = of_whole
        .iter()
        .any(|&at| sheet.categories(at).levels.len() >= MIN_PROJECTS);
    let has_own_estimates = own
        .iter()
        .any(|&at| shape::follows(sheet.figures(at), sheet.figures(effort)) > 0.3);
    let is_beyond_chance = crossing.expected_repeats >= BEYOND_CHANCE;
    if !has_own_estimates && (has_whole_measure || (is_beyond_chance && is_named(sheet, key))) {
        return Ok(Some(Found::new(
            key,
            Basis::Shape,
            format!("each has a row for each {}", sheet.quoted(crossing.phase)),
        )));
    }
    if is_beyond_chance {
        Err(crossing.question(sheet))
    } else {
        Ok(None)
    }
}

fn is_named(sheet: &Sheet, at: usize) -> bool {
    sheet.names[at].is_own_id() || sheet.names[at].is_label()
}

/// The few columns whose values repeat a few times each, the finest first.
fn likely_keys(sheet: &Sheet) -> impl Iterator<Item = usize> {
    let could_be_key = |&at: &usize| {
        (sheet.kind(at) == Kind::Text || (is_named(sheet, at) && sheet.could_identify(at)))
            && (1.0 / MOST_PHASES as f64..=0.75).contains(&sheet.distinct_share(at))
            && (MIN_PROJECTS..=sheet.len().saturating_sub(MIN_PROJECTS))
                .contains(&sheet.categories(at).levels.len())
    };
    sheet
        .columns()
        .filter(could_be_key)
        .sorted_by(|&a, &b| sheet.distinct_share(b).total_cmp(&sheet.distinct_share(a)))
        .take(3)
}

impl Crossing {
    fn find(sheet: &Sheet, key: usize) -> Option<Self> {
        let keys = sheet.categories(key);
        // One row in fifty may be a correction.
        let slips = sheet.len() / 50;
        let is_phase = |&at: &usize| {
            let phases = sheet.categories(at);
            let pairs = (0..sheet.len()).filter_map(|row| keys.of(row).zip(phases.of(row)));
            (2..=MOST_PHASES.min(keys.levels.len())).contains(&phases.levels.len())
                && pairs.duplicates().nth(slips).is_none()
        };
        let is_category = |&at: &usize| {
            at != key && sheet.distinct_share(at) <= 0.5 && sheet.filled_share(at) > 0.9
        };
        let phase = sheet
            .of_kind(Kind::Text)
            .filter(is_category)
            .find(is_phase)?;
        let pairs_within = |at: usize| {
            sheet
                .categories(at)
                .rows()
                .iter()
                .map(|rows| (rows.len() * (rows.len() - 1) / 2) as f64)
                .sum::<f64>()
        };
        let all_pairs = (sheet.len() * (sheet.len() - 1) / 2) as f64;
        let expected_repeats = pairs_within(key) * pairs_within(phase) / all_pairs;
        Some(Self {
            key,
            phase,
            expected_repeats: expected_repeats - 2.0 * slips as f64,
        })
    }

    fn question(&self, sheet: &Sheet) -> Error {
        let [name, part] = [self.key, self.phase].map(|at| sheet.header(at));
        let problem = format!(
            "each \"{name}\" of {} has several rows, one for each \"{part}\"",
            sheet.table.title()
        );
        Error::question(
            problem,
            "say whether to add them up and quote the whole, or to take each row as an item",
        )
        .about([name, part])
        .remedied_by([name, "none"].map(|answer| Change::set("sum_by", answer)))
    }
}
