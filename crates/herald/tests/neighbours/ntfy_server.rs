//! A real ntfy server on loopback, on which only its one user may use the topic `private`.

use std::fs;
use std::net::TcpListener;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{PATIENCE, Process, eventually, repository};

pub(crate) const OPEN_TOPIC: &str = "open-topic";
pub(crate) const PRIVATE_TOPIC: &str = "private";

pub(crate) struct NtfyServer {
    pub(crate) origin: String,
    pub(crate) token: String,
    _server: Process,
    _folder: TempDir,
}

impl NtfyServer {
    pub(crate) fn started() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // ntfy does not say which port it got for 0.
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let config = json!({
            "listen-http": address.to_string(),
            "cache-file": "cache.db",
            "auth-file": "users.db",
            "auth-default-access": "deny-all",
        });
        fs::write(folder.path().join("server.yml"), config.to_string()).unwrap();

        let origin = format!("http://{address}");
        let server = Process::spawn(ntfy(&folder, "serve").stderr(Stdio::null()));
        eventually("ntfy to start", || get(&format!("{origin}/v1/health"), None).ok());
        let administer = |words: &str| {
            let output = ntfy(&folder, words).env("NTFY_PASSWORD", "kettle").output().unwrap();
            assert!(output.status.success(), "{output:?}");
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
        };
        administer(&format!("access everyone {OPEN_TOPIC} read-write"));
        administer("user add potter");
        administer(&format!("access potter {PRIVATE_TOPIC} read-write"));
        let minted = administer("token add potter");
        let token = minted.split_whitespace().find(|word| word.starts_with("tk_")).expect(&minted);
        Self { origin, token: token.to_owned(), _server: server, _folder: folder }
    }

    /// Waits until a topic has exactly this many messages, and gives them, oldest first.
    pub(crate) fn messages(&self, topic: &str, count: usize) -> Vec<Value> {
        let poll = format!("{}/{topic}/json?poll=1", self.origin);
        let token = (topic == PRIVATE_TOPIC).then_some(&*self.token);
        eventually("ntfy to have the messages", || {
            let lines = get(&poll, token).unwrap();
            let messages: Vec<_> = lines.lines().map(|line| line.parse().unwrap()).collect();
            (messages.len() == count).then_some(messages)
        })
    }
}

fn ntfy(folder: &TempDir, words: &str) -> Command {
    let program = repository().join("target/test-tools/ntfy/bin/ntfy");
    assert!(program.exists(), "run scripts/install-test-tools, which says how to get ntfy");
    let mut words = words.split(' ');
    let mut command = Command::new(program);
    command.args(words.next()).args(["--config", "server.yml"]).args(words);
    command.env_clear().current_dir(folder).stdin(Stdio::null());
    command
}

fn get(url: &str, token: Option<&str>) -> Result<String, ureq::Error> {
    let mut request = ureq::get(url);
    if let Some(token) = token {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    let request = request.config().proxy(None).timeout_global(Some(PATIENCE)).build();
    request.call()?.body_mut().read_to_string()
}
