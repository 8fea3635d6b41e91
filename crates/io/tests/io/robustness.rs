//! Seeded properties of the parsers. `fuzz/` runs the same parsers for longer.

use std::sync::LazyLock;

use effortcast_core::model::{Model, Terms};
use effortcast_core::notice::grouped;
use effortcast_core::{Seed, Spec};
use effortcast_io::cells::{Calendar, date, duration, number, show_date};
use effortcast_io::formats::arff;
use effortcast_io::store::SavedModel;
use effortcast_io::{Input, ReadOptions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{EXAMPLE, cx, read, read_with};

static MODEL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let reading = read(EXAMPLE);
    SavedModel {
        model: Model::train(reading.history, &Spec::default(), Seed(1), &cx()).unwrap(),
        schema: reading.schema,
    }
    .to_bytes()
});

fn quoted(text: &str) -> String {
    format!(
        "'{}'",
        text.replace('\\', "\\\\")
            .replace('\'', "\\'")
            .replace('\n', "\\n")
            .replace('\r', "\\r")
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn numbers_come_back_under_the_mark_they_were_written_with(cents in -10_000_000_000i64..10_000_000_000) {
        let value = cents as f64 / 100.0;
        let text = grouped(cents as f64 / 100.0, 2);
        prop_assert_eq!(number(&text).unwrap().0, Some(value));
        prop_assert_eq!(number(&text.replace(',', " ").replace('.', ",").replace(' ', ".")).unwrap().1, Some(value));
    }

    #[test]
    fn dates_and_durations_come_back(days in -20_000i32..60_000, weeks in 0u32..60, minutes in 0u32..600) {
        prop_assert_eq!(date(&show_date(f64::from(days))).unwrap().0, Some(f64::from(days)));
        let found = duration(&format!("{weeks}w {minutes}m"), Calendar { hours_per_day: 8.0, days_per_week: 5.0 }).unwrap().hours.0.unwrap();
        prop_assert!((found - f64::from(40 * weeks) - f64::from(minutes) / 60.0).abs() < 1e-9);
    }

    #[test]
    fn any_cell_gives_a_finite_value_or_none(cell in "[-0-9.,:/ %$€()ehdwmTZ+'é年]{0,14}") {
        let time = duration(&cell, Calendar { hours_per_day: 8.0, days_per_week: 5.0 }).map(|found| found.hours);
        let values = [number(&cell), date(&cell), time].into_iter().flatten().flat_map(|readings| [readings.0, readings.1]);
        prop_assert!(values.flatten().all(f64::is_finite));
    }

    #[test]
    fn arff_gives_back_any_quoted_text(rows in prop::collection::vec((any::<String>(), -1e9..1e9f64), 0..6), sparse in any::<bool>()) {
        let row = |(text, number): &(String, f64)| if sparse { format!("{{0 {}, 1 {number}}}\n", quoted(text)) } else { format!("{},{number}\n", quoted(text)) };
        let file = format!("@relation r\n@attribute 'a b' string\n@attribute n real\n@data\n{}", rows.iter().map(row).collect::<String>());
        let columns = arff::parse("made-up", &file).unwrap().columns;
        let found: Vec<(String, f64)> = (0..columns[0].len()).map(|row| (columns[0].raw(row).into(), columns[1].raw(row).parse().unwrap())).collect();
        prop_assert_eq!(found, rows);
    }

    #[test]
    fn a_spoilt_history_is_refused_or_quoted_but_never_panics(changes in prop::collection::vec((0..600usize, "[-,;\"\n 0-9a-z.]{0,4}"), 1..8)) {
        let mut file = EXAMPLE[..700].to_owned();
        changes.iter().for_each(|(at, text)| file.replace_range(*at..at + 2, text));
        let quote = read_with(file.clone(), &ReadOptions::default()).and_then(|reading| {
            let new = reading.schema.read(&Input::new("new.csv", file), &ReadOptions::default())?;
            Model::train(reading.history, &"atlm".parse()?, Seed(1), &cx())?.quote(&new, &Terms::default(), &cx())
        });
        prop_assert!(quote.map_or_else(|error| error.help().is_some(), |quote| quote.total.low > 0.0));
    }

    #[test]
    fn a_damaged_model_is_refused(place in 0.0..1.0f64, byte in 0x21..0x7fu8, cut in any::<bool>()) {
        // The first hundred bytes hold the writer's version, which nothing depends on.
        let mut bytes = MODEL.clone();
        let at = 100 + (place * (MODEL.len() - 100) as f64) as usize;
        prop_assume!(bytes[at] != byte);
        if cut { bytes.truncate(at) } else { bytes[at] = byte }
        prop_assert!(SavedModel::load(&Input::new("model.json", bytes), &cx()).unwrap_err().to_string().starts_with("model.json is a damaged model"));
    }
}

#[test]
fn a_model_survives_reformatting_but_not_coming_from_the_future() {
    let text = String::from_utf8(MODEL.clone()).unwrap();
    assert_eq!(
        SavedModel::load(
            &Input::new("model.json", text.replace("\":{", "\": {\r\n  ")),
            &cx()
        )
        .unwrap()
        .to_bytes(),
        *MODEL
    );
    let newer = SavedModel::load(
        &Input::new(
            "model.json",
            text.replacen("\"format_version\":2", "\"format_version\":3", 1),
        ),
        &cx(),
    )
    .unwrap_err();
    assert_eq!(newer.help(), Some("update effortcast"));
}
