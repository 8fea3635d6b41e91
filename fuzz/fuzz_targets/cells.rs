//! Any text as each kind of cell, and as a whole history.
#![no_main]

use effortcast_core::Context;
use effortcast_io::cells::{Calendar, date, duration, number};
use effortcast_io::{Input, ReadOptions, Reading};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for cell in text.split(['\n', ';']) {
        let time = duration(
            cell,
            Calendar {
                hours_per_day: 8.0,
                days_per_week: 5.0,
            },
        )
        .map(|found| found.hours);
        let values = [number(cell), date(cell), time]
            .into_iter()
            .flatten()
            .flat_map(|readings| [readings.0, readings.1]);
        assert!(values.flatten().all(f64::is_finite));
    }
    drop(Reading::of(
        &[Input::new("fuzz.csv", text)],
        &ReadOptions::default(),
        &Context::new(Some(1)),
    ));
});
