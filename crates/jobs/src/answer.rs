//! A command's result, and the forms that it can take.

use std::path::Path;

use effortcast_core::client::{ClientCopy, ClientPlan, Letter};
use effortcast_core::comparison::Comparison;
use effortcast_core::model::Quote;
use effortcast_core::model::backtest::Backtest;
use effortcast_core::replicate::Replication;
use effortcast_core::review::Review;
use effortcast_core::schedule::Schedule;
use effortcast_core::{Error, Notice, Result};
use effortcast_io::Inspection;
use effortcast_report::{Document, build, render};
use serde::{Deserialize, Serialize};

/// A form of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Text for people
    Table,
    /// Everything, unrounded
    Json,
    /// The main table, unrounded
    Csv,
    /// The report without its charts
    #[value(alias = "md")]
    Markdown,
    /// The tables, for LaTeX
    #[value(alias = "latex")]
    Tex,
    /// One self-contained page
    Html,
    /// A workbook.
    #[value(skip)]
    Xlsx,
}

impl Format {
    /// The form that a file's extension asks for.
    ///
    /// # Errors
    /// If it is not a known one.
    pub fn of_file(path: &Path) -> Result<Self> {
        Ok(
            match path
                .extension()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()
                .as_str()
            {
                "html" | "htm" => Self::Html,
                "xlsx" => Self::Xlsx,
                "csv" => Self::Csv,
                "json" => Self::Json,
                "md" => Self::Markdown,
                "tex" => Self::Tex,
                "txt" => Self::Table,
                _ => {
                    return Err(Error::usage(
                        format!("cannot tell what to write to {}", path.display()),
                        "end its name in .html, .xlsx, .csv, .json, .md, .tex or .txt",
                    ));
                }
            },
        )
    }
}

/// What a command found.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[allow(missing_docs, clippy::large_enum_variant)]
pub enum Answer {
    Quote(Quote),
    ClientCopy {
        #[serde(flatten)]
        copy: ClientCopy,
        /// What the author should know. It is in no form of the copy.
        #[serde(skip)]
        for_author: Vec<Notice>,
    },
    Schedule(Schedule),
    ClientPlan {
        #[serde(flatten)]
        copy: ClientPlan,
        #[serde(skip)]
        for_author: Vec<Notice>,
    },
    Review(Review),
    Comparison(Comparison),
    Backtest(Backtest),
    Inspection(Inspection),
    Replication(Replication),
}

impl Answer {
    /// The copy of a quote for a client.
    pub fn for_client(quote: &Quote, letter: Letter) -> Self {
        let for_author = build::for_author(quote)
            .into_iter()
            .chain(quote.notices.iter().cloned())
            .collect();
        Self::ClientCopy {
            copy: ClientCopy::of(quote, letter),
            for_author,
        }
    }

    /// The copy of a plan for a client.
    pub fn plan_for_client(plan: &Schedule, letter: Letter) -> Self {
        let for_author = deadline_notice(plan)
            .into_iter()
            .chain(plan.notices.iter().cloned())
            .collect();
        Self::ClientPlan {
            copy: ClientPlan::of(plan, letter),
            for_author,
        }
    }

    /// It, for people.
    pub fn document(&self) -> Document {
        match self {
            Self::Quote(quote) => build::quote(quote),
            Self::ClientCopy { copy, .. } => build::client_copy(copy),
            Self::Schedule(schedule) => build::schedule(schedule),
            Self::ClientPlan { copy, .. } => build::client_plan(copy),
            Self::Review(review) => build::review(review),
            Self::Comparison(comparison) => build::comparison(comparison),
            Self::Backtest(backtest) => build::backtest(backtest),
            Self::Inspection(inspection) => build::inspection(inspection),
            Self::Replication(replication) => build::replication(replication),
        }
    }

    /// What whoever asked for it should know.
    pub fn notices(&self) -> Vec<Notice> {
        match self {
            Self::ClientCopy { for_author, .. } | Self::ClientPlan { for_author, .. } => {
                for_author.clone()
            }
            // The documents of these can be long.
            Self::Schedule(schedule) => schedule.notices.clone(),
            Self::Quote(quote) => quote.notices.clone(),
            Self::Review(review) => review.notices.clone(),
            Self::Backtest(backtest) => backtest.notices.clone(),
            _ => self.document().notices,
        }
    }

    /// It, for programs.
    pub fn json(&self) -> String {
        let json = serde_json::to_string_pretty(self).expect("a result is plain data") + "\n";
        // JSON allows these raw, but a terminal would obey them.
        let is_risky = |c: char| matches!(c, '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if json.is_ascii() && !json.contains('\u{7f}') {
            return json;
        }
        json.chars()
            .fold(String::with_capacity(json.len()), |mut safe, c| {
                if is_risky(c) {
                    safe += &format!("\\u{:04x}", c as u32)
                } else {
                    safe.push(c)
                }
                safe
            })
    }

    /// Whether it is a manager's, which one screen sums up. The others are all detail.
    pub fn has_a_summary(&self) -> bool {
        !matches!(
            self,
            Self::Comparison(_) | Self::Inspection(_) | Self::Replication(_)
        )
    }

    /// It for a terminal of some width: on one screen, or with its details.
    pub fn text(&self, width: Option<u16>, details: bool) -> String {
        render::terminal(&self.document(), width, details)
    }

    /// It, as a file. Excel reads CSV as UTF-8 only after a byte order mark, which other programs
    /// may stumble on, so there is one only where it matters.
    ///
    /// # Errors
    /// As [`Self::render`].
    pub fn file(&self, format: Format) -> Result<Vec<u8>> {
        let bytes = self.render(format, None)?;
        Ok(if format == Format::Csv && !bytes.is_ascii() {
            ["\u{feff}".as_bytes(), &bytes].concat()
        } else {
            bytes
        })
    }

    /// It, in a form. Text is wrapped to `width` columns.
    ///
    /// # Errors
    /// If it is too long for a workbook.
    pub fn render(&self, format: Format, width: Option<u16>) -> Result<Vec<u8>> {
        Ok(match format {
            Format::Json => self.json().into(),
            Format::Table => self.text(width, self.has_a_summary()).into(),
            Format::Csv => match self {
                Self::Quote(quote) => render::data_csv(&build::quote_data(quote)),
                _ => render::csv(&self.document()),
            },
            Format::Markdown => render::markdown(&self.document()).into(),
            Format::Tex => render::latex(&self.document()).into(),
            Format::Html => render::html(&self.document()).into(),
            Format::Xlsx => render::xlsx(&self.document())?,
        })
    }
}

/// Tells the author of a client's copy how likely its date is.
pub(crate) fn deadline_notice(plan: &Schedule) -> Option<Notice> {
    let text = build::deadline_sentence(plan)?;
    Some(Notice::warning(
        "deadline",
        text + " The client's copy does not say so.",
    ))
}
