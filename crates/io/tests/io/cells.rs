//! Single cells.

use effortcast_io::cells::{Calendar, Readings, date, duration, number, show_date};

const USUAL: Calendar = Calendar {
    hours_per_day: 8.0,
    days_per_week: 5.0,
};

#[test]
fn numbers_are_read_under_both_decimal_marks() {
    let both = |value| Some(Readings(Some(value), Some(value)));
    let point = |value| Some(Readings(Some(value), None));
    let comma = |value| Some(Readings(None, Some(value)));
    let cases = [
        ("1200", both(1200.0)),
        ("1 200", both(1200.0)),
        ("1'200.5", point(1200.5)),
        ("12,34,567.5", point(1_234_567.5)),
        ("1.234.567", comma(1_234_567.0)),
        ("-12.345", Some(Readings(Some(-12.345), Some(-12_345.0)))),
        ("1234,567", comma(1234.567)),
        ("0.839", point(0.839)),
        ("1.234,5 €", comma(1234.5)),
        ("1,234", Some(Readings(Some(1234.0), Some(1.234)))),
        ("($1,200.00)", point(-1200.0)),
        ("−7", both(-7.0)),
        ("12,5 %", comma(0.125)),
        ("1.5E+3", point(1500.0)),
        ("=\"007\"", both(7.0)),
    ];
    for (cell, expected) in cases {
        assert_eq!(number(cell), expected, "{cell}");
    }
    for cell in [
        "", ".", "-", "12 days?", "1,2,3", "1.2.3", "inf", "NaN", "1e999", "3GL", "e", "10-20",
    ] {
        assert_eq!(number(cell), None, "{cell}");
    }
}

#[test]
fn durations_are_working_time() {
    let cases = [
        ("3d 4h", 28.0),
        ("1w 2d 3h", 59.0),
        ("12:30", 12.5),
        ("100:00:36", 100.01),
        ("1h30", 1.5),
        ("90 min", 1.5),
        ("1,5 h", 1.5),
        ("PT1H30M", 1.5),
        ("1mo", 160.0),
    ];
    for (cell, expected) in cases {
        assert_eq!(
            duration(cell, USUAL).and_then(|found| found.hours.0.or(found.hours.1)),
            Some(expected),
            "{cell}"
        );
    }
    assert_eq!(
        duration(
            "1w 2d 3h",
            Calendar {
                hours_per_day: 7.5,
                ..USUAL
            }
        )
        .unwrap()
        .hours
        .0,
        Some(55.5)
    );
    assert!(
        ["12 days?", "4h 3d", "h", "12:75", "3 apples"]
            .iter()
            .all(|cell| duration(cell, USUAL).is_none())
    );
}

#[test]
fn dates_are_read_in_their_usual_spellings() {
    let spellings = [
        "2025-03-14",
        "2025/3/14",
        "14.03.2025",
        "14/03/25",
        "3/14/2025 2:05:00 PM",
        "14/Mar/25 10:17 PM",
        "March 14th, 2025",
        "14. März 2025",
        "2025-03-14T08:53:33Z",
        "Fri Mar 14 2025 07:00:00 GMT+0700 (zone name)",
        "14-Mar-25",
        "2025年3月14日",
    ];
    for cell in spellings {
        let Readings(first, second) = date(cell).unwrap_or_else(|| panic!("{cell}"));
        assert!(
            first
                .into_iter()
                .chain(second)
                .all(|days| show_date(days) == "2025-03-14"),
            "{cell}"
        );
    }
    // Six hours into 2 January and 1 February 1970.
    assert_eq!(
        date("02/01/1970 6:00 AM"),
        Some(Readings(Some(1.25), Some(31.25)))
    );
    assert!(
        [
            "31/02/2025",
            "Marketing",
            "1.2.3",
            "12345678901",
            "v1 2 2024"
        ]
        .iter()
        .all(|cell| date(cell).is_none())
    );
}
