//! What each kind of button sets off.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::rig::{Desk, Session, Xvfb, center};
use crate::support::{Herald, eventually};

/// Answers with each status in turn, and reports each request's attempt number and body.
fn server(statuses: &'static [u16]) -> (String, Receiver<(String, Value)>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, (sender, requests)) =
        (format!("http://{}/", listener.local_addr().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        for (status, stream) in statuses.iter().zip(listener.incoming()) {
            let mut stream = BufReader::new(stream.unwrap());
            let head: Vec<_> =
                (&mut stream).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
            let header = |name| head.iter().find_map(|it| it.strip_prefix(name)).unwrap();
            let mut body = vec![0; header("content-length: ").parse().unwrap()];
            stream.read_exact(&mut body).unwrap();
            _ = sender.send((
                header("x-herald-attempt: ").to_owned(),
                serde_json::from_slice(&body).unwrap(),
            ));
            let response =
                format!("HTTP/1.1 {status} X\r\nlocation: /\r\ncontent-length: 0\r\n\r\n");
            stream.get_mut().write_all(response.as_bytes()).unwrap();
        }
    });
    (url, requests)
}

fn write_program(path: &Path, script: &str) {
    fs::write(path, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

impl<S: Session> Desk<S> {
    fn wait_for_log(&self, words: &str) {
        eventually(words, || self.action_log().contains(words).then_some(()));
    }
}

#[test]
fn a_callback_is_retried_once_and_only_where_that_may_help() {
    let desk = Desk::<Xvfb>::start();
    let (url, requests) = server(&[307, 500, 503, 429, 204]);
    let button = json!({"label": "Go", "callback": {"url": url, "payload": [1]}});
    let banner = desk.press_go(json!({"buttons": [button]}));
    for failure in ["HTTP 307", "HTTP 503"] {
        desk.wait_for_log(failure);
        eventually("the failure line", || (desk.banner("a").frame != banner.frame).then_some(()));
        desk.click(&banner, "go");
    }
    desk.wait_for_banners(0);
    let (attempts, bodies): (Vec<_>, Vec<_>) = requests.iter().unzip();
    assert_eq!(attempts, ["1", "1", "2", "1", "2"]);
    assert_eq!(
        bodies[4],
        json!({"notificationId": "a", "app": "ci", "action": "Go", "payload": [1]})
    );

    desk.press_go(json!({"buttons": [button]}));
    desk.wait_for_log("connection refused");
}

#[test]
fn a_shortcut_gets_its_input_and_a_failure_keeps_the_banner() {
    let desk = Desk::<Xvfb>::start();
    write_program(&desk.herald.support().join("shortcuts/Page me"), "cat; echo; echo more; exit 3");
    let add = json!({"label": "Go", "shortcut": "Page me", "input": "{who} is down"});
    desk.put("/v1/templates", json!({"app": "ci", "name": "t", "actionRules": [{"add": add}]}));
    let banner = desk.press_go(json!({"template": "t", "who": "db"}));
    desk.consent(&banner, "approve");
    desk.wait_for_log("exit 3: db is down\n    db is down\n    more\n");
    desk.wait_for_control(&banner, "go");
    assert_eq!(desk.herald.record("a").get("dismissedAt"), None);
}

#[test]
fn open_app_starts_an_installed_application_and_nothing_else() {
    let mut herald = Herald::new();
    let (data, program) = (herald.home().join("data"), herald.home().join("my editor"));
    fs::create_dir_all(data.join("applications")).unwrap();
    write_program(&program, "echo \"$@\" >>\"$HOME/launched\"");
    let entry = format!(
        "[Desktop Entry]\nType=Application\nName=Editor\nExec=\"{}\" --at 100%% --file=%f %U\n",
        program.display()
    );
    fs::write(data.join("applications/helper.desktop"), format!("{entry}NoDisplay=true")).unwrap();
    fs::write(data.join("applications/stale.desktop"), format!("{entry}TryExec=/no/such")).unwrap();
    fs::write(data.join("applications/org.example.Editor.desktop"), entry).unwrap();
    herald.set_env("XDG_DATA_DIRS", data);
    let desk = Desk::with(herald, Xvfb::start());
    let launched = |times| {
        eventually("a launch", || {
            (desk.file("launched") == "--at 100% --file=\n".repeat(times)).then_some(())
        })
    };
    let note = |application: Value| {
        desk.press_go(json!({"buttons": [{"label": "Go", "openApp": application}]}));
        eventually("a note", || desk.herald.record("a").get("actionNote").cloned())
    };

    for id in ["helper", "stale"] {
        assert_eq!(note(json!({"bundleId": id})), "Go: no installed application found");
    }
    assert_eq!(note(json!({"path": program})), "Go: commands are not allowed for ci");
    desk.press_go(
        json!({"buttons": [{"label": "Go", "openApp": {"bundleId": "org.example.Editor"}}]}),
    );
    launched(1);
    desk.wait_for_banners(0);

    desk.herald.post("/v1/register", json!({"app": "ci", "appName": "editor"}));
    desk.put("/v1/templates", json!({"app": "ci", "name": "t", "onClick": "openApp"}));
    desk.click_at(center(desk.notify(json!({"app": "ci", "id": "a", "template": "t"})).frame));
    launched(2);
    desk.wait_for_banners(0);
    assert_eq!(desk.herald.record("a")["actionUsed"], "Open app");
}

#[test]
fn a_follow_up_fires_once_across_restarts() {
    let mut desk = Desk::<Xvfb>::start();
    let (url, requests) = server(&[200, 200]);
    let follow_up = json!({"after": "1h", "action": {"label": "Page", "callback": {"url": url}}});
    let banner = desk.notify(json!({"id": "a", "followUp": follow_up}));
    // Its answer follows the commit that holds the timer.
    desk.herald.post("/v1/register", json!({"app": "ci"}));
    desk.herald.kill();

    // As good as setting the clock: the banner has been up for years.
    let database = rusqlite::Connection::open(desk.herald.support().join("herald.db")).unwrap();
    let backdate = "UPDATE history SET follow_up_timer = json_replace(follow_up_timer, '$.runningSince', '2020-01-01T00:00:00Z')
                    WHERE follow_up_timer ->> 'runningSince' IS NOT NULL";
    assert_eq!(database.execute(backdate, []).unwrap(), 1);
    drop(database);
    desk.herald.start();
    assert_eq!(requests.recv_timeout(Duration::from_secs(20)).unwrap().1["event"], "unattended");
    desk.wait_for_log("follow-up ran: Page");
    let record = desk.herald.record("a")["followUp"].take();

    desk.herald.kill();
    desk.herald.start();
    assert!(desk.banner("a").frame.height > banner.frame.height, "the line lasts");
    assert_eq!(
        (&record["outcome"], &desk.herald.record("a")["followUp"]),
        (&json!("ran"), &record)
    );
    assert!(requests.try_recv().is_err());
}
