//! Weka's ARFF format: dense and sparse rows, quotes and escapes, dates, relational columns and
//! instance weights.

use std::collections::HashSet;

use effortcast_core::{Error, Notice, Result};

use crate::{Column, Table, limits};

/// An attribute's declared type.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// `numeric`, `real` or `integer`.
    Numeric,
    /// A list of labels.
    Nominal(Vec<String>),
    /// Any text.
    String,
    /// A date in a Java pattern. Its cells are rewritten in ISO form, in UTC.
    Date(String),
    /// A nested table, which is kept as text.
    Relational,
}

/// A parsed file. A missing value is an empty cell.
#[derive(Debug)]
pub struct Arff {
    source: String,
    /// Each column's declared type.
    pub types: Vec<Type>,
    /// The columns.
    pub columns: Vec<Column>,
    /// Each row's weight.
    pub weights: Vec<f64>,
    lines: Vec<u32>,
}

#[derive(Debug, PartialEq)]
enum Token {
    Word(String),
    /// A question mark without quotes.
    Missing,
    Open,
    Close,
}

/// A fault in one line.
type Parsed<T> = Result<T, String>;

fn tokens(line: &str) -> Parsed<Vec<Token>> {
    let mut tokens = Vec::new();
    let mut chars = line.chars().peekable();
    while let Some(first) = chars.next() {
        tokens.push(match first {
            '%' => break,
            ',' | ..=' ' => continue,
            '{' => Token::Open,
            '}' => Token::Close,
            '\'' | '"' => {
                let mut word = String::new();
                loop {
                    word.push(match chars.next().ok_or("a quote is not closed")? {
                        end if end == first => break Token::Word(word),
                        '\\' => match chars.next().ok_or("a quote is not closed")? {
                            'n' => '\n',
                            'r' => '\r',
                            't' => '\t',
                            other => other,
                        },
                        other => other,
                    });
                }
            }
            _ => {
                let rest = std::iter::from_fn(|| {
                    chars.next_if(|c| !matches!(c, ',' | '%' | '{' | '}' | ..=' '))
                });
                let word: String = [first].into_iter().chain(rest).collect();
                if word == "?" {
                    Token::Missing
                } else {
                    Token::Word(word)
                }
            }
        });
        if tokens.len() > limits::ROWS {
            return Err("the line has too many values".into());
        }
    }
    Ok(tokens)
}

fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' }))
}

pub(super) fn is_arff(text: &str) -> bool {
    let first = lines(text)
        .map(|(_, line)| line.trim_start())
        .find(|line| !line.is_empty() && !line.starts_with('%'));
    first
        .and_then(|line| line.get(..9))
        .is_some_and(|start| ["@relation", "@attribut"].contains(&start.to_lowercase().as_str()))
}

fn declared_type(tokens: &[Token]) -> Parsed<Type> {
    match tokens {
        [Token::Open, labels @ .., Token::Close] => {
            let mut seen = HashSet::new();
            let label = |token: &Token| match token {
                Token::Word(label) if seen.insert(label.clone()) => Ok(label.clone()),
                Token::Word(label) => Err(format!("the category \"{label}\" is declared twice")),
                _ => Err("a list of categories holds a brace or a bare ?".into()),
            };
            labels
                .iter()
                .map(label)
                .collect::<Parsed<_>>()
                .map(Type::Nominal)
        }
        [Token::Word(name), rest @ ..] => match (name.to_lowercase().as_str(), rest) {
            ("numeric" | "real" | "integer", _) => Ok(Type::Numeric),
            ("string", _) => Ok(Type::String),
            ("relational", _) => Ok(Type::Relational),
            ("date", [Token::Word(pattern), ..]) => Ok(Type::Date(pattern.clone())),
            ("date", _) => Ok(Type::Date("yyyy-MM-dd'T'HH:mm:ss".into())),
            _ => Err(format!("\"{name}\" is not a column type")),
        },
        _ => Err("an attribute needs a type, or categories in braces".into()),
    }
}

/// Parses a file.
///
/// # Errors
/// At the first line that breaks the format, or if the file is over a limit.
pub fn parse(source: &str, text: &str) -> Result<Arff> {
    let fault = |line: u32, what: String| {
        Error::input(
            format!("{source}, line {line}: {what}"),
            "correct that line of the ARFF file",
        )
    };
    let mut arff = Arff {
        source: source.into(),
        types: Vec::new(),
        columns: Vec::new(),
        weights: Vec::new(),
        lines: Vec::new(),
    };
    let mut lines = lines(text);
    let mut nested = 0usize;
    loop {
        let (number, line) = lines.next().ok_or_else(|| {
            Error::input(
                format!("{source} has no @data line"),
                "add one above the rows",
            )
        })?;
        let tokens = tokens(line).map_err(|what| fault(number, what))?;
        let keyword = if let Some(Token::Word(word)) = tokens.first() {
            word.to_lowercase()
        } else {
            String::new()
        };
        match (keyword.as_str(), &tokens[..]) {
            (_, []) | ("@relation", _) => {}
            ("@attribute", [_, Token::Word(name), rest @ ..]) => {
                let declared = declared_type(rest).map_err(|what| fault(number, what))?;
                let opens = usize::from(declared == Type::Relational);
                if nested == 0 {
                    arff.columns.push(Column::new(name));
                    arff.types.push(declared);
                    limits::check_shape(source, 0, arff.columns.len())?;
                }
                nested += opens;
            }
            ("@end", _) if nested > 0 => nested -= 1,
            ("@data", _) if !arff.columns.is_empty() => break,
            _ => {
                return Err(fault(
                    number,
                    "expected @attribute with a name and a type".into(),
                ));
            }
        }
    }

    // A sparse row of a few bytes stands for a full one, so the rows are counted before any is
    // filled in.
    let is_row = |line: &str| {
        line.trim_start_matches(|c| matches!(c, ',' | ..=' '))
            .starts_with(|c| c != '%')
    };
    limits::check_shape(
        source,
        lines.clone().filter(|(_, line)| is_row(line)).count(),
        arff.types.len(),
    )?;

    let types = arff.types.clone();
    let labels: Vec<HashSet<&String>> = types
        .iter()
        .map(|t| {
            if let Type::Nominal(labels) = t {
                labels.iter().collect()
            } else {
                HashSet::new()
            }
        })
        .collect();
    let mut bytes = 0;
    for (number, line) in lines {
        let tokens = tokens(line).map_err(|what| fault(number, what))?;
        if !tokens.is_empty() {
            bytes += arff
                .add_row(&tokens, &labels)
                .map_err(|what| fault(number, what))?;
            arff.lines.push(number);
            // Sparse rows repeat labels that the file spells only once.
            if bytes > limits::BYTES / 2 {
                return Err(limits::too_large(source, limits::BYTES / 2));
            }
        }
    }
    Ok(arff)
}

impl Arff {
    /// Adds a row, and gives the length of its text.
    fn add_row(&mut self, tokens: &[Token], labels: &[HashSet<&String>]) -> Parsed<usize> {
        let (tokens, weight) = match tokens {
            [row @ .., Token::Open, Token::Word(weight), Token::Close] if !row.is_empty() => (
                row,
                weight
                    .parse()
                    .map_err(|_| format!("the weight \"{weight}\" is not a number"))?,
            ),
            _ => (tokens, 1.0),
        };
        let width = self.columns.len();
        let cells: Vec<Option<&Token>> = if let [Token::Open, pairs @ .., Token::Close] = tokens {
            let mut cells = vec![None; width];
            for pair in pairs.chunks(2) {
                let [Token::Word(index), value] = pair else {
                    return Err("a sparse row needs pairs of column and value".into());
                };
                *index
                    .parse()
                    .ok()
                    .and_then(|at: usize| cells.get_mut(at))
                    .ok_or(format!("there is no column number {index}"))? = Some(value);
            }
            cells
        } else if tokens.len() == width {
            tokens.iter().map(Some).collect()
        } else {
            return Err(format!(
                "the row has {} values, but {width} columns are declared",
                tokens.len()
            ));
        };

        let mut bytes = 0;
        for (((cell, declared), labels), column) in cells
            .into_iter()
            .zip(&self.types)
            .zip(labels)
            .zip(&mut self.columns)
        {
            let not = |word: &str, what: &str| {
                format!("\"{word}\" in column \"{}\" is not {what}", column.name)
            };
            match (cell, declared) {
                (Some(Token::Missing), _) => column.push(""),
                (Some(Token::Open | Token::Close), _) => {
                    return Err("a brace stands where a value should".into());
                }
                (Some(Token::Word(word)), Type::Numeric) if word.parse::<f64>().is_err() => {
                    return Err(not(word, "a number"));
                }
                (Some(Token::Word(word)), Type::Nominal(_)) if !labels.contains(word) => {
                    return Err(not(word, "one of its declared categories"));
                }
                (Some(Token::Word(word)), Type::Date(pattern)) => column.push(
                    &date(word, pattern)
                        .ok_or_else(|| not(word, &format!("a date like {pattern}")))?,
                ),
                (Some(Token::Word(word)), _) => {
                    column.push_cell(word, matches!(declared, Type::Numeric | Type::Nominal(_)))
                }
                // What a sparse row leaves out is zero, not missing.
                (None, Type::Numeric) => column.push_cell("0", true),
                (None, Type::Nominal(labels)) => {
                    column.push(labels.first().map_or("", String::as_str))
                }
                (None, Type::Date(_)) => column.push("1970-01-01T00:00:00Z"),
                (None, Type::String | Type::Relational) => column.push("0"),
            }
            bytes += column.raw(column.len() - 1).len();
        }
        self.weights.push(weight);
        Ok(bytes)
    }

    pub(super) fn into_table(mut self) -> Result<Table> {
        for (column, declared) in self.columns.iter_mut().zip(&self.types) {
            // Converters often declare a column of measurements as nominal, for the sake of one odd
            // cell.
            let measured = |labels: &[String]| {
                labels.len() > 20 || labels.iter().any(|label| label.contains('.'))
            };
            column.nominal = matches!(declared, Type::Nominal(labels) if !measured(labels));
        }
        let mut table = Table::new(&self.source, self.columns)?;
        table.lines = self.lines;
        if self.weights.iter().any(|weight| *weight != 1.0) {
            table.notices.push(Notice::warning(
                "weights",
                format!(
                    "{} gives its rows weights, which are not used.",
                    self.source
                ),
            ));
        }
        Ok(table)
    }
}

/// Reads a date by a Java pattern. `YYYY` and `DD`, which authors write for year and day, are taken
/// as meant.
fn date(text: &str, pattern: &str) -> Option<String> {
    let mut format = String::new();
    for (part, quoted) in pattern.split('\'').zip([false, true].into_iter().cycle()) {
        for run in part.chars().collect::<Vec<_>>().chunk_by(|a, b| a == b) {
            match (run[0], run.len()) {
                ('%', len) => format += &"%%".repeat(len),
                (letter, _) if quoted || !letter.is_ascii_alphabetic() => format.extend(run),
                ('y' | 'Y', 2) => format += "%y",
                ('M', 3) => format += "%b",
                ('M', 4..) => format += "%B",
                ('E', 4..) => format += "%A",
                (letter, _) => {
                    let fields = [
                        ("yY", "%Y"),
                        ("M", "%m"),
                        ("dD", "%d"),
                        ("Hk", "%H"),
                        ("hK", "%I"),
                        ("m", "%M"),
                        ("s", "%S"),
                        ("S", "%f"),
                        ("a", "%p"),
                        ("E", "%a"),
                        ("zZX", "%z"),
                    ];
                    format += fields
                        .iter()
                        .find(|(letters, _)| letters.contains(letter))?
                        .1;
                }
            }
        }
    }
    let text = ["UTC", "GMT", "Z"]
        .iter()
        .find_map(|zone| text.strip_suffix(zone).filter(|_| format.ends_with("%z")))
        .map_or(text.into(), |start| format!("{start}+0000"));
    let parts = jiff::fmt::strtime::parse(&format, &text).ok()?;
    let day = jiff::civil::Date::new(
        parts.year().unwrap_or(1970),
        parts.month().unwrap_or(1),
        parts.day().unwrap_or(1),
    )
    .ok()?;
    let time = day.to_datetime(parts.to_time().unwrap_or_default());
    Some(
        parts
            .offset()
            .unwrap_or(jiff::tz::Offset::UTC)
            .to_timestamp(time)
            .ok()?
            .to_string(),
    )
}
