//! Quotes from whatever a team has: titles, points, T-shirt sizes, people, three points, or only
//! its own estimates. All is made up.

use effortcast_core::Seed;
use effortcast_core::stats::summary::mean_of;
use rand::RngExt;
use serde_json::Value;

use super::{Desk, list, number};

/// Numbers from 0 to 1.
fn draws(name: &str) -> impl FnMut() -> f64 + use<> {
    let mut rng = Seed(17).child(name).rng();
    move || rng.random()
}

fn table(header: &str, rows: impl IntoIterator<Item = String>) -> String {
    rows.into_iter()
        .fold(format!("{header}\n"), |text, row| text + &row + "\n")
}

fn figures(quote: &Value, key: &str) -> Vec<f64> {
    list(&quote["estimates"])
        .iter()
        .map(|item| number(&item[key]))
        .collect()
}

struct Task {
    title: String,
    hours: f64,
}

/// Each title has one of four verbs, which double the effort in turn, and words that say nothing.
fn tasks(verbs: [&str; 4], things: [&str; 6], count: usize) -> Vec<Task> {
    let mut draw = draws("tasks");
    let task = |row: usize| {
        let [verb, first, second] = [4.0, 6.0, 6.0].map(|choices| (choices * draw()) as usize);
        let title = format!("{}{}{} {row}", verbs[verb], things[first], things[second]);
        Task {
            title,
            hours: (verb as f64).exp2() * (0.5 + 2.0 * draw() * draw()),
        }
    };
    (0..count).map(task).collect()
}

fn english(count: usize) -> Vec<Task> {
    let things = [
        " invoice",
        " search",
        " zqxlogin",
        " report",
        " export",
        " calendar",
    ];
    tasks(["Reword", "Fix", "Redesign", "Migrate"], things, count)
}

/// The mean log error on the last 100, with some titles for all.
fn error(desk: &Desk, tasks: &[Task], titles: &[&str], flags: &str) -> f64 {
    let known = tasks.len() - 100;
    desk.write(
        "past.csv",
        table(
            "title,hours",
            (0..known).map(|row| format!("{},{}", titles[row], tasks[row].hours)),
        ),
    );
    desk.write(
        "next.csv",
        table(
            "title",
            titles[known..].iter().map(|title| title.to_string()),
        ),
    );
    let estimates = figures(
        &desk.json(&format!("estimate past.csv next.csv{flags}")),
        "estimate",
    );
    mean_of(
        estimates
            .iter()
            .zip(&tasks[known..])
            .map(|(estimate, task)| (estimate / task.hours).ln().abs()),
    )
}

#[test]
fn titles_predict_in_any_script_and_shuffled_ones_do_not() {
    let desk = Desk::new();
    let chinese = tasks(
        ["改写", "修复", "设计", "迁移"],
        ["发票", "搜索", "登录", "报告", "导出", "日历"],
        300,
    );
    for tasks in [english(300), chinese] {
        let titles = Vec::from_iter(tasks.iter().map(|task| task.title.as_str()));
        let without = error(&desk, &tasks, &titles, " --ignore title");
        assert!(error(&desk, &tasks, &titles, "") < 0.7 * without);
        for seed in 0..5 {
            let shuffled = effortcast_core::data::pick(&titles, &Seed(seed).shuffled(titles.len()));
            let ratio = error(&desk, &tasks, &shuffled, "") / without;
            assert!((0.98..1.02).contains(&ratio), "{ratio}");
        }
    }
}

#[test]
fn a_quote_names_the_words_and_like_titles_and_a_shared_model_holds_none() {
    let desk = Desk::new();
    desk.write(
        "past.csv",
        table(
            "title,hours",
            english(200)
                .iter()
                .map(|task| format!("{},{}", task.title, task.hours)),
        ),
    );
    desk.write("next.csv", "title\nMigrating zqxlogin report\n");
    let quote = desk.json("estimate past.csv next.csv");
    let item = &quote["estimates"][0];
    assert!(item["words"][0]["word"] == "Migrating" && number(&item["words"][0]["effect"]) > 0.3);
    assert!(
        item["analogues"][0]["name"]
            .as_str()
            .unwrap()
            .starts_with("Migrate")
    );
    let product: f64 = list(&item["drivers"])
        .iter()
        .map(|driver| number(&driver["multiplier"]))
        .product();
    assert!((number(&item["baseline"]) * product / number(&item["estimate"]) - 1.0).abs() < 1e-9);

    desk.ok("train past.csv --output whole.json");
    assert_eq!(
        desk.json("estimate whole.json next.csv")["estimates"],
        quote["estimates"]
    );
    desk.ok("train past.csv --without-projects --output shared.json");
    assert!(desk.read("whole.json").contains("zqx") && desk.read("whole.json").contains("effects"));
    assert!(
        ["zqx", "igrat", "effects"]
            .iter()
            .all(|word| !desk.read("shared.json").contains(word))
    );
}

#[test]
fn a_description_counts_unless_the_new_work_lacks_it_and_a_comment_never_does() {
    let desk = Desk::new();
    let row = |(row, task): (usize, &Task)| {
        format!(
            "T-{row},{0},took {1} in the end {row},{1}",
            task.title, task.hours
        )
    };
    desk.write(
        "past.csv",
        table(
            "id,Description,Comment,hours",
            english(200).iter().enumerate().map(row),
        ),
    );
    desk.write("next.csv", "id,Description,Comment\nN-1,Migrate the search,soon to do\nN-2,Reword the search,later to do\n");
    let quote = desk.json("estimate past.csv next.csv");
    assert_eq!(
        quote["history"]["text_columns"].to_string(),
        "[\"Description\"]"
    );
    let estimates = figures(&quote, "estimate");
    assert!(estimates[0] > 2.0 * estimates[1]);
    desk.write("bare.csv", "id\nN-1\nN-2\n");
    assert!(desk.json("estimate past.csv bare.csv")["history"]["text_columns"].is_null());
}

#[test]
fn points_are_suggested_on_the_teams_scale_and_a_slip_is_listed() {
    let desk = Desk::new();
    let points =
        |task: &Task| [1, 2, 3, 5, 8, 13][(task.hours.log2() + 1.0).clamp(0.0, 5.0) as usize];
    let mut rows = Vec::from_iter(
        english(200)
            .iter()
            .map(|task| format!("{},To Do,{}", task.title, points(task))),
    );
    rows.extend(
        [
            "Reword invoice search,To Do,13",
            "Migrate export report,To Do,",
            "Reword export report,To Do,",
        ]
        .map(String::from),
    );
    desk.write("issues.csv", table("Summary,Status,Points", rows));
    let quote = desk.json("estimate issues.csv --target Points");
    let suggested = figures(&quote, "estimate");
    assert!(
        [5.0, 8.0].contains(&suggested[0]) && [1.0, 2.0].contains(&suggested[1]),
        "{suggested:?}"
    );
    let chances = list(&quote["estimates"][0]["chances"]);
    assert_eq!(
        Vec::from_iter(chances.iter().map(|each| number(&each["value"]))),
        [1.0, 2.0, 3.0, 5.0, 8.0, 13.0]
    );
    assert!(
        (chances
            .iter()
            .map(|each| number(&each["chance"]))
            .sum::<f64>()
            - 1.0)
            .abs()
            < 1e-9
    );
    assert_eq!(quote["far_off"][0]["name"], "Reword invoice search");
}

#[test]
fn a_rare_or_unseen_size_falls_between_its_neighbours() {
    let desk = Desk::new();
    for names in [
        ["XS", "S", "M", "L", "XL", "XXL"],
        [
            "sehr niedrig",
            "Niedrig",
            "MITTEL",
            "hoch",
            "sehr hoch",
            "sofort",
        ],
    ] {
        let mut draw = draws("sizes");
        // The third is never seen, and the last is not either. The fourth is seen once, far too
        // high.
        let row = |step: usize| {
            format!(
                "{},{}",
                names[step],
                10.0 * 1.8f64.powi(step as i32) * (0.7 + 0.6 * draw())
            )
        };
        let rows = [0, 1, 4]
            .repeat(6)
            .into_iter()
            .map(row)
            .chain([format!("{},300", names[3])]);
        desk.write("past.csv", table("Shirt,hours", rows));
        desk.write(
            "next.csv",
            table(
                "id,Shirt",
                names
                    .iter()
                    .enumerate()
                    .map(|(at, name)| format!("N-{at},{name}")),
            ),
        );
        let estimates = figures(&desk.json("estimate past.csv next.csv"), "estimate");
        assert!(estimates.is_sorted_by(|a, b| 1.2 * a < *b), "{estimates:?}");
    }
}

#[test]
fn a_rare_person_is_pooled_and_an_assignee_counts_only_where_new_work_has_one() {
    let desk = Desk::new();
    let mut draw = draws("people");
    // Slow takes three times as long, over 30 issues. Once is one of many who came once.
    let row = |row: usize| {
        let (who, factor) = match row {
            0 => ("Once".into(), 3.0),
            1..=30 => ("Slow".into(), 3.0),
            _ => (format!("Person {}", row % 45), 1.0),
        };
        format!(
            "Task,AB-{row},{row},Done,{who},{}",
            900 * (16.0 * factor * (0.5 + draw())) as u32
        )
    };
    let header = "Issue Type,Issue key,Issue id,Status,Assignee,Time Spent";
    desk.write("jira.csv", table(header, (0..150).map(row)));
    desk.write(
        "next.csv",
        "Issue key,Issue Type,Assignee\nN-1,Task,Slow\nN-2,Task,Once\nN-3,Task,New\nN-4,Task,\n",
    );
    let estimates = figures(&desk.json("estimate jira.csv next.csv"), "estimate");
    assert!(
        estimates[0] > 10.0 && (4.0..estimates[0]).contains(&estimates[1]),
        "{estimates:?}"
    );
    assert!(
        estimates[2..]
            .iter()
            .all(|estimate| (3.3..6.0).contains(estimate)),
        "{estimates:?}"
    );
    desk.write(
        "open.csv",
        "Issue key,Issue Type,Assignee\nN-1,Task,\nN-2,Task,\n",
    );
    assert!(list(&desk.json("estimate jira.csv open.csv")["history"]["predictors"]).is_empty());
}

#[test]
fn wide_three_points_widen_a_range_as_far_as_they_have_meant_risk() {
    let desk = Desk::new();
    let widening = |is_telling: bool| {
        let mut draw = draws("three points");
        let row = |row: usize| {
            let likely = 10.0 * (2.0 + 30.0 * draw()).round();
            let width: f64 = [1.2, 2.5][row % 2];
            let risk = if is_telling { width } else { 1.7 };
            format!(
                "{},{likely},{},{}",
                likely / width,
                likely * width,
                likely * risk.powf(1.5 * (draw() - draw()))
            )
        };
        desk.write(
            "past.csv",
            table(
                "Best case,Most likely,Worst case,Actual hours",
                (0..80).map(row),
            ),
        );
        desk.write(
            "next.csv",
            "Best case,Most likely,Worst case\n100,120,144\n48,120,300\n",
        );
        let quote = desk.json("estimate past.csv next.csv");
        assert_eq!(quote["track_record"]["team"]["column"], "Most likely");
        let widths = Vec::from_iter(
            figures(&quote, "high")
                .iter()
                .zip(figures(&quote, "low"))
                .map(|(high, low)| (high / low).ln()),
        );
        widths[1] / widths[0]
    };
    // The truth is ln 2.5 / ln 1.2 = 5, and 1.
    assert!(
        widening(true) > 3.0 && widening(false) < 1.3,
        "{} {}",
        widening(true),
        widening(false)
    );
}

#[test]
fn estimates_alone_get_public_ranges_which_are_wider_for_tasks() {
    let desk = Desk::new();
    desk.write(
        "list.csv",
        "Item;Priority;Estimate (days)\nButton;2;0,5\nPortal;1;200\nLater;3;\n",
    );
    let quote = desk.json("estimate list.csv");
    let [low, high] = ["low", "high"].map(|end| figures(&quote, end));
    // As public tasks and projects overran: about 0.3 to 2, and 0.65 to 1.5.
    assert!(
        (0.12..0.18).contains(&low[0]) && (0.9..1.2).contains(&high[0]),
        "{low:?} {high:?}"
    );
    assert!(
        (115.0..140.0).contains(&low[1]) && (270.0..320.0).contains(&high[1]),
        "{low:?} {high:?}"
    );
    assert!(high[2] / low[2] > high[0] / low[0] && number(&quote["total"]["high"]) > high[1]);
    assert!(
        quote["history"]["rows_used"] == 0
            && quote["notices"]
                .to_string()
                .contains("not from your own past")
    );
    assert_eq!(desk.json("plan list.csv --people 2")["basis"], "capacity");

    desk.write("names.csv", "Item,Kind\nButton,Bug\nPortal,Story\n");
    let refused = desk.run("estimate names.csv");
    assert!(
        refused.status == 1 && refused.err.contains("a quote needs five finished items"),
        "{}",
        refused.err
    );
}

#[test]
fn each_finished_item_moves_the_answer_toward_the_team_with_no_jump() {
    let desk = Desk::new();
    // This team takes about 1.6 times its estimates.
    let overruns = [1.5, 1.9, 1.3, 1.7, 1.6, 2.1, 1.2, 1.6, 1.8, 1.4];
    let quoted = |finished: usize| {
        let row = |row: usize| {
            format!(
                "P{row},{},{},{}",
                3 + row * 7 % 10,
                300 + 170 * (row * 3 % 7),
                (300 + 170 * (row * 3 % 7)) as f64 * overruns[row]
            )
        };
        desk.write(
            "work.csv",
            table(
                "Project,Screens,Estimate,Actual hours",
                (0..finished).map(row).chain(["Next,6,700,".into()]),
            ),
        );
        let quote = desk.json("estimate work.csv");
        ["low", "estimate", "high"].map(|figure| figures(&quote, figure)[0].ln())
    };
    let walk = Vec::from_iter((0..=10).map(quoted));
    let step = |finished: usize| {
        (0..3)
            .map(|at| (walk[finished][at] - walk[finished - 1][at]).abs())
            .fold(0.0, f64::max)
    };
    let steps = Vec::from_iter((1..=10).map(step));
    // The whole way is ln 1.6 = 0.47. The fifth item moves nothing more than those before it did.
    assert!(
        steps.iter().all(|step| *step < 0.25)
            && steps[4] <= steps[..4].iter().copied().fold(0.0, f64::max),
        "{steps:?}"
    );
    assert!(
        (walk[0][1].exp() / 700.0 - 1.0).abs() < 0.06
            && (walk[10][1].exp() / 700.0 - 1.6).abs() < 0.12
    );
}
