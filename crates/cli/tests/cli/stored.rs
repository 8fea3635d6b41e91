//! What earlier builds stored still opens, and gives the answers that it gave then.
//!
//! The archives come from `scripts/freeze_stored.py`, and hold only the made-up examples.

use effortcast_io::Input;
use effortcast_io::store::load_quote;
use flate2::read::GzDecoder;
use serde_json::Value;

use super::{Desk, list, number};

const FORMAT_1: &[u8] = include_bytes!("../fixtures/stored-format-1.tgz");
const FORMAT_2: &[u8] = include_bytes!("../fixtures/stored-format-2.tgz");

/// Networks work in single precision, which processors round differently.
const TOLERANCE: f64 = 1e-5;

impl Desk {
    pub(crate) fn with(archive: &[u8]) -> Self {
        let desk = Self::new();
        let mut archive = tar::Archive::new(GzDecoder::new(archive));
        archive.unpack(desk.path("")).unwrap();
        desk
    }

    fn saved(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn models(&self) -> Vec<String> {
        let files = self.path("models").read_dir().unwrap();
        Vec::from_iter(files.map(|file| file.unwrap().file_name().into_string().unwrap()))
    }
}

fn assert_close(now: &Value, then: &Value, what: &str) {
    let change = number(now) / number(then) - 1.0;
    assert!(change.abs() < TOLERANCE, "{what} was {then}, and is {now}");
}

/// Each of an archive's models gives some figures of each project as it did.
fn assert_models_repeat(archive: &[u8], figures: &[&str]) {
    let desk = Desk::with(archive);
    let models = desk.models();
    assert_eq!(models.len(), 19);
    for model in models {
        let now = desk.json(&format!("estimate models/{model} new.csv"));
        let then = desk.saved(&format!("quotes/{model}"));
        for project in 0..3 {
            for figure in figures {
                assert_close(
                    &now["estimates"][project][figure],
                    &then["estimates"][project][figure],
                    &format!("the {figure} of project {project} by {model}"),
                );
            }
        }
    }
}

#[test]
fn models_of_format_1_keep_their_estimates() {
    assert_models_repeat(FORMAT_1, &["estimate"]);
}

#[test]
fn models_of_format_2_keep_their_estimates_and_ranges() {
    assert_models_repeat(FORMAT_2, &["estimate", "expected", "low", "high"]);
}

#[test]
fn a_model_of_format_1_keeps_its_past_projects() {
    let desk = Desk::new();
    desk.write(
        "model.json",
        include_str!("../fixtures/model-format-1.json"),
    );
    desk.write("new.csv", "project,size,platform\nN,40,Web\n");
    // The model holds six made-up projects at about ten hours a unit. One of them, D, is just like
    // N and took 380.
    let quote = desk.json("estimate model.json new.csv");
    assert!((350.0..450.0).contains(&number(&quote["total"]["estimate"])));
    assert!(quote.to_string().contains(r#""D""#));
}

#[test]
fn saved_settings_read_a_history_as_they_did() {
    for archive in [FORMAT_1, FORMAT_2] {
        let desk = Desk::with(archive);
        let now = desk.json("inspect history.csv --settings settings.toml");
        let then = desk.saved("inspection.json");
        for (key, value) in then["history"].as_object().unwrap() {
            assert_eq!(&now["history"][key], value, "{key}");
        }
        // The settings leave out one of the example's five predictors.
        assert_eq!(list(&now["history"]["predictors"]).len(), 4);
    }
}

#[test]
fn exported_splits_give_the_error_that_they_gave() {
    for archive in [FORMAT_1, FORMAT_2] {
        let desk = Desk::with(archive);
        let now = desk.json("compare history.csv --learners median --splits splits.csv");
        let then = desk.saved("comparison.json");
        let error = "/studies/0/learners/0/mae";
        assert_close(
            now.pointer(error).unwrap(),
            then.pointer(error).unwrap(),
            "the median's mean error",
        );
    }
}

#[test]
fn saved_quotes_load_with_every_figure() {
    for archive in [FORMAT_1, FORMAT_2] {
        let desk = Desk::with(archive);
        for model in desk.models() {
            let name = format!("quotes/{model}");
            let quote = load_quote(&Input::open(&desk.path(&name)).unwrap()).unwrap();
            let json = desk.saved(&name);
            assert_eq!(quote.unit(), Some("hours"));
            assert_eq!(quote.estimates[2].name, json["estimates"][2]["name"]);
            assert_eq!(
                quote.estimates[2].amount.low,
                number(&json["estimates"][2]["low"])
            );
            assert_eq!(quote.total.expected, number(&json["total"]["expected"]));
        }
    }
}

#[test]
fn a_clients_copy_loads_as_a_quote_and_other_results_do_not() {
    let desk = Desk::with(FORMAT_2);
    let load = |json: Value| load_quote(&Input::new("saved.json", json.to_string()));
    let copy = load(desk.json("estimate history.csv new.csv --for-client --rate 2")).unwrap();
    assert_eq!(copy.unit(), Some("hours"));
    assert_eq!(copy.cost.unwrap().high, 2.0 * copy.total.high);
    let refusal = load(desk.saved("inspection.json")).unwrap_err();
    assert!(
        refusal
            .to_string()
            .starts_with("saved.json is not a saved quote")
    );
    let later = load(serde_json::json!({"format_version": 2})).unwrap_err();
    assert_eq!(later.help(), Some("update effortcast"));
}
