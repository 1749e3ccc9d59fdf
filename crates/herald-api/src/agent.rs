//! Local agents: apps named `agent.<slug>`, which all get the same manifest and template.

use crate::AppId;
use crate::action::{ActionKind, slug};
use crate::fields::FieldValue;
use crate::manifest::{FieldKind, Manifest, ManifestAction, ManifestField};
use crate::template::Template;

/// The actions of every agent's manifest, in the order its banners show them.
pub const ACTION_IDS: [&str; 3] = ["open", "reply", "open-link"];

const PREFIX: &str = "agent.";
const LONGEST_SLUG: usize = 48;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Agent {
    app: AppId,
}

struct Profile<'a> {
    name: &'a str,
    symbol: &'static str,
    sound: &'static str,
}

impl Agent {
    /// From a name as people type it: `Claude Code`, `claude-code` or `agent.claude-code`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase();
        let mut slug = slug(name.strip_prefix(PREFIX).unwrap_or(&name))?;
        slug.truncate(LONGEST_SLUG);
        Some(Self { app: format!("{PREFIX}{}", slug.trim_end_matches('-')).into() })
    }

    pub fn of_app(app: &AppId) -> Option<Self> {
        app.as_str()
            .strip_prefix(PREFIX)
            .filter(|slug| !slug.is_empty())
            .map(|_| Self { app: app.clone() })
    }

    pub fn app(&self) -> &AppId {
        &self.app
    }

    /// What follows `agent.` in its app id.
    pub fn slug(&self) -> &str {
        &self.app.as_str()[PREFIX.len()..]
    }

    pub fn template(&self) -> Template {
        let (symbol, sound) = self.badge_and_sound();
        Template::agent(&self.app, symbol, sound)
    }

    /// What the agent is called unless it has been given a name.
    pub fn name(&self) -> &str {
        self.profile().name
    }

    pub fn manifest(&self, name: &str) -> Manifest {
        manifest(&self.app, name)
    }

    pub(crate) fn badge_and_sound(&self) -> (&'static str, &'static str) {
        let Profile { symbol, sound, .. } = self.profile();
        (symbol, sound)
    }

    fn profile(&self) -> Profile<'_> {
        let (name, symbol, sound) = match self.slug() {
            "claude-code" => ("Claude Code", "terminal", "Glass"),
            "codex" => ("Codex", "sparkles", "Tink"),
            "claude-desktop" => ("Claude Desktop", "message.circle", "Pop"),
            "cursor" => ("Cursor", "bolt.circle", "Glass"),
            "gemini" => ("Gemini CLI", "sparkles", "Glass"),
            "vscode" => ("VS Code", "bolt.circle", "Glass"),
            other => (other, "bolt.circle", "Glass"),
        };
        Profile { name, symbol, sound }
    }
}

pub(crate) fn manifest(app: &AppId, name: &str) -> Manifest {
    let field = |key: &str, kind, sample| ManifestField {
        key: key.to_owned(),
        kind,
        required: (key == "title").then_some(true),
        sample: Some(sample),
    };
    let text = |key, sample: &str| field(key, FieldKind::Text, sample.into());
    let action = |id: &str, label: &str, kind| ManifestAction {
        id: id.to_owned(),
        label: label.to_owned(),
        kind,
        url: (kind == ActionKind::Url).then(|| "{link}".to_owned()),
        placeholder: (kind == ActionKind::Reply).then(|| format!("Reply to {name}…")),
        ..ManifestAction::default()
    };
    let [open, reply, open_link] = ACTION_IDS;
    Manifest {
        app_name: name.to_owned(),
        fields: vec![
            text("title", "Migration finished"),
            text("body", "All 14 tables moved, and the tests pass."),
            text("status", "done"),
            text("project", "storefront"),
            text("session", "7f3a"),
            text("task", "Move orders to the new schema"),
            text("tool", "Bash"),
            text("duration", "4m 12s"),
            field("link", FieldKind::Url, "https://example.com/pull/412".into()),
            field("needsInput", FieldKind::Bool, FieldValue::Bool(false)),
        ],
        actions: vec![
            action(open, "Open", ActionKind::OpenApp),
            action(reply, "Reply", ActionKind::Reply),
            action(open_link, "Open link", ActionKind::Url),
        ],
        default_template: Some("agent".to_owned()),
        family: Some("agent".to_owned()),
        ..Manifest::new(app.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::Agent;

    #[test]
    fn names_become_app_ids() {
        let app = |name: &str| Agent::named(name).map(|agent| agent.app().to_string());
        for name in ["claude-code", "agent.claude-code", " Claude  Code! ", "AGENT.Claude_Code"] {
            assert_eq!(app(name).unwrap(), "agent.claude-code");
        }
        assert_eq!(
            app(&format!("{} b", "a".repeat(47))).unwrap(),
            format!("agent.{}", "a".repeat(47))
        );
        assert_eq!(app("agent."), None);
        assert_eq!(app("日本"), None);
    }
}
