//! From the arguments of `Notify` to a notification.
//!
//! Programs do not look at what `Notify` says back, so whatever is too long is cut, not refused.

use std::path::Path;

use herald_api::limits::cut;
use herald_api::template::switches::{PLAIN_TEXT, PROGRESS, SHOW_PROGRESS};
use herald_api::{AppId, Button, Notification, limits, sound};
use serde_json::{Map, Value, json};

use super::hints::Hints;
use super::markup::{self, Body};

/// Keys of `metadata`, by which a banner is still known after a restart.
pub(super) const STACK_TAG: &str = "stackTag";
pub(super) const TRANSIENT: &str = "transient";

const STACK_TAGS: [&str; 4] =
    ["x-dunst-stack-tag", "x-canonical-private-synchronous", "private-synchronous", "synchronous"];
const THEME_SOUNDS: &str = "/usr/share/sounds/freedesktop/stereo";
const LONGEST_LABEL: usize = 200;
/// A key has to come back whole, so an action with a longer one is left out.
const LONGEST_KEY: usize = 1024;
/// What every script is called that gives no name.
const ANONYMOUS: &str = "notify-send";
const LOW: f64 = 0.0;
const CRITICAL: f64 = 2.0;

pub(super) struct Notice {
    pub(super) app_name: String,
    pub(super) replaces_id: u32,
    pub(super) app_icon: String,
    pub(super) summary: String,
    pub(super) body: String,
    /// A key, its label, and so on.
    pub(super) actions: Vec<String>,
    pub(super) hints: Hints,
    /// In milliseconds; 0 for never, and less for the server's choice.
    pub(super) expire_timeout: i32,
}

impl Notice {
    pub(super) fn desktop_entry(&self) -> Option<&str> {
        self.hints.text("desktop-entry").map(|entry| entry.trim_end_matches(".desktop"))
    }

    /// What the person knows its sender by.
    pub(super) fn sender(&self) -> Option<&str> {
        Some(self.app_name.trim()).filter(|name| !name.is_empty()).or(self.desktop_entry())
    }

    pub(super) fn names_its_app(&self, name: &str) -> bool {
        [self.desktop_entry(), self.sender()]
            .iter()
            .flatten()
            .any(|it| it.eq_ignore_ascii_case(name))
    }

    pub(super) fn stack_tag(&self) -> Option<String> {
        STACK_TAGS.iter().find_map(|name| self.hints.text(name)).map(|it| cut(it, LONGEST_LABEL))
    }

    pub(super) fn is_transient(&self) -> bool {
        self.hints.is_set("transient")
    }

    /// All but its picture.
    pub(super) fn to_notification(&self, app: AppId, tag: Option<&str>) -> Notification {
        let summary = Some(self.summary.trim()).filter(|summary| !summary.is_empty());
        let title = cut(summary.or(self.sender()).unwrap_or("Notification"), limits::TITLE);
        // Few programs have an icon that says who they are.
        let sender = self.sender().filter(|name| ![&title, ANONYMOUS].contains(name));
        let mut notification = Notification::new(app, &title);
        notification.subtitle = sender.map(|name| cut(name, limits::LABEL));
        let Body { text, is_markdown } = markup::read(&self.body);
        notification.body = Some(text).filter(|text| !text.trim().is_empty());
        notification.buttons = Some(self.buttons()).filter(|buttons| !buttons.is_empty());
        notification.sound = self.sound();

        let urgency = self.hints.number("urgency");
        let is_critical = urgency == Some(CRITICAL);
        let priority = is_critical.then_some("urgent").or((urgency == Some(LOW)).then_some("low"));
        notification.priority = priority.map(str::to_owned);
        if is_critical || self.expire_timeout == 0 {
            (notification.persistent, notification.timeout) = (Some(true), Some(0.0));
        } else if self.expire_timeout > 0 {
            notification.timeout = Some(f64::from(self.expire_timeout) / 1000.0);
        }

        let progress = self.hints.number("value").filter(|percent| *percent >= 0.0);
        let mut metadata = Map::from_iter(
            [
                (PLAIN_TEXT, json!(!is_markdown)),
                (PROGRESS, json!(progress.map(|percent| percent.min(100.0) / 100.0))),
                (SHOW_PROGRESS, json!(progress.map(|_| true))),
                ("category", json!(self.hints.text("category").map(|it| cut(it, LONGEST_LABEL)))),
                (STACK_TAG, json!(tag)),
                (TRANSIENT, json!(self.is_transient().then_some(true))),
            ]
            .map(|(key, value)| (key.to_owned(), value)),
        );
        metadata.retain(|_, value| *value != Value::Null);
        notification.metadata = Some(metadata);
        notification
    }

    fn buttons(&self) -> Vec<Button> {
        let (pairs, _) = self.actions.as_chunks::<2>();
        let mut pairs: Vec<_> = pairs.iter().filter(|[key, _]| key.len() <= LONGEST_KEY).collect();
        // The click is the last thing to give up for room.
        pairs.sort_by_key(|[key, _]| key != "default");
        pairs.iter().take(limits::BUTTONS).map(|[key, label]| self.button(key, label)).collect()
    }

    fn button(&self, key: &str, label: &str) -> Button {
        let unlabelled = match key.trim() {
            "default" | "" => "Open",
            "inline-reply" => "Reply",
            key => key,
        };
        let label = Some(label.trim()).filter(|label| !label.is_empty()).unwrap_or(unlabelled);
        let mut button = Button::new(cut(label, LONGEST_LABEL));
        button.key = Some(key.to_owned());
        button.on_click = (key == "default").then_some(true);
        button.keep_open = self.hints.is_set("resident").then_some(true);
        if key == "inline-reply" {
            let hint = self.hints.text("x-kde-reply-placeholder-text");
            button.reply.get_or_insert_default().placeholder =
                hint.map(|it| cut(it, LONGEST_LABEL));
        }
        button
    }

    /// `None` leaves it to the app's settings.
    fn sound(&self) -> Option<String> {
        if self.hints.is_set("suppress-sound") {
            return Some(sound::NONE.to_owned());
        }
        let is_file = |it: &&str| it.starts_with('/') || it.starts_with("file://");
        let file = self.hints.text("sound-file").filter(is_file);
        file.filter(|file| file.len() <= limits::SHORT_TEXT).map(str::to_owned).or_else(|| {
            let name = self.hints.text("sound-name")?;
            let themed = format!("{THEME_SOUNDS}/{}.oga", limits::excerpt(name));
            let is_installed = !name.contains('/') && Path::new(&themed).is_file();
            Some(if is_installed { themed } else { sound::DEFAULT.to_owned() })
        })
    }
}
