//! The example history, as people would save it and spoil it.

use effortcast_io::store::settings;
use effortcast_io::{DateOrder, Decimal, Input, ReadOptions, Reading};

use super::names;
use crate::made_up::with_column;
use crate::{EXAMPLE, cx, read, read_with, refusal, said};

/// The example with each cell rewritten by a function of (row, column, cell). The header is row 0.
fn resaved(separator: &str, cell: impl Fn(usize, usize, &str) -> String) -> String {
    let line = |(row, line): (usize, &str)| {
        line.split(',')
            .enumerate()
            .map(|(at, text)| cell(row, at, text))
            .collect::<Vec<_>>()
            .join(separator)
    };
    EXAMPLE
        .lines()
        .enumerate()
        .map(line)
        .collect::<Vec<_>>()
        .join("\r\n")
}

fn hash(reading: &Reading) -> String {
    reading.history.summary().data_hash
}

fn day_first(date: &str, mark: &str) -> String {
    date.split('-').rev().collect::<Vec<_>>().join(mark)
}

#[test]
fn slips_of_the_keyboard_and_dates_as_serial_numbers_change_nothing() {
    let typed = EXAMPLE
        .replacen(",Web,", ",Web.,", 1)
        .replacen(",Web,", ",Ｗｅｂ,", 1)
        .replacen(",65,", ",６５,", 1);
    assert_eq!(hash(&read(typed)), hash(&read(EXAMPLE)));

    let serial = resaved(",", |row, at, cell| match (row, at) {
        (1.., 1 | 2) => rust_xlsxwriter::ExcelDateTime::parse_from_str(cell)
            .unwrap()
            .to_excel()
            .to_string(),
        _ => cell.into(),
    });
    assert_eq!(hash(&read(serial)), hash(&read(EXAMPLE)));
}

#[test]
fn a_wide_table_keeps_its_separator() {
    for (separator, mark) in [(",", "."), (";", ","), ("\t", ",")] {
        for width in [60, 120, 400] {
            let line = |first: String, cell: &dyn Fn(usize) -> String| {
                [first]
                    .into_iter()
                    .chain((0..width).map(cell))
                    .collect::<Vec<_>>()
                    .join(separator)
                    + "\n"
            };
            let row = |row: usize| {
                line(row.to_string(), &|at| {
                    format!("{}{mark}25", (row * (at + 7)) % 409)
                })
            };
            let text = line("effort".into(), &|at| format!("x{at}"))
                + &(1..=200).map(row).collect::<String>();
            assert_eq!(
                read(text).history.data.efforts.iter().sum::<f64>(),
                20_100.0,
                "{width} of {separator:?}"
            );
        }
    }
}

#[test]
fn titles_and_prose_do_not_hide_the_separator() {
    for (separator, width, words) in
        itertools::iproduct!([";", "\t", "|"], [2, 12, 110], [0, 3, 60])
    {
        let cell = |row: usize, at: usize| match at % 4 {
            0 if words > 0 => "see 12, 13, and ".repeat(1 + row * (at + 7) % words),
            _ => format!("{},25", row * (at + 7) % 409),
        };
        let mut text = "Projects, as of March\n\neffort".to_owned();
        text.extend((0..width).map(|at| format!("{separator}x{at}")));
        for row in 1..=8 {
            text += &format!("\n{row},5");
            text.extend((0..width).map(|at| separator.to_owned() + &cell(row, at)));
        }
        assert_eq!(
            read(text).history.data.efforts.iter().sum::<f64>(),
            40.0,
            "{width} of {separator:?}, {words}"
        );
    }
}

#[test]
fn however_it_is_saved_it_is_the_same_history() {
    let same = |_, _, cell: &str| cell.to_owned();
    let german = resaved(";", |row, at, cell| match (row, at) {
        (1.., 1 | 2) => day_first(cell, "."),
        (1.., 7 | 8) if cell.len() > 3 => {
            format!("{}.{},00", &cell[..cell.len() - 3], &cell[cell.len() - 3..])
        }
        _ => cell.into(),
    });
    let utf16: Vec<u8> = [0xfeff]
        .into_iter()
        .chain(resaved("\t", same).encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let (header, rows) = EXAMPLE.split_once('\n').unwrap();
    let total: f64 = read(EXAMPLE).history.data.efforts.iter().sum();
    let variants: Vec<(&str, Vec<u8>)> = vec![
        ("German", german.into()),
        ("UTF-16", utf16),
        ("byte order mark", format!("\u{feff}{EXAMPLE}").into()),
        ("old Mac", EXAMPLE.replace('\n', "\r").into()),
        ("Excel's hint", format!("sep=|\n{}", resaved("|", same)).into()),
        ("quoted and padded", resaved(",", |_, _, cell| format!("\" {cell} \"")).into()),
        ("capitals", resaved(",", |row, _, cell| if row % 2 == 0 { cell.to_uppercase() } else { cell.into() }).into()),
        (
            "British dates",
            resaved(
                ",",
                |row, at, cell| if row > 0 && (at == 1 || at == 2) { day_first(cell, "/") } else { cell.into() },
            )
            .into(),
        ),
        (
            "durations",
            resaved(",", |row, at, cell| if row > 0 && at == 8 { format!("{cell}:00") } else { cell.into() }).into(),
        ),
        ("titles", format!("Finished projects\nExported,2026-12-01\n\n{EXAMPLE}").into()),
        ("indented", EXAMPLE.lines().map(|line| format!(",{line},,\n,,,\n")).collect::<String>().into()),
        ("ruled", format!("{header}\n---,---,,-,-,,,%,-\n{rows}").into()),
        ("header again", format!("{EXAMPLE}{header}\n").into()),
        ("totals", format!("{EXAMPLE}Total:,,,,,,,,{total}\nAverage,,,,,,,,9\nSource: our timesheets\n").into()),
        ("bare total", format!("{EXAMPLE},,,,,,,,{total}\n").into()),
        ("total on top", format!("{header}\nAll projects total,,,,,,,,{total}\n{rows}").into()),
        (
            "unfinished",
            format!("{EXAMPLE}Running,2026-12-01,,100,1,Web,3,900,\nDropped,2026-12-01,,100,1,Web,3,900,0\n").into(),
        ),
    ];
    let clean = hash(&read(EXAMPLE));
    for (name, bytes) in variants {
        assert_eq!(
            hash(
                &read_with(bytes, &ReadOptions::default())
                    .unwrap_or_else(|error| panic!("{name}: {error}"))
            ),
            clean,
            "{name}"
        );
    }
}

#[test]
fn a_workbook_is_found_behind_a_cover_sheet() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook
        .add_worksheet()
        .set_name("Cover")
        .unwrap()
        .write(0, 0, "Made-up projects")
        .unwrap();
    let sheet = workbook.add_worksheet().set_name("Projects").unwrap();
    let dated = rust_xlsxwriter::Format::new().set_num_format("dd/mm/yyyy");
    for (row, line) in (3..).zip(EXAMPLE.lines()) {
        for (at, cell) in (1..).zip(line.split(',')) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, at, number),
                _ if cell.starts_with("20") => sheet.write_with_format(
                    row,
                    at,
                    rust_xlsxwriter::ExcelDateTime::parse_from_str(cell).unwrap(),
                    &dated,
                ),
                _ => sheet.write(row, at, cell),
            }
            .unwrap();
        }
    }
    let bytes = workbook.save_to_buffer().unwrap();
    let reading = read(bytes.clone());
    assert_eq!(hash(&reading), hash(&read(EXAMPLE)));
    assert!(said(&reading).contains("\"Projects\""));
    let error = read_with(
        bytes,
        &ReadOptions {
            sheet: Some("2024".into()),
            ..ReadOptions::default()
        },
    )
    .unwrap_err();
    assert_eq!(
        error.help(),
        Some("its sheets are \"Cover\" and \"Projects\"")
    );
}

#[test]
fn several_files_are_one_history() {
    let lines: Vec<&str> = EXAMPLE.lines().collect();
    let reversed = |line: &&str| line.split(',').rev().collect::<Vec<_>>().join(";") + "\n";
    let inputs = [
        Input::new("a.csv", lines[..20].join("\n")),
        Input::new(
            "b.csv",
            lines[..1]
                .iter()
                .chain(&lines[20..])
                .map(reversed)
                .collect::<String>(),
        ),
    ];
    assert_eq!(
        hash(&Reading::of(&inputs, &ReadOptions::default(), &cx()).unwrap()),
        hash(&read(EXAMPLE))
    );
}

#[test]
fn what_could_be_read_two_ways_stops_and_names_its_flag() {
    let grouped = "size;hours\n10;1,234\n20;2,100\n30;950\n40;4,020\n50;5,500\n";
    assert_eq!(
        refusal(grouped),
        "history.csv, row 2, column \"hours\": \"1,234\" could be 1234 or 1.234; say which is the decimal mark"
    );
    assert_eq!(
        read_with(
            grouped,
            &ReadOptions {
                decimal: Some(Decimal::Point),
                ..ReadOptions::default()
            }
        )
        .unwrap()
        .history
        .data
        .efforts[0],
        1234.0
    );
    assert!(refusal("size,hours\n310,5\n1.250,7\n87,2\n2.400,9\n640,6\n").contains("decimal mark"));

    let dated =
        "started,hours\n01/02/2024,5\n03/04/2024,6\n05/06/2024,7\n07/08/2024,8\n09/10/2024,9\n";
    assert!(refusal(dated).ends_with(
        "could be 2024-02-01 or 2024-01-02; say whether the day or the month comes first"
    ));
    let dates = read_with(
        dated,
        &ReadOptions {
            dates: Some(DateOrder::MonthFirst),
            ..ReadOptions::default()
        },
    )
    .unwrap()
    .history
    .data
    .dates
    .unwrap();
    assert_eq!(effortcast_io::cells::show_date(dates[0]), "2024-01-02");
}

#[test]
fn bad_input_says_where_what_and_what_to_do() {
    let spoilt = |text: &str| {
        resaved(",", |row, at, cell| {
            if (row, at) == (13, 8) {
                text.into()
            } else {
                cell.into()
            }
        })
    };
    assert_eq!(
        refusal(spoilt("12 days?")),
        "history.csv, row 14, column \"actual_hours\": \"12 days?\" is not a number; correct the cell, or leave it empty to skip this project"
    );
    assert!(
        refusal(spoilt("1,250"))
            .starts_with("history.csv, row 14 has 10 cells, but the header has 9")
    );
    assert!(
        refusal(EXAMPLE.replace("Fleet tracker", "\"Fleet tracker"))
            .starts_with("history.csv, row 10: a quote is opened and not closed")
    );
    assert!(
        refusal("size,hours\n\n\n1,2\n2,x\n3,4\n4,5\n5,6\n").starts_with("history.csv, row 5,")
    );
    assert!(
        refusal("size,hours\n1,2\n2,3\n3,4\n")
            .starts_with("history has 3 usable projects, and at least 5 are needed")
    );
    assert!(refusal("size,cost\n1,2\n").ends_with("the columns of numbers are \"size\", \"cost\""));
    assert!(refusal("design hours,build hours\n1,2\n").contains("could each be the actual effort"));
    assert!(refusal("hours,hours\n1,2\n").contains("appears twice"));
    assert!(refusal("1,2\n3,4\n").contains("no header row"));
    assert!(refusal("").contains("is empty"));
}

#[test]
fn rows_of_one_id_count_once_and_equal_rows_without_one_do_not() {
    let rows = [
        "1,10,5", "2,20,9", "2,20,9", "3,30,14", "4,40,22", "5,50,24", "6,60,31",
    ];
    assert_eq!(
        read(format!("Task ID,size,hours\n{}", rows.join("\n")))
            .history
            .data
            .efforts,
        [5.0, 9.0, 14.0, 22.0, 24.0, 31.0]
    );
    assert_eq!(
        read(format!(
            "size,hours\n{}",
            rows.map(|row| &row[2..]).join("\n")
        ))
        .history
        .data
        .len(),
        7
    );
}

#[test]
fn statuses_sort_rows_into_finished_pending_and_dropped() {
    let reading = read(
        "name,size,status,hours\nTotal Rewards portal,1,Done,5\nB,2,In progress,3\nC,3,Won't fix,2\nD,4,Closed,8\nE,5,To do,\nF,6,Done,\n",
    );
    assert_eq!(names(&reading.history.items), ["Total Rewards portal", "D"]);
    assert_eq!(names(&reading.pending().unwrap().items), ["B", "E"]);
}

#[test]
fn cocomo_ratings_become_multipliers_in_any_spelling() {
    let reading = read(
        "RELY,CPLX,ACAP,TIME,kloc,effort\nvh,Very_Low,Nominal,XH,10,50\nLow,extra high,h,n,30,80\n",
    );
    assert_eq!(
        reading.history.data.frame.row(0),
        [1.4, 0.7, 1.0, 1.66, 10.0]
    );
    let typed = [vec![
        ("rely".into(), "Very High".into()),
        ("cplx".into(), "1.15".into()),
    ]];
    assert_eq!(super::typed(&reading, &typed).frame.row(0), [1.4, 1.15]);
}

#[test]
fn a_lone_minus_one_is_empty_unless_the_user_says_otherwise() {
    let file = "years,balance,hours\n3,-1,5\n-1,0,9\n7,1,6\n2,1,8\n5,0,7\n";
    assert_eq!(
        format!(
            "{:?}",
            read(file)
                .history
                .data
                .frame
                .rows()
                .take(2)
                .collect::<Vec<_>>()
        ),
        "[[3.0, -1.0], [NaN, 0.0]]"
    );
    assert_eq!(
        read_with(
            file,
            &ReadOptions {
                missing: vec!["none".into()],
                ..ReadOptions::default()
            }
        )
        .unwrap()
        .history
        .data
        .frame
        .row(1),
        [-1.0, 0.0]
    );
}

#[test]
fn written_settings_read_the_file_the_same_way_and_can_be_edited() {
    let file = with_column("cost", |_, _, actual| format!("{actual}0"));
    let first = read(file.clone());
    let toml = settings::to_toml(
        &first
            .inspect(Default::default(), &effortcast_core::Context::new(None))
            .unwrap(),
    );
    let again = |toml: &str| {
        settings::load(&Input::new("settings.toml", toml))
            .and_then(|settings| read_with(file.clone(), &settings.read))
    };
    let second = again(&toml).unwrap();
    assert_eq!(
        (second.history.data.frame.features(), hash(&second)),
        (first.history.data.frame.features(), hash(&first))
    );
    assert_eq!(
        again(&toml.replace("\"integrations\", ", ""))
            .unwrap()
            .history
            .data
            .frame
            .width(),
        4
    );
    assert!(
        again(&toml.replace("target", "taget"))
            .unwrap_err()
            .to_string()
            .contains("no setting \"taget\"")
    );
    assert!(
        again(&toml.replace("format_version = 1", "format_version = 2"))
            .unwrap_err()
            .to_string()
            .contains("newer")
    );
}
