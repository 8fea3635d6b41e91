//! What the user is told of the columns.

use std::collections::BTreeMap;

use effortcast_core::data::Meaning;
use effortcast_core::notice::{count, first_few, plain_header};
use effortcast_core::{Change, Detailed, Notice};
use itertools::Itertools;

use super::candidate::Candidate;
use super::verdict::{Reason, Verdict};
use crate::reading::log::{Basis, Decision, Found, Log, Topic};
use crate::reading::sheet::Sheet;
use crate::reading::survey::Survey;

const ESTIMATE: Topic = Topic {
    about: "team's estimate",
    option: "team_estimate",
};
const SIZE: Topic = Topic {
    about: "size",
    option: "size",
};

/// A remedy lists at most this many columns.
const MOST_LISTED: usize = 6;

/// One notice for each reason, naming its columns, and those of the predictors themselves.
pub(in crate::reading) fn notices(sheet: &Sheet, verdicts: &[Verdict]) -> Vec<Notice> {
    let mut grouped = BTreeMap::<_, Vec<&str>>::new();
    for (at, verdict) in verdicts.iter().enumerate() {
        let is_told = |reason: &&Reason| match reason {
            _ if verdict.wanted => reason.is_leak(),
            Reason::Role(_) | Reason::Ignored | Reason::NotUsed | Reason::TooEarly => false,
            // A tracker's repeated header is named once.
            _ => {
                !(sheet.is_tracker() && sheet.table.columns[at].repeated)
                    || matches!(reason, Reason::FurtherValue | Reason::Empty)
            }
        };
        if let Some(reason) = verdict.reason.as_ref().filter(is_told) {
            grouped
                .entry((verdict.wanted, reason))
                .or_default()
                .push(sheet.header(at));
        }
    }
    let mut notices = grouped
        .into_iter()
        .map(|((wanted, reason), headers)| of_reason(reason, wanted, headers))
        .collect_vec();

    let predictors = || {
        verdicts
            .iter()
            .enumerate()
            .filter_map(|(at, verdict)| Some((at, verdict.predictor()?)))
    };
    let named = |is: &dyn Fn(usize, &Candidate) -> bool| {
        Some(first_few(
            predictors()
                .filter(|(at, candidate)| is(*at, candidate))
                .map(|(at, _)| sheet.quoted(at)),
        ))
        .filter(|names| !names.is_empty())
    };
    if let Some(merged) = named(&|_, candidate| candidate.merged) {
        notices.push(Notice::note(
            "merged_categories",
            format!("Merged categories that differ only in case or spaces in {merged}."),
        ));
    }
    if let Some(repeated) = named(&|at, _| sheet.table.columns[at].repeated) {
        let text = format!(
            "A header is repeated. Each of its columns predicts separately, the later as {repeated}."
        );
        notices.push(Notice::warning("repeated_header", text));
    }
    notices.extend(predictors().flat_map(|(_, candidate)| candidate.notices.clone()));
    notices
}

fn of_reason(reason: &Reason, wanted: bool, headers: Vec<&str>) -> Notice {
    let names = first_few(
        headers
            .iter()
            .map(|header| format!("\"{}\"", plain_header(header))),
    );
    let why = reason.describe();
    let it = if headers.len() == 1 { "it" } else { "them" };
    let keep = [if headers.len() <= MOST_LISTED {
        Change::set(
            "keep",
            headers
                .iter()
                .map(|header| plain_header(header))
                .collect_vec(),
        )
    } else {
        Change::choose("keep")
    }];
    let notice = match reason {
        _ if wanted => Notice::warning(
            "leak",
            format!(
                "Predicting from {names} as asked, but the result may look better than it is: {why}."
            ),
        ),
        Reason::Empty => Notice::note(
            "column_left_out",
            format!(
                "Left out {}: {names}.",
                count(headers.len(), "empty column")
            ),
        ),
        _ if reason.is_surprising_leak() => Notice::warning(
            "leak",
            format!("Left out {names}: {why}. If you know {it} beforehand, keep {it}."),
        )
        .remedied_by(keep),
        _ => {
            let code = if reason.is_leak() {
                "leak"
            } else {
                "column_left_out"
            };
            Notice::note(code, format!("Left out {names}: {why}. You can keep {it}."))
                .remedied_by(keep)
        }
    };
    notice.about(headers)
}

/// Which predictors are the team's estimate and the sizes, and by what evidence.
pub(in crate::reading) fn decisions(survey: &Survey, verdicts: &[Verdict]) -> Vec<Decision> {
    let Survey { sheet, roles, .. } = survey;
    let mut log = Log::default();
    for (at, predictor) in verdicts
        .iter()
        .enumerate()
        .filter_map(|(at, verdict)| Some((at, verdict.predictor()?)))
    {
        let named = roles.estimate.clone().filter(|found| found.column == at);
        let (topic, found) = match predictor.feature.meaning {
            Meaning::TeamEstimate => (
                ESTIMATE,
                named.unwrap_or_else(|| {
                    Found::new(
                        at,
                        Basis::Shape,
                        "it is round, in the effort's unit, and follows it",
                    )
                }),
            ),
            Meaning::Size if named.is_some() => (
                SIZE,
                Found::new(
                    at,
                    Basis::Shape,
                    "it is an estimate, but not in the effort's unit",
                ),
            ),
            Meaning::Size if !sheet.options.size.is_empty() => (SIZE, Found::told(at)),
            Meaning::Size if roles.sizes.contains(&at) => (
                SIZE,
                Found::new(at, Basis::Layout, "the export keeps it there"),
            ),
            Meaning::Size if sheet.names[at].is_size() => (SIZE, Found::by_name(at)),
            Meaning::Size => (
                SIZE,
                Found::new(
                    at,
                    Basis::Shape,
                    "it ranges widely, and effort rises with it more than with any other",
                ),
            ),
            _ => continue,
        };
        sheet.record(&mut log, topic, Some(found));
    }
    log.decisions
}
