//! Stands in for the person's browser: it is handed links, and signs in with them.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{Api, Herald, Response, eventually};

const OPENER: &str = "#!/bin/sh\nprintf '%s\\n' \"$1\" >>\"$HOME/opened\"\n";

impl Herald {
    /// Gives the programs that start later an `xdg-open` which only takes notes.
    pub(crate) fn record_opened_links(&mut self) {
        let opener = self.home().join("xdg-open");
        fs::write(&opener, OPENER).unwrap();
        fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();
        let path = [self.home().into(), std::env::var_os("PATH").unwrap()];
        self.set_env("PATH", path.join(&OsString::from(":")));
    }

    /// One to a line.
    pub(crate) fn opened_links(&self) -> Option<String> {
        fs::read_to_string(self.home().join("opened")).ok()
    }

    /// Waits for it, counting from 0.
    pub(crate) fn opened_link(&self, index: usize) -> String {
        eventually("a link to open", || Some(self.opened_links()?.lines().nth(index)?.to_owned()))
    }

    /// A caller that has signed in as a browser does.
    pub(crate) fn person(&self) -> Api {
        self.api().presenting(&self.browser_credential())
    }

    /// Of a browser that signs in now.
    pub(crate) fn browser_credential(&self) -> String {
        let owner_key = fs::read_to_string(self.support().join("owner-key")).unwrap();
        let minted = self.api().presenting(&owner_key).post("/owner/code", json!({})).ok();
        let link = format!("#login={}", minted["code"].as_str().unwrap());
        self.api().signing_in(&link).ok()["credential"].as_str().unwrap().to_owned()
    }
}

impl Api {
    /// The same caller with another secret.
    pub(crate) fn presenting(self, secret: &str) -> Self {
        Self { token: secret.to_owned(), ..self }
    }

    pub(crate) fn on_port(self, port: u16) -> Self {
        Self { port, ..self }
    }

    pub(crate) fn signing_in(&self, link: &str) -> Response {
        let code = link.trim().split_once("#login=").expect("a link with a code").1;
        self.post("/ui/api/person/sign-in", json!({"code": code, "name": "A test"}))
    }
}

/// A dashboard that stays open, on which the person answers.
pub(crate) struct OpenPage(pub(crate) Api);

impl Herald {
    /// It lasts until this daemon stops.
    pub(crate) fn open_page(&self) -> OpenPage {
        let (person, watcher) = (self.person(), self.person());
        let mut seen = person.post("/ui/api/person/change", json!({})).ok();
        std::thread::spawn(move || {
            let change = |seen: &Value| {
                let body = json!({"since": seen["version"]}).to_string();
                watcher.send("POST", "/ui/api/person/change", &[], body.as_bytes())
            };
            while let Ok(Response { status: 200, json }) = change(&seen) {
                seen = json;
            }
        });
        OpenPage(person)
    }
}

impl OpenPage {
    /// Waits for a banner that has this member, and gives it.
    pub(crate) fn banner_with(&self, member: &str) -> Value {
        eventually("a banner on the page", || {
            let live = self.0.post("/ui/api/person/live", json!({})).ok();
            let mut all =
                ["waiting", "others"].into_iter().flat_map(|it| live[it].as_array().unwrap());
            all.find(|it| !it[member].is_null() && it[member] != json!([])).cloned()
        })
    }

    pub(crate) fn press(&self, banner: &Value, press: Value) -> Response {
        self.0.post("/ui/api/person/press", json!({"ticket": banner["ticket"], "press": press}))
    }
}
