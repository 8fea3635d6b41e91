//! A column read as a feature, in the way that its kind calls for.

use super::candidate::Candidate;
use super::hints::Hints;
use super::numbers::Numbers;
use crate::cells::{Categories, Kind, is_missing};
use crate::reading::cocomo;
use crate::reading::format::{Format, steps, widths};
use crate::reading::roles::Roles;
use crate::reading::rows::Rows;
use crate::reading::shape::{follows, pairs};
use crate::reading::sheet::Sheet;
use crate::words::{Ladder, Word};
use effortcast_core::Result;
use effortcast_core::data::{Feature, FeatureKind, Meaning, pick};

/// From this many efforts, T-shirt sizes must have this rank correlation with them.
const LEAST_TO_DOUBT_A_SIZE: usize = 12;
const LEAST_FOLLOWING: f64 = 0.15;

impl Candidate {
    pub(in crate::reading) fn new(
        sheet: &Sheet,
        roles: &Roles,
        rows: &Rows,
        hints: &Hints,
        at: usize,
    ) -> Result<Self> {
        let name = sheet.header(at);
        let cells = || rows.finished.iter().map(|&row| sheet.cell(at, row));
        let is_rated = |_: &(Meaning, cocomo::Values)| {
            !hints.categorical.contains(&at)
                && cells().all(|cell| is_missing(cell) || cocomo::rating(cell).is_some())
        };
        Ok(match (sheet.kind(at), hints.drivers[at].filter(is_rated)) {
            (Kind::Text, Some((meaning, values))) => {
                let rate = |cell| cocomo::rating(cell).map_or(f64::NAN, |rating| values[rating]);
                Self::of(
                    Feature::number(name, meaning),
                    Format::Rating(values),
                    cells().map(rate).collect(),
                )
            }
            (Kind::Text | Kind::Empty, _) => {
                let categories = sheet.categories_of(at, &rows.finished);
                let ladder =
                    Ladder::of(&categories.levels).filter(|_| !hints.categorical.contains(&at));
                match ladder {
                    Some(ladder) => {
                        Self::ordered(sheet, roles, at, ladder, &categories, &hints.efforts)
                    }
                    None => {
                        let Categories {
                            levels,
                            values,
                            merged,
                        } = categories;
                        Self {
                            merged,
                            ..Self::of(Feature::category(name, levels), Format::Category, values)
                        }
                    }
                }
            }
            (Kind::Date, _) => Self::of(
                Feature::number(name, Meaning::Plain),
                Format::Date,
                pick(sheet.values(at)?, &rows.finished),
            ),
            (Kind::Number, _) => match roles.ends.filter(|ends| ends.high == at) {
                Some(ends) => {
                    let widths = pick(
                        &widths(sheet.values(ends.low)?, sheet.values(at)?),
                        &rows.finished,
                    );
                    Self::of(
                        Feature::number(name, Meaning::Width),
                        Format::Over(sheet.header(ends.low).into()),
                        widths,
                    )
                }
                None => Numbers {
                    sheet,
                    roles,
                    rows,
                    hints,
                    at,
                }
                .read()?,
            },
        })
    }

    /// S, M and L may be codes for anything, or the size of the team. They are the work's size if
    /// the efforts do not say otherwise.
    fn ordered(
        sheet: &Sheet,
        roles: &Roles,
        at: usize,
        ladder: &Ladder,
        categories: &Categories,
        efforts: &[f64],
    ) -> Self {
        let values = steps(ladder, categories);
        let rises = pairs(&values, efforts).len() < LEAST_TO_DOUBT_A_SIZE
            || follows(&values, efforts) > LEAST_FOLLOWING;
        let is_size = roles.sizes.contains(&at)
            || (ladder.is_size
                && !roles.plain.contains(&at)
                && !sheet.names[at].has(Word::NotSize)
                && rises);
        let feature = Feature {
            name: sheet.header(at).into(),
            kind: FeatureKind::Ordered(ladder.names(&categories.levels).into()),
            meaning: if is_size {
                Meaning::Size
            } else {
                Meaning::Plain
            },
        };
        Self {
            merged: categories.merged,
            ..Self::of(feature, Format::Steps(ladder.clone()), values)
        }
    }
}
