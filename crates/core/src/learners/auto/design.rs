//! The linear model's columns, and what is believed about each before any data is seen.

use effortcast_kernels::Line;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::priors::Priors;
use crate::data::{Dataset, Frame, Meaning, Scale, pick};
use crate::stats::summary::{
    correlation, deviation, mean, median, or, order, quantile, sorted, span,
};

/// At most this many numbers, and this many levels of all categories, get a column. The forest sees
/// the rest.
const MOST_NUMBERS: usize = 60;
const MOST_LEVELS: usize = 200;

/// One kind of column that stands for the amount of work.
struct SizeKind {
    meaning: Meaning,
    /// In the index of size.
    weight: f64,
    /// Of effort in that index, where this is its best part.
    exponent: Prior,
}

impl SizeKind {
    /// The most telling first.
    fn all(priors: &Priors) -> [Self; 3] {
        let kind = |meaning, weight, exponent, spread| Self {
            meaning,
            weight,
            exponent: Prior::Normal(exponent, spread),
        };
        [
            kind(
                Meaning::TeamEstimate,
                priors.estimate_weight,
                priors.estimate_exponent,
                priors.estimate_exponent_spread,
            ),
            kind(
                Meaning::Size,
                1.0,
                priors.size_exponent,
                priors.size_exponent_spread,
            ),
            kind(
                Meaning::Plain,
                priors.count_weight,
                priors.count_exponent,
                priors.count_exponent_spread,
            ),
        ]
    }
}

/// A scale factor adds a hundredth of itself to the exponent of size, taken here at 20,000 lines.
const SCALE_FACTOR: f64 = 0.03;

/// From this many rows, effort may bend as size grows.
const BEND_ROWS: usize = 30;

/// How far the level is expected to move, steadily, over a short history. Past this many rows ever
/// less is put down to such a trend, because the random walk can then follow the level without
/// running on beyond the data.
const TREND: f64 = 0.35;
const TREND_ROWS: f64 = 20.0;

/// What is believed about a coefficient.
#[derive(Clone, Copy, Debug)]
pub(super) enum Prior {
    /// A mean and a standard deviation.
    Normal(f64, f64),
    /// Centred on zero, with tails so heavy that the data can overrule it.
    Student { scale: f64, freedom: f64 },
    /// Probably near zero, and perhaps not: a group that shares its scale, and this column's
    /// multiple of that scale.
    Shrunk(usize, f64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Number {
    feature: usize,
    scale: Scale,
    centre: f64,
    spread: f64,
    /// How many spreads from the centre its own slope is followed. Only the index of size is
    /// followed without limit.
    reach: f64,
    /// Whether being empty has a column of its own.
    flagged: bool,
    /// Whether more of it never means less work.
    #[serde(default)]
    rises: bool,
}

impl Number {
    /// `None` for a category or a constant.
    fn new(frame: &Frame, feature: usize) -> Option<Self> {
        let meaning = frame.features()[feature].meaning;
        let scale = if meaning == Meaning::ScaleFactor {
            Scale::Plain
        } else {
            Scale::of(frame, feature).rounded()
        };
        let values = frame
            .known(feature)
            .into_iter()
            .map(|value| scale.apply(value))
            .collect_vec();
        let is_number = frame.features()[feature].is_number();
        let spread = Some(deviation(&values)).filter(|spread| *spread > 1e-9 && is_number)?;
        let centre = mean(&values);
        let (low, high) = span(&values);
        let reach = ((high - centre).max(centre - low) / spread).max(3.0).ceil();
        let flagged = values.len() + 2 <= frame.len();
        Some(Self {
            feature,
            scale,
            centre,
            spread,
            reach,
            flagged,
            rises: meaning.raises_effort(),
        })
    }

    fn value(&self, row: &[f64]) -> f64 {
        row.get(self.feature).copied().unwrap_or(f64::NAN)
    }

    /// The value on its scale, measured from the centre. An empty cell is at the centre.
    fn offset(&self, row: &[f64]) -> f64 {
        let value = self.value(row);
        or(
            if self.rises {
                self.scale.apply_rising(value)
            } else {
                self.scale.apply(value)
            } - self.centre,
            0.0,
        )
    }

    /// Whether it varies as amounts of work do, and unlike a rating.
    fn is_count(&self, frame: &Frame) -> bool {
        let is_amount = matches!(self.scale, Scale::Log { .. })
            && frame.features()[self.feature].steps().is_none();
        is_amount && self.spread > 0.5 && span(&frame.known(self.feature)).1 > 10.0
    }
}

/// A weighted sum of numbers, whose coefficient is roughly known.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Index(Vec<(Number, f64)>);

impl Index {
    fn of(&self, offset: impl Fn(&Number) -> f64) -> f64 {
        self.0
            .iter()
            .map(|(number, weight)| weight * offset(number))
            .sum()
    }

    /// How fast it grows with one feature.
    fn slope(&self, feature: usize) -> f64 {
        self.of(|number| f64::from(number.feature == feature))
    }

    /// The index of size with its exponent, and then the contrast of each lesser part with the
    /// best.
    fn sizes(frame: &Frame, numbers: &[Number], priors: &Priors) -> Vec<(Self, Prior)> {
        let members = |meaning: Meaning| {
            let fits = |n: &&Number| {
                frame.features()[n.feature].meaning == meaning
                    && (meaning != Meaning::Plain || n.is_count(frame))
            };
            numbers.iter().filter(fits).collect_vec()
        };
        let all = SizeKind::all(priors);
        let kinds = all
            .iter()
            .map(|kind| (members(kind.meaning), kind))
            .filter(|(members, _)| !members.is_empty())
            .collect_vec();
        let Some((best, lesser)) = kinds.split_first() else {
            return vec![(Self(Vec::new()), all[2].exponent)];
        };
        let shared = |members: &[&Number], weight: f64| {
            members
                .iter()
                .map(|n| ((*n).clone(), weight / members.len() as f64))
                .collect_vec()
        };
        let total: f64 = kinds.iter().map(|(_, kind)| kind.weight).sum();
        let index = Self(
            kinds
                .iter()
                .flat_map(|(members, kind)| shared(members, kind.weight / total))
                .collect(),
        );
        // The parts usually deserve their weights, but now and then a team's estimate is far worse
        // than a size.
        let contrast = Prior::Student {
            scale: priors.contrast,
            freedom: 1.0,
        };
        let contrasts = lesser.iter().map(|(members, _)| {
            (
                Self([shared(members, 1.0), shared(&best.0, -1.0)].concat()),
                contrast,
            )
        });
        [(index, best.1.exponent)]
            .into_iter()
            .chain(contrasts)
            .collect()
    }

    fn drivers(frame: &Frame, numbers: &[Number]) -> Self {
        let term = |number: &Number| match frame.features()[number.feature].meaning {
            Meaning::Multiplier => Some((number.clone(), 1.0)),
            Meaning::ScaleFactor => Some((number.clone(), SCALE_FACTOR)),
            _ => None,
        };
        Self(numbers.iter().filter_map(term).collect())
    }
}

/// Turns a row into the model's columns.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Design {
    /// The index of size comes first.
    indices: Vec<Index>,
    numbers: Vec<Number>,
    /// Where along the index of size its slope may change.
    bends: Vec<f64>,
    /// Changes of level over time, as (how many of the latest rows it applies to, its size). Where
    /// they turn out real, recent work sets the level for new work. The last applies to new work
    /// alone, and adds the doubt of one more.
    shifts: Vec<(usize, f64)>,
    /// Over how many rows the level changes by the coefficient of a steady trend, if there are
    /// dates.
    #[serde(default)]
    trend_rows: Option<usize>,
    /// For each category: its feature, and each level's column.
    categories: Vec<(usize, Vec<Option<u32>>)>,
}

/// A row's columns: the first ones, and then the indicators that are 1.
pub(super) struct Row {
    pub(super) dense: Vec<f64>,
    pub(super) ones: Vec<usize>,
}

impl Row {
    pub(super) fn line(&self) -> Line<'_> {
        Line {
            dense: &self.dense,
            ones: &self.ones,
        }
    }
}

impl Design {
    /// The design for rows in date order, and each column's prior.
    pub(super) fn new(data: &Dataset, learnt: &Priors) -> (Self, Vec<Prior>) {
        let frame = &data.frame;
        let logs = data.efforts.iter().map(|effort| effort.ln()).collect_vec();
        let mut numbers = (0..frame.width())
            .filter_map(|at| Number::new(frame, at))
            .collect_vec();
        let drivers = (
            Index::drivers(frame, &numbers),
            Prior::Normal(learnt.drivers, learnt.drivers_spread),
        );
        let known = Index::sizes(frame, &numbers, learnt)
            .into_iter()
            .chain([drivers]);
        let (indices, slopes): (Vec<Index>, Vec<Prior>) = known.unzip();
        let size = &indices[0];
        if numbers.len() > MOST_NUMBERS {
            let weakness = |n: &Number| {
                -or(
                    correlation(&frame.rows().map(|row| n.offset(row)).collect_vec(), &logs).abs(),
                    0.0,
                )
            };
            numbers = pick(
                &numbers,
                &order(&numbers.iter().map(weakness).collect_vec())[..MOST_NUMBERS],
            );
        }
        let sizes = sorted(
            frame
                .rows()
                .map(|row| size.of(|number| number.offset(row)))
                .collect(),
        );
        let bends = [0.15, 0.5, 0.85]
            .iter()
            .filter(|_| data.len() >= BEND_ROWS && !size.0.is_empty())
            // Rounded, so that none is a past project's own size.
            .map(|p| (quantile(&sizes, *p) * 20.0).round() / 20.0)
            .collect_vec();
        let shifts = if data.dates.is_none() {
            Vec::new()
        } else {
            shifts(data.len())
        };

        let mut priors = [vec![Prior::Normal(median(&logs), 10.0)], slopes].concat();
        let mut groups = 0;
        let mut add_group = |columns: usize, multiple: f64| {
            priors.extend(std::iter::repeat_n(
                Prior::Shrunk(groups, multiple),
                columns,
            ));
            groups += usize::from(columns > 0);
            (priors.len() - columns) as u32
        };
        let singles = numbers
            .iter()
            .flat_map(|number| [1, usize::from(number.flagged)]);
        singles.for_each(|columns| _ = add_group(columns, 1.0));
        add_group(bends.len(), learnt.bend_multiple);
        add_group(shifts.len(), 1.0);
        let trend_rows = (data.dates.is_some()).then_some(data.len());
        let trend_column = add_group(usize::from(trend_rows.is_some()), 1.0) as usize;
        let counts = (0..frame.width())
            .map(|at| frame.level_counts(at))
            .collect_vec();
        let rarest = counts
            .iter()
            .flatten()
            .sorted()
            .rev()
            .nth(MOST_LEVELS)
            .copied()
            .unwrap_or(0);
        let has_column = |count: &usize| *count > rarest && *count < data.len();
        let category = |(at, counts): (usize, &Vec<usize>)| {
            let mut columns = add_group(
                counts.iter().filter(|count| has_column(count)).count(),
                learnt.category_multiple,
            )..;
            (
                at,
                counts
                    .iter()
                    .map(|count| has_column(count).then(|| columns.next()).flatten())
                    .collect(),
            )
        };
        let categories = counts
            .iter()
            .enumerate()
            .filter(|(_, counts)| counts.iter().any(has_column))
            .map(category)
            .collect();
        if trend_rows.is_some() {
            priors[trend_column] = Prior::Student {
                scale: TREND * (TREND_ROWS / data.len() as f64).min(1.0),
                freedom: 2.0,
            };
        }
        (
            Self {
                indices,
                numbers,
                bends,
                shifts,
                trend_rows,
                categories,
            },
            priors,
        )
    }

    /// `age` is 0 for new work, 1 for the latest row, and so on.
    pub(super) fn row(&self, row: &[f64], age: usize) -> Row {
        self.columns(row, age, |number| number.offset(row))
    }

    /// [`Self::row`] with every size and the team's estimate at their centres.
    pub(super) fn row_of_usual_size(&self, row: &[f64], age: usize) -> Row {
        self.columns(row, age, |number| {
            if number.rises {
                0.0
            } else {
                number.offset(row)
            }
        })
    }

    /// Each slope that ln(effort) can have in a size or the team's estimate, as weights of the
    /// coefficients.
    pub(super) fn slopes_in_sizes(&self) -> Vec<Row> {
        let Some(size) = self.indices.first() else {
            return Vec::new();
        };
        let mut slopes = Vec::new();
        for (number, weight) in size.0.iter().filter(|(number, _)| number.rises) {
            // A number's own slope ends at its reach, and each bend counts against the slope until
            // it is passed.
            for (within_reach, passed) in [true, false]
                .into_iter()
                .cartesian_product(0..=self.bends.len())
            {
                let mut dense = vec![0.0];
                dense.extend(self.indices.iter().map(|index| index.slope(number.feature)));
                for other in &self.numbers {
                    dense.push(
                        f64::from(within_reach && other.feature == number.feature) / other.spread,
                    );
                    dense.extend(other.flagged.then_some(0.0));
                }
                dense.extend(
                    (0..self.bends.len()).map(|bend| if bend < passed { *weight } else { -weight }),
                );
                slopes.push(Row {
                    dense,
                    ones: Vec::new(),
                });
            }
        }
        slopes
    }

    fn columns(&self, row: &[f64], age: usize, offset: impl Fn(&Number) -> f64 + Copy) -> Row {
        let parts =
            self.indices.len() + 2 * self.numbers.len() + self.bends.len() + self.shifts.len();
        let mut dense = Vec::with_capacity(parts + 2);
        dense.push(1.0);
        dense.extend(self.indices.iter().map(|index| index.of(offset)));
        let size = dense.get(1).copied().unwrap_or(0.0);
        for number in &self.numbers {
            dense.push(
                (offset(number) / number.spread)
                    .max(-number.reach)
                    .min(number.reach),
            );
            dense.extend(
                number
                    .flagged
                    .then(|| f64::from(number.value(row).is_nan())),
            );
        }
        dense.extend(self.bends.iter().map(|bend| (size - bend).abs()));
        dense.extend(
            self.shifts
                .iter()
                .map(|(rows, size)| if age <= *rows { *size } else { 0.0 }),
        );
        dense.extend(
            self.trend_rows
                .map(|rows| 0.5 - age.min(rows) as f64 / rows as f64),
        );
        let one = |(at, columns): &(usize, Vec<Option<u32>>)| {
            *columns.get(*row.get(*at).filter(|level| !level.is_nan())? as usize)?
        };
        Row {
            dense,
            ones: self
                .categories
                .iter()
                .filter_map(one)
                .map(|column| column as usize)
                .collect(),
        }
    }
}

/// A random walk in coarse steps, which halve in length towards the present. Shorter runs of luck
/// are not drift.
fn shifts(count: usize) -> Vec<(usize, f64)> {
    let shortest = (count / 30).max(4);
    let spans = std::iter::successors(Some(count * 3 / 4), |rows| Some(rows / 2))
        .take_while(|rows| *rows >= shortest);
    spans
        .chain([0])
        .map(|rows| (rows, (rows.max(shortest) as f64 / count as f64).sqrt()))
        .collect()
}
