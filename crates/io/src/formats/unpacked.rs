//! Measuring a zipped workbook before it is opened, because a small file can stand for a huge
//! sheet.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use effortcast_core::Result;
use quick_xml::events::{BytesStart, Event};

use crate::limits;

/// What may be held in memory at once while a workbook is read: its shared text, or an ODS file's
/// cells.
pub(super) const HELD_BYTES: usize = 128 << 20;

/// What one ODS cell takes in memory, its text aside.
const CELL_BYTES: usize = 32;

/// Refuses a workbook that unpacks past the limits. Any other fault is left for its reader to name.
pub(super) fn check(source: &str, bytes: &[u8]) -> Result<()> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(());
    };
    let mut left = limits::BYTES as u64;
    for index in 0..archive.len() {
        let Ok(part) = archive.by_index(index) else {
            continue;
        };
        // Sheets of an XLSX file are streamed. All else is held whole.
        let streamed = part.enclosed_name().is_some_and(|path| {
            path.parent()
                .is_some_and(|folder| folder.ends_with("worksheets") || folder.ends_with("media"))
        });
        let limit = if streamed {
            left
        } else {
            left.min(HELD_BYTES as u64)
        };
        // The sizes that an archive declares can be false, so it is unpacked and counted.
        let size = if part.size() > limit {
            part.size()
        } else {
            io::copy(&mut part.take(limit + 1), &mut io::sink()).unwrap_or(0)
        };
        if size > limit {
            return Err(limits::too_large(
                source,
                if limit == left {
                    limits::BYTES
                } else {
                    HELD_BYTES
                },
            ));
        }
        left -= size;
    }
    let expanded = archive
        .by_name("content.xml")
        .map_or(0, |content| expanded_bytes(BufReader::new(content)));
    if expanded > 2 * HELD_BYTES {
        Err(limits::too_large(source, 2 * HELD_BYTES))
    } else {
        Ok(())
    }
}

/// The memory that an ODS file's sheets take once "repeat this cell or row N times" is carried out.
fn expanded_bytes(content: impl BufRead) -> usize {
    let repeats = |element: &BytesStart, name: &str| {
        let value = element.try_get_attribute(name).ok().flatten();
        value
            .and_then(|value| value.value.parse::<u32>().ok())
            .map_or(1.0, f64::from)
    };
    let mut reader = quick_xml::Reader::from_reader(content);
    let mut buffer = Vec::new();
    // Where the reader is, how often the current row and cell repeat, and how far filled cells
    // reach.
    let mut row = 0.0;
    let mut column = 0.0;
    let mut rows = 1.0;
    let mut columns = 1.0;
    let mut reach = (0f64, 0f64);
    let mut total = 0.0;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(element) | Event::Empty(element)) => match element.name().as_ref() {
                "table:table" => {
                    (total, row, reach) = (
                        total + reach.0 * reach.1 * CELL_BYTES as f64,
                        0.0,
                        (0.0, 0.0),
                    )
                }
                "table:table-row" => {
                    rows = repeats(&element, "table:number-rows-repeated");
                    (row, column) = (row + rows, 0.0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = repeats(&element, "table:number-columns-repeated");
                    column += columns;
                    if element.attributes().flatten().any(|attribute| {
                        attribute.key.as_ref().starts_with("office:")
                            || attribute.key.as_ref() == "table:formula"
                    }) {
                        reach = (row, reach.1.max(column));
                        total += if rows * columns > 1.0 {
                            rows * columns * element.len() as f64
                        } else {
                            0.0
                        };
                    }
                }
                "text:s" => total += rows * columns * repeats(&element, "text:c"),
                _ => {}
            },
            Ok(Event::Text(text)) if !text.trim().is_empty() => {
                total += rows * columns * text.len() as f64
            }
            Ok(Event::Eof) | Err(_) => {
                return (total + reach.0 * reach.1 * CELL_BYTES as f64) as usize;
            }
            _ => {}
        }
    }
}
