//! The routes that need no token. `python/tests/browser` covers the page.

use serde_json::{Value, json};

use crate::number;
use crate::serving::Server;

impl Server {
    fn upload(&self, name: &str) -> Value {
        self.json(
            &format!("POST /api/files?name={name}"),
            &self.desk.read(name),
        )["id"]
            .clone()
    }

    /// Starts a study, and gives its path.
    fn study(&self, command: &str, options: &Value) -> String {
        let started = self.json(
            &format!("POST /api/{command}"),
            &json!({"history": [self.upload("history.csv")], "options": options}).to_string(),
        );
        format!("/api/studies/{}", started["id"].as_str().unwrap())
    }

    fn result(&self, study: &str) -> (u16, String) {
        for _ in (0..6000).take_while(|_| self.json(&format!("GET {study}"), "")["done"] == false) {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        self.send(&format!("GET {study}/result"), "")
    }
}

#[test]
fn the_api_gives_the_command_lines_bytes() {
    let server = Server::start();
    let cli = |line: &str| (200, server.desk.ok(&format!("{line} --format json")).out);
    let history = server.upload("history.csv");
    let new = server.upload("new.csv");
    let ask = json!({"history": [history], "new": new, "options": {"budget": 6000, "ignore": "platform"}}).to_string();
    assert_eq!(
        server.send("POST /api/estimate", &ask),
        cli("estimate history.csv new.csv --budget 6000 --ignore platform")
    );
    // The second answer comes from a remembered model, and the third needs one of its own.
    for (column, value) in [
        ("function_points", "240"),
        ("function_points", "90"),
        ("platform", "Web"),
    ] {
        let typed = json!({"history": [history], "projects": [{column: value}]}).to_string();
        assert_eq!(
            server.send("POST /api/estimate", &typed),
            cli(&format!("estimate history.csv --set {column}={value}"))
        );
    }
    assert_eq!(
        server.send(
            "POST /api/inspect",
            &json!({"history": [history]}).to_string()
        ),
        cli("inspect history.csv")
    );
    assert_eq!(
        server.result(&server.study("compare", &json!({"learners": ["rt", "atlm"]}))),
        cli("compare history.csv --learners rt atlm")
    );
    assert_eq!(
        server.result(&server.study("backtest", &json!({}))),
        cli("backtest history.csv")
    );
    assert!(
        server.json("GET /api/openapi.json", "")["paths"]["/api/estimate"]["post"]["requestBody"]
            .is_object()
    );
}

#[test]
fn a_bid_and_its_review_are_the_command_lines() {
    let server = Server::start();
    let cli = |line: &str| (200, server.desk.ok(&format!("{line} --format json")).out);
    let bid = json!({"history": [server.upload("history.csv")], "new": server.upload("new.csv"), "options": {"rate": 95, "margin": 0.2}});
    assert_eq!(
        server.send("POST /api/estimate", &bid.to_string()),
        cli("estimate history.csv new.csv --rate 95 --margin 0.2 -o quote.json")
    );
    server.desk.write(
        "later.csv",
        "project,actual_hours\nCourier app,2500\nBilling sync,700\n",
    );
    let review =
        json!({"history": [server.upload("later.csv")], "quote": server.upload("quote.json")});
    assert_eq!(
        server.send("POST /api/review", &review.to_string()),
        cli("review quote.json later.csv")
    );
}

#[test]
fn other_sites_large_uploads_and_paths_are_refused() {
    let server = Server::start();
    let host = &server.host;
    for (headers, status) in [
        (format!("Host: {host}\r\nOrigin: http://{host}"), 200),
        ("Host: elsewhere.example".into(), 403),
        ("Host: localhost.elsewhere.example:80".into(), 403),
        (
            format!("Host: {host}\r\nOrigin: https://elsewhere.example"),
            403,
        ),
        (format!("Host: {host}\r\nOrigin: null"), 403),
        (format!("Host: {host}\r\nContent-Length: 70000000"), 413),
    ] {
        assert_eq!(
            server
                .raw(&format!("POST /api/files?name=a HTTP/1.1\r\n{headers}"), "")
                .0,
            status,
            "{headers}"
        );
    }
    // The file is in the server's folder, but is known only by the id of an upload.
    assert_eq!(
        server
            .send("POST /api/inspect", r#"{"history": ["history.csv"]}"#)
            .0,
        410
    );
    assert_eq!(server.send("GET /history.csv", "").0, 404);
    assert_eq!(
        server
            .send(
                "POST /api/inspect",
                &json!({"history": [server.upload("history.csv")], "options": {"settings": "history.csv"}}).to_string()
            )
            .0,
        400
    );
}

#[test]
fn it_answers_during_a_long_study_and_after_a_thousand_mixed_requests() {
    let server = Server::start();
    let long = json!({"learners": "ncl:epochs=100000", "grid": "full"});
    let studies = [(); 4].map(|()| server.study("compare", &long));
    let history = server.upload("history.csv");
    let ask = |size: &str| {
        json!({"history": [history], "projects": [{"function_points": size}]}).to_string()
    };
    assert_eq!(
        server
            .send(
                "POST /api/compare",
                &json!({"history": [history]}).to_string()
            )
            .0,
        429
    );
    assert!(number(&server.json("POST /api/estimate", &ask("200"))["total"]["estimate"]) > 1000.0);
    assert_eq!(
        server.send(&format!("GET {}/result", studies[0]), "").0,
        409
    );
    studies
        .iter()
        .for_each(|study| assert_eq!(server.json(&format!("DELETE {study}"), "")["done"], true));

    let requests = [
        ("POST /api/estimate", ask("200"), 200),
        ("POST /api/estimate", ask("lots"), 422),
        ("POST /api/estimate", "{".into(), 400),
        ("POST /api/estimate?format=pdf", ask("1"), 400),
        ("POST /api/inspect", json!({"history": []}).to_string(), 400),
        (
            "POST /api/inspect",
            json!({"history": [history], "options": {"seed": -1}}).to_string(),
            400,
        ),
        ("POST /api/files?name=junk", "\0\u{1}".into(), 200),
        ("GET /api/studies/0", String::new(), 404),
        ("PUT /api/estimate", String::new(), 405),
        ("GET /", String::new(), 200),
    ];
    for (request, body, status) in requests.iter().cycle().take(1000) {
        assert_eq!(server.send(request, body).0, *status, "{request} {body}");
    }
    assert_eq!(
        server
            .result(&server.study("compare", &json!({"learners": "median"})))
            .0,
        200
    );
}

#[test]
fn time_entries_are_joined_and_a_question_carries_its_answers() {
    let server = Server::start();
    server.desk.write("list.csv", "job,size\nA,1\nB,2\nC,4\n");
    server.desk.write(
        "time.csv",
        "date,job,hours\n2025-01-06,A,2\n2025-01-07,A,3\n2025-01-08,B,7\n",
    );
    let ask = json!({"history": [server.upload("list.csv")], "time": [server.upload("time.csv")]});
    let inspection = server.json("POST /api/inspect", &ask.to_string());
    assert_eq!(
        (
            number(&inspection["history"]["target_sum"]),
            &inspection["to_do"][0]["name"]
        ),
        (12.0, &json!("C"))
    );

    let (status, text) = server.send(
        "POST /api/inspect",
        &json!({"history": [server.upload("list.csv")]}).to_string(),
    );
    let refusal: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((status, &refusal["kind"]), (422, &json!("question")));
    assert_eq!(
        refusal["remedy"],
        json!([{"action": "set", "option": "target", "value": "size"}])
    );
}
