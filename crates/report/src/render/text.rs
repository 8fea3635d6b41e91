//! Markdown and LaTeX.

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
        Block::Figures(_) | Block::Chart(_) | Block::Detail(_) | Block::Brief(_) => None,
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

fn latex_text(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        // At the start of a row these would belong to the line break before it.
        '[' | ']' | '*' => format!("{{{c}}}"),
        '–' => "--".into(),
        '×' => "$\\times$".into(),
        'Σ' => "$\\Sigma$".into(),
        c => c.into(),
    };
    printable(text).chars().map(escape).collect()
}

/// The document's tables, and a letter's terms, to `\input` into a paper that uses the booktabs
/// package.
pub fn latex(document: &Document) -> String {
    let line = |cells: &mut dyn Iterator<Item = &String>| {
        format!(
            "    {} \\\\\n",
            cells.map(|text| latex_text(text)).join(" & ")
        )
    };
    let is_letter = document.is_letter();
    let table = |block: &Block| {
        let table = match block {
            Block::Table(table) => table,
            Block::Letterhead(facts) => &Table::new(
                &document.title,
                ["", ""],
                facts
                    .iter()
                    .map(|fact| fact.iter().map(Into::into).collect()),
            ),
            Block::List(title, items) if is_letter => {
                let items = String::from_iter(
                    items
                        .iter()
                        .map(|item| format!("  \\item {}\n", latex_text(item))),
                );
                return Some(format!(
                    "\\paragraph{{{}}}\n\\begin{{itemize}}\n{items}\\end{{itemize}}\n",
                    latex_text(title)
                ));
            }
            _ => return None,
        };
        let alignment: String = table
            .numeric()
            .into_iter()
            .map(|numeric| if numeric { 'r' } else { 'l' })
            .collect();
        let rows: String = table
            .rows
            .iter()
            .map(|row| line(&mut row.iter().map(|cell| &cell.text)))
            .collect();
        Some(format!(
            "\\begin{{table}}\n  \\centering\\small\n  \\caption{{{}}}\n  \\begin{{tabular}}{{{alignment}}}\n    \\toprule\n{}    \\midrule\n{rows}    \\bottomrule\n  \\end{{tabular}}\n\\end{{table}}\n",
            latex_text(&table.title),
            line(&mut table.columns.iter()),
        ))
    };
    let remarks = [&document.provenance]
        .into_iter()
        .chain(document.notices.iter().map(|notice| &notice.message));
    let heading = remarks
        .filter(|text| !text.is_empty())
        .map(|text| format!("% {}\n", printable(text)))
        .collect::<String>()
        + "% Needs \\usepackage{booktabs}.\n";
    [heading]
        .into_iter()
        .chain(document.flat(true).filter_map(table))
        .join("\n")
}
