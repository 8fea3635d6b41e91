//! Any texts as a history's files and its new work. Form feeds separate the target and the files,
//! and each file's first letter says what it adds. What is read must be sound, and no join may add
//! a row.
#![no_main]

use effortcast_core::Context;
use effortcast_io::{Adds, Input, ReadOptions, Reading};

fn input(text: &str) -> Input {
    let adds = match text.chars().next() {
        Some('J') => Adds::Columns,
        Some('T') => Adds::Time,
        _ => Adds::Rows,
    };
    Input::new("fuzz.csv", text.get(1..).unwrap_or_default()).adding(adds)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let cx = Context::new(Some(1));
    let mut parts = text.split('\u{c}');
    let target = parts
        .next()
        .filter(|target| !target.is_empty())
        .map(Into::into);
    let options = ReadOptions {
        target,
        ..ReadOptions::default()
    };
    let inputs = Vec::from_iter(parts.take(4).map(input));
    let Ok(reading) = Reading::of(&inputs, &options, &cx) else {
        return;
    };
    assert!(
        reading
            .history
            .data
            .efforts
            .iter()
            .all(|effort| *effort > 0.0 && effort.is_finite())
    );
    assert!(reading.history.items.len() <= text.matches(['\n', '\r']).count());
    drop(reading.pending());
    if let Ok(new) = reading.schema.open(&inputs[inputs.len() - 1], &options) {
        drop(reading.in_light_of(&new, &cx));
        drop(reading.schema.projects(&new));
    }
});
