//! When each project began and ended.

use effortcast_core::notice::{count, first_few};
use effortcast_core::{Error, Notice, Result};
use itertools::Itertools;

use super::format::Format;
use super::roles::{Roles, row_name};
use super::sheet::Sheet;
use crate::cells::{civil, show_date};
use effortcast_core::{Change, Detailed};

/// The dates of some rows, in days since 1970.
#[derive(Default)]
pub(super) struct Dates {
    began: Option<Dated>,
    ended: Option<Dated>,
    /// How many days early an end may seem.
    pub(super) slack: f64,
    /// Whether they are only numbers that give an order.
    pub(super) numbered: bool,
}

/// One column of dates, over the finished projects.
struct Dated {
    column: usize,
    days: Vec<f64>,
}

struct Reader<'a> {
    sheet: &'a Sheet<'a>,
    roles: &'a Roles,
    rows: &'a [usize],
    notices: &'a mut Vec<Notice>,
}

impl Dates {
    /// Reads the dates of some ascending rows.
    pub(super) fn read(
        sheet: &Sheet,
        roles: &Roles,
        rows: &[usize],
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let mut reader = Reader {
            sheet,
            roles,
            rows,
            notices,
        };
        let mut read = |at: Option<usize>| {
            let dated = at.map(|at| reader.column(at)).transpose()?;
            Ok::<_, Error>(dated.filter(|dated| dated.days.iter().any(|day| !day.is_nan())))
        };
        let began = read(roles.date)?;
        let ended = read(roles.finish)?;
        let numbered = [&began, &ended]
            .into_iter()
            .flatten()
            .any(|dated| sheet.parsed[dated.column].numbered);
        let slack = ended
            .as_ref()
            .filter(|_| !numbered)
            .map_or(0.0, |ended| grain(&ended.days));
        if let (Some(began), Some(ended)) = (&began, &ended) {
            reader.backwards(began, ended)?;
        }
        Ok(Self {
            began,
            ended,
            slack,
            numbered,
        })
    }

    pub(super) fn of(&self, at: usize) -> [Option<f64>; 2] {
        [&self.began, &self.ended]
            .map(|dated| Some(dated.as_ref()?.days[at]).filter(|day| !day.is_nan()))
    }
}

impl Reader<'_> {
    fn names(&self, places: &[usize]) -> String {
        first_few(places.iter().map(|&at| {
            row_name(
                self.sheet.table,
                [self.roles.name, self.roles.id],
                self.rows[at],
            )
        }))
    }

    fn column(&mut self, column: usize) -> Result<Dated> {
        let sheet = self.sheet;
        if let Some(&row) = sheet.parsed[column]
            .faulty
            .iter()
            .find(|row| self.rows.binary_search(row).is_ok())
        {
            let help = "write it as 2025-03-14, leave it empty, or leave the column out";
            return Err(sheet
                .table
                .fault(row, column, "is not a date", help)
                .remedied_by([Change::set("ignore", [sheet.header(column)])]));
        }
        let days = sheet.values(column, &Format::Date, self.rows)?;
        let empty = days.iter().positions(|day| day.is_nan()).collect_vec();
        if !empty.is_empty() {
            let header = sheet.header(column);
            let rows = count(empty.len(), "row");
            let text = format!(
                "\"{header}\" is empty in {rows} ({}), whose place in time is assumed.",
                self.names(&empty)
            );
            self.notices.push(Notice::note("missing_dates", text));
        }
        Ok(Dated { column, days })
    }

    /// The projects that end before they begin. If that is more than a slip here and there, the
    /// columns are wrong.
    fn backwards(&mut self, began: &Dated, ended: &Dated) -> Result<Vec<usize>> {
        let numbered = [began, ended].map(|dated| self.sheet.parsed[dated.column].numbered);
        let (start, end) = (
            self.sheet.header(began.column),
            self.sheet.header(ended.column),
        );
        if numbered[0] != numbered[1] {
            let problem = format!(
                "{}: of \"{start}\" and \"{end}\", one holds dates and the other plain numbers",
                self.sheet.table.source
            );
            return Err(
                Error::input(problem, "write both as dates, or leave one out")
                    .remedied_by([Change::choose("ignore")]),
            );
        }
        let grain = if numbered[0] { 0.0 } else { grain(&ended.days) };
        let pairs = || began.days.iter().zip(&ended.days);
        let backwards = pairs()
            .positions(|(start, end)| end.floor() + grain < start.floor())
            .collect_vec();
        let Some(&first) = backwards.first() else {
            return Ok(backwards);
        };
        let projects = count(backwards.len(), "project");
        let known = pairs()
            .filter(|(start, end)| !(*start + *end).is_nan())
            .count();
        if backwards.len() > 1 && MOST_SLIPS * (known as f64) < backwards.len() as f64 {
            let show = |day: f64| {
                if numbered[0] {
                    day.to_string()
                } else {
                    show_date(day)
                }
            };
            let problem = format!(
                "{}: {projects} of {known} end before they begin, such as {}, with {} in \"{start}\" and {} in \"{end}\"",
                self.sheet.table.source,
                self.names(&[first]),
                show(began.days[first]),
                show(ended.days[first]),
            );
            let help =
                "name the start and the end, or say whether the day or the month comes first";
            return Err(Error::input(problem, help).remedied_by([
                Change::choose("date"),
                Change::choose("finish"),
                Change::choose("dates"),
            ]));
        }
        let text = format!(
            "\"{end}\" is before \"{start}\" for {projects} ({}). Correct the dates; until then, the earlier counts as the start and the later as the end.",
            self.names(&backwards)
        );
        self.notices
            .push(Notice::warning("ends_before_start", text));
        Ok(backwards)
    }
}

/// The greatest share of projects with their dates the wrong way round that is put down to typing.
const MOST_SLIPS: f64 = 0.2;

/// How many days later than it reads a date may be, in a column that gives only months or only
/// years.
fn grain(days: &[f64]) -> f64 {
    let mut dates = days
        .iter()
        .filter(|day| !day.is_nan())
        .filter_map(|day| civil(*day));
    if dates.clone().all(|date| date.day_of_year() == 1) {
        365.0
    } else if dates.all(|date| date.day() == 1) {
        30.0
    } else {
        0.0
    }
}
