//! What became of each column, for people.

use super::candidate::Candidate;
use super::verdict::{Reason, Verdict};
use crate::cells::{Kind, Unit, show_date};
use crate::reading::format::Format;
use crate::reading::survey::Survey;
use effortcast_core::data::Meaning;
use effortcast_core::notice::rounded;
use effortcast_core::stats::summary::{Summary, known, median};
use serde::Serialize;

/// How one column was read.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ColumnReport {
    /// Its header.
    pub name: String,
    /// `number`, `duration`, `rating`, `ordered`, `category`, `date`, `text` or `empty`.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// `effort`, `part of the effort`, `name`, `start date`, `finish date`, `size`,
    /// `team estimate`, `low estimate`, `text`, `predictor` or `left out`.
    pub role: &'static str,
    /// Why it has that role, where that needs saying.
    pub reason: String,
    /// How many of the projects that are used lack it.
    pub missing: usize,
    /// A number's figures.
    pub summary: Option<Summary>,
    /// A typical project's value, if it predicts and most projects have one: the median, or the
    /// commonest category.
    pub typical: Option<String>,
    /// The unit of that value and of one that is typed, if it is a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<&'static str>,
    /// A category's levels, if it predicts.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<String>>))]
    pub levels: Option<std::sync::Arc<[String]>>,
}

/// A value that reads back as itself.
fn typical(candidate: &Candidate) -> String {
    let centre = candidate.feature.centre(&candidate.values, median);
    match candidate.format {
        Format::Category | Format::Steps(_) => candidate.feature.show(centre),
        Format::Date => show_date(centre),
        _ => rounded(centre / candidate.format.typed().factor(), 6).replace(',', ""),
    }
}

fn typed_unit(survey: &Survey, at: usize, candidate: &Candidate) -> Option<Unit> {
    let Survey { sheet, roles, .. } = survey;
    let Format::Number { written, .. } = candidate.format.typed() else {
        return None;
    };
    let is_time = candidate.format.is_for_machines()
        || Unit::in_header(&sheet.names[at]).is_some()
        || (candidate.feature.meaning == Meaning::TeamEstimate && roles.unit.is_some());
    Unit::lasting(written, sheet.calendar).filter(|_| is_time)
}

impl ColumnReport {
    pub(in crate::reading) fn new(
        survey: &Survey,
        at: usize,
        verdict: &Verdict,
        efforts: &[f64],
    ) -> Self {
        let sheet = &survey.sheet;
        let rows = &survey.rows.finished;
        let predictor = verdict.predictor();
        let candidate = verdict.candidate.as_ref();
        let kind = match (sheet.kind(at), candidate.map(|candidate| &candidate.format)) {
            (Kind::Text, Some(Format::Rating(_))) => "rating",
            (Kind::Text, Some(Format::Steps(_))) => "ordered",
            (Kind::Text, _) if predictor.is_some() => "category",
            (Kind::Text, _) => "text",
            (Kind::Number, _) if sheet.parsed(at).durations.is_empty() => "number",
            (Kind::Number, _) => "duration",
            (Kind::Date, _) => "date",
            (Kind::Empty, _) => "empty",
        };
        let (role, reason) = match (
            predictor.map(|candidate| candidate.feature.meaning),
            &verdict.reason,
        ) {
            (None, Some(Reason::Role(role))) => (*role, String::new()),
            (None, reason) => (
                "left out",
                reason.as_ref().map(Reason::describe).unwrap_or_default(),
            ),
            (Some(Meaning::Size), _) => ("size", String::new()),
            (Some(Meaning::TeamEstimate), _) => ("team estimate", String::new()),
            (Some(Meaning::Multiplier), _) => ("predictor", "a COCOMO cost driver".into()),
            (Some(Meaning::ScaleFactor), _) => ("predictor", "a COCOMO II scale factor".into()),
            (Some(Meaning::Width), _) => (
                "predictor",
                "the high estimate, which counts over the low one".into(),
            ),
            (Some(Meaning::Plain), reason) => (
                "predictor",
                reason
                    .as_ref()
                    .map(|reason| format!("kept as asked, though {}", reason.describe()))
                    .unwrap_or_default(),
            ),
        };
        let numbers = candidate
            .filter(|candidate| {
                candidate.feature.is_number()
                    && !["date", "ordered"].contains(&kind)
                    && candidate.filled > 0
            })
            .map(|candidate| &candidate.values[..]);
        let empty_cells = || {
            rows.iter()
                .filter(|&&row| !sheet.is_filled(at, row))
                .count()
        };
        Self {
            name: sheet.header(at).into(),
            kind,
            role,
            reason,
            missing: candidate.map_or_else(empty_cells, |candidate| rows.len() - candidate.filled),
            summary: if at == survey.effort() {
                Some(efforts)
            } else {
                numbers
            }
            .map(|values| Summary::of(&known(values.iter().copied()))),
            typical: predictor
                .filter(|candidate| {
                    2 * candidate.filled >= rows.len().max(1)
                        && candidate.feature.meaning != Meaning::Width
                })
                .map(typical),
            unit: predictor
                .and_then(|candidate| typed_unit(survey, at, candidate))
                .map(Unit::name),
            levels: predictor.and_then(|candidate| {
                candidate
                    .feature
                    .levels()
                    .or(candidate.feature.steps())
                    .cloned()
            }),
        }
    }
}
