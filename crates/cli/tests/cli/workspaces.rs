//! Workspaces give the command line's answers, and each result stays with its inputs.

use serde_json::{Value, json};

use crate::serving::{Server, Space};
use crate::{list, number};

fn assert_same(server: &Server, space: &Space, question: &str, line: &str) {
    let expected = server.desk.ok(&format!("{line} --format json")).out;
    assert_eq!(
        space.text(&format!("/answers/{question}")),
        expected,
        "{line}"
    );
}

fn column(space: &Space, header: &str) -> Value {
    let basis = space.get("/basis");
    list(&basis["columns"])
        .iter()
        .find(|column| column["header"] == header)
        .unwrap()
        .clone()
}

#[test]
fn quotes_are_the_command_lines() {
    let server = Server::start();
    let space = server.example("projects");
    assert_same(&server, &space, "inspect", "inspect history.csv");
    space.set("estimate", "budget", "6,000");
    space.set("work", "coverage", "90");
    let estimate = "estimate history.csv new.csv --budget 6000 --coverage 0.9";
    assert_same(&server, &space, "estimate", estimate);
    space.set("bid", "rate", "95,50");
    space.set("bid", "margin", "20");
    space.set("bid", "rate_by", "platform");
    space.set("rates", "Web", "80");
    let bid = format!("{estimate} --rate 95.5 --margin 0.2 --rate-by platform --rates Web=80");
    assert_same(&server, &space, "bid", &bid);
    space.set("proposal", "client", "Harbour");
    assert_same(
        &server,
        &space,
        "proposal",
        &format!("{bid} --for-client --client Harbour"),
    );
    space.set("model", "learner", "atlm");
    assert_same(
        &server,
        &space,
        "estimate",
        &format!("{estimate} --learner atlm"),
    );
}

#[test]
fn a_typed_project_holds_only_what_was_typed() {
    let server = Server::start();
    let space = server.example("projects");
    space.set("work", "from", "typed");
    space.set("project", "function_points", "700");
    space.set("project", "integrations", "9");
    space.set("project", "integrations", " ");
    let expected = server
        .desk
        .json("estimate history.csv --set function_points=700");
    assert_eq!(space.get("/answers/estimate")["total"], expected["total"]);
}

#[test]
fn plans_reviews_and_studies_are_the_command_lines() {
    let server = Server::start();
    let space = server.example("tracker");
    let history = "tracker.csv --time timesheet.csv";
    space.set("work", "by", Value::Null);
    space.set("plan", "deadline", "2026-08-10");
    assert_same(
        &server,
        &space,
        "plan",
        &format!("plan {history} --today 2026-07-20 --deadline 2026-08-10"),
    );

    let saved = space.change(
        "POST",
        "/saved",
        &json!({"question": "estimate", "name": "quote.json"}),
    );
    server.desk.write(
        "quote.json",
        space.download(&saved["saved"][0], "quote.json"),
    );
    assert_same(
        &server,
        &space,
        "review",
        &format!("review quote.json {history}"),
    );

    let backtest = server.desk.ok(&format!(
        "backtest {history} --today 2026-07-20 --format json"
    ));
    assert_eq!(
        space.download(&space.study("backtest"), "backtest.json"),
        backtest.out
    );
    space.set("compare", "learners", json!(["median", "atlm"]));
    let compared = server.desk.json(&format!(
        "compare {history} --today 2026-07-20 --learners median atlm"
    ));
    let saved = space.study("compare");
    let stored: Value = serde_json::from_str(&space.download(&saved, "comparison.json")).unwrap();
    assert_eq!(stored["studies"], compared["studies"]);
    assert_eq!(saved["recommended"], "atlm");
}

#[test]
fn an_item_that_is_left_out_is_as_if_it_were_not_in_the_file() {
    let server = Server::start();
    let space = server.example("projects");
    let new = server.desk.read("new.csv");
    let fewer = Vec::from_iter(new.lines().filter(|line| !line.starts_with("Courier app")));
    server.desk.write("fewer.csv", fewer.join("\n"));
    let leave_out = json!({"action": "add", "section": "work", "option": "leave_out", "values": ["Courier app"]});
    space.edit(&leave_out);
    space.edit(&leave_out);
    assert_eq!(
        space.get("")["choices"]["work"]["leave_out"],
        json!(["Courier app"])
    );
    assert_eq!(
        space.get("/answers/estimate")["total"],
        server.desk.json("estimate history.csv fewer.csv")["total"]
    );
    let view = space.get("/views/estimate");
    let places = Vec::from_iter(
        list(&view["list"]["lines"])
            .iter()
            .map(|line| line["place"].as_u64()),
    );
    assert_eq!(places, [Some(0), None, Some(1)]);
}

#[test]
fn the_command_line_leaves_items_out_by_id_and_finds_the_new_works_header() {
    let desk = crate::Desk::new();
    let ids = |result: &Value| Vec::from_iter(list(result).iter().map(|item| item["id"].clone()));
    let line = "tracker.csv --time timesheet.csv --today 2026-07-20";
    let all = ids(&desk.json(&format!("estimate {line}"))["estimates"]);
    let rest = format!("{line} --leave-out {}", all[0].as_str().unwrap());
    assert_eq!(
        ids(&desk.json(&format!("estimate {rest}"))["estimates"]),
        all[1..]
    );
    assert_eq!(
        ids(&desk.json(&format!("plan {rest}"))["backlog"]),
        all[1..]
    );

    desk.write(
        "late.csv",
        format!("a,b,c,d,e,f\nu,v,w,x,y,z\n{}", desk.read("new.csv")),
    );
    assert_eq!(
        desk.json("estimate history.csv late.csv --new-header-row 3")["total"],
        desk.json("estimate history.csv new.csv")["total"]
    );
}

#[test]
fn a_role_holds_and_a_wrong_one_can_be_taken_back() {
    let server = Server::start();
    let space = server.example("projects");
    let give = |column: &str, role: Value| {
        space.edit(&json!({"action": "role", "column": column, "role": role}))
    };
    assert_eq!(column(&space, "function_points")["found"], "size");
    give("function_points", "predictor".into());
    assert_eq!(column(&space, "function_points")["found"], "predictor");
    assert_same(
        &server,
        &space,
        "inspect",
        "inspect history.csv --plain function_points",
    );

    give("platform", "start_date".into());
    assert_eq!(space.get("/basis")["standing"], "unread");
    assert_eq!(column(&space, "platform")["given"], "start_date");
    give("platform", Value::Null);
    assert_eq!(space.get("/basis")["standing"], "ready");
}

#[test]
fn a_result_is_outdated_by_its_own_inputs_and_by_no_others() {
    let server = Server::start();
    let space = server.example("projects");
    let changes = || {
        let saved = &space.get("")["saved"][0];
        [&saved["files_changed"], &saved["choices_changed"]].map(|changed| *changed == true)
    };
    space.study("backtest");
    space.set("bid", "rate", "90");
    assert_eq!(changes(), [false, false]);
    space.set("model", "learner", "rt");
    assert_eq!(changes(), [false, true]);
    space.set("model", "learner", "");
    let history = server.desk.read("history.csv");
    server
        .desk
        .write("history.csv", history.replace(",846", ",900"));
    let old = space.get("")["files"][0]["id"].as_str().unwrap().to_owned();
    space.add("history.csv", &format!("&replace={old}"));
    assert_eq!(changes(), [true, false]);
    space.change(
        "PATCH",
        &format!("/files/{old}"),
        &json!({"deleted": false}),
    );
    assert_eq!(changes(), [false, false]);
}

#[test]
fn nothing_is_saved_or_downloaded_for_figures_that_have_changed() {
    let server = Server::start();
    let space = server.example("projects");
    let seen = space.get("/views/estimate")["revision"].clone();
    space.set("work", "coverage", "50");
    let saving = json!({"question": "estimate", "revision": seen});
    assert_eq!(space.attempt("POST", "/saved", saving.to_string()).0, 409);
    assert_eq!(
        space
            .attempt("GET", &format!("/answers/estimate?revision={seen}"), "")
            .0,
        409
    );
    assert_eq!(space.get("")["saved"], json!([]));
}

#[test]
fn files_find_their_purpose_and_one_that_is_refused_changes_nothing() {
    let server = Server::start();
    let space = server.made_by("", b"{}");
    space.add("tracker.csv", "");
    let opened = space.add("timesheet.csv", "");
    let purposes = Vec::from_iter(list(&opened["files"]).iter().map(|file| &file["purpose"]));
    assert_eq!(
        (&opened["name"], purposes),
        (&json!("tracker"), vec![&json!("rows"), &json!("time")])
    );
    assert_eq!(
        space
            .attempt(
                "POST",
                "/files?name=a.png",
                b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
            )
            .0,
        422
    );
    let edits = json!([
        {"action": "set", "section": "bid", "option": "rate", "value": "1"},
        {"action": "set", "section": "bid", "option": "settings", "value": "history.csv"},
    ]);
    assert_eq!(space.attempt("POST", "/edits", edits.to_string()).0, 400);
    assert_eq!(space.get(""), opened);
}

#[test]
fn a_study_that_is_started_twice_runs_once_and_others_wait() {
    let server = Server::start();
    let [first, second] = [(); 2].map(|()| server.example("projects"));
    first.set("compare", "learners", json!(["ncl:epochs=100000"]));
    first.change("PUT", "/runs/compare", &Value::Null);
    first.change("PUT", "/runs/compare", &Value::Null);
    let runs = second.change("PUT", "/runs/backtest", &Value::Null)["runs"].clone();
    assert_eq!((list(&runs).len(), &runs[1]["waiting"]), (2, &json!(true)));
    first.change("DELETE", "/runs/compare", &Value::Null);
    assert_eq!(second.study("backtest")["question"], "backtest");
    assert_eq!(first.get("")["saved"], json!([]));
}

#[test]
fn an_export_comes_back_whole_on_another_server() {
    let server = Server::start();
    let space = server.example("tracker");
    space.set("bid", "rate", "90");
    space.change(
        "POST",
        "/saved",
        &json!({"question": "proposal", "name": "First offer"}),
    );
    let other = Server::start();
    let copy = other.made_by("/import", &space.bytes("/export"));
    let [before, after] = [&space, &copy].map(|space| space.get(""));
    assert_eq!(
        (&after["name"], &after["choices"]),
        (&before["name"], &before["choices"])
    );
    assert_eq!(after["saved"][0]["choices_changed"], false);
    assert_eq!(
        copy.download(&after["saved"][0], "proposal.html"),
        space.download(&before["saved"][0], "proposal.html")
    );
    assert_eq!(copy.text("/answers/bid"), space.text("/answers/bid"));
    assert!(number(&copy.get("/answers/bid")["bid"]["price"]) > 0.0);
    assert_eq!(other.stored("POST", "/import", b"no archive").0, 422);
}

#[test]
fn only_what_is_in_the_bin_can_be_deleted_for_good() {
    let server = Server::start();
    let space = server.example("projects");
    space.attempt("DELETE", "", "");
    assert_eq!(
        space.change("PATCH", "", &json!({"deleted": true}))["deleted"],
        true
    );
    let restored = space.change("PATCH", "", &json!({"deleted": false}));
    assert_eq!(
        (&restored["deleted"], list(&restored["files"]).len()),
        (&json!(false), 2)
    );
    space.change("PATCH", "", &json!({"deleted": true}));
    assert_eq!(space.attempt("DELETE", "", "").0, 200);
    assert_eq!(space.attempt("GET", "", "").0, 404);
    let database = std::fs::read(server.desk.path(crate::durability::DATABASE)).unwrap();
    assert!(!String::from_utf8_lossy(&database).contains("Booking portal"));
}
