//! How a history's predictors were read, so that new projects are read the same way.

use effortcast_core::data::Feature;
use effortcast_core::notice::choices;
use serde::{Deserialize, Serialize};

use super::levels;
use crate::Decimal;
use crate::cells::{Calendar, Unit};
use crate::reading::columns::Candidate;
use crate::reading::format::Format;
use crate::reading::roles::Roles;
use crate::reading::sheet::Sheet;

/// What it takes to read new projects for a history. It is stored in saved models.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schema {
    pub(super) predictors: Vec<(Feature, Format)>,
    /// The columns that name and identify a project.
    pub(super) labels: [Option<String>; 2],
    /// The columns whose words count, the title's first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) texts: Vec<String>,
    /// The effort's header and unit, for time already spent. Models of format 1 lack them.
    #[serde(default)]
    pub(super) effort: Option<String>,
    #[serde(default)]
    pub(super) unit: Option<Unit>,
    pub(super) calendar: Calendar,
    /// The history's decimal mark, and its separator. A file with the same separator is taken to
    /// have the same mark.
    pub(super) decimal: Option<Decimal>,
    pub(super) separator: Option<u8>,
}

impl Schema {
    pub(in crate::reading) fn new(sheet: &Sheet, roles: &Roles, predictors: &[&Candidate]) -> Self {
        let header = |at: Option<usize>| at.map(|at| sheet.header(at).into());
        Self {
            predictors: predictors
                .iter()
                .map(|column| (column.feature.clone(), column.format.clone()))
                .collect(),
            labels: [roles.name, roles.id].map(header),
            texts: Vec::new(),
            effort: header(roles.effort),
            unit: roles.unit,
            calendar: sheet.calendar,
            decimal: sheet.options.decimal.or(sheet.conventions().decimal),
            separator: sheet.table.separator,
        }
    }

    pub(in crate::reading) fn with_texts(self, columns: &[String]) -> Self {
        Self {
            texts: columns.to_vec(),
            ..self
        }
    }

    /// The same schema without the names of any categories. It still knows each one when it meets
    /// it.
    ///
    /// The salts are drawn from `source`, so that one history always gives one file, and two share
    /// no hash.
    pub fn without_category_names(mut self, source: &str) -> Self {
        for (feature, format) in &mut self.predictors {
            if let Some(names) = feature.levels() {
                let salt = levels::hash(source, &feature.name);
                *format = Format::Hashed {
                    hashes: names.iter().map(|name| levels::hash(&salt, name)).collect(),
                    salt,
                };
            }
            *feature = feature.with_hidden_levels();
        }
        self.texts.clear();
        self
    }

    /// The hours in one unit of effort, where that is known.
    pub fn hours_per_unit(&self) -> Option<f64> {
        self.unit.map(|unit| unit.hours(self.calendar))
    }

    /// The history's predictors.
    pub fn features(&self) -> impl Iterator<Item = &Feature> {
        self.predictors.iter().map(|(feature, _)| feature)
    }

    /// The columns that are read, and are not predictors themselves.
    pub(super) fn other_headers(&self) -> impl Iterator<Item = &String> {
        let lows = self.predictors.iter().filter_map(|(_, format)| {
            if let Format::Over(low) = format {
                Some(low)
            } else {
                None
            }
        });
        self.labels.iter().flatten().chain(&self.texts).chain(lows)
    }

    pub(super) fn listed(&self) -> String {
        choices(self.features().map(|feature| &feature.name))
    }
}
