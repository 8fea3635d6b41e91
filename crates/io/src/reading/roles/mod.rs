//! The columns that name, identify, date and measure the items.

mod dates;
pub(super) mod effort;
mod labels;
mod parents;
mod three_points;

use effortcast_core::Result;
pub(super) use parents::Parents;

use super::layouts::ROLL_UP_SIGN;
use super::log::{Basis, Found, Log, Topic};
use super::sheet::Sheet;
use super::summed::Summed;
use super::{cocomo, shape, units};
use crate::cells::{Kind, Unit};
use crate::words::Name;
use effortcast_core::data::PointScale;

const EFFORT: Topic = Topic {
    about: "effort",
    option: "target",
};
const ID: Topic = Topic {
    about: "id",
    option: "id",
};
const NAME: Topic = Topic {
    about: "name",
    option: "name",
};
const START: Topic = Topic {
    about: "start date",
    option: "date",
};
const FINISH: Topic = Topic {
    about: "finish date",
    option: "finish",
};
const SPENT: Topic = Topic {
    about: "time spent",
    option: "spent",
};

/// Fewer efforts than this can look like story points by chance.
const LEAST_POINTS: usize = 30;

/// What a table is read for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    History,
    /// It need have no effort.
    NewWork,
    /// A history, for its finish dates. It need have no effort either.
    Pace,
}

/// The columns on either side of the team's estimate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ends {
    pub(super) low: usize,
    pub(super) high: usize,
}

#[derive(Debug, Default)]
pub(super) struct Roles {
    pub(super) effort: Option<usize>,
    /// The unit that efforts are given in, where it is known.
    pub(super) unit: Option<Unit>,
    pub(super) spent: Option<usize>,
    pub(super) id: Option<usize>,
    pub(super) name: Option<usize>,
    pub(super) began: Option<usize>,
    pub(super) ended: Option<usize>,
    /// It may be `began` too.
    pub(super) created: Option<usize>,
    pub(super) parents: Option<Parents>,
    /// The team's estimate, where an option, the layout or its header says so. Others are found
    /// from the efforts, and so by the leak guard.
    pub(super) estimate: Option<Found>,
    /// Of a three-point estimate.
    pub(super) ends: Option<Ends>,
    /// Whether the effort is story points, which work has before it is done.
    pub(super) in_points: bool,
    /// The sizes that an option or the layout names.
    pub(super) sizes: Vec<usize>,
    /// The columns that are neither a size nor the estimate, since an option says so.
    pub(super) plain: Vec<usize>,
}

impl Roles {
    pub(super) fn find(
        sheet: &Sheet,
        summed: &Summed,
        purpose: Purpose,
        log: &mut Log,
    ) -> Result<Self> {
        let free = free_columns(sheet)?;
        let ignored = sheet.listed("ignore", &sheet.options.ignore)?;
        let unignored = Vec::from_iter(free.iter().copied().filter(|at| !ignored.contains(at)));
        let dates = dates::find(sheet, summed, &unignored)?;
        let period = dates
            .began
            .as_ref()
            .zip(dates.ended.as_ref())
            .map(|(began, ended)| [began.column, ended.column]);
        let effort = match purpose {
            Purpose::History => Some(effort::find(sheet, summed, period)?),
            Purpose::Pace if summed.effort.is_some() => Some(effort::find(sheet, summed, period)?),
            Purpose::NewWork | Purpose::Pace => sheet
                .told("target", &sheet.options.target)?
                .or_else(|| effort::by_layout(sheet)),
        };
        let mut roles = Self::of_effort(sheet, sheet.record(log, EFFORT, effort))?;
        roles.unit = match &summed.effort {
            Some(summed) => summed.unit,
            None => roles.effort.and_then(|at| units::shown(sheet, at)),
        };
        if purpose != Purpose::Pace {
            roles.find_three_points(sheet);
        }
        roles.in_points = purpose == Purpose::History
            && summed.effort.is_none()
            && roles.has_points_for_effort(sheet);
        roles.unit = roles.unit.filter(|_| !roles.in_points);
        let free = Vec::from_iter(free.into_iter().filter(|at| Some(*at) != roles.effort));
        let labels = labels::find(sheet, summed, &free)?;
        roles.id = sheet.record(log, ID, labels.id);
        roles.name = sheet.record(log, NAME, labels.name);
        roles.began = sheet.record(log, START, dates.began);
        roles.ended = sheet.record(log, FINISH, dates.ended);
        roles.created = dates::created(sheet, roles.began);
        roles.spent = sheet.record(
            log,
            SPENT,
            sheet
                .told("spent", &sheet.options.spent)?
                .or_else(|| effort::spent(sheet, roles.effort)),
        );
        roles.parents = Parents::find(sheet, &free, [roles.id, roles.name], log)?;
        Ok(roles)
    }

    /// Only the effort, and the columns that foretell it.
    pub(super) fn of_effort(sheet: &Sheet, effort: Option<usize>) -> Result<Self> {
        let plain = sheet.listed("plain", &sheet.options.plain)?;
        let mut sizes = sheet.listed("size", &sheet.options.size)?;
        if sizes.is_empty() {
            sizes = sheet.all_known(|layout| layout.sizes);
            sizes.retain(|&at| {
                Some(at) != effort && sheet.kind(at) == Kind::Number && !plain.contains(&at)
            });
        }
        let mut roles = Self {
            effort,
            sizes,
            plain,
            ..Self::default()
        };
        roles.estimate = sheet
            .told("team_estimate", &sheet.options.team_estimate)?
            .or(roles.named_estimate(sheet)?);
        Ok(roles)
    }

    fn named_estimate(&self, sheet: &Sheet) -> Result<Option<Found>> {
        let ignored = sheet.listed("ignore", &sheet.options.ignore)?;
        let is_free = |found: &Found| {
            let at = found.column;
            sheet.kind(at) == Kind::Number
                && Some(at) != self.effort
                && !self.sizes.contains(&at)
                && !self.plain.contains(&at)
                && !ignored.contains(&at)
        };
        let rolled_up = sheet
            .known(|layout| layout.rolled_up_estimate)
            .filter(|_| self.is_rolled_up(sheet));
        let by_layout = rolled_up
            .into_iter()
            .chain(sheet.known(|layout| layout.estimate));
        let by_name = sheet
            .columns()
            .filter(|&at| sheet.names[at].is_team_estimate())
            .map(Found::by_name);
        Ok(by_layout.chain(by_name).find(is_free))
    }

    /// A header that names a size needs only few values. Any other must have no unit, and the usual
    /// story points, and nothing that they could be the hours of.
    fn has_points_for_effort(&self, sheet: &Sheet) -> bool {
        let Some(at) = self.effort else {
            return false;
        };
        let values = shape::positive(sheet.figures(at));
        let is_on_scale = PointScale::of(&values).is_some_and(|scale| scale.holds(&values));
        if names_points(sheet, at) {
            return is_on_scale && shape::are_mostly_points(&values);
        }
        let is_foretold = self.estimate.is_some()
            || !self.sizes.is_empty()
            || sheet.names.iter().any(Name::is_size);
        is_on_scale
            && self.unit.is_none()
            && !is_foretold
            && values.len() >= LEAST_POINTS
            && shape::are_mostly_points(&values)
    }

    /// Whether the export says that the effort includes that of sub-tasks.
    pub(super) fn is_rolled_up(&self, sheet: &Sheet) -> bool {
        self.effort.is_some_and(|at| {
            sheet.header(at).starts_with(ROLL_UP_SIGN)
                || sheet
                    .all_known(|layout| layout.rolled_up_effort)
                    .contains(&at)
        })
    }

    pub(super) fn estimate_column(&self) -> Option<usize> {
        self.estimate.as_ref().map(|found| found.column)
    }

    /// Whether an option or the layout says that a column is a size or the team's estimate.
    pub(super) fn vouch_for(&self, at: usize) -> bool {
        self.sizes.contains(&at)
            || self
                .estimate
                .as_ref()
                .is_some_and(|found| found.column == at && found.basis != Basis::Words)
    }

    /// A row's name, or else its id, or else its number.
    pub(super) fn row_name(&self, sheet: &Sheet, row: usize) -> String {
        let mut cells = [self.name, self.id]
            .into_iter()
            .flatten()
            .map(|at| sheet.cell(at, row));
        cells
            .find(|cell| !cell.is_empty())
            .map_or_else(|| format!("row {}", sheet.table.lines[row]), str::to_owned)
    }
}

/// Whether a header or the layout says that a column is a size.
pub(super) fn names_points(sheet: &Sheet, at: usize) -> bool {
    sheet.names[at].is_size() || sheet.all_known(|layout| layout.sizes).contains(&at)
}

/// The columns that nothing has claimed as predictors.
fn free_columns(sheet: &Sheet) -> Result<Vec<usize>> {
    let options = &sheet.options;
    let lists = [
        ("use", &options.use_only),
        ("keep", &options.keep),
        ("plain", &options.plain),
        ("size", &options.size),
        ("categorical", &options.categorical),
    ];
    let mut is_free = Vec::from_iter(cocomo::drivers(&sheet.table).iter().map(Option::is_none));
    for (option, list) in lists {
        sheet
            .listed(option, list)?
            .into_iter()
            .for_each(|at| is_free[at] = false);
    }
    Ok(sheet.columns().filter(|&at| is_free[at]).collect())
}
