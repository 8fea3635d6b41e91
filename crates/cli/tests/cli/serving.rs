//! A server that a test starts on loopback, and calls to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::Desk;

pub(crate) struct Server {
    pub(crate) process: Process,
    pub(crate) host: String,
    pub(crate) token: String,
    pub(crate) desk: Desk,
}

pub(crate) struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

/// The status and the body of the answer, or nothing if the server has gone.
pub(crate) fn exchange(host: &str, head: &str, body: &[u8]) -> Option<(u16, Vec<u8>)> {
    let mut connection = TcpStream::connect(host).ok()?;
    let head = format!("{head}\r\nConnection: close\r\n\r\n");
    connection
        .write_all(&[head.as_bytes(), body].concat())
        .ok()?;
    let mut response = Vec::new();
    connection.read_to_end(&mut response).ok()?;
    let end = response.windows(4).position(|bytes| bytes == b"\r\n\r\n")?;
    let status = std::str::from_utf8(&response[9..12]).ok()?.parse().ok()?;
    Some((status, response.split_off(end + 4)))
}

pub(crate) fn head(request: &str, host: &str, token: Option<&str>, body: &[u8]) -> String {
    let length = body.len();
    let authorization = token
        .map(|token| format!("\r\nAuthorization: Bearer {token}"))
        .unwrap_or_default();
    format!(
        "{request} HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json\r\nContent-Length: {length}{authorization}"
    )
}

impl Server {
    pub(crate) fn start() -> Self {
        Self::at(Desk::new())
    }

    pub(crate) fn at(desk: Desk) -> Self {
        Self::by(desk.command("serve --port 0"), desk)
    }

    pub(crate) fn by(mut command: Command, desk: Desk) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let address = line.split(' ').nth(1).unwrap().replace("http://", "");
        let (host, token) = address.split_once("/?token=").unwrap_or((&address, ""));
        Self {
            process: Process(child),
            host: host.into(),
            token: token.into(),
            desk,
        }
    }

    /// Without a chance to tidy up.
    pub(crate) fn kill(self) -> Desk {
        drop(self.process);
        self.desk
    }

    pub(crate) fn raw(&self, head: &str, body: &str) -> (u16, String) {
        let (status, bytes) = exchange(&self.host, head, body.as_bytes()).unwrap();
        (status, String::from_utf8(bytes).unwrap())
    }

    /// Without the token.
    pub(crate) fn send(&self, request: &str, body: &str) -> (u16, String) {
        self.raw(&head(request, &self.host, None, body.as_bytes()), body)
    }

    pub(crate) fn json(&self, request: &str, body: &str) -> Value {
        let (status, text) = self.send(request, body);
        assert!(status < 300, "{request}: {text}");
        serde_json::from_str(&text).unwrap()
    }

    /// With the token. The path follows `/api/workspaces`.
    pub(crate) fn stored(&self, method: &str, path: &str, body: &[u8]) -> (u16, Vec<u8>) {
        let head = head(
            &format!("{method} /api/workspaces{path}"),
            &self.host,
            Some(&self.token),
            body,
        );
        exchange(&self.host, &head, body).unwrap()
    }

    pub(crate) fn stored_ok(&self, method: &str, path: &str, body: &[u8]) -> Vec<u8> {
        let (status, bytes) = self.stored(method, path, body);
        assert_eq!(
            status,
            200,
            "{method} {path}: {}",
            String::from_utf8_lossy(&bytes)
        );
        bytes
    }

    /// The workspace that a call makes.
    pub(crate) fn made_by(&self, path: &str, body: &[u8]) -> Space<'_> {
        let opened: Value = serde_json::from_slice(&self.stored_ok("POST", path, body)).unwrap();
        self.space(opened["id"].as_str().unwrap())
    }

    pub(crate) fn example(&self, which: &str) -> Space<'_> {
        self.made_by("", json!({"example": which}).to_string().as_bytes())
    }

    pub(crate) fn space(&self, id: &str) -> Space<'_> {
        Space {
            server: self,
            id: id.into(),
        }
    }
}

/// One workspace. Paths follow its own.
pub(crate) struct Space<'a> {
    server: &'a Server,
    pub(crate) id: String,
}

impl Space<'_> {
    pub(crate) fn attempt(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> (u16, Value) {
        let (status, bytes) =
            self.server
                .stored(method, &format!("/{}{path}", self.id), body.as_ref());
        (status, serde_json::from_slice(&bytes).unwrap_or_default())
    }

    pub(crate) fn bytes(&self, path: &str) -> Vec<u8> {
        self.server
            .stored_ok("GET", &format!("/{}{path}", self.id), &[])
    }

    pub(crate) fn text(&self, path: &str) -> String {
        String::from_utf8(self.bytes(path)).unwrap()
    }

    pub(crate) fn get(&self, path: &str) -> Value {
        serde_json::from_slice(&self.bytes(path)).unwrap()
    }

    pub(crate) fn change(&self, method: &str, path: &str, body: &Value) -> Value {
        let (status, answer) = self.attempt(method, path, body.to_string());
        assert_eq!(status, 200, "{method} {path}: {answer}");
        answer
    }

    pub(crate) fn edit(&self, edit: &Value) {
        self.change("POST", "/edits", &json!([edit]));
    }

    pub(crate) fn set(&self, section: &str, option: &str, value: impl Into<Value>) {
        self.edit(
            &json!({"action": "set", "section": section, "option": option, "value": value.into()}),
        );
    }

    /// Adds a file from the desk.
    pub(crate) fn add(&self, name: &str, query: &str) -> Value {
        let (status, answer) = self.attempt(
            "POST",
            &format!("/files?name={name}{query}"),
            self.server.desk.read(name),
        );
        assert_eq!(status, 200, "{answer}");
        answer
    }

    /// Runs a study to its end, and gives the saved result.
    pub(crate) fn study(&self, question: &str) -> Value {
        self.change("PUT", &format!("/runs/{question}"), &Value::Null);
        for _ in 0..6000 {
            let opened = self.get("");
            match opened["runs"].get(0) {
                Some(run) => assert!(run["failure"].is_null(), "{run}"),
                None => return opened["saved"][0].clone(),
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("the {question} never finished")
    }

    pub(crate) fn download(&self, saved: &Value, name: &str) -> String {
        self.text(&format!(
            "/saved/{}?download={name}",
            saved["id"].as_str().unwrap()
        ))
    }
}
