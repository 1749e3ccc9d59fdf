//! Code runs only on the person's yes, and only the code that they were shown.

use std::fs;
use std::time::Duration;

use herald_api::Banner;
use serde_json::{Value, json};

use crate::rig::{Desk, Session, Xvfb, control};
use crate::support::eventually;

const MARK: &str = "echo \"$HERALD_FIELD_WHO\" >>\"$HOME/ran\"";

impl<S: Session> Desk<S> {
    /// Sends a banner of the app `ci` with these keys, and presses its `go`.
    pub(crate) fn press_go(&self, mut keys: Value) -> Banner {
        (keys["app"], keys["id"]) = (json!("ci"), json!("a"));
        let banner = self.notify(keys);
        self.click(&banner, "go");
        banner
    }

    /// Answers a consent prompt, once it heeds clicks.
    pub(crate) fn consent(&self, banner: &Banner, id: &str) {
        self.wait_for_control(banner, id);
        std::thread::sleep(Duration::from_millis(600));
        self.click(banner, id);
    }

    pub(crate) fn file(&self, name: &str) -> String {
        fs::read_to_string(self.herald.home().join(name)).unwrap_or_default()
    }

    pub(crate) fn action_log(&self) -> String {
        fs::read_to_string(self.herald.support().join("actions.log")).unwrap_or_default()
    }

    fn ran(&self, expected: &str) {
        self.wait_for_banners(0);
        assert_eq!(self.file("ran"), expected);
    }
}

#[test]
fn an_apps_command_is_refused_run_once_always_allowed_and_asked_again() {
    let desk = Desk::<Xvfb>::start();
    let press = |who: &str| {
        desk.press_go(json!({"who": who, "buttons": [{"label": "Go", "command": MARK}]}))
    };
    let approvals = || desk.herald.get("/v1/apps/settings?app=ci")["apps"][0]["approvals"].take();

    let banner = press("unregistered");
    let failed = eventually("the failure line", || {
        Some(desk.banner("a")).filter(|it| it.frame != banner.frame)
    });
    assert!(control(&failed, "approve").is_none());

    desk.herald.post("/v1/register", json!({"app": "ci", "allowCommands": true}));
    let banner = press("refused");
    desk.consent(&banner, "deny");
    desk.wait_for_control(&banner, "go");

    desk.consent(&press("$(touch injected); once"), "approve");
    desk.ran("$(touch injected); once\n");
    assert!(!desk.herald.home().join("injected").exists());
    assert_eq!(desk.herald.record("a")["actionUsed"], "Go");
    assert_eq!(approvals()["commandsAllowed"], false);

    desk.consent(&press("always"), "approve-always");
    desk.wait_for_banners(0);
    press("unasked");
    desk.ran("$(touch injected); once\nalways\nunasked\n");
    assert_eq!(approvals()["commandsAllowed"], true);

    desk.put("/v1/apps/settings", json!({"app": "ci", "revokeCommands": true}));
    desk.wait_for_control(&press("revoked"), "approve-command");
    let grant =
        desk.herald.api().put("/v1/apps/settings", json!({"app": "ci", "revokeCommands": false}));
    assert_eq!(grant.refusal().0, 403);
    assert!(!desk.file("ran").contains("revoked"));
}

#[test]
fn a_templates_script_asks_again_when_it_changes_and_when_it_is_revoked() {
    let mut desk = Desk::<Xvfb>::start();
    let script = desk.herald.support().join("scripts/mark.sh");
    fs::write(&script, MARK).unwrap();
    let rules = json!([{"add": {"label": "Go", "script": "mark.sh"}}]);
    desk.put("/v1/templates", json!({"app": "ci", "name": "t", "actionRules": rules}));
    let press = |desk: &Desk<Xvfb>, who: &str| desk.press_go(json!({"template": "t", "who": who}));

    desk.consent(&press(&desk, "allowed"), "approve-always");
    desk.ran("allowed\n");
    desk.herald.kill();
    desk.herald.start();
    press(&desk, "remembered");
    desk.ran("allowed\nremembered\n");
    let listed = desk.herald.get("/v1/actions/approvals")["items"].take();
    assert!(listed[0]["commands"][0].as_str().unwrap().starts_with("Script: mark.sh, SHA-256 "));

    fs::write(&script, format!("{MARK} # changed")).unwrap();
    let banner = press(&desk, "swapped");
    desk.wait_for_control(&banner, "approve");
    fs::write(&script, format!("{MARK} # changed under the question")).unwrap();
    desk.consent(&banner, "approve");
    eventually("the refusal", || desk.action_log().contains("the script changed").then_some(()));
    desk.wait_for_control(&banner, "go");
    desk.consent(&press(&desk, "changed"), "approve-always");
    desk.ran("allowed\nremembered\nchanged\n");

    desk.herald.api().delete("/v1/actions/approvals?app=ci&template=t").ok();
    desk.wait_for_control(&press(&desk, "revoked"), "approve");
    assert!(!desk.file("ran").contains("revoked"));
}
