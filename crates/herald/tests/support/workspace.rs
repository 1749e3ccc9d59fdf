//! Setting custom tools up in the default workspace, and answering their prompts as the person.

use serde_json::{Value, json};

use super::{Api, Herald, eventually};

pub(crate) const WORKSPACE: &str = "/v1/workspaces/default";
pub(crate) const GATEWAY: &str = "/v1/workspaces/default/mcp";

pub(crate) fn tool_path(name: &str) -> String {
    format!("{WORKSPACE}/tools/{name}")
}

/// A POST to a mock, with `changes` laid over it.
pub(crate) fn definition(url: &str, changes: Value) -> Value {
    let mut tool =
        json!({"description": "Does a thing.", "method": "POST", "url": url, "allowPrivate": true});
    tool.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    tool
}

impl Herald {
    /// Saves it as the person, which enables a new tool.
    #[track_caller]
    pub(crate) fn add_tool(&self, name: &str, definition: Value) -> Value {
        self.person().put(&format!("/ui/api{}", tool_path(name)), definition).ok()["tool"].take()
    }

    #[track_caller]
    pub(crate) fn tool(&self, name: &str) -> Value {
        self.get(&tool_path(name))["tool"].take()
    }

    /// Allows the one prompt, and gives what it showed once that has enabled the tool.
    #[track_caller]
    pub(crate) fn allow_tool(&self, name: &str) -> Value {
        let shown = self.person().rule(true);
        eventually("the approval", || {
            (self.tool(name)["state"] == "enabled").then_some(shown.clone())
        })
    }

    #[track_caller]
    pub(crate) fn call_tool(&self, name: &str, args: Value) -> Value {
        self.post(&format!("{}/call", tool_path(name)), json!({"args": args}))
    }

    /// Posts to the workspace's `keys` or `webhooks`.
    #[track_caller]
    pub(crate) fn mint(&self, things: &str, body: Value) -> Value {
        let minted = self.api().post(&format!("{WORKSPACE}/{things}"), body);
        assert_eq!(minted.status, 201, "{}", minted.json);
        minted.json
    }
}

/// For a caller that has signed in.
impl Api {
    /// Waits until exactly this many banners await the person.
    pub(crate) fn prompts(&self, count: usize) -> Vec<Value> {
        eventually("the prompts", || {
            let mut live = self.post("/ui/api/person/live", json!({})).ok();
            live["waiting"].as_array_mut().filter(|all| all.len() == count).map(std::mem::take)
        })
    }

    /// Answers the one prompt, and gives what it showed.
    pub(crate) fn rule(&self, allow: bool) -> Value {
        let mut prompt = self.prompts(1).remove(0);
        let press = json!({"consent": allow.then_some("once")});
        self.post("/ui/api/person/press", json!({"ticket": prompt["ticket"], "press": press})).ok();
        prompt["consent"].take()
    }
}
