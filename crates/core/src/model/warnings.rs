//! What a quote must say about new projects that are unlike the past, and about a past that says
//! little.

use std::collections::BTreeMap;

use super::{Model, TrackRecord};
use crate::Notice;
use crate::data::Projects;
use crate::fitting::{OddValue, Oddity};
use crate::notice::{count, first_few, plain_header};
use crate::{Change, Detailed};
use itertools::Itertools;

/// A model whose log error is above this share of the naive guess's has learnt next to nothing.
const LITTLE_BETTER: f64 = 0.93;

fn remarkable<'a>(model: &'a Model, row: &[f64]) -> impl Iterator<Item = OddValue> + use<'a> {
    let profiles = &model.calibrated.profiles;
    model
        .calibrated
        .odd_values(row)
        .into_iter()
        .filter(|odd| profiles[odd.feature].is_remarkable(odd.oddity))
}

/// Each of one project's odd values, in a few words.
pub(super) fn of_project(model: &Model, projects: &Projects, row: usize) -> Vec<String> {
    remarkable(model, projects.frame.row(row))
        .map(|odd| describe(model, projects, row, odd.feature, odd.oddity))
        .collect()
}

fn describe(model: &Model, projects: &Projects, row: usize, at: usize, oddity: Oddity) -> String {
    let feature = &projects.frame.features()[at];
    let name = plain_header(&feature.name);
    let noun = model.history.noun.name();
    let value = feature.show(projects.frame.row(row)[at]);
    match (oddity, model.calibrated.profiles[at].span) {
        (Oddity::Outside, Some((low, high))) => {
            format!(
                "{name} is {value}, outside the {} to {} of past {noun}s",
                feature.show(low),
                feature.show(high)
            )
        }
        (Oddity::Empty, _) => format!("{name} is empty"),
        _ => format!("{name} is {value}, which no past {noun} was"),
    }
}

/// One notice for each feature and kind of oddity, by how much the feature matters.
pub(super) fn of_oddities(model: &Model, projects: &Projects) -> Vec<Notice> {
    let mut grouped = BTreeMap::<_, Vec<usize>>::new();
    for (row, values) in projects.frame.rows().enumerate() {
        for odd in remarkable(model, values) {
            grouped
                .entry((odd.oddity, odd.feature))
                .or_default()
                .push(row);
        }
    }
    let bounded = !model.calibrated.fitted.learnt.extrapolates();
    let notice = |((oddity, at), rows): ((Oddity, usize), Vec<usize>)| {
        let feature = &projects.frame.features()[at];
        let named = |&row: &usize| match oddity {
            Oddity::Empty => projects.items[row].name.clone(),
            _ => format!(
                "{} ({})",
                projects.items[row].name,
                feature.show(projects.frame.row(row)[at])
            ),
        };
        let who = first_few(rows.iter().map(named));
        let name = plain_header(&feature.name);
        let noun = model.history.noun.name();
        let wider = if rows.len() == 1 {
            "Its range is wider"
        } else {
            "Their ranges are wider"
        };
        let notice = match (oddity, model.calibrated.profiles[at].span) {
            (Oddity::Outside, Some((low, high))) => {
                let low = feature.show(low);
                let high = feature.show(high);
                let learner = model.learner.name();
                let limit = if bounded {
                    format!(", and {learner} cannot follow a trend beyond the projects it has seen")
                } else {
                    String::new()
                };
                Notice::warning(
                    "outside_range",
                    format!(
                        "\"{name}\" is outside the {low} to {high} of past {noun}s for {who}. {wider}{limit}."
                    ),
                )
            }
            (Oddity::Empty, _) => Notice::warning(
                "empty_cell",
                format!("\"{name}\" is empty for {who}. {wider}."),
            ),
            _ => Notice::warning(
                "unseen_category",
                format!("No past {noun} has the \"{name}\" of {who}. {wider}."),
            ),
        };
        notice
            .about([&feature.name])
            .in_rows(rows.iter().filter_map(|&row| projects.items[row].line))
    };
    let importance = |at: usize| model.calibrated.profiles[at].importance;
    grouped
        .into_iter()
        .sorted_by(|((_, a), _), ((_, b), _)| importance(*b).total_cmp(&importance(*a)))
        .map(notice)
        .collect()
}

/// Says so if the history cannot support much.
pub(super) fn of_history(model: &Model, record: &TrackRecord) -> Vec<Notice> {
    let rows = model.history.rows_used;
    let features = model.features.len();
    let wide = (features >= rows).then(|| {
        let text = format!(
            "There are more predictors ({features}) than the {} can tell apart.",
            count(rows, "row")
        );
        Notice::warning(
            "more_predictors_than_rows",
            text + " Add projects, or use only those that matter.",
        )
        .remedied_by([Change::choose("use")])
    });
    let weak = (record.log_error > LITTLE_BETTER * record.naive_log_error).then(|| {
        Notice::warning(
            "little_to_teach",
            "This history has little to teach: the estimates did about as well as guessing the median effort. \
             Rely on the range, and record a size or your own estimate for each item.",
        )
    });
    wide.into_iter().chain(weak).collect()
}
