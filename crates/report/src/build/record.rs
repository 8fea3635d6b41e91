//! A model's track record in words.

use effortcast_core::Coverage;
use effortcast_core::data::{HistorySummary, MIN_PROJECTS, Noun};
use effortcast_core::model::{Model, Standing, TeamRecord, TrackRecord};
use effortcast_core::notice::{count, grouped, plain_header, rounded};

use super::wording::level;
use super::wording::provenance;
use super::wording::using;
use crate::document::percent;
use crate::{Block, Cell, Document, Table};

/// "14%" for a small factor, and "a factor of 2.6" for a large one.
pub(super) fn miss(factor: f64) -> String {
    if factor < 1.6 {
        percent(factor - 1.0)
    } else {
        format!("a factor of {}", rounded(factor, 2))
    }
}

/// What a test supports, as "… were ___".
pub(super) fn closer(standing: Standing) -> &'static str {
    match standing {
        Standing::Closer => "closer than",
        Standing::FurtherOff => "further off than",
        Standing::Unclear => "not clearly closer or further off than",
    }
}

/// Two log errors on the same items, as "off by 30% on average, against 45%".
pub(super) fn misses(ours: f64, theirs: f64) -> String {
    let factors = [ours, theirs].map(f64::exp);
    let [ours, theirs] = match factors.map(miss) {
        [ours, theirs] if ours == theirs => {
            factors.map(|factor| format!("a factor of {factor:.2}"))
        }
        misses => misses,
    };
    format!("off by {ours} on average, against {theirs}")
}

pub(super) fn sentences(
    history: &HistorySummary,
    learner: &str,
    record: &TrackRecord,
    coverage: Coverage,
) -> Vec<Block> {
    if history.rows_used < MIN_PROJECTS {
        return vec![Block::Text(start(history))];
    }
    let by = if learner == "auto" {
        String::new()
    } else {
        format!(" by {learner}")
    };
    let how = if record.in_date_order {
        "each from earlier work only"
    } else {
        "each hidden from the model"
    };
    let text = format!(
        "Learnt{by} from {}, {}. Tried on {} of them, {how}, {} fell in their {} range. Half of those estimates were within {} of the actual effort, against {} for guessing the median.",
        count(
            history.rows_used,
            &format!("finished {}", history.noun.name())
        ),
        using(history),
        grouped(record.projects as f64, 0),
        percent(record.hit_rate),
        level(coverage),
        miss(record.typical_miss),
        miss(record.naive_typical_miss),
    );
    let brief = format!(
        "Learnt{by} from {}. Tried on {} of them, {} fell in their {} range.",
        count(
            history.rows_used,
            &format!("finished {}", history.noun.name())
        ),
        grouped(record.projects as f64, 0),
        percent(record.hit_rate),
        level(coverage),
    );
    let whole = [text]
        .into_iter()
        .chain(record.team.as_ref().map(|own| team(own, history.noun)))
        .map(Block::Text);
    vec![
        Block::Brief(vec![Block::Text(brief)]),
        Block::Detail(whole.collect()),
    ]
}

fn start(history: &HistorySummary) -> String {
    let own = match history.rows_used {
        0 => "They are not your own team's record, since there is no finished work yet.".into(),
        rows => format!(
            "They have begun to move toward your own record, which is {}.",
            count(rows, "finished item")
        ),
    };
    format!(
        "These figures are your own estimates, with ranges from how public teams' estimates overran. {own}"
    )
}

/// "as much as", or "1.2 times".
fn times(ratio: f64) -> String {
    match rounded(ratio, 2).as_str() {
        "1" => "as much as".into(),
        figure => format!("{figure} times"),
    }
}

fn team(team: &TeamRecord, noun: Noun) -> String {
    let overrun = format!(
        "In all, work took {} your own estimate (\"{}\"), and a typical {} {} its own.",
        times(team.overrun),
        plain_header(&team.column),
        noun.name(),
        times(team.typical_overrun),
    );
    let projects = count(team.projects, noun.name());
    let misses = misses(team.our_log_error, team.log_error);
    match team.p_value {
        Some(_) => format!(
            "{overrun} On the {projects} with both, these estimates were {} yours: {misses}.",
            closer(team.standing)
        ),
        None => format!(
            "{overrun} On the {projects} with both, these estimates were {misses} for yours, which is no test of whose are closer."
        ),
    }
}

pub(super) fn table(record: &TrackRecord) -> Table {
    let beside = record
        .team
        .as_ref()
        .filter(|team| team.projects < record.projects);
    let rows = [
        Some(("This model", record.projects, record.log_error)),
        Some((
            "Guessing the median",
            record.projects,
            record.naive_log_error,
        )),
        beside.map(|team| {
            (
                "This model, where the team estimated",
                team.projects,
                team.our_log_error,
            )
        }),
        record
            .team
            .as_ref()
            .map(|team| ("The team's own estimate", team.projects, team.log_error)),
    ];
    let row = |(source, projects, error): (&str, usize, f64)| {
        vec![
            source.into(),
            Cell::count(projects),
            miss(error.exp()).into(),
            Cell::fixed(error, 3),
        ]
    };
    Table::new(
        "Track record",
        ["Estimates from", "Items", "Average miss", "Log error"],
        rows.into_iter()
            .flatten()
            .filter(|_| record.projects > 0)
            .map(row),
    )
}

/// What `train` reports.
pub fn model(model: &Model) -> Document {
    let record = model.track_record(Coverage::default());
    let history = &model.history;
    Document {
        title: format!("Model of {}", history.name),
        blocks: sentences(
            history,
            &model.learner.to_string(),
            &record,
            Coverage::default(),
        ),
        notices: model.notices.clone(),
        provenance: provenance([history], model.seed),
        data: vec![table(&record)],
        sheets: Vec::new(),
    }
}
