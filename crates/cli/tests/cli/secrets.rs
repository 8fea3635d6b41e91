//! What leaves the company holds nothing of its past work.

use std::io::Read;

use effortcast_core::learners::LEARNERS;
use serde_json::Value;

use crate::{Desk, list, number};

/// Every name in the history, and its file's, has this in it.
const MARK: &str = "zqx";

const ROWS: usize = 48;

/// A made-up past project. Each of its figures has digits that nothing else would have.
struct Past {
    client: usize,
    size: f64,
    estimate: f64,
    hours: f64,
}

fn past() -> impl Iterator<Item = Past> {
    (0..ROWS).map(|row| {
        let client = row % 3;
        let step = (row * 29 % ROWS) as f64;
        let marked = |figure: f64| figure.round() + 0.737;
        Past {
            client,
            size: marked(1000.0 * 1.04f64.powf(step)),
            estimate: marked(9000.0 * 1.04f64.powf(step) * (1.0 + 0.05 * (row % 4) as f64)),
            hours: marked(
                10_000.0
                    * 1.04f64.powf(step)
                    * [1.0, 1.0, 2.0][client]
                    * (1.0 + 0.04 * (row * 7 % 5) as f64),
            ),
        }
    })
}

fn marked_desk() -> Desk {
    let desk = Desk::new();
    let row = |(row, past): (usize, Past)| {
        format!(
            "P-{row},{MARK} project {row},{MARK} client {},{MARK}user{},{},{},{}\n",
            past.client,
            row % 2,
            past.size,
            past.estimate,
            past.hours
        )
    };
    let header = "id,project,client,reporter,function_points,estimated_hours";
    desk.write(
        "zqx.csv",
        format!(
            "{header},actual_hours\n{}",
            past().enumerate().map(row).collect::<String>()
        ),
    );
    let new = format!(
        "N-1,Kiosk,{MARK} client 2,{MARK}user0,2000,19191.5\nN-2,Portal,{MARK} CLIENT 0,{MARK}user1,90000,19191.5\n"
    );
    desk.write("new.csv", format!("{header}\n{new}"));
    desk
}

/// All text in a file. A workbook is unpacked, its properties too.
fn text_of(desk: &Desk, name: &str) -> String {
    let Ok(mut workbook) = zip::ZipArchive::new(std::fs::File::open(desk.path(name)).unwrap())
    else {
        return desk.read(name);
    };
    let mut text = String::new();
    for at in 0..workbook.len() {
        workbook
            .by_index(at)
            .unwrap()
            .read_to_string(&mut text)
            .unwrap();
    }
    text
}

#[test]
fn no_form_of_a_clients_copy_holds_anything_internal() {
    let desk = marked_desk();
    let forms = ["html", "xlsx", "csv", "json", "md", "tex", "txt"];
    let outputs = forms.map(|form| format!("-o copy.{form}")).join(" ");
    let line = format!(
        "estimate zqx.csv new.csv --learner rt --budget 77777 --rate 91.37 --charts charts {outputs}"
    );
    let internal = [
        MARK,
        ".737",
        "19191",
        "19,191",
        "77777",
        "77,777",
        "91.37",
        "estimated",
        "function",
        "past",
        "rack",
        "median",
        "SHA",
    ];
    let found =
        |text: &str| Vec::from_iter(internal.into_iter().filter(|word| text.contains(word)));
    desk.ok(&line);
    assert!(
        forms
            .iter()
            .all(|form| !found(&text_of(&desk, &format!("copy.{form}"))).is_empty())
    );

    std::fs::remove_dir_all(desk.path("charts")).unwrap();
    let ran = desk.ok(&format!("{line} --for-client"));
    let charts = desk
        .path("charts")
        .read_dir()
        .unwrap()
        .map(|chart| format!("charts/{}", chart.unwrap().file_name().display()));
    for name in forms
        .map(|form| format!("copy.{form}"))
        .into_iter()
        .chain(charts)
    {
        let text = text_of(&desk, &name);
        assert!(
            text.contains("Kiosk") && found(&text).is_empty(),
            "{name}: {:?}",
            found(&text)
        );
    }
    assert!(found(&ran.out).is_empty() && ran.out.contains("N-2"));
    assert!(
        ran.err.contains("outside the 1,000.74 to") && ran.err.contains("budget of 77,777"),
        "{}",
        ran.err
    );
}

#[test]
fn no_form_of_a_priced_proposal_or_a_plan_holds_a_rate_a_margin_or_a_pace() {
    let desk = marked_desk();
    let forms = ["html", "xlsx", "csv", "json", "md", "tex", "txt"];
    let outputs = forms.map(|form| format!("-o copy.{form}")).join(" ");
    let bid = "estimate zqx.csv new.csv --rate 91.37 --margin 0.2345 --people 977";
    let cost = (number(&desk.json(bid)["bid"]["expected_cost"]) as u64).to_string();
    let internal = [
        MARK,
        "91.37",
        "23.45",
        "0.2345",
        "Margin,",
        "\"margin\"",
        "ontingency",
        "profit",
        "a loss",
        "cost",
        &cost,
        "977 people",
        "hours a week",
        "pace\"",
        "chance",
    ];
    let found = |form: &&str| {
        let text = text_of(&desk, &format!("copy.{form}"));
        Vec::from_iter(internal.into_iter().filter(|word| text.contains(word)))
    };
    for line in [
        bid,
        "plan zqx.csv new.csv --people 977 --deadline 2099-01-01",
    ] {
        desk.ok(&format!("{line} {outputs}"));
        assert!(
            forms
                .iter()
                .filter(|form| **form != "tex")
                .all(|form| !found(form).is_empty()),
            "{line}"
        );
        desk.ok(&format!("{line} {outputs} --for-client"));
        assert!(text_of(&desk, "copy.xlsx").contains("Kiosk"));
        assert_eq!(
            forms.iter().flat_map(found).collect::<Vec<_>>(),
            [""; 0],
            "{line}"
        );
    }
}

#[test]
fn a_clients_copy_has_the_quotes_figures_and_no_other_key() {
    let desk = marked_desk();
    let quote = desk.json("estimate zqx.csv new.csv");
    let copy = desk.json("estimate zqx.csv new.csv --for-client");
    let keys = |value: &Value| Vec::from_iter(value.as_object().unwrap().keys().cloned()).join(" ");
    assert_eq!(
        keys(&copy),
        "format_version proposal unit coverage estimates total"
    );
    assert_eq!(
        keys(&copy["estimates"][0]),
        "id name estimate expected low high"
    );
    assert_eq!(
        [&copy["total"], &copy["estimates"][1]["high"]],
        [&quote["total"], &quote["estimates"][1]["high"]]
    );
}

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(values) => values.iter().flat_map(numbers).collect(),
        Value::Object(values) => values.values().flat_map(numbers).collect(),
        value => value.as_f64().into_iter().collect(),
    }
}

/// The past figures in a model: as they are, halved, or a tenth of them, as its limits and floors
/// would be.
fn past_figures_in(model: &str) -> Vec<f64> {
    let held = numbers(&serde_json::from_str(model).unwrap());
    let figures = past().flat_map(|past| [past.size, past.estimate, past.hours]);
    let is_held = |figure: &f64| {
        [1.0, 2.0, 10.0].iter().any(|times| {
            held.iter()
                .any(|held| (held * times / figure - 1.0).abs() < 1e-9)
        })
    };
    figures.filter(is_held).collect()
}

#[test]
fn no_learners_model_without_projects_holds_a_past_name_or_figure() {
    let desk = marked_desk();
    desk.ok("train zqx.csv --learner rt -o whole.json");
    assert!(
        desk.read("whole.json").contains(MARK)
            && past_figures_in(&desk.read("whole.json")).len() == 3 * ROWS
    );
    let learners = LEARNERS
        .iter()
        .map(|(name, _)| *name)
        .filter(|name| !["analogy", "svr"].contains(name));
    for learner in learners.chain([
        "rt:leaf=1,log",
        "forest:leaf=1",
        "rbf:clusters=30",
        "auto:trim,cfs",
    ]) {
        desk.ok(&format!(
            "train zqx.csv --learner {learner} --without-projects -o model.json"
        ));
        let model = desk.read("model.json");
        assert!(!model.to_lowercase().contains(MARK), "{learner}");
        assert_eq!(past_figures_in(&model), [0.0; 0], "{learner}");
        assert!(
            !desk
                .ok("estimate model.json new.csv")
                .err
                .contains("No past project has"),
            "{learner}"
        );
    }
    for learner in ["analogy", "svr", "rt:impute"] {
        let ran = desk.run(&format!(
            "train zqx.csv --learner {learner} --without-projects -o refused.json"
        ));
        assert!(
            ran.status == 1
                && ran.err.contains("cannot work without them")
                && !desk.path("refused.json").exists()
        );
    }
}

#[test]
fn a_model_without_projects_still_knows_a_category_when_it_meets_it() {
    let desk = marked_desk();
    desk.ok("train zqx.csv --without-projects -o model.json");
    let estimates = |source: &str| {
        let quote = desk.json(&format!("estimate {source} new.csv"));
        Vec::from_iter(
            list(&quote["estimates"])
                .iter()
                .map(|item| number(&item["estimate"])),
        )
    };
    assert_eq!(estimates("model.json"), estimates("zqx.csv"));
    assert!(
        desk.ok("estimate model.json new.csv --details")
            .out
            .contains("because client is zqx client 2, not category 1")
    );
}

#[test]
fn no_leaf_of_a_tree_without_projects_is_one_or_two_projects() {
    let desk = marked_desk();
    desk.ok("train zqx.csv --learner rt:leaf=1,variance=0 --without-projects -o model.json");
    let quote = desk.json("estimate model.json new.csv");
    assert!(
        list(&quote["rules"]).len() > 5
            && list(&quote["rules"])
                .iter()
                .all(|rule| number(&rule["projects"]) >= 3.0)
    );
}
