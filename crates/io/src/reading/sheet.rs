//! A table with its cells parsed, and the user's options resolved to its columns.

use effortcast_core::data::pick;
use effortcast_core::notice::{choices, first_few};
use effortcast_core::{Context, Error, Result};
use itertools::Itertools;

use super::format::Format;
use super::sources::{self, Source};
use crate::cells::{Calendar, Conventions, Kind, Parsed, Unit};
use crate::vocabulary::Name;
use crate::{ReadOptions, Table};
use effortcast_core::{Change, Detailed};

pub(super) struct Sheet<'a> {
    pub(super) table: &'a Table,
    pub(super) options: &'a ReadOptions,
    pub(super) source: Option<&'static Source>,
    pub(super) names: Vec<Name>,
    pub(super) parsed: Vec<Parsed>,
    pub(super) calendar: Calendar,
    /// What the file as a whole shows.
    pub(super) conventions: Conventions,
    pub(super) target: usize,
    /// The unit that efforts are given in, where it is known.
    pub(super) unit: Option<Unit>,
}

/// The columns that a flag lists. A name may itself hold a comma.
pub(super) fn listed(table: &Table, lists: &[String], option: &str) -> Result<Vec<usize>> {
    let names = lists.iter().flat_map(|list| {
        match table
            .columns
            .iter()
            .any(|column| column.name.eq_ignore_ascii_case(list.trim()))
        {
            true => vec![list.as_str()],
            false => list
                .split(',')
                .filter(|name| !name.trim().is_empty())
                .collect(),
        }
    });
    names
        .map(|name| table.named_by(option, name.trim()))
        .collect()
}

/// The column of actual effort: the one named, the tracker's, or the one whose name clearly says
/// so.
pub(super) fn target(table: &Table, options: &ReadOptions) -> Result<usize> {
    let (file, quoted) = (&table.source, |at: &usize| {
        format!("\"{}\"", table.columns[*at].name)
    });
    let found = match (&options.target, sources::recognise(table)) {
        (Some(name), _) => table.named_by("target", name)?,
        (None, Some(source)) => {
            sources::first(table, &[source.effort, source.rolled_up.0].concat()).ok_or_else(|| {
                let help = source
                    .effort
                    .first()
                    .map_or("add a column of hours from a timesheet, and name it".into(), |column| {
                        format!("export it again with \"{column}\", or name another column")
                    });
                Error::input(
                    format!(
                        "{file} is a {} export without the time worked; points and elapsed days are not effort",
                        source.name
                    ),
                    help).remedied_by([Change::choose("target")])})?
        }
        (None, None) => {
            let ignored = listed(table, &options.ignore, "ignore")?;
            let calendar = options.calendar()?;
            let numeric = (0..table.columns.len()).filter(|at| !ignored.contains(at) && !table.columns[*at].repeated);
            let numeric =
                numeric.filter(|&at| Parsed::kind_of(&table.columns[at], calendar) == Kind::Number).collect_vec();
            let ranked = numeric.iter().filter_map(|&at| Some((Name::new(&table.columns[at].name).effort_rank()?, at)));
            match ranked.min_set_by_key(|(rank, _)| *rank).into_iter().map(|(_, at)| at).collect_vec()[..] {
                [only] => only,
                [] if numeric.is_empty() => {
                    return Err(Error::input(
                        format!("{file} has no column of numbers"),
                        "give each finished project's effort in a column, and name it").remedied_by([Change::choose("target")]));
                }
                [] => {
                    let names = choices(numeric.iter().map(|&at| &table.columns[at].name));
                    let help = format!("name it; the columns of numbers are {names}");
                    return Err(Error::input(format!("no column of {file} is clearly the actual effort"), help).remedied_by([Change::choose("target")]));
                }
                ref several => {
                    return Err(Error::input(
                        format!("{} in {file} could each be the actual effort", first_few(several.iter().map(quoted))),
                        "choose one").remedied_by(several.iter().map(|&at| Change::set("target", table.columns[at].name.as_str()))));
                }
            }
        }
    };
    let name = &table.columns[found].name;
    match table
        .find(&format!("{name} (2)"))
        .map(|at| &table.columns[at])
    {
        Some(twin)
            if twin.repeated
                && (0..table.len()).any(|row| twin.cell(row) != table.columns[found].cell(row)) =>
        {
            Err(Error::input(
                format!("\"{name}\" appears twice in the header of {file}, with different values"),
                "rename one of the two columns, so that it is clear which is the actual effort",
            ))
        }
        _ => Ok(found),
    }
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        table: &'a Table,
        target: usize,
        options: &'a ReadOptions,
        cx: &Context,
    ) -> Result<Self> {
        let (calendar, source) = (options.calendar()?, sources::recognise(table));
        let mut kinds = vec![None; table.columns.len()];
        let mut force = |names: &[String], option: &str, kind: Kind| {
            listed(table, names, option)
                .map(|columns| columns.into_iter().for_each(|at| kinds[at] = Some(kind)))
        };
        force(&options.categorical, "categorical", Kind::Text)?;
        force(&options.size, "size", Kind::Number)?;
        force(
            options.team_estimate.as_slice(),
            "team_estimate",
            Kind::Number,
        )?;
        force(options.date.as_slice(), "date", Kind::Date)?;
        force(options.finish.as_slice(), "finish", Kind::Date)?;
        kinds[target] = Some(Kind::Number);
        let columns = table.columns.iter().zip(kinds).collect_vec();
        let parsed = cx.map(&columns, |(column, kind), _| {
            let serial = Name::new(&column.name).is_moment() && Parsed::holds_serial_dates(column);
            let kind = kind
                .or(serial.then_some(Kind::Date))
                .unwrap_or_else(|| Parsed::kind_of(column, calendar));
            Ok(Parsed::new(column, kind, calendar))
        })?;
        let names = table
            .columns
            .iter()
            .map(|column| Name::new(&column.name))
            .collect_vec();
        let mut sheet = Self {
            conventions: Conventions::shown_by(parsed.iter()),
            table,
            options,
            source,
            names,
            parsed,
            calendar,
            target,
            unit: None,
        };
        // Nobody reads a tracker's seconds.
        let written = sheet
            .written_unit(target)
            .map(|unit| if source.is_some() { Unit::Hours } else { unit });
        sheet.unit = written.or(sheet.parsed[target].largest_unit.map(|unit| {
            if unit == Unit::Months {
                unit
            } else {
                Unit::Hours
            }
        }));
        Ok(sheet)
    }

    pub(super) fn header(&self, at: usize) -> &str {
        &self.table.columns[at].name
    }

    /// The column that the user names, if any.
    pub(super) fn named(&self, name: &Option<String>, option: &str) -> Result<Option<usize>> {
        name.as_ref()
            .map(|name| self.table.named_by(option, name))
            .transpose()
    }

    /// The first of the tracker's headers for something.
    pub(super) fn known(&self, headers: impl Fn(&Source) -> &[&str]) -> Option<usize> {
        sources::first(self.table, headers(self.source?))
    }

    /// Whether the effort includes that of sub-tasks.
    pub(super) fn is_rolled_up(&self) -> bool {
        self.known(|source| source.rolled_up.0) == Some(self.target)
    }

    /// The unit of a column's plain numbers.
    fn written_unit(&self, at: usize) -> Option<Unit> {
        let timed = |source: &&Source| {
            [
                source.effort,
                source.estimate,
                source.rolled_up.0,
                source.rolled_up.1,
            ]
            .iter()
            .any(|headers| sources::first(self.table, headers) == Some(at))
        };
        // A fraction shows that someone has already turned the seconds into hours.
        let whole = || {
            (0..self.table.len()).all(|row| {
                self.table.columns[at]
                    .cell(row)
                    .parse()
                    .ok()
                    .is_none_or(|value: f64| value.fract() == 0.0)
            })
        };
        match self.source.filter(timed).and_then(|source| source.unit) {
            Some(Unit::Seconds) if !whole() => Some(Unit::Hours),
            unit => unit.or(self.names[at].unit()),
        }
    }

    /// How to read a numeric column. A column of efforts is turned into the history's unit.
    pub(super) fn format(&self, at: usize, is_effort: bool) -> Format {
        let written = self.written_unit(at);
        let wanted = if is_effort {
            self.unit.or(written)
        } else {
            written
        }
        .unwrap_or(Unit::Hours);
        Format::Number {
            written: written.unwrap_or(wanted).seconds(self.calendar),
            wanted: wanted.seconds(self.calendar),
            missing: Vec::new(),
        }
    }

    /// Some ascending rows of a column of numbers or dates.
    pub(super) fn values(&self, at: usize, format: &Format, rows: &[usize]) -> Result<Vec<f64>> {
        let stated = Conventions {
            decimal: self.options.decimal,
            dates: self.options.dates,
        };
        let values = self.parsed[at].values(self.table, at, stated, self.conventions)?;
        let values = format.convert(values, &self.parsed[at]);
        Ok(if rows.len() == values.len() {
            values
        } else {
            pick(&values, rows)
        })
    }
}
