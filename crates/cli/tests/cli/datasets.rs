//! `datasets`, against a server on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread::JoinHandle;

use crate::{Desk, shared};

/// Answers one request with a body that it says has `length` bytes. Gives its address, and then the
/// request's first line.
fn serve_once(body: Vec<u8>, length: usize) -> (String, JoinHandle<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let server = std::thread::spawn(move || {
        let mut connection = listener.accept().unwrap().0;
        let request: Vec<String> = BufReader::new(&connection)
            .lines()
            .map(Result::unwrap)
            .take_while(|line| !line.is_empty())
            .collect();
        connection
            .write_all(
                &[
                    format!("HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n\r\n").as_bytes(),
                    &body,
                ]
                .concat(),
            )
            .unwrap();
        request[0].clone()
    });
    (address, server)
}

#[test]
fn a_wrong_checksum_or_a_cut_connection_saves_nothing() {
    for (length, text) in [
        (9, "does not match its checksum"),
        (5000, "cannot download"),
    ] {
        let desk = Desk::new();
        let (mirror, server) = serve_once(b"not it, 9".to_vec(), length);
        let ran = desk.run(&format!(
            "datasets fetch telecom --data sets --mirror {mirror}"
        ));
        assert!(ran.status == 1 && ran.err.contains(text), "{}", ran.err);
        assert_eq!(desk.path("sets").read_dir().unwrap().count(), 0);
        assert_eq!(
            server.join().unwrap(),
            "GET /danrodgar/DASE/bf018ab169be6b4a49458a7e932b16a7b238ce1f/datasets/effortEstimation/Telecom1.csv HTTP/1.1"
        );
    }
}

#[test]
fn a_missing_set_says_how_to_get_it() {
    assert!(
        Desk::new()
            .run("replicate minku-yao --data sets")
            .err
            .contains("effortcast datasets fetch cocomo81 --data sets")
    );
}

#[test]
#[ignore = "reads ../shared"]
fn a_set_is_fetched_once_and_credited() {
    let desk = Desk::new();
    let published = std::fs::read(shared().join("data/raw/telecom.csv")).unwrap();
    let (mirror, server) = serve_once(published.clone(), published.len());
    let line = format!("datasets fetch telecom --data sets --mirror {mirror}");
    assert!(desk.ok(&line).out.contains("Shepperd"));
    server.join().unwrap();
    // The server is gone, so this can only succeed from the folder.
    desk.ok(&line);
    assert_eq!(
        std::fs::read(desk.path("sets/telecom.csv")).unwrap(),
        published
    );
    assert_eq!(
        desk.ok("datasets list --data SHARED/data/raw")
            .out
            .matches(" yes ")
            .count(),
        19
    );
}
