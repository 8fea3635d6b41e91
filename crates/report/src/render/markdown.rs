//! Markdown.

use itertools::Itertools;

use super::printable;
use crate::{Block, Document, Table};

fn markdown_text(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::new();
    let inside_word = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].starts_with(char::is_alphanumeric)
    };
    for (at, c) in text.char_indices() {
        if "\\`*[]<>|&~$".contains(c)
            || (c == '_' && !inside_word(at))
            || (at == 0 && "#+-=".contains(c))
        {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn markdown_table(table: &Table) -> String {
    let line = |cells: &mut dyn Iterator<Item = String>| format!("| {} |", cells.join(" | "));
    let header = line(&mut table.columns.iter().map(|column| markdown_text(column)));
    let rule = line(
        &mut table
            .numeric()
            .into_iter()
            .map(|numeric| if numeric { "---:" } else { "---" }.into()),
    );
    let cell = |cell: &crate::Cell| {
        if cell.value.is_some() {
            cell.text.replace('<', "\\<")
        } else {
            markdown_text(&cell.text)
        }
    };
    let rows = table.rows.iter().map(|row| line(&mut row.iter().map(cell)));
    format!(
        "**{}**\n\n{}",
        markdown_text(&table.title),
        [header, rule].into_iter().chain(rows).join("\n")
    )
}

/// The whole document but for its charts.
pub fn markdown(document: &Document) -> String {
    let list = |title: &str, items: &mut dyn Iterator<Item = &String>| {
        format!(
            "**{}**\n\n{}",
            markdown_text(title),
            items
                .map(|item| format!("- {}", markdown_text(item)))
                .join("\n")
        )
    };
    let block = |block: &Block| match block {
        Block::Lead(text) => Some(format!("**{}**", markdown_text(text))),
        Block::Text(text) => Some(markdown_text(text)),
        Block::Heading(text) => Some(format!("## {}", markdown_text(text))),
        Block::List(title, items) => Some(list(title, &mut items.iter())),
        Block::Table(table) => Some(markdown_table(table)),
        Block::Letterhead(facts) => Some(
            facts
                .iter()
                .map(|[label, fact]| format!("- {label}: {}", markdown_text(fact)))
                .join("\n"),
        ),
        Block::Figures(_)
        | Block::Chart(_)
        | Block::Paper(_)
        | Block::Detail(_)
        | Block::Brief(_) => None,
    };
    let notices = (!document.notices.is_empty()).then(|| {
        list(
            "Warnings and notes",
            &mut document.notices.iter().map(|notice| &notice.message),
        )
    });
    let parts = [format!("# {}", markdown_text(&document.title))]
        .into_iter()
        .chain(document.flat(true).filter_map(block));
    parts
        .chain(notices)
        .chain([markdown_text(&document.provenance)])
        .filter(|part| !part.is_empty())
        .join("\n\n")
        + "\n"
}
