use std::io::Write;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const MARK: &str = "HERALD_TEST_HOME";

/// It lists no services, so the bus starts nothing by itself.
const BUS_CONFIG: &str = r#"<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
</policy></busconfig>"#;

/// The bus is named by the environment, so each test runs again as a process of its own.
pub(crate) fn in_scratch_home(test: impl FnOnce(&Home)) {
    if let Some(home) = env::var_os(MARK) {
        return test(&Home(home.into()));
    }
    let home = tempfile::tempdir().unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .env_clear()
        .envs([MARK, "HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.path())))
        .env("PATH", env::var_os("PATH").unwrap())
        .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/bus", home.path().display()))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains(" 1 passed"), "{report}{}", String::from_utf8_lossy(&output.stderr));
}

pub(crate) struct Home(PathBuf);

impl Home {
    pub(crate) fn folder(&self, name: &str) -> PathBuf {
        let folder = self.0.join(name);
        fs::create_dir(&folder).unwrap();
        folder
    }

    pub(crate) fn bus_socket(&self) -> PathBuf {
        self.0.join("bus")
    }

    pub(crate) fn start_bus(&self) -> Process {
        let config = self.0.join("bus.conf");
        fs::write(&config, BUS_CONFIG).unwrap();
        let bus = Process::start(Command::new("dbus-daemon").args([
            format!("--config-file={}", config.display()),
            format!("--address=unix:path={}", self.bus_socket().display()),
        ]));
        eventually("the bus", || UnixStream::connect(self.bus_socket()).is_ok());
        bus
    }

    /// With a password it opens the login keyring, and makes one if there is none.
    pub(crate) fn start_keyring(&self, password: Option<&str>) -> Process {
        eventually("the last keyring to leave", || !keyring_answers());
        let mut command = Command::new("gnome-keyring-daemon");
        command.args(["--foreground", "--components=secrets"]).args(password.map(|_| "--unlock"));
        let mut keyring = Process::start(&mut command);
        let mut input = keyring.0.stdin.take().unwrap();
        input.write_all(password.unwrap_or_default().as_bytes()).unwrap();
        drop(input);
        eventually("the keyring", keyring_answers);
        keyring
    }

    pub(crate) fn delete_keyrings(&self) {
        fs::remove_dir_all(self.0.join(".local/share/keyrings")).unwrap();
    }
}

pub(crate) struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn();
        Self(child.unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn keyring_answers() -> bool {
    let mut call = Command::new("dbus-send");
    call.args(["--print-reply", "--dest=org.freedesktop.secrets", "/org/freedesktop/secrets"]);
    call.args(["org.freedesktop.Secret.Service.ReadAlias", "string:default"]);
    call.output().unwrap().status.success()
}

fn eventually(what: &str, is_so: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !is_so() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}
