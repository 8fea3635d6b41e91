//! Stored work is private, and outlasts crashes, full disks and releases.

use std::sync::mpsc;

use serde_json::{Value, json};

use crate::serving::{Server, Space, exchange, head};
use crate::{Desk, list};

pub(crate) const DATABASE: &str = "data/effortcast/workspaces.sqlite";

/// Made by `scripts/freeze_workspaces.py`.
const FORMAT_1: &[u8] = include_bytes!("../fixtures/workspaces-format-1.tgz");

fn database(desk: &Desk) -> Vec<u8> {
    std::fs::read(desk.path(DATABASE)).unwrap()
}

/// About 100 kB, and different for each number.
fn table(number: usize) -> String {
    let rows = (0..5000).map(|row| format!("Task {number}-{row},{},{}\n", row % 13, row % 40));
    format!("task,size,hours\n{}", String::from_iter(rows))
}

fn assert_holds_tables(space: &Space, count: usize) {
    let opened = space.get("");
    assert!(list(&opened["files"]).len() >= count);
    for (number, file) in list(&opened["files"]).iter().enumerate() {
        assert_eq!(
            space.text(&format!("/files/{}", file["id"].as_str().unwrap())),
            table(number)
        );
    }
}

#[test]
fn no_route_reaches_stored_work_without_the_token() {
    let server = Server::start();
    let space = server.example("projects");
    let opened = space.change("POST", "/saved", &json!({"question": "estimate"}));
    let file = opened["files"][0]["id"].as_str().unwrap();
    let before = database(&server.desk);
    let description = server.json("GET /api/openapi.json", "");
    let routes = description["paths"].as_object().unwrap();
    let stored = Vec::from_iter(
        routes
            .iter()
            .filter(|(path, _)| path.starts_with("/api/workspaces")),
    );
    assert!(stored.len() > 10);
    for (path, methods) in stored {
        let path = path
            .replace("{id}", &space.id)
            .replace("{file}", file)
            .replace("{saved}", opened["saved"][0]["id"].as_str().unwrap())
            .replace("{question}", "estimate");
        for method in methods.as_object().unwrap().keys() {
            let request = format!("{} {path}", method.to_uppercase());
            for token in [None, Some(""), Some(&server.token[1..])] {
                let (status, _) = server.raw(&head(&request, &server.host, token, b"{}"), "{}");
                assert_eq!(status, 401, "{request}");
            }
        }
    }
    assert_eq!(
        server
            .send("POST /api/inspect", &json!({"history": [file]}).to_string())
            .0,
        410
    );
    assert_eq!(database(&server.desk), before);
}

#[test]
fn the_token_outlasts_a_restart_until_a_new_one_is_asked_for() {
    let server = Server::start();
    let token = server.token.clone();
    let server = Server::at(server.kill());
    assert_eq!(server.token, token);
    let desk = server.kill();
    let server = Server::by(desk.command("serve --port 0 --new-token"), desk);
    assert_eq!(
        server
            .send(&format!("GET /api/workspaces?token={token}"), "")
            .0,
        401
    );
    assert_eq!(
        server
            .send(&format!("GET /api/workspaces?token={}", server.token), "")
            .0,
        200
    );
}

#[cfg(unix)]
#[test]
fn only_its_user_can_read_the_database() {
    use std::os::unix::fs::PermissionsExt;
    let server = Server::start();
    let mode = |path: &str| {
        server
            .desk
            .path(path)
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    assert_eq!([mode("data/effortcast"), mode(DATABASE)], [0o700, 0o600]);
}

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    // SQLite keeps the user's version at byte 60 of a file, and the application's id at 68.
    for (place, message) in [
        (63, "newer than this effortcast reads"),
        (71, "another program's"),
    ] {
        let desk = Server::start().kill();
        let mut bytes = database(&desk);
        bytes[place] += 1;
        desk.write(DATABASE, &bytes);
        let ran = desk.run("serve --port 0");
        assert!(ran.status == 1 && ran.err.contains(message), "{}", ran.err);
        assert_eq!(database(&desk), bytes);
    }
}

#[test]
fn a_kill_during_writes_loses_nothing_that_was_confirmed() {
    let mut server = Server::start();
    for round in 0..8 {
        let id = server.made_by("", b"{}").id;
        let request = format!("POST /api/workspaces/{id}/files?name=a.csv&purpose=rows");
        let (host, token) = (server.host.clone(), server.token.clone());
        let (confirm, confirmed) = mpsc::channel();
        let writer = std::thread::spawn(move || {
            let upload = |table: String| {
                exchange(
                    &host,
                    &head(&request, &host, Some(&token), table.as_bytes()),
                    table.as_bytes(),
                )
            };
            let stored = (0..60)
                .map(table)
                .map_while(upload)
                .take_while(|(status, _)| *status == 200);
            stored.inspect(|_| confirm.send(()).unwrap()).count()
        });
        confirmed.recv().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(3700 * round));
        let desk = server.kill();
        let count = writer.join().unwrap();
        server = Server::at(desk);
        assert_holds_tables(&server.space(&id), count);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_refuses_a_change_and_keeps_the_rest() {
    let desk = Desk::new();
    // A limit on the size of files stands for the disk's.
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 1000; exec \"$0\" serve --port 0 --data-dir data/effortcast",
    ]);
    limited
        .arg(env!("CARGO_BIN_EXE_effortcast"))
        .current_dir(desk.path(""));
    let server = Server::by(limited, desk);
    let space = server.made_by("", b"{}");
    let statuses = (0..30).map(|number| {
        space
            .attempt("POST", "/files?name=a.csv&purpose=rows", table(number))
            .0
    });
    let (count, refusal) = statuses
        .enumerate()
        .find(|(_, status)| *status != 200)
        .unwrap();
    assert!(count > 0 && refusal == 507, "{count} files, then {refusal}");
    assert_holds_tables(&space, count);

    let id = space.id;
    let server = Server::at(server.kill());
    let space = server.space(&id);
    assert_eq!(
        space
            .attempt("POST", "/files?name=a.csv&purpose=rows", table(count))
            .0,
        200
    );
    assert_holds_tables(&space, count + 1);
}

#[test]
fn without_a_data_folder_the_other_routes_still_work() {
    let desk = Desk::new();
    desk.write("data", "a file, where the folder would be");
    let server = Server::at(desk);
    assert_eq!(server.send("GET /api/learners", "").0, 200);
    assert_eq!(server.send("GET /api/workspaces", "").0, 503);
}

#[test]
fn a_database_and_an_export_of_format_1_open_whole() {
    let server = Server::at(Desk::with(FORMAT_1));
    let then: Value = serde_json::from_str(&server.desk.read("opened.json")).unwrap();
    let archive = std::fs::read(server.desk.path("export.zip")).unwrap();
    for space in [
        server.space(then["id"].as_str().unwrap()),
        server.made_by("/import", &archive),
    ] {
        let now = space.get("");
        let each = |opened: &Value, part: &str, field: &str| {
            Vec::from_iter(list(&opened[part]).iter().map(|one| one[field].clone()))
        };
        assert_eq!(
            (&now["name"], &now["choices"]),
            (&then["name"], &then["choices"])
        );
        for (part, field) in [
            ("files", "name"),
            ("files", "purpose"),
            ("files", "size"),
            ("saved", "headline"),
            ("saved", "downloads"),
            ("saved", "choices_changed"),
        ] {
            assert_eq!(
                each(&now, part, field),
                each(&then, part, field),
                "{part} {field}"
            );
        }
        assert_eq!(
            space.download(&now["saved"][0], "quote.json"),
            server.desk.read("quote.json")
        );
        for question in ["proposal", "plan", "review"] {
            assert_ne!(space.get(&format!("/views/{question}"))["headline"], "");
        }
    }
}
