//! Which tools an agent is offered. Every description costs it context.

use std::str::FromStr;

use herald_api::operation::{Tool, Toolset};

const NAMES: [&str; 7] = ["core", "notify", "design", "settings", "relay", "tools", "all"];
const DEFAULT: [&str; 4] = ["notify", "design", "settings", "relay"];
const CORE: [&str; 7] = [
    "herald_status",
    "send_notification",
    "speak",
    "dismiss",
    "wait_for_reply",
    "ask_user",
    "wait_for_answer",
];

/// Read from names with commas between them.
#[derive(Clone, Debug)]
pub struct Toolsets(Vec<&'static str>);

impl Default for Toolsets {
    fn default() -> Self {
        Self(DEFAULT.into())
    }
}

impl FromStr for Toolsets {
    type Err = String;

    fn from_str(names: &str) -> Result<Self, String> {
        let known = |name: &str| {
            let known = NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name.trim()));
            known.ok_or_else(|| format!("no toolset '{name}'; choose from {}", NAMES.join(", ")))
        };
        names.split(',').map(known).collect::<Result<_, _>>().map(Self)
    }
}

impl Toolsets {
    pub(crate) fn offer(&self, tool: &Tool) -> bool {
        let its_own = match tool.toolset {
            Toolset::Notify => "notify",
            Toolset::Design => "design",
            Toolset::Settings => "settings",
            Toolset::Relay => "relay",
            Toolset::Tools => "tools",
        };
        let offers =
            |name| name == its_own || name == "all" || name == "core" && CORE.contains(&tool.name);
        self.0.iter().copied().any(offers)
    }
}
