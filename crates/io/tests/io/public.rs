//! Published files, against what is known of them.

use effortcast_io::formats::arff::{self, Type};
use effortcast_io::formats::decode;
use effortcast_io::{Adds, Input, ReadOptions, Reading};
use serde_json::{Value, json};

use crate::{cx, shared, shared_json};

#[test]
#[ignore = "reads ../shared"]
fn arff_files_read_as_weka_reads_them() {
    for (name, expected) in shared_json("inputs/arff/expected.json")["files"]
        .as_object()
        .unwrap()
    {
        let parsed = arff::parse(
            name,
            &decode(&std::fs::read(shared("inputs/arff").join(name)).unwrap()),
        );
        assert_eq!(
            parsed.is_ok(),
            expected["weka"] == "reads",
            "{name}: {:?}",
            parsed.err()
        );
        let Ok(file) = parsed else { continue };
        let declared =
            file.columns
                .iter()
                .zip(&file.types)
                .map(|(column, declared)| match declared {
                    Type::Nominal(values) => {
                        json!({"name": column.name, "type": "nominal", "values": values})
                    }
                    Type::Date(format) => {
                        json!({"name": column.name, "type": "date", "format": format})
                    }
                    other => {
                        json!({"name": column.name, "type": format!("{other:?}").to_lowercase()})
                    }
                });
        assert_eq!(declared.collect::<Value>(), expected["columns"], "{name}");
        let empty: usize = file
            .columns
            .iter()
            .map(|column| {
                (0..column.len())
                    .filter(|&row| column.raw(row).is_empty())
                    .count()
            })
            .sum();
        assert_eq!(
            json!([file.weights.len(), empty]),
            json!([expected["rows"], expected["missing"]]),
            "{name}"
        );
        assert!(
            expected["weights"].is_null() || expected["weights"] == json!(file.weights),
            "{name}"
        );

        let rows = expected["values"]
            .as_array()
            .cloned()
            .unwrap_or_else(|| expected.get("first_row").into_iter().cloned().collect());
        for (row, values) in rows.iter().enumerate() {
            for (column, value) in file.columns.iter().zip(values.as_array().unwrap()) {
                match value {
                    Value::String(text)
                        if text.starts_with("*WEKA*") || text == "(nested table)" => {}
                    Value::Number(number) => {
                        assert_eq!(column.raw(row).parse().ok(), number.as_f64(), "{name}")
                    }
                    _ => assert_eq!(column.raw(row), value.as_str().unwrap_or(""), "{name}"),
                }
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn published_sets_lose_their_leaks_and_keep_their_predictors() {
    // Derived in the clean copies, or in desharnais a finish date.
    let not_in_raw = [
        "effort",
        "start_year",
        "estimate_year",
        "original_estimate_hours",
        "story_points",
        "YearEnd",
    ];
    for set in shared_json("data/catalog.json")
        .as_array()
        .unwrap()
        .iter()
        .filter(|set| set["raw_file"].is_string())
    {
        let name = set["name"].as_str().unwrap();
        let open = |key: &str| Input::open(&shared("data").join(set[key].as_str()?)).ok();
        let options = ReadOptions {
            target: set["target_column"]
                .as_str()
                .filter(|_| name != "jira_spring1")
                .map(Into::into),
            ..ReadOptions::default()
        };
        let history = Reading::of(&[open("raw_file").unwrap()], &options, &cx())
            .unwrap()
            .history
            .summary();
        for leak in set["leaking_columns"]
            .as_object()
            .unwrap()
            .keys()
            .flat_map(|names| names.split(", "))
        {
            assert!(
                !history.predictors.contains(&leak.into()),
                "{name} predicts from {leak}"
            );
        }
        for column in open("clean_file")
            .into_iter()
            .flat_map(|clean| clean.table(None, &[]).unwrap().columns)
        {
            assert!(
                history.predictors.contains(&column.name)
                    || not_in_raw.contains(&column.name.as_str()),
                "{name} lost {}",
                column.name
            );
        }
        if name == "jira_spring1" {
            assert!(
                ["Original Estimate", "Custom field (Story Points)"]
                    .iter()
                    .all(|column| history.predictors.contains(&(*column).into()))
            );
        } else {
            assert_eq!(json!(history.rows_used), set["rows"], "{name}");
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn sips_dates_join_its_tasks() {
    let open = |name: &str| Input::open(&shared("data/raw").join(name)).unwrap();
    let inputs = [open("sip.csv"), open("sip_dates.csv").adding(Adds::Columns)];
    let history = Reading::of(&inputs, &ReadOptions::default(), &cx())
        .unwrap()
        .history;
    // The catalogue's count of finished tasks.
    assert_eq!(history.items.len(), 10_022);
    assert!(history.items.iter().all(|item| item.began.is_some()));
}
