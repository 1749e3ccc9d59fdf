//! Runs the built programs in a scratch home, as a person would.

#![allow(dead_code, reason = "each test binary uses a part of this")]

mod browser;
#[cfg(target_os = "linux")]
pub(crate) mod bus;
pub(crate) mod hooks;
mod mcp;
pub(crate) mod mock;
#[path = "../../../herald-relay/tests/relay/postgres.rs"]
pub(crate) mod postgres;
mod process;
pub(crate) mod relay;
pub(crate) mod sound_server;
pub(crate) mod usage;
pub(crate) mod voice;
pub(crate) mod workspace;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};

use rustix::process::Signal;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) use process::Process;
#[allow(unused_imports, reason = "each test binary uses a part of this")]
pub(crate) use {browser::OpenPage, mcp::Mcp};

pub(crate) const HERALD: &str = env!("CARGO_BIN_EXE_herald");
pub(crate) const HERALD_MCP: &str = env!("CARGO_BIN_EXE_herald-mcp");

/// Generous, since it is only ever used up by a test that fails.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

/// Looks until `look` finds something.
#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The first code block of a page of the manual that is in `language` and begins with `start`.
pub(crate) fn example(page: &str, language: &str, start: &str) -> String {
    let page = fs::read_to_string(repository().join(page)).unwrap();
    let fence = format!("```{language}\n");
    let mut blocks = page.split(&fence).skip(1).map(|block| block.split_once("```").unwrap().0);
    blocks.find(|block| block.starts_with(start)).unwrap().to_owned()
}

/// The interpreter that has the official MCP client.
pub(crate) fn python() -> PathBuf {
    let python = repository().join("target/test-tools/bin/python");
    assert!(python.exists(), "run scripts/test, which installs the Python tools");
    python
}

/// A scratch home, and the daemon in it while one runs.
pub(crate) struct Herald {
    daemon: Option<Process>,
    variables: BTreeMap<OsString, OsString>,
    home: TempDir,
}

#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) json: Value,
}

impl Response {
    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.json);
        self.json
    }

    /// The status and the message.
    pub(crate) fn refusal(&self) -> (u16, &str) {
        (self.status, self.json["error"].as_str().unwrap_or_default())
    }
}

impl Herald {
    /// A home with no daemon in it yet, and no display.
    pub(crate) fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let variables = [
            ("HOME", home.path().into()),
            ("PATH", std::env::var_os("PATH").unwrap()),
            ("LANG", "C.UTF-8".into()),
            // Or else the developer's own bus, and the keyring on it, might be found.
            ("DBUS_SESSION_BUS_ADDRESS", "disabled:".into()),
            ("DBUS_SYSTEM_BUS_ADDRESS", "disabled:".into()),
        ];
        let variables = variables.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self { daemon: None, variables, home }
    }

    pub(crate) fn started() -> Self {
        let mut herald = Self::new();
        herald.start();
        herald
    }

    /// For every program started from now on.
    pub(crate) fn set_env(&mut self, name: &str, value: impl Into<OsString>) {
        self.variables.insert(name.into(), value.into());
    }

    pub(crate) fn home(&self) -> &Path {
        self.home.path()
    }

    pub(crate) fn support(&self) -> PathBuf {
        self.home().join(".local/share/herald")
    }

    /// Any program, in this home and with none of the test's own environment.
    pub(crate) fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.variables).current_dir(self.home()).stdin(Stdio::null());
        command
    }

    /// Runs `herald` to its end.
    pub(crate) fn run(&self, arguments: &[&str]) -> Output {
        self.command(HERALD).args(arguments).output().unwrap()
    }

    /// Starts `herald` with its output captured.
    pub(crate) fn spawn(&self, arguments: &[&str]) -> Process {
        Process::spawn(
            self.command(HERALD).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()),
        )
    }

    pub(crate) fn mcp(&self, arguments: &[&str]) -> Mcp {
        Mcp::start(self.command(HERALD_MCP).args(arguments))
    }

    pub(crate) fn start(&mut self) {
        self.start_without_waiting();
        self.wait_until_healthy();
    }

    pub(crate) fn start_without_waiting(&mut self) {
        let mut serve = self.command(HERALD);
        serve.args(["serve", "--port", "0"]);
        self.launch(serve);
    }

    /// Starts a command that comes down to `herald serve`, and waits until that answers.
    pub(crate) fn start_with(&mut self, serve: Command) {
        self.launch(serve);
        self.wait_until_healthy();
    }

    pub(crate) fn launch(&mut self, mut serve: Command) {
        assert!(self.daemon.is_none(), "a daemon is running already");
        let log =
            File::options().create(true).append(true).open(self.home().join("serve.log")).unwrap();
        self.daemon = Some(Process::spawn(serve.stdout(log.try_clone().unwrap()).stderr(log)));
    }

    pub(crate) fn wait_until_healthy(&self) {
        // Without a port file the client would try the default port, where a real Herald may be.
        eventually("the port file", || self.support().join("port").exists().then_some(()));
        let health = self.run(&["health", "--wait", &PATIENCE.as_secs().to_string()]);
        assert!(health.status.success(), "the daemon did not start: {health:?}");
    }

    pub(crate) fn daemon(&self) -> &Process {
        self.daemon.as_ref().expect("a running daemon")
    }

    /// `kill -9`.
    pub(crate) fn kill(&mut self) {
        self.daemon.take().expect("a running daemon").end(Signal::KILL);
    }

    pub(crate) fn stop(&mut self) -> ExitStatus {
        self.daemon.take().expect("a running daemon").end(Signal::TERM).status
    }

    /// Everything that the daemons of this home have printed.
    pub(crate) fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.home().join("serve.log")).unwrap_or_default())
            .into_owned()
    }

    pub(crate) fn port(&self) -> u16 {
        fs::read_to_string(self.support().join("port")).unwrap().parse().unwrap()
    }

    pub(crate) fn token(&self) -> String {
        fs::read_to_string(self.support().join("token")).unwrap()
    }

    /// A caller of the daemon that runs now, which can be moved to another thread.
    pub(crate) fn api(&self) -> Api {
        self.api_keeping(0)
    }

    /// One that makes all its calls on one connection.
    pub(crate) fn api_kept_alive(&self) -> Api {
        self.api_keeping(1)
    }

    fn api_keeping(&self, connections: usize) -> Api {
        Api::new(self.port(), self.token(), connections)
    }

    /// Expects success.
    #[track_caller]
    pub(crate) fn get(&self, target: &str) -> Value {
        self.api().get(target).ok()
    }

    /// Expects success.
    #[track_caller]
    pub(crate) fn post(&self, target: &str, body: Value) -> Value {
        self.api().post(target, body).ok()
    }

    /// Expects success.
    #[track_caller]
    pub(crate) fn put(&self, target: &str, body: Value) -> Value {
        self.api().put(target, body).ok()
    }

    /// Drawing may precede its commit. The engine answers this call only between commits.
    pub(crate) fn wait_for_commit(&self) {
        self.get("/v1/settings/quiet-hours");
    }

    /// The History record with this id.
    #[track_caller]
    pub(crate) fn record(&self, id: &str) -> Value {
        let history = self.get("/v1/history?limit=1000");
        let record = history["items"].as_array().unwrap().iter().find(|record| record["id"] == id);
        record.unwrap_or_else(|| panic!("no record {id} in {history}")).clone()
    }

    /// Waits until this many questions are pending, and gives them, oldest first.
    pub(crate) fn pending_questions(&self, count: usize) -> Vec<Value> {
        eventually("the questions to be asked", || {
            self.get("/v1/questions?state=pending")["questions"]
                .as_array()
                .filter(|it| it.len() == count)
                .cloned()
        })
    }
}

impl Drop for Herald {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let log = self.log();
            eprintln!(
                "The daemon's last output:\n{}",
                &log[log.ceil_char_boundary(log.len().saturating_sub(4000))..]
            );
        }
    }
}

#[derive(Clone)]
pub(crate) struct Api {
    agent: ureq::Agent,
    port: u16,
    token: String,
}

impl Api {
    /// It keeps so many `connections` open between calls.
    pub(crate) fn new(port: u16, token: String, connections: usize) -> Self {
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .max_idle_connections(connections);
        Self { agent: config.timeout_global(Some(PATIENCE * 2)).build().into(), port, token }
    }

    pub(crate) fn get(&self, target: &str) -> Response {
        self.send("GET", target, &[], b"").unwrap()
    }

    pub(crate) fn post(&self, target: &str, body: Value) -> Response {
        self.send("POST", target, &[], body.to_string().as_bytes()).unwrap()
    }

    pub(crate) fn put(&self, target: &str, body: Value) -> Response {
        self.send("PUT", target, &[], body.to_string().as_bytes()).unwrap()
    }

    pub(crate) fn delete(&self, target: &str) -> Response {
        self.send("DELETE", target, &[], b"").unwrap()
    }

    /// The file that a route draws. Expects success.
    #[track_caller]
    pub(crate) fn png(&self, method: &str, target: &str, body: &Value) -> Vec<u8> {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let (head, file) =
            self.exchange(method, target, &[], body.as_bytes()).unwrap().into_parts();
        assert_eq!(head.headers["content-type"], "image/png", "{}", String::from_utf8_lossy(&file));
        file
    }

    pub(crate) fn send(
        &self,
        method: &str,
        target: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Response, ureq::Error> {
        let (head, body) = self.exchange(method, target, headers, body)?.into_parts();
        Ok(Response { status: head.status.as_u16(), json: serde_json::from_slice(&body).unwrap() })
    }

    fn exchange(
        &self,
        method: &str,
        target: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<ureq::http::Response<Vec<u8>>, ureq::Error> {
        let mut request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("http://127.0.0.1:{}{target}", self.port))
            .header("Authorization", format!("Bearer {}", self.token));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let mut response = match body {
            [] if method != "POST" => self.agent.run(request.body(())?)?,
            _ => self.agent.run(request.body(body)?)?,
        };
        let body = response.body_mut().with_config().limit(u64::MAX).read_to_vec()?;
        Ok(response.map(|_| body))
    }
}
