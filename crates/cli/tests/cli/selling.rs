//! From an estimate to a price, a proposal and its review.

use serde_json::Value;

use super::{Desk, list, number};

fn is_near(a: f64, b: f64) -> bool {
    (a / b - 1.0).abs() < 1e-6
}

fn cents(value: &Value) -> i64 {
    (100.0 * number(value)).round() as i64
}

#[test]
fn a_bid_agrees_with_a_hand_calculation() {
    let desk = Desk::new();
    // The top of a 70% range is the quantile at 85%.
    let quote = desk.json(
        "estimate history.csv new.csv --coverage 0.7 --rate 80 --confidence 0.85 --margin 0.2",
    );
    let [high, expected] = ["high", "expected"].map(|key| 80.0 * number(&quote["total"][key]));
    let bid = |key: &str| number(&quote["bid"][key]);
    assert!(
        is_near(bid("price"), high / 0.8) && is_near(bid("expected_profit"), high / 0.8 - expected)
    );
    assert!(is_near(bid("contingency"), high - expected));
    let within = desk.json(&format!(
        "estimate history.csv new.csv --budget {}",
        bid("price") / 80.0
    ));
    assert!(is_near(
        bid("chance_of_loss"),
        1.0 - number(&within["budget"]["chance"])
    ));

    let given = &desk.json(&format!(
        "estimate history.csv new.csv --rate 80 --price {high}"
    ))["bid"];
    assert!(
        is_near(number(&given["chance_of_loss"]), 0.15) && number(&given["margin"]).abs() < 1e-9
    );
    assert!(is_near(
        list(&given["risks"])
            .iter()
            .map(|risk| number(&risk["share"]))
            .sum(),
        1.0
    ));
}

#[test]
fn rates_may_differ_and_a_proposals_lines_add_up_to_the_cent() {
    let desk = Desk::new();
    desk.write(
        "work.csv",
        "project,function_points,role,phase\nA,100,Design,One\nB,300,build,Two\nC,150,Test,One\n",
    );
    let line = "estimate history.csv work.csv --rate 50 --rate-by role --rates design=70,Build=110 --margin 0.3 --by phase";
    let quote = desk.json(line);
    let costs = list(&quote["estimates"])
        .iter()
        .zip([70.0, 110.0, 50.0])
        .map(|(item, rate)| rate * number(&item["expected"]));
    assert!(is_near(costs.sum(), number(&quote["bid"]["expected_cost"])));

    let copy = desk.json(&format!("{line} --for-client"));
    assert_eq!(cents(&copy["price"]), cents(&quote["bid"]["price"]));
    for lines in ["estimates", "groups"] {
        assert_eq!(
            list(&copy[lines])
                .iter()
                .map(|line| cents(&line["price"]))
                .sum::<i64>(),
            cents(&copy["price"])
        );
    }
}

#[test]
fn a_table_adds_up_as_it_is_shown_and_a_long_quote_fits_one_screen() {
    let desk = Desk::new();
    let rows = (0..200).map(|row| format!("New {row},{}\n", 40 + row * 37 % 400));
    desk.write(
        "work.csv",
        "project,function_points\n".to_owned() + &String::from_iter(rows),
    );
    let ran = desk.ok("estimate history.csv work.csv --rate 91.37");
    assert!(
        ran.out.lines().count() + ran.err.lines().count() <= 32,
        "{}{}",
        ran.out,
        ran.err
    );

    let page = desk
        .ok("estimate history.csv work.csv --rate 91.37 --format markdown")
        .out;
    for column in [2, 4] {
        let figure = |line: &str| {
            line.split('|')
                .nth(column)
                .unwrap()
                .trim()
                .replace(',', "")
                .parse::<f64>()
                .unwrap()
        };
        let of = |start: &str| {
            Vec::from_iter(
                page.lines()
                    .filter(|line| line.starts_with(start))
                    .take(200)
                    .map(figure),
            )
        };
        assert_eq!(of("| New ").iter().sum::<f64>(), of("| Total")[0]);
    }
}

#[test]
fn a_proposal_takes_its_terms_from_flags_and_settings_and_keeps_them_text() {
    let desk = Desk::new();
    desk.write("firm.toml", "[proposal]\nauthor = \"Café & Co\"\nvalid_days = 14\nassumptions = [\"=2+3 <i>a</i> \\\\input{x}\"]\n");
    let line = "estimate history.csv new.csv --for-client --settings firm.toml --today 2026-03-02 --title <b>50%</b> --exclusions Hosting --people 4";
    let letter = &desk.json(line)["proposal"];
    assert_eq!(
        (&letter["author"], &letter["valid_until"]),
        (&"Café & Co".into(), &"2026-03-16".into())
    );
    // The top of a 70% range is the date that is 85% sure.
    assert_eq!(
        letter["delivery"],
        desk.json("plan history.csv new.csv --today 2026-03-02 --people 4 --coverage 0.7")["finish"]
            ["high"]
    );
    let escaped = [
        ("html", ["&lt;b&gt;50%", "=2+3 &lt;i&gt;"]),
        ("markdown", ["\\<b\\>50%", "\\=2+3 \\<i\\>"]),
        ("tex", ["50\\%", "\\textbackslash{}input\\{x\\}"]),
        ("table", ["<b>50%</b>", "- Hosting"]),
    ];
    for (format, texts) in escaped {
        let shown = desk.ok(&format!("{line} --format {format}")).out;
        assert!(texts.iter().all(|text| shown.contains(text)), "{shown}");
    }
}

/// Six made-up issues, each quoted at 10 hours (5 to 20), on 2 March.
fn save_quote(desk: &Desk) {
    let item = |number: usize| serde_json::json!({"id": format!("AB-{number}"), "name": "Same title", "estimate": 10, "expected": 12, "low": 5, "high": 20});
    let quote = serde_json::json!({
        "format_version": 1, "today": "2026-03-02", "unit": "hours", "coverage": 0.8,
        "estimates": Vec::from_iter((1..=6).map(item)),
        "total": {"estimate": 69, "expected": 72, "low": 48, "high": 100},
        "budget": {"amount": 90, "chance": 0.8},
    });
    desk.write("quote.json", quote.to_string());
}

#[test]
fn a_review_tells_what_held_what_changed_and_where_the_rest_is_heading() {
    let desk = Desk::new();
    save_quote(&desk);
    let export = [
        "Issue key,Issue Type,Summary,Status,Resolution,Created,Resolved,Time Spent",
        "AB-0,Bug,Old work,Done,Done,2026-01-05,2026-01-09,7200",
        "ab-2,Bug,Renamed,Done,Done,2026-02-02,2026-03-20,144000",
        "AB-1,Bug,Same title,Done,Done,2026-02-02,2026-03-10,64800",
        "AB-3,Bug,Same title,In Progress,,2026-02-02,,108000",
        "AB-4,Bug,Same title,Closed,Won't Do,2026-02-02,2026-03-11,3600",
        "AB-5,Bug,Same title,To Do,,2026-02-02,,",
        "AB-9,Bug,New wish,Done,Done,2026-03-09,2026-03-12,10800",
    ];
    desk.write("later.csv", export.join("\n"));
    let review = desk.json("review quote.json later.csv");
    let of_items = |key: &str| {
        Vec::from_iter(
            list(&review["items"])
                .iter()
                .map(|item| item[key].to_string()),
        )
        .join(" ")
    };
    assert_eq!(of_items("actual"), "18.0 40.0 null null null null");
    assert_eq!(of_items("in_range"), "true false null null null null");
    assert_eq!(
        of_items("state").replace('"', ""),
        "finished finished in_progress dropped not_begun missing"
    );
    let total = &review["total"];
    assert_eq!(
        [&review["hit_rate"], &total["actual"], &total["expected"]].map(number),
        [0.5, 58.0, 24.0]
    );
    assert!(total["in_range"] == false && (20.0..24.0).contains(&number(&total["estimate"])));
    assert_eq!(
        (list(&review["added"]).len(), &review["added"][0]["id"]),
        (1, &"AB-9".into())
    );
    // 18 + 40 + 30 + 1 hours are spent, and two issues of about 12 have not begun.
    let end = &review["at_completion"];
    assert!(
        number(&end["spent"]) == 89.0
            && (113.0..140.0).contains(&number(&end["estimate"]))
            && number(&end["chance"]) < 0.01
    );
    assert_eq!(review["notices"][0]["code"], "over_budget");
}

#[test]
fn a_review_adds_up_a_timesheet_and_turns_its_unit_into_the_quotes() {
    let desk = Desk::new();
    save_quote(&desk);
    let entry = |row: usize| {
        format!(
            "2026-03-{:02},Person {},AB-{},1.5\n",
            3 + row / 2,
            row % 2,
            1 + row / 8
        )
    };
    desk.write(
        "time.csv",
        "Date,User,Ticket,Hours\n".to_owned() + &String::from_iter((0..48).map(entry)),
    );
    desk.write(
        "days.csv",
        "Id,Actual days\n".to_owned()
            + &String::from_iter((1..=6).map(|id| format!("AB-{id},1.5\n"))),
    );
    for file in ["time.csv", "days.csv"] {
        let total = &desk.json(&format!("review quote.json {file}"))["total"];
        assert_eq!(
            [&total["actual"], &total["low"], &total["high"]].map(number),
            [72.0, 48.0, 100.0],
            "{file}"
        );
    }
}

#[test]
fn a_backtest_finds_the_kind_of_work_that_a_team_underestimates() {
    let desk = Desk::new();
    let row = |row: usize| {
        let (kind, overrun) = [("Bug", 1.0), ("Story", 1.0), ("Migration", 2.0)][row % 3];
        let estimate = 10 + row * 7 % 40;
        format!(
            "{kind},{estimate},{}\n",
            estimate as f64 * overrun * [0.8, 1.0, 1.25, 0.5, 2.0][row % 5]
        )
    };
    desk.write(
        "past.csv",
        "Type,Estimate,Actual hours\n".to_owned() + &String::from_iter((0..90).map(row)),
    );
    let groups =
        |by: &str| desk.json(&format!("backtest past.csv --row-order --by {by}"))["groups"].clone();
    let migration = &groups("type")[1];
    assert!(
        migration["name"] == "Migration"
            && migration["differs"] == true
            && is_near(number(&migration["seen"]), 2.0)
    );
    assert!((1.7..2.0).contains(&number(&migration["bias"])));
    let by_size = groups("estimate");
    assert!(
        list(&by_size).len() == 4 && list(&by_size).iter().all(|band| band["differs"] == false),
        "{by_size}"
    );
}

#[test]
fn what_cannot_be_priced_or_reviewed_is_said_plainly() {
    let desk = Desk::new();
    save_quote(&desk);
    desk.ok("train history.csv -o model.json");
    desk.ok("plan tracker.csv -o plan.json");
    let cases = [
        (
            "estimate history.csv new.csv --rate 90 --margin 1",
            2,
            "100% or more",
        ),
        (
            "estimate history.csv new.csv --margin 0.2",
            2,
            "no rate for the work",
        ),
        (
            "estimate history.csv new.csv --rate 90 --rate-by platform --rates Wbe=80",
            1,
            "no work to do has \"wbe\"",
        ),
        (
            "review history.csv history.csv",
            1,
            "not a saved quote: it is not JSON",
        ),
        (
            "review model.json history.csv",
            1,
            "not a saved quote: it is a model",
        ),
        ("review plan.json history.csv", 1, "not a saved quote"),
        (
            "review quote.json history.csv",
            1,
            "nothing in history.csv matches the quote",
        ),
    ];
    for (line, status, words) in cases {
        let ran = desk.run(line);
        assert!(
            ran.status == status && ran.err.contains(words),
            "{line}: {}",
            ran.err
        );
    }
}

#[test]
fn the_author_hears_of_a_promised_date_that_the_team_is_unlikely_to_meet() {
    let desk = Desk::new();
    let line = "estimate history.csv new.csv --for-client --today 2026-03-02 --people 4 --delivery";
    let early = desk.ok(&format!("{line} 2026-04-01"));
    assert!(
        early.err.contains("The client's copy does not say so"),
        "{}",
        early.err
    );
    assert!(early.out.contains("2026-04-01") && !early.out.contains("chance"));
    assert!(
        !desk
            .ok(&format!("{line} 2040-01-02"))
            .err
            .contains("does not say so")
    );
}
