//! Results go to standard output or to files, and everything else to standard error.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use effortcast_core::notice::{Digest, Level, count};
use effortcast_core::{Error, Notice, Result};
use effortcast_io::store;
use effortcast_jobs::{Answer, Format};
use effortcast_report::{Document, render};

use crate::remedy::as_flag;

/// Says something on standard error. If that is closed there is nobody to tell.
pub(crate) fn tell(label: &str, text: &str) {
    drop(writeln!(
        std::io::stderr(),
        "{label}: {}",
        render::printable(text)
    ));
}

pub(crate) fn tell_notices(notices: &[Notice]) {
    for notice in notices {
        let label = if notice.level == Level::Warning {
            "warning"
        } else {
            "note"
        };
        tell(label, &notice.details.advise(&notice.message, as_flag));
    }
}

fn tell_digest(notices: &[Notice]) {
    let Digest { first, others } = Digest::of(notices);
    tell_notices(&first);
    if others > 0 {
        tell(
            "note",
            &format!(
                "--details shows all {}, and every item and reason.",
                count(notices.len(), "notice")
            ),
        );
    }
}

pub(crate) fn tell_error(error: &Error) {
    tell("error", &error.to_string());
    if let Some(help) = error.help() {
        tell("help", &error.details().advise(help, as_flag));
    }
}

/// Writes to standard output. A reader that has seen enough is no failure.
pub(crate) fn print(bytes: &[u8]) -> Result<()> {
    let mut out = std::io::stdout();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::access(
            format!("cannot write the result: {error}"),
            "check where standard output goes",
        )),
        _ => Ok(()),
    }
}

fn width() -> Option<u16> {
    terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0)
}

pub(crate) fn show(document: &Document) -> Result<()> {
    print(render::terminal(document, width(), true).as_bytes())
}

/// Writes a file, and says so.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    store::write(path, bytes).map(|()| tell("wrote", &path.display().to_string()))
}

pub(crate) fn make_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).map_err(|error| {
        Error::access(
            format!("cannot create {}: {error}", path.display()),
            "name a folder that you may write to",
        )
    })
}

/// Where a result goes.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// The form of standard output
    #[arg(long, default_value = "table")]
    format: Format,
    /// Also write a file, in the form of its extension: html, xlsx, csv, json, md, tex or txt
    #[arg(long, short, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Print every item, reason and notice, and not only what fits one screen
    #[arg(long)]
    details: bool,
    /// Also write each chart as SVG into this folder
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
}

impl Output {
    /// Refuses, before any work is done, what could not be written afterwards. `others` are the
    /// command's own outputs.
    pub(crate) fn check(&self, inputs: &[&Path], others: &[&Option<PathBuf>]) -> Result<()> {
        let outputs: Vec<&Path> = self
            .output
            .iter()
            .chain(others.iter().copied().flatten())
            .map(PathBuf::as_path)
            .collect();
        store::check_outputs(&outputs, inputs)?;
        self.output
            .iter()
            .try_for_each(|path| Format::of_file(path).map(drop))
    }

    /// Whether a page is wanted, which has room for more than a terminal.
    pub(crate) fn has_page(&self) -> bool {
        self.format == Format::Html
            || self
                .output
                .iter()
                .any(|path| Format::of_file(path) == Ok(Format::Html))
    }

    /// Whether all that is wanted is the main table.
    pub(crate) fn is_only_csv(&self) -> bool {
        let is_csv = |path: &PathBuf| Format::of_file(path) == Ok(Format::Csv);
        self.format == Format::Csv && self.output.iter().all(is_csv)
    }

    pub(crate) fn deliver(&self, answer: &Answer) -> Result<()> {
        match self.format {
            Format::Table => print(answer.text(width(), self.details).as_bytes())?,
            format => print(&answer.render(format, width())?)?,
        }
        match self.details || !answer.has_a_summary() {
            true => tell_notices(&answer.notices()),
            false => tell_digest(&answer.notices()),
        }
        for path in &self.output {
            save(path, &answer.file(Format::of_file(path)?)?)?;
        }
        if let Some(folder) = &self.charts {
            make_folder(folder)?;
            for (number, chart) in (1..).zip(answer.document().charts()) {
                let words: Vec<&str> = chart
                    .title
                    .split(|c: char| !c.is_ascii_alphanumeric())
                    .filter(|word| word.len() > 1)
                    .take(8)
                    .collect();
                save(
                    &folder.join(format!(
                        "{number:02}-{}.svg",
                        words.join("-").to_lowercase()
                    )),
                    render::svg(chart).as_bytes(),
                )?;
            }
        }
        Ok(())
    }
}
