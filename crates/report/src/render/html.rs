//! One self-contained page, without scripts.

use effortcast_core::Notice;
use effortcast_core::notice::{Digest, Level};
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::printable;
use super::svg::{narrow_svg, svg};
use crate::{Block, Chart, Document, Table};

/// The style sheet of reports, which the web app shares.
pub const STYLE: &str = include_str!("report.css");

/// A wider table has each row as a card there, so that no figure is out of sight.
const MOST_COLUMNS_ON_A_PHONE: usize = 3;

const UNSAFE_IN_LINK: &AsciiSet = &CONTROLS.add(b'#').add(b'%').add(b'?');

/// Users' text. Escaping alone would let control characters through, and marks that reverse what
/// follows.
struct Text<'a>(&'a str);

impl Render for Text<'_> {
    fn render_to(&self, page: &mut String) {
        printable(self.0).render_to(page);
    }
}

/// The whole page.
pub fn html(document: &Document) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (Text(&document.title)) }
                style { (PreEscaped(STYLE)) }
            }
            body { main.page.letter[document.is_letter()] { h1 { (Text(&document.title)) } (PreEscaped(html_body(document))) } }
        }
    };
    page.into_string()
}

/// The report alone, to place in another page.
pub fn html_body(document: &Document) -> String {
    let digest = Digest::of(&document.notices);
    let warned = digest
        .first
        .iter()
        .filter(|notice| notice.level == Level::Warning)
        .count();
    let has_figures = document
        .flat(true)
        .any(|block| matches!(block, Block::Figures(_)));
    let body = html! {
        article.report {
            @for block in document.flat(true) {
                @match block {
                    Block::Lead(text) => p.lead { (Text(text)) },
                    Block::Heading(text) => h2 { (Text(text)) },
                    Block::Text(text) => p { (Text(text)) },
                    Block::List(title, items) => section.list { h3 { (Text(title)) } ul { @for item in items { li { (Text(item)) } } } },
                    Block::Table(content) => (table(content)),
                    Block::Figures(figures) => { dl.figures {
                        @for [label, figure, detail] in figures { div { dt { (Text(label)) } dd { strong { (Text(figure)) } span { (Text(detail)) } } } }
                    } (warnings(&digest.first)) },
                    Block::Chart(content) => (chart(content)),
                    Block::Letterhead(facts) => dl.letterhead { @for [label, fact] in facts { div { dt { (Text(label)) } dd { (Text(fact)) } } } },
                    Block::Detail(_) | Block::Brief(_) | Block::Paper(_) => {},
                }
            }
            @if !has_figures { (warnings(&digest.first)) }
            @if document.notices.len() > warned {
                details.notes { summary { "All notes and warnings" } ul { @for notice in &document.notices { li { (Text(&notice.message)) } } } }
            }
            @if !document.provenance.is_empty() { footer { (Text(&document.provenance)) } }
        }
    };
    body.into_string()
}

fn warnings(notices: &[Notice]) -> Markup {
    let warnings = Vec::from_iter(
        notices
            .iter()
            .filter(|notice| notice.level == Level::Warning),
    );
    html! { @if !warnings.is_empty() { ul.warnings aria-label="Warnings" { @for notice in warnings { li { (Text(&notice.message)) } } } } }
}

fn table(table: &Table) -> Markup {
    let classes: Vec<Option<&str>> = table
        .numeric()
        .into_iter()
        .map(|numeric| numeric.then_some("number"))
        .collect();
    let is_stacked = table.columns.len() > MOST_COLUMNS_ON_A_PHONE;
    html! {
        h3 { (Text(&table.title)) }
        div.scroll.long[table.rows.len() > 40] tabindex="0" role="region" aria-label=(Text(&table.title)) {
            table.has-total[table.has_total].stacked[is_stacked] {
                thead { tr { @for (column, class) in table.columns.iter().zip(&classes) { th scope="col" class=[class] { (Text(column)) } } } }
                tbody { @for row in &table.rows { tr {
                    @for ((cell, class), column) in row.iter().zip(&classes).zip(&table.columns) {
                        td class=[class] data-label=[is_stacked.then_some(Text(column))] { (Text(&cell.text)) }
                    }
                } } }
            }
        }
    }
}

fn chart(chart: &Chart) -> Markup {
    let drawing = svg(chart);
    html! {
        figure {
            figcaption {
                (Text(&chart.title))
                a download="chart.svg" href={ "data:image/svg+xml;charset=utf-8," (utf8_percent_encode(&drawing, UNSAFE_IN_LINK)) } { "Save SVG" }
            }
            div.chart role="img" aria-label=(Text(&chart.title)) {
                div.wide { (PreEscaped(&drawing)) }
                div.narrow { (PreEscaped(narrow_svg(chart))) }
            }
        }
    }
}
