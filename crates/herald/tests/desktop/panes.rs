//! Agents in the panes of a real tmux: Open goes there, and the pane in view stays silent.

use std::fs;

use serde_json::{Value, json};

use crate::rig::{Desk, Session, Xvfb, attempt, run, start};
use crate::support::hooks::{bash, claude};
use crate::support::{HERALD, Process, eventually};

/// Stands for a client: it runs the hook for each file of events that it is told of.
const AGENT: &str =
    r#"while read -r file; do "$0" hook <"$file" >"$file.out"; : >"$file.done"; done"#;

struct Tmux<'a> {
    desk: &'a Desk<Xvfb>,
    _window: Process,
}

impl<'a> Tmux<'a> {
    /// A window shows the session `front`. The agent's pane is hidden in the session `back`.
    fn start(desk: &'a Desk<Xvfb>) -> Self {
        order(desk, &["-f", "/dev/null", "new-session", "-d", "-s", "front", "cat"]);
        order(desk, &["new-session", "-d", "-s", "back", "cat"]);
        order(desk, &["new-window", "-d", "-t", "back:1", "cat"]);
        order(desk, &["split-window", "-d", "-t", "back:1", "sh", "-c", AGENT, HERALD]);
        let mut window = desk.herald.command("xterm");
        window.args([
            "-T",
            "agents",
            "-geometry",
            "60x10+0+0",
            "-e",
            "tmux",
            "-S",
            "tmux",
            "attach",
            "-t",
            "front",
        ]);
        let tmux = Self { desk, _window: start(&mut window) };
        eventually("the client", || {
            (tmux.in_view() == "front:0.0" && tmux.has_keyboard()).then_some(())
        });
        tmux
    }

    fn in_view(&self) -> String {
        order(self.desk, &["list-clients", "-F", "#S:#I.#P"]).trim().to_owned()
    }

    fn has_keyboard(&self) -> bool {
        let name = attempt(
            self.desk.session.command("xdotool").args(["getactivewindow", "getwindowname"]),
        );
        name.is_some_and(|name| name == b"agents\n")
    }

    fn look_elsewhere(&self) {
        self.desk.session.move_pointer(100, 500);
        self.desk.session.click();
        eventually("the other window", || (!self.has_keyboard()).then_some(()));
    }

    fn send(&self, name: &str, event: &Value) {
        fs::write(self.desk.herald.home().join(name), event.to_string()).unwrap();
        order(self.desk, &["send-keys", "-t", "back:1.1", name, "Enter"]);
    }

    fn output(&self, name: &str) -> String {
        let done = self.desk.herald.home().join(format!("{name}.done"));
        eventually("the hook to end", || {
            done.exists().then(|| self.desk.file(&format!("{name}.out")))
        })
    }

    fn wait_until_at_the_agent(&self) {
        eventually("the agent's pane", || {
            (self.in_view() == "back:1.1" && self.has_keyboard()).then_some(())
        });
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        attempt(self.desk.herald.command("tmux").args(["-S", "tmux", "kill-server"]));
    }
}

fn order(desk: &Desk<Xvfb>, words: &[&str]) -> String {
    run(desk.herald.command("tmux").arg("-S").arg(desk.herald.home().join("tmux")).args(words))
}

#[test]
fn open_finds_a_hidden_pane_in_another_session_and_there_statuses_are_silent() {
    let desk = Desk::<Xvfb>::start();
    let tmux = Tmux::start(&desk);
    tmux.send("first", &claude("Stop", json!({})));
    let banner = desk.newest_banner();
    tmux.look_elsewhere();
    desk.click(&banner, "open");
    tmux.wait_until_at_the_agent();
    desk.wait_for_banners(0);

    tmux.send("second", &claude("Stop", json!({})));
    tmux.output("second");
    assert_eq!(desk.banners(), []);
    assert_eq!(desk.herald.sessions()[0]["held"], json!({"banner": "focused"}));

    tmux.look_elsewhere();
    tmux.send("third", &claude("Stop", json!({})));
    desk.wait_for_banners(1);
}

#[test]
fn open_on_a_permission_leaves_the_decision_to_the_terminal() {
    let desk = Desk::<Xvfb>::start();
    let tmux = Tmux::start(&desk);
    for name in ["hidden", "in-view"] {
        tmux.send(name, &claude("PermissionRequest", bash("make")));
        desk.click(&desk.newest_banner(), "open");
        tmux.wait_until_at_the_agent();
        assert_eq!(tmux.output(name), "");
        desk.wait_for_banners(0);
    }
}
