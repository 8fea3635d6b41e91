//! What a user can say about how a history is read. Flags, settings files, the web app and Python
//! all set these.

use crate::cells::{DateOrder, Decimal, Readings};
use effortcast_core::data::Day;
use effortcast_core::{Change, Detailed};
use effortcast_core::{Error, Result};
use serde::{Deserialize, Serialize};

/// What a row is that equals the sum of others and has an ordinary name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Sums {
    /// It is a total, and is left out
    Totals,
    /// It is an item like any other
    Items,
}

/// How to read a history. Whatever is left unset is found from the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "clap",
    derive(clap::Args),
    command(next_help_heading = "Reading the history")
)]
#[serde(default)]
pub struct ReadOptions {
    /// The column of actual effort, or several to add up, as A+B+C; story points, to have them
    /// suggested; or "none"
    #[cfg_attr(feature = "clap", arg(long, value_name = "COL"))]
    pub target: Option<String>,
    /// The column that names each project
    #[cfg_attr(feature = "clap", arg(long, value_name = "COL"))]
    pub name: Option<String>,
    /// The column of each item's id
    #[cfg_attr(feature = "clap", arg(long, value_name = "COL"))]
    pub id: Option<String>,
    /// The column that names each item's parent, or "none"
    #[cfg_attr(feature = "clap", arg(long, value_name = "COL"))]
    pub parent: Option<String>,
    /// The column that says how far each item has come, or "none"
    #[cfg_attr(feature = "clap", arg(long, value_name = "COL"))]
    pub status: Option<String>,
    /// The statuses that mean finished
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "VALUES", value_delimiter = ',')
    )]
    pub done: Vec<String>,
    /// The column of the effort that unfinished work has taken so far (default: the effort's)
    #[cfg_attr(feature = "clap", arg(long, value_name = "COL"))]
    pub spent: Option<String>,
    /// Add up the rows that share a value of this column, as for time entries or phases, or "none"
    #[cfg_attr(feature = "clap", arg(long, value_name = "COL"))]
    pub sum_by: Option<String>,
    /// The column of dates on which work was estimated or began
    #[cfg_attr(feature = "clap", arg(long, value_name = "COL"))]
    pub date: Option<String>,
    /// The column of dates on which work ended
    #[cfg_attr(feature = "clap", arg(long, value_name = "COL"))]
    pub finish: Option<String>,
    /// The columns that measure size, such as function points
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLS"))]
    pub size: Vec<String>,
    /// The column of the team's own estimates
    #[cfg_attr(feature = "clap", arg(long, value_name = "COL"))]
    pub team_estimate: Option<String>,
    /// Predict from exactly these columns; the leak guard then only warns
    #[cfg_attr(feature = "clap", arg(long = "use", value_name = "COLS"))]
    #[serde(rename = "use")]
    pub use_only: Vec<String>,
    /// Predict from these columns too, though they would be left out
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLS"))]
    pub keep: Vec<String>,
    /// Predict from these columns, but as neither a size nor the team's estimate
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLS"))]
    pub plain: Vec<String>,
    /// Leave these columns out
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLS"))]
    pub ignore: Vec<String>,
    /// Read these columns as categories, even if they hold numbers
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLS"))]
    pub categorical: Vec<String>,
    /// The workbook's sheet, by name or by number from 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub sheet: Option<String>,
    /// The header's row, counted from 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub header_row: Option<u32>,
    /// The day on which the question is asked; nothing that ends later is learnt from (default: the
    /// real date)
    #[cfg_attr(feature = "clap", arg(long, value_name = "DATE"))]
    pub today: Option<String>,
    /// What a row is that equals the sum of others and has an ordinary name
    #[cfg_attr(feature = "clap", arg(long))]
    pub sums: Option<Sums>,
    /// The decimal mark, where 1,234 could be read both ways
    #[cfg_attr(feature = "clap", arg(long))]
    pub decimal: Option<Decimal>,
    /// The order of day and month, where 03/04/2025 could be read both ways
    #[cfg_attr(feature = "clap", arg(long))]
    pub dates: Option<DateOrder>,
    /// The numbers that stand for an empty cell, or "none" (default: -1, -99, -999 and -9999, where
    /// nothing else is negative)
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "NUMBERS",
            allow_hyphen_values = true,
            value_delimiter = ','
        )
    )]
    pub missing: Vec<String>,
    /// Hours in a working day, for durations such as "3d 4h" (default: 8)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub hours_per_day: Option<f64>,
    /// Days in a working week (default: 5)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub days_per_week: Option<f64>,
    /// Learn from every row with an effort, whatever its status says
    #[cfg_attr(feature = "clap", arg(long))]
    pub keep_unfinished: bool,
    /// The column whose values are groups, for grouped validation.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub group: Option<String>,
}

impl ReadOptions {
    /// These options, with `base`'s for whatever they leave unset.
    pub fn over(self, base: Self) -> Self {
        let list = |own: Vec<String>, base| if own.is_empty() { base } else { own };
        Self {
            target: self.target.or(base.target),
            name: self.name.or(base.name),
            id: self.id.or(base.id),
            sums: self.sums.or(base.sums),
            parent: self.parent.or(base.parent),
            status: self.status.or(base.status),
            done: list(self.done, base.done),
            spent: self.spent.or(base.spent),
            sum_by: self.sum_by.or(base.sum_by),
            header_row: self.header_row.or(base.header_row),
            today: self.today.or(base.today),
            date: self.date.or(base.date),
            finish: self.finish.or(base.finish),
            size: list(self.size, base.size),
            team_estimate: self.team_estimate.or(base.team_estimate),
            use_only: list(self.use_only, base.use_only),
            keep: list(self.keep, base.keep),
            plain: list(self.plain, base.plain),
            ignore: list(self.ignore, base.ignore),
            categorical: list(self.categorical, base.categorical),
            sheet: self.sheet.or(base.sheet),
            decimal: self.decimal.or(base.decimal),
            dates: self.dates.or(base.dates),
            missing: list(self.missing, base.missing),
            hours_per_day: self.hours_per_day.or(base.hours_per_day),
            days_per_week: self.days_per_week.or(base.days_per_week),
            keep_unfinished: self.keep_unfinished || base.keep_unfinished,
            ..self
        }
    }

    /// These options with one set as a remedy says, or `None` if it is no such change.
    pub fn changed(&self, change: &Change) -> Option<Self> {
        let Change::Set { option, value } = change else {
            return None;
        };
        let mut fields = serde_json::to_value(self).ok()?;
        *fields.get_mut(option)? = value.clone();
        Some(Self {
            group: self.group.clone(),
            ..serde_json::from_value(fields).ok()?
        })
    }

    /// The day that the user gives as today, in days since 1970.
    ///
    /// # Errors
    /// As [`Self::day_given`].
    pub fn given_today(&self) -> Result<Option<f64>> {
        self.today
            .as_ref()
            .map(|text| self.day_given("today", text))
            .transpose()
    }

    /// The day of the question.
    ///
    /// # Errors
    /// As [`Self::day_given`].
    pub fn today_or_now(&self) -> Result<Day> {
        Ok(Day::of(
            self.given_today()?.unwrap_or_else(crate::cells::today),
        ))
    }

    /// The day that an option gives, in days since 1970.
    ///
    /// # Errors
    /// If it is no date, or could be two.
    pub fn day_given(&self, option: &str, text: &str) -> Result<f64> {
        match (crate::cells::date(text.trim()), self.dates) {
            (Some(Readings(Some(first), Some(second))), _) if first == second => Ok(first),
            (Some(Readings(Some(day), None) | Readings(None, Some(day))), _)
            | (Some(Readings(Some(day), _)), Some(DateOrder::DayFirst))
            | (Some(Readings(_, Some(day))), Some(DateOrder::MonthFirst)) => Ok(day),
            _ => {
                let error = Error::usage(
                    format!("\"{text}\" is not clearly one day"),
                    "write it as 2025-03-14",
                );
                Err(error.remedied_by([Change::choose(option)]))
            }
        }
    }

    /// How long working days and weeks are.
    ///
    /// # Errors
    /// If there is no such day or week.
    pub fn calendar(&self) -> Result<crate::cells::Calendar> {
        let within = |value: Option<f64>, default: f64, most: f64, option: &str| match value
            .unwrap_or(default)
        {
            value if value > 0.0 && value <= most => Ok(value),
            value => Err(Error::usage(
                format!("the {} cannot be {value}", option.replace('_', " ")),
                format!("give a number above 0 and up to {most}"),
            )
            .remedied_by([Change::choose(option)])),
        };
        Ok(crate::cells::Calendar {
            hours_per_day: within(self.hours_per_day, 8.0, 24.0, "hours_per_day")?,
            days_per_week: within(self.days_per_week, 5.0, 7.0, "days_per_week")?,
        })
    }

    /// The numbers that the user says are missing, or `None` to go by the default.
    pub(crate) fn sentinels(&self) -> Result<Option<Vec<f64>>> {
        let number = |text: &String| {
            text.trim().parse().map_err(|_| {
                Error::usage(
                    format!("\"{text}\" cannot stand for an empty cell"),
                    "give numbers, or none",
                )
                .remedied_by([Change::choose("missing")])
            })
        };
        (!self.missing.is_empty())
            .then(|| {
                self.missing
                    .iter()
                    .filter(|text| !text.eq_ignore_ascii_case("none"))
                    .map(number)
                    .collect()
            })
            .transpose()
    }
}
