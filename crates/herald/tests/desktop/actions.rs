//! What each kind of button sets off.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::rig::{Desk, Session, Xvfb, center};
use crate::support::mock::{Mock, respond};
use crate::support::{Herald, eventually};

/// Answers with each status in turn.
fn server(statuses: &'static [u16]) -> Mock {
    let answered = AtomicUsize::new(0);
    Mock::new(move |_, stream| {
        let status = statuses[answered.fetch_add(1, Ordering::Relaxed)];
        respond(stream, &format!("{status} X"), &["Location: /"], b"")
    })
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
    let server = server(&[307, 500, 503, 429, 204]);
    let calling =
        |url| json!({"buttons": [{"label": "Go", "callback": {"url": url, "payload": [1]}}]});
    let banner = desk.press_go(calling(server.origin.clone()));
    for failure in ["HTTP 307", "HTTP 503"] {
        desk.wait_for_log(failure);
        eventually("the failure line", || (desk.banner("a").frame != banner.frame).then_some(()));
        desk.click(&banner, "go");
    }
    desk.wait_for_banners(0);
    let requests = server.requests();
    let attempts: Vec<_> = requests.iter().filter_map(|it| it.header("x-herald-attempt")).collect();
    assert_eq!(attempts, ["1", "1", "2", "1", "2"]);
    assert_eq!(
        requests[4].body.parse::<Value>().unwrap(),
        json!({"notificationId": "a", "app": "ci", "action": "Go", "payload": [1]})
    );

    let vacated = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    desk.press_go(calling(format!("http://{vacated}")));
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
    let server = server(&[200, 200]);
    let url = &server.origin;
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
    desk.wait_for_log("follow-up ran: Page");
    assert_eq!(server.requests()[0].body.parse::<Value>().unwrap()["event"], "unattended");
    let record = desk.herald.record("a")["followUp"].take();

    desk.herald.kill();
    desk.herald.start();
    assert!(desk.banner("a").frame.height > banner.frame.height, "the line lasts");
    assert_eq!(
        (&record["outcome"], &desk.herald.record("a")["followUp"]),
        (&json!("ran"), &record)
    );
    assert_eq!(server.requests().len(), 1);
}
