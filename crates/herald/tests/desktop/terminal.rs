//! With no display: banners as text, and answers from a real terminal under a real shell.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::rig::{attempt, run};
use crate::support::{HERALD, Herald, Process, eventually};

/// An interactive shell in a private tmux server.
struct Shell {
    herald: Herald,
}

impl Shell {
    /// `suffix` follows `herald serve` on the command line.
    fn serving(suffix: &str) -> Self {
        let shell = Self { herald: Herald::new() };
        shell.tmux(&["-u", "new-session", "-d", "-x", "200", "-y", "100", "bash", "--norc"]);
        shell.enter(&format!("'{HERALD}' serve --port 0 {suffix}"));
        shell.herald.wait_until_healthy();
        shell
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        run(self.herald.command("tmux").args(["-S", "tmux", "-f", "/dev/null"]).args(arguments))
    }

    fn enter(&self, line: &str) {
        self.tmux(&["send-keys", "-l", &format!("{line}\n")]);
    }

    /// Waits for a line with this text, and returns it.
    #[track_caller]
    fn line_with(&self, text: &str) -> String {
        eventually(text, || {
            let screen = self.tmux(&["capture-pane", "-p"]);
            screen.lines().rfind(|line| line.contains(text)).map(str::to_owned)
        })
    }

    /// The number that a banner was printed under.
    fn number_of(&self, title: &str) -> String {
        self.line_with(&format!(": {title}"))[1..].split(']').next().unwrap().to_owned()
    }

    /// Returns the question's id and its number.
    fn ask(&self, title: &str, mut question: Value) -> (String, String) {
        (question["app"], question["title"]) = (json!("tests"), json!(title));
        let id = self.herald.post("/v1/questions", question)["id"].as_str().unwrap().to_owned();
        (id, self.number_of(title))
    }

    fn answer(&self, id: &str) -> Value {
        self.herald.get(&format!("/v1/questions/{id}?wait=20"))["answer"].take()
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        // Hanging up ends the shell, and with it its jobs.
        attempt(self.herald.command("tmux").args(["-S", "tmux", "kill-server"]));
    }
}

#[test]
fn lines_that_name_a_question_answer_it() {
    let shell = Shell::serving("");
    let (deploy, first) = shell.ask("Deploy?", json!({"choices": ["yes", "no"]}));
    let (steps, second) =
        shell.ask("Steps?", json!({"choices": ["a", "b", "c"], "multiple": true}));

    shell.enter("yes");
    shell.line_with("Start with a banner's number");
    shell.enter(&format!("{first} 7"));
    shell.line_with("There is no such choice");

    shell.enter(&format!("{second} 1,3"));
    assert_eq!(shell.answer(&steps)["choices"], json!(["a", "c"]));
    shell.enter(&format!("{first} after lunch"));
    let answer = shell.answer(&deploy);
    assert_eq!((&answer["text"], &answer["via"]), (&json!("after lunch"), &json!("terminal")));
    shell.line_with(&format!("[{first}] is settled."));
}

#[test]
fn a_banner_takes_a_reply_and_a_question_can_be_dismissed() {
    let shell = Shell::serving("");
    let buttons = json!([{"label": "Reply", "reply": {}}]);
    shell.herald.post(
        "/v1/notify",
        json!({"app": "tests", "id": "r", "title": "Done", "buttons": buttons}),
    );
    shell.enter(&format!("{} thank you", shell.number_of("Done")));
    assert_eq!(shell.herald.get("/v1/replies/wait?id=r&timeout=20")["reply"]["text"], "thank you");

    let (id, number) = shell.ask("More?", json!({}));
    shell.enter(&format!("dismiss {number}"));
    assert_eq!(shell.herald.get(&format!("/v1/questions/{id}?wait=20"))["state"], "dismissed");
}

#[test]
fn a_background_job_leaves_the_terminal_to_the_shell_until_fg() {
    let shell = Shell::serving("&");
    let (id, number) = shell.ask("Deploy?", json!({"choices": ["yes"]}));
    shell.enter("echo $((6 * 7))th; jobs");
    shell.line_with("42th");
    shell.line_with("Running");

    shell.enter("clear; fg");
    eventually("the job to be in the foreground", || {
        shell.tmux(&["display", "-p", "#{pane_current_command}"]).contains("herald").then_some(())
    });
    shell.enter(&format!("{number} yes"));
    assert_eq!(shell.answer(&id)["choices"], json!(["yes"]));
}

#[test]
fn a_suspended_job_carries_on_in_the_background() {
    let shell = Shell::serving("");
    shell.tmux(&["send-keys", "C-z"]);
    shell.line_with("Stopped");
    shell.enter("bg; echo $((6 * 7))th");
    shell.line_with("42th");

    let (id, number) = shell.ask("Deploy?", json!({"choices": ["yes"]}));
    shell.enter(&format!("{number} yes"));
    shell.line_with("command not found");
    assert_eq!(shell.herald.get(&format!("/v1/questions/{id}"))["state"], "pending");
}

#[test]
fn with_no_terminal_banners_are_logged_with_controls_escaped() {
    let herald = Herald::started();
    herald
        .post("/v1/notify", json!({"app": "tests", "title": "a\u{1b}[2Jb", "body": "c\u{202e}d"}));
    let log = eventually("the banner", || Some(herald.log()).filter(|log| log.contains("[1] ")));
    assert!(!log.contains(['\u{1b}', '\u{202e}']), "{log}");
}

#[test]
fn a_broken_output_costs_only_the_printing() {
    let herald = Herald::new();
    let mut serve = herald.command(HERALD);
    let mut daemon = Process::spawn(serve.args(["serve", "--port", "0"]).stdout(Stdio::piped()));
    herald.wait_until_healthy();
    drop(daemon.child().stdout.take());

    for count in 1..=3 {
        herald.post("/v1/notify", json!({"app": "tests", "title": "Unread"}));
        assert_eq!(herald.get("/v1/banners")["hidden"], count);
    }
    assert!(daemon.is_running());
}
