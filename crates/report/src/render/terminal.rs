//! Plain text for a terminal.

use comfy_table::{
    CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle, Width,
};
use itertools::Itertools;

use crate::{Block, Document, Table};

/// Text that cannot move the cursor, change colours or reverse what follows it.
pub fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        '\n' | '\r' | '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        c if c.is_control() => '\u{fffd}',
        c => c,
    };
    text.chars().map(replace).collect()
}

/// The document without its notices, which belong on standard error. Tables wrap only if a width is
/// given.
pub fn terminal(document: &Document, width: Option<u16>, details: bool) -> String {
    let columns = usize::from(width.unwrap_or(100).clamp(40, 100));
    let wrap = |text: &str, first: &str, rest: &str| {
        let options = textwrap::Options::new(columns)
            .initial_indent(first)
            .subsequent_indent(rest);
        textwrap::fill(
            &printable(text),
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    };
    let block = |block: &Block| match block {
        Block::Lead(text) | Block::Text(text) => Some(wrap(text, "", "")),
        Block::Heading(text) => Some(format!("== {} ==", printable(text))),
        Block::List(title, items) => Some(
            [wrap(title, "", "")]
                .into_iter()
                .chain(items.iter().map(|item| wrap(item, "  - ", "    ")))
                .join("\n"),
        ),
        Block::Table(content) => Some(format!(
            "{}\n{}",
            wrap(&content.title, "", ""),
            table(content, width)
        )),
        Block::Letterhead(facts) => {
            let facts = facts
                .iter()
                .map(|[label, fact]| wrap(&format!("{label}: {fact}"), "", "  "));
            Some(
                [wrap(&document.title, "", "")]
                    .into_iter()
                    .chain(facts)
                    .join("\n"),
            )
        }
        Block::Figures(_)
        | Block::Chart(_)
        | Block::Paper(_)
        | Block::Detail(_)
        | Block::Brief(_) => None,
    };
    document.flat(details).filter_map(block).join("\n\n") + "\n"
}

fn table(content: &Table, width: Option<u16>) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(TableStyle::new().header_separator(LineStyle::new(' ', '─', '─', ' ')));
    table
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(width.unwrap_or(140));
    table.set_header(content.columns.iter().map(|column| printable(column)));
    table.add_rows(
        content
            .rows
            .iter()
            .map(|row| row.iter().map(|cell| printable(&cell.text))),
    );
    for (at, (column, _)) in table
        .column_iter_mut()
        .zip(content.numeric())
        .enumerate()
        .filter(|(_, (_, numeric))| *numeric)
    {
        // A number is never broken across lines.
        let pieces = content
            .rows
            .iter()
            .map(|row| row[at].text.as_str())
            .chain(content.columns[at].split(' '));
        column.set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(
            pieces
                .map(|text| text.chars().count().min(40) as u16)
                .max()
                .unwrap_or(0)
                + 2,
        )));
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt()
}
