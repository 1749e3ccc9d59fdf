//! Sending a notification.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use serde_with::skip_serializing_none;

use crate::limits::{self, fit, fit_structure, require};
use crate::operation::{Request, decode};

use crate::{
    AppId, Button, Error, ErrorCode, FollowUp, NotificationId, Presentation, Speak, sound,
};

/// Shows a banner and records it in History. Sending an `id` again replaces that notification.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Notification {
    /// The sender. An unseen id is registered on the spot.
    pub app: AppId,
    /// Default: a new UUID.
    pub id: Option<NotificationId>,
    /// Required, unless `template` supplies one.
    pub title: Option<String>,
    pub subtitle: Option<String>,
    /// Markdown links and emphasis are drawn.
    pub body: Option<String>,
    /// A path, web address or `data:` URI. A picture that cannot be used is left out.
    pub image: Option<String>,
    /// Opened by a click on the banner.
    pub url: Option<String>,
    /// One of the app's templates or a `builtin.*` name. Default: the app's own default.
    pub template: Option<String>,
    /// Values for the template's tokens.
    pub metadata: Option<Map<String, Value>>,
    /// Notifications of one group stack, and can be dismissed, together. Default: the app id.
    pub group: Option<String>,
    /// When false, and with no `timeout`, the banner closes after 8 seconds.
    pub persistent: Option<bool>,
    /// Seconds until the banner closes by itself.
    pub timeout: Option<f64>,
    /// At most 8. `actions` is another name for this.
    pub buttons: Option<Vec<Button>>,
    /// Actions of the app's manifest to show when there is no `buttons`.
    pub action_ids: Option<Vec<String>>,

    /// The arrangement of a banner that has no template.
    pub layout: Option<Layout>,
    /// `#RRGGBB`.
    pub accent_color: Option<String>,
    pub show_subtitle: Option<bool>,
    pub show_body: Option<bool>,
    pub show_timestamp: Option<bool>,
    /// Clamped to 1 to 30. Default: 8.
    pub max_body_lines: Option<i64>,

    /// `urgent` breaks quiet hours, if the person lets this app.
    pub priority: Option<String>,
    /// `none`, a name such as Glass or Ping, or a file. Default: the app's own.
    pub sound: Option<String>,
    /// Adds the snooze menu.
    pub snooze: Option<bool>,
    /// Adds a button that files a to-do.
    pub reminder: Option<Reminder>,
    pub follow_up: Option<FollowUp>,
    /// What to say aloud.
    pub speak: Option<Speak>,
    /// A recording to play, after any speech: a path, web address or `data:` URI.
    pub audio: Option<String>,
    /// `voice` shows no banner unless it cannot be heard. It and `both` imply `speak`.
    pub presentation: Option<Presentation>,

    /// Any other key. The daemon moves these into `metadata`, over any of the same name.
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

/// A to-do that the person may file from the banner.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reminder {
    /// Default: the notification's.
    pub title: Option<String>,
    /// ISO 8601; the time and the zone are optional.
    pub due: Option<String>,
}

vocabulary! {
    /// Where a banner with no template puts its picture.
    Layout {
        ImageLeft = "imageLeft",
        ImageRight = "imageRight",
        Hero = "hero",
        Compact = "compact",
    }
}

impl Notification {
    pub fn new(app: impl Into<AppId>, title: impl Into<String>) -> Self {
        Self { app: app.into(), title: Some(title.into()), ..Self::default() }
    }

    /// Reads `actions`, when it is a list of objects, as `buttons`.
    fn adopt_actions(&mut self) -> Result<(), Error> {
        let entries = self.extra.get("actions").and_then(Value::as_array);
        if !entries.is_some_and(|entries| entries.iter().all(Value::is_object)) {
            return Ok(());
        }
        if let Some(Value::Array(entries)) = self.extra.remove("actions")
            && self.buttons.is_none()
        {
            let buttons = entries.into_iter().enumerate().map(|(index, entry)| {
                decode::from_value(with_implied_effect(entry), &format!("actions[{index}]"))
            });
            self.buttons = Some(buttons.collect::<Result<_, _>>()?);
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn check_title(&self) -> Result<(), Error> {
        let given = self.title.as_deref().unwrap_or_default();
        match (&self.title, &self.template) {
            _ if !given.trim().is_empty() => Ok(()),
            (_, Some(template)) => {
                let message =
                    format!("title is required (template {template} has none or does not exist)");
                Err(Error::new(ErrorCode::MissingField, message).with_field("title"))
            }
            (Some(_), None) => Err(Error::required("title")),
            (None, None) => Err(Error::missing("title")),
        }
    }

    /// Of what a template may have filled in.
    #[doc(hidden)]
    pub fn check_text_sizes(&self) -> Result<(), Error> {
        let reminder = self.reminder.as_ref();
        fit("app", self.app.as_str(), limits::APP_ID)?;
        fit("id", self.id.as_ref().map(NotificationId::as_str), limits::NOTIFICATION_ID)?;
        for (field, text, limit) in [
            ("title", &self.title, limits::TITLE),
            ("subtitle", &self.subtitle, limits::TITLE),
            ("body", &self.body, limits::BODY),
            ("image", &self.image, limits::IMAGE_VALUE),
            ("url", &self.url, limits::SHORT_TEXT),
            ("sound", &self.sound, limits::SHORT_TEXT),
            ("priority", &self.priority, limits::SHORT_TEXT),
            ("template", &self.template, limits::SHORT_TEXT),
            ("accentColor", &self.accent_color, limits::SHORT_TEXT),
            ("group", &self.group, limits::SHORT_TEXT),
        ] {
            fit(field, text.as_deref(), limit)?;
        }
        fit("reminder.title", reminder.and_then(|it| it.title.as_deref()), limits::TITLE)?;
        fit("reminder.due", reminder.and_then(|it| it.due.as_deref()), limits::SHORT_TEXT)
    }

    fn check_sizes(&self) -> Result<(), Error> {
        self.check_text_sizes()?;
        if self.buttons.as_ref().is_some_and(|buttons| buttons.len() > limits::BUTTONS) {
            let message = format!("too many buttons (at most {})", limits::BUTTONS);
            return Err(Error::new(ErrorCode::TooLarge, message).with_field("buttons"));
        }
        fit_structure("buttons", &self.buttons)?;
        fit_structure("actionIds", &self.action_ids)?;
        fit_structure("followUp", &self.follow_up)?;
        fit_structure("metadata", &self.metadata)
    }
}

/// An action in a manifest's form may name its kind and leave out the key that a button needs.
fn with_implied_effect(mut action: Value) -> Value {
    let kind = action["kind"].as_str().unwrap_or_default().to_owned();
    let effect = match kind.as_str() {
        "callback" => json!({}),
        "reply" => json!({
            "placeholder": action["placeholder"],
            "voice": action["voice"],
            "callback": action["callback"],
        }),
        "openApp" => json!({"bundleId": action["bundleId"], "path": action["path"]}),
        _ => return action,
    };
    if action[&kind].is_null() {
        action[&kind] = effect;
    }
    action
}

impl Request for Notification {
    fn admit(mut self) -> Result<Self, Error> {
        require("app", self.app.as_str())?;
        self.id.take_if(|id| id.as_str().is_empty());
        self.template.take_if(|template| template.trim().is_empty());
        self.adopt_actions()?;
        if !self.extra.is_empty() {
            self.metadata.get_or_insert_default().append(&mut self.extra);
        }
        self.check_sizes()?;
        if self.template.is_none() {
            self.check_title()?;
        }
        self.speak.iter().try_for_each(Speak::check)?;
        self.follow_up.iter().try_for_each(FollowUp::check)?;
        if let Some(Layout::Other(_)) = self.layout {
            return Err(Error::not_among("layout", Layout::WORDS));
        }
        if let Some(Presentation::Other(_)) = self.presentation {
            return Err(Error::not_among("presentation", Presentation::WORDS));
        }
        for (index, button) in self.buttons.iter_mut().flatten().enumerate() {
            button.admit(&format!("buttons[{index}]"))?;
        }
        if self.buttons.iter().flatten().filter(|it| it.on_click == Some(true)).count() > 1 {
            return Err(Error::invalid("buttons", "give onClick to one of them at most"));
        }
        Ok(self)
    }

    fn paths(&mut self) -> Vec<&mut String> {
        let sound = self.sound.as_mut().filter(|it| sound::is_file(it));
        [self.image.as_mut(), self.audio.as_mut(), sound].into_iter().flatten().collect()
    }
}

/// The notification is on disk.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Delivered {
    pub ok: bool,
    pub id: NotificationId,
    pub held: Option<Held>,
}

impl Delivered {
    pub fn new(id: NotificationId, held: Option<Held>) -> Self {
        Self { ok: true, id, held }
    }
}

/// What did not reach the person, and why.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Held {
    pub banner: Option<HeldReason>,
    pub sound: Option<HeldReason>,
    pub speech: Option<HeldReason>,
}

impl Held {
    pub fn banner(reason: HeldReason) -> Self {
        Self { banner: Some(reason), ..Self::default() }
    }
}

vocabulary! {
    /// Why something was held back.
    HeldReason {
        NoDisplay = "no-display",
        NoAudio = "no-audio",
        QuietHours = "quiet-hours",
        Muted = "muted",
        /// The person was looking at that session's pane.
        Focused = "focused",
    }
}
