//! Code as the person is shown it, and as an approval remembers it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use herald_api::action::{Action, ActionKind};
use herald_api::consent::Subject;
use herald_api::template::Template;
use serde::{Deserialize, Serialize};

/// By name, the SHA-256 that each script has just now, or why it cannot run.
pub type Digests = BTreeMap<String, Result<String, String>>;

/// Two are equal only if they would do the same. Tokens in an `input` are as written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Code {
    Command(String),
    /// With no digest while there is no such script.
    Script {
        name: String,
        sha256: Option<String>,
        input: Option<String>,
    },
    Shortcut {
        name: String,
        input: Option<String>,
    },
    /// The path of something to open that is not an installed application.
    Program(String),
}

impl Code {
    pub(super) fn of(action: &Action, digests: &Digests) -> Option<Self> {
        let input = action.input.clone();
        Some(match action.kind {
            ActionKind::Command => Self::Command(action.command.clone()?),
            ActionKind::Script => {
                let name = action.script.clone()?;
                Self::Script {
                    sha256: digests.get(&name).and_then(|it| it.clone().ok()),
                    name,
                    input,
                }
            }
            ActionKind::Shortcut => Self::Shortcut { name: action.shortcut.clone()?, input },
            _ => return None,
        })
    }

    pub(super) fn all_in(template: &Template, digests: &Digests) -> BTreeSet<Self> {
        template.own_actions().filter_map(|own| Self::of(&own.action, digests)).collect()
    }

    pub(super) fn script_name(&self) -> Option<String> {
        if let Self::Script { name, .. } = self { Some(name.clone()) } else { None }
    }

    pub(super) fn subject(&self) -> Subject {
        let with = |text: String, input: &Option<String>| match input {
            Some(input) => format!("{text}, with input: {input}"),
            None => text,
        };
        match self {
            Self::Command(command) => Subject::captioned("Command", command),
            Self::Script { name, sha256, input } => {
                let digest = sha256.as_deref().unwrap_or("(missing)");
                Subject::captioned("Script", with(format!("{name}, SHA-256 {digest}"), input))
            }
            Self::Shortcut { name, input } => {
                Subject::captioned("Shortcut", with(name.clone(), input))
            }
            Self::Program(path) => Subject::captioned("Program", path),
        }
    }
}

/// As the API lists it: a command bare, anything else after its kind.
impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.subject()) {
            (Self::Command(command), _) => formatter.write_str(command),
            (_, Subject { caption, text }) => {
                write!(formatter, "{}: {text}", caption.unwrap_or_default())
            }
        }
    }
}
