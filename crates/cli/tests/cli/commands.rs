//! `estimate`, `train`, `inspect`, `backtest` and `example`.

use calamine::{Data, Reader};

use crate::{Desk, list, number};

#[test]
fn a_quote_has_the_documented_json() {
    let quote =
        Desk::new().json("estimate history.csv new.csv --coverage 0.9 --budget 6000 --rate 100");
    assert_eq!(
        (
            &quote["format_version"],
            &quote["learner"],
            &quote["coverage"]
        ),
        (&1.into(), &"auto".into(), &0.9.into())
    );
    assert_eq!(
        (&quote["history"]["target"], &quote["history"]["rows_used"]),
        (&"actual_hours".into(), &40.into())
    );
    assert_eq!(
        list(&quote["estimates"])
            .iter()
            .map(|e| e["name"].as_str().unwrap())
            .collect::<Vec<_>>(),
        ["Customer portal", "Courier app", "Billing sync"]
    );
    // The example was made from 9.5 · points^0.97 · (1 + 0.11 · integrations) · platform · (years /
    // 3)^−0.17.
    for (estimate, truth) in list(&quote["estimates"])
        .iter()
        .zip([2450.0, 2163.0, 765.0])
    {
        assert!(
            number(&estimate["low"]) < truth && truth < number(&estimate["high"]),
            "{estimate}"
        );
        assert!(!list(&estimate["drivers"]).is_empty() && list(&estimate["analogues"]).len() == 3);
    }
    assert_eq!(
        number(&quote["cost"]["expected"]),
        100.0 * number(&quote["total"]["expected"])
    );
    assert!(
        (0.3..0.9).contains(&number(&quote["budget"]["chance"]))
            && number(&quote["track_record"]["hit_rate"]) > 0.7
    );
}

#[test]
fn a_model_typed_values_stdin_and_unfinished_rows_give_the_files_numbers() {
    let desk = Desk::new();
    let expected = desk.json("estimate history.csv new.csv")["estimates"].clone();
    assert!(
        desk.ok("train history.csv --output model.json")
            .err
            .contains("holds your past projects")
    );
    assert_eq!(
        desk.json("estimate model.json new.csv --threads 1")["estimates"],
        expected
    );

    let typed = desk.json("estimate model.json --set function_points=240 --set Integrations=3 --set platform=web --set team_experience_years=4 --set estimated_hours=1,800.0");
    assert_eq!(typed["estimates"][0]["high"], expected[0]["high"]);
    desk.write(
        "all.csv",
        desk.read("history.csv") + "Customer portal,,,240,3,Web,4,1800,\n",
    );
    assert_eq!(desk.json("estimate all.csv")["estimates"][0], expected[0]);
    let piped = desk
        .command("estimate - new.csv --format json")
        .stdin(std::fs::File::open(desk.path("history.csv")).unwrap())
        .output()
        .unwrap();
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&piped.stdout).unwrap()["estimates"],
        expected
    );
}

#[test]
fn a_model_without_projects_gives_the_same_total_and_cannot_be_refitted() {
    let desk = Desk::new();
    desk.ok("train history.csv --without-projects --output model.json");
    assert_eq!(
        desk.json("estimate model.json new.csv")["total"],
        desk.json("estimate history.csv new.csv")["total"]
    );
    assert!(
        desk.run("estimate model.json --set platform=Web")
            .err
            .contains("cannot be refitted")
    );
}

#[test]
fn refusals_exit_with_1_and_misuse_with_2() {
    let desk = Desk::new();
    let cases = [
        ("estimate nowhere.csv new.csv", 1, "cannot read nowhere.csv"),
        (
            "estimate history.csv new.csv --target hours",
            1,
            "no column \"hours\"",
        ),
        ("estimate history.csv", 1, "nothing to estimate"),
        (
            "estimate history.csv --set colour=red",
            1,
            "\"colour\" is not one of the history's predictors",
        ),
        (
            "estimate history.csv --set function_points=many",
            1,
            "\"many\" is not a number",
        ),
        ("estimate history.csv new.csv --coverage 80", 2, "write 0.8"),
        ("estimate history.csv new.csv --budget 0", 2, "above zero"),
        (
            "estimate history.csv new.csv --learner oracle",
            2,
            "no learner called",
        ),
        (
            "estimate history.csv new.csv --output quote.pdf",
            2,
            "end its name in",
        ),
        (
            "compare history.csv --validation often",
            2,
            "not a way to validate",
        ),
        (
            "backtest history.csv --ignore started,finished",
            1,
            "--row-order",
        ),
        (
            "compare history.csv --ignore started,finished --validation chronological",
            1,
            "--row-order",
        ),
        (
            "backtest history.csv --date finished --finish started",
            1,
            "end before they begin",
        ),
        ("estimate", 2, "HISTORY"),
    ];
    for (line, status, text) in cases {
        let ran = desk.run(line);
        assert!(
            ran.status == status && ran.err.contains(text) && ran.out.is_empty(),
            "{line}: {} {}",
            ran.status,
            ran.err
        );
    }
}

#[test]
fn no_output_overwrites_an_input() {
    let desk = Desk::new();
    desk.write(
        "history.csv",
        desk.read("history.csv").replace("Booking", "Our real"),
    );
    std::fs::hard_link(desk.path("history.csv"), desk.path("alias.csv")).unwrap();
    let before = desk.read("history.csv");
    for line in [
        "estimate history.csv new.csv -o ./history.csv",
        "train history.csv -o alias.csv",
        "compare history.csv --predictions alias.csv",
        "inspect history.csv --write-settings history.csv",
        "example",
    ] {
        assert_eq!(
            (desk.run(line).status, desk.read("history.csv") == before),
            (1, true),
            "{line}"
        );
    }
    let history = std::fs::File::open(desk.path("history.csv")).unwrap();
    let piped = desk
        .command("estimate - new.csv -o history.csv")
        .stdin(history)
        .output()
        .unwrap();
    assert_eq!(
        (piped.status.code(), desk.read("history.csv") == before),
        (Some(1), true)
    );
}

#[test]
fn names_stay_text_in_every_form() {
    let desk = Desk::new();
    desk.write(
        "new.csv",
        "project,function_points\n=2+3,100\n007,150\n<b>A</b> & 50%_|,200\nbell\u{7}\u{1b}[2J\u{9b},250\n",
    );
    let ran =
        desk.ok("estimate history.csv new.csv -o q.csv -o q.xlsx -o q.html -o q.md -o q.tex -o q.json --charts charts");
    for text in [ran.out, ran.err]
        .into_iter()
        .chain(["q.json", "q.csv", "q.html", "q.md", "q.tex"].map(|name| desk.read(name)))
    {
        assert!(!text.chars().any(|c| c.is_control() && c != '\n'));
    }
    assert!(desk.read("q.csv").contains("\n'=2+3,") && desk.read("q.csv").contains("\n'007,"));
    let sheet = calamine::open_workbook_auto(desk.path("q.xlsx"))
        .unwrap()
        .worksheet_range("Estimates")
        .unwrap();
    assert_eq!(
        [&sheet[(1, 0)], &sheet[(2, 0)]],
        [&Data::String("=2+3".into()), &Data::String("007".into())]
    );
    for page in [
        desk.read("q.html"),
        desk.read("charts/01-each-project-range.svg"),
    ] {
        assert!(
            page.contains("&lt;b&gt;A&lt;/b&gt; &amp; 50%_|")
                && !page.contains("<b>")
                && !page.contains("<script")
        );
    }
    assert!(desk.read("q.md").contains(r"\<b\>A\</b\> \& 50%\_\|"));
    assert!(
        desk.read("q.tex").contains(
            r"\textless{}b\textgreater{}A\textless{}/b\textgreater{} \& 50\%\_\textbar{}"
        )
    );
}

#[test]
fn every_command_takes_the_settings_that_inspect_writes() {
    let desk = Desk::new();
    desk.ok("inspect history.csv --ignore platform --write-settings read.toml");
    for line in [
        "estimate history.csv new.csv",
        "backtest history.csv --learner atlm",
        "inspect history.csv",
    ] {
        assert_eq!(
            list(&desk.json(&format!("{line} --settings read.toml"))["history"]["predictors"])
                .len(),
            4,
            "{line}"
        );
    }
    assert_eq!(
        list(
            &desk.json("compare history.csv --learners median --settings read.toml")["studies"][0]
                ["history"]["predictors"]
        )
        .len(),
        4
    );
}

#[test]
fn row_order_is_refused_where_the_dates_run_the_other_way() {
    let desk = Desk::new();
    let history = desk.read("history.csv");
    let (header, rows) = history.split_once('\n').unwrap();
    desk.write(
        "newest.csv",
        Vec::from_iter([header].into_iter().chain(rows.lines().rev())).join("\n"),
    );
    for command in [
        "backtest --learner median",
        "compare --learners median --validation chronological",
    ] {
        let ran = desk.run(&format!("{command} --row-order newest.csv"));
        assert!(
            ran.status == 1 && ran.err.contains("newest to oldest"),
            "{}",
            ran.err
        );
        desk.ok(&format!("{command} --row-order history.csv"));
    }
}

#[test]
fn the_team_and_the_learner_are_set_side_by_side_on_the_same_items() {
    let desk = Desk::new();
    // The team estimates every fourth task, to within 10%. The others vary a hundredfold.
    let row = |row: u32| {
        let hours = 1.6f64.powi((row * 7 % 11) as i32);
        let estimate = if row.is_multiple_of(4) {
            format!("{:.2}", hours * [0.9, 1.1][row as usize / 4 % 2])
        } else {
            String::new()
        };
        format!("{}-06-01,{estimate},{hours:.2}\n", 1950 + row)
    };
    desk.write(
        "tasks.csv",
        "started,estimated_hours,actual_hours\n".to_owned() + &(0..80).map(row).collect::<String>(),
    );
    let replay = desk.json("backtest tasks.csv -o replay.md");
    let period = &replay["periods"][0];
    let beside = format!(
        "| {} | {:.3} | {:.3} |",
        period["team"]["items"],
        number(&period["beside_team"]["log_error"]),
        number(&period["team"]["log_error"])
    );
    assert!(desk.read("replay.md").contains(&beside), "{beside}");

    desk.write(
        "few.csv",
        Vec::from_iter(desk.read("tasks.csv").lines().take(12)).join("\n"),
    );
    let few = desk.ok("backtest few.csv").out.replace('\n', " ");
    assert!(
        few.contains("cannot be said whether they were closer than the team's own"),
        "{few}"
    );
}

#[test]
fn a_saved_model_in_place_of_a_history_is_named_as_such() {
    let desk = Desk::new();
    desk.ok("train history.csv -o model.json");
    for command in ["inspect", "backtest", "compare"] {
        let refused = desk.run(&format!("{command} model.json"));
        assert!(
            refused.status != 0 && refused.err.contains("saved model"),
            "{}",
            refused.err
        );
    }
}
