//! Numbers as people type them into a form, with either decimal mark.

use effortcast_core::notice::rounded;
use effortcast_core::{Change, Detailed, Error, Result};
use effortcast_io::Decimal;
use effortcast_io::cells::{Readings, number};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::choices::{Choices, Section};

const AMOUNTS: [&str; 7] = [
    "budget",
    "rate",
    "price",
    "people",
    "hours_per_week",
    "hours_per_day",
    "days_per_week",
];
const COUNTS: [&str; 4] = ["items", "valid_days", "header_row", "new_header_row"];
const PERCENTAGES: [&str; 3] = ["coverage", "confidence", "margin"];

/// How a number was read that could have been read in two ways.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[allow(missing_docs)]
pub struct Doubt {
    pub section: Section,
    pub option: String,
    pub message: String,
}

struct Read {
    value: f64,
    /// What else it could be.
    other: Option<f64>,
}

/// "1,800" and "1.125" are as the product prints them. Nobody ends three decimals in a zero, so
/// "45.000" is thousands too.
fn read(text: &str) -> Option<Read> {
    let text = text.trim();
    Some(match number(text)? {
        Readings(Some(point), Some(comma)) if point != comma => {
            let is_grouped = comma > point
                && text
                    .trim_end_matches(|c: char| !c.is_ascii_digit())
                    .ends_with('0');
            match is_grouped {
                true => Read {
                    value: comma,
                    other: Some(point),
                },
                false => Read {
                    value: point,
                    other: Some(comma),
                },
            }
        }
        Readings(point, comma) => Read {
            value: point.or(comma)?,
            other: None,
        },
    })
}

fn refusal(option: &str, text: &str, fault: &str, help: &str) -> Error {
    Error::usage(format!("\"{}\" is {fault}", text.trim()), help)
        .remedied_by([Change::choose(option)])
}

pub(crate) fn amount(option: &str, text: &str) -> Result<f64> {
    let read = read(text).filter(|_| !text.contains('%'));
    read.map(|read| read.value)
        .ok_or_else(|| refusal(option, text, "not a number", "type it as 1800, or 95.50"))
}

fn count(option: &str, text: &str) -> Result<u64> {
    match amount(option, text)? {
        value if value >= 0.0 && value.fract() == 0.0 => Ok(value as u64),
        _ => Err(refusal(
            option,
            text,
            "not a whole number",
            "type one such as 30",
        )),
    }
}

fn share(option: &str, text: &str) -> Result<f64> {
    let percent = amount(option, text.trim().trim_end_matches('%'))?;
    // A chance of under 1% is a share that was typed for a percentage.
    let least = if option == "margin" { 0.0 } else { 1.0 };
    match (least..100.0).contains(&percent) {
        true => Ok(percent / 100.0),
        false => Err(refusal(
            option,
            text,
            &format!("not a percentage from {least} to under 100"),
            "type 85 for 85%",
        )),
    }
}

/// An option's value as a job takes it.
pub(crate) fn option(name: &str, value: &Value) -> Result<Value> {
    Ok(match value.as_str() {
        Some(text) if AMOUNTS.contains(&name) => amount(name, text)?.into(),
        Some(text) if COUNTS.contains(&name) => count(name, text)?.into(),
        Some(text) if PERCENTAGES.contains(&name) => share(name, text)?.into(),
        _ => value.clone(),
    })
}

/// A project's value, written so that the reader cannot mistake it. Two readings are a thousand
/// times apart, so the one nearer to the column's typical value is meant.
pub(crate) fn cell(text: &str, typical: f64, stated: Option<Decimal>) -> String {
    let Some(Read { value, other }) = read(text) else {
        return text.into();
    };
    let distance = |value: f64| (value / typical).abs().ln().abs();
    let meant = other
        .filter(|other| distance(*other) < distance(value))
        .unwrap_or(value);
    match stated {
        Some(Decimal::Comma) => meant.to_string().replace('.', ","),
        _ => meant.to_string(),
    }
}

pub(crate) fn doubts(choices: &Choices) -> Vec<Doubt> {
    let doubt = |section: Section, option: &String, value: &Value| {
        let is_amount =
            section == Section::Rates || (!section.is_open() && AMOUNTS.contains(&option.as_str()));
        let Read { value, other } = read(value.as_str().filter(|_| is_amount)?)?;
        let [value, other] = [value, other?].map(|figure| rounded(figure, 12).replace(',', ""));
        Some(Doubt {
            section,
            option: option.clone(),
            message: format!("Read as {value}, not {other}."),
        })
    };
    let of_section = |section| {
        choices
            .of(section)
            .filter_map(move |(option, value)| doubt(section, option, value))
    };
    choices.sections().flat_map(of_section).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_decimal_mark_is_read() {
        let texts = [
            "1,800",
            "95,50",
            "95.50",
            "1.125",
            "45.000",
            "1 800",
            "1.234,5",
            "€ 95,50",
            "0,125",
        ];
        let expected = [
            1800.0, 95.5, 95.5, 1.125, 45_000.0, 1800.0, 1234.5, 95.5, 0.125,
        ];
        assert_eq!(texts.map(|text| amount("rate", text).unwrap()), expected);
        assert!(
            ["lots", "1,2,3", "20%"]
                .iter()
                .all(|text| amount("rate", text).is_err())
        );
    }

    #[test]
    fn a_percentage_is_a_share() {
        assert_eq!(
            ["85", "85 %", "12,5"].map(|text| share("confidence", text).unwrap()),
            [0.85, 0.85, 0.125]
        );
        assert!(
            ["0.85", "100"]
                .iter()
                .all(|text| share("confidence", text).is_err())
        );
    }

    #[test]
    fn a_cell_goes_by_its_columns_values() {
        assert_eq!(cell("1.800", 240.0, None), "1800");
        assert_eq!(cell("1,125", 1.2, None), "1.125");
        assert_eq!(cell("1.125", 1.2, Some(Decimal::Comma)), "1,125");
        assert_eq!(cell("3d 4h", 8.0, None), "3d 4h");
    }
}
