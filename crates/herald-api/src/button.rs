//! Buttons as senders write them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

use crate::Error;
use crate::action::Action;
use crate::limits::require;

/// A label and one effect. A button with no effect closes the banner.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Button {
    pub label: String,
    pub style: Option<ButtonStyle>,
    /// Opens this http, https or mailto link.
    pub url: Option<String>,
    /// Opens a text field; `{}` is enough.
    pub reply: Option<ReplyOptions>,
    pub callback: Option<Callback>,
    pub command: Option<String>,
    pub script: Option<String>,
    pub shortcut: Option<String>,
    /// Goes with `script` or `shortcut`.
    pub input: Option<String>,
    pub open_app: Option<OpenApp>,
    /// Leaves the banner up after a press.
    #[serde(default)]
    pub keep_open: Option<bool>,
    /// Is not drawn: a click on the banner presses it. For a link, or a button with no effect.
    #[serde(default)]
    pub on_click: Option<bool>,
    /// Comes back as `actionKey` in the `action` event.
    #[serde(default)]
    pub key: Option<String>,
    /// The keys decide. This only shows that one of them was forgotten.
    #[serde(default, skip_serializing)]
    #[schemars(skip)]
    kind: Option<Value>,
}

impl Button {
    /// `path` is where it stands in its request.
    pub(crate) fn admit(&mut self, path: &str) -> Result<(), Error> {
        require(&format!("{path}.label"), &self.label)?;
        self.callback.iter().try_for_each(|it| it.check(&format!("{path}.callback")))?;
        let replying = self.reply.as_ref().and_then(|reply| reply.callback.as_ref());
        if replying.is_some_and(Callback::is_spelled_out) {
            let reason = "leave out method, headers and body: the reply goes in Herald's report";
            return Err(Error::invalid(&format!("{path}.reply.callback"), reason));
        }
        if self.on_click == Some(true) && !Action::from(&*self).is_on_click() {
            let reason = "only a link, or a button that just closes, can go undrawn";
            return Err(Error::invalid(&format!("{path}.onClick"), reason));
        }
        match self.kind.take().as_ref().and_then(Value::as_str) {
            Some("script") if self.script.is_none() => {
                Err(Error::missing(&format!("{path}.script")))
            }
            Some("shortcut") if self.shortcut.is_none() => {
                Err(Error::missing(&format!("{path}.shortcut")))
            }
            _ => Ok(()),
        }
    }

    /// A button that closes the banner.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// A button that opens a link.
    pub fn link(label: impl Into<String>, url: impl Into<String>) -> Self {
        Self { url: Some(url.into()), ..Self::new(label) }
    }

    /// A button that opens a text field.
    pub fn reply(label: impl Into<String>) -> Self {
        Self { reply: Some(ReplyOptions::default()), ..Self::new(label) }
    }
}

vocabulary! {
    /// How a button looks.
    ButtonStyle {
        Default = "default",
        Normal = "normal",
        Prominent = "prominent",
        Destructive = "destructive",
        Cancel = "cancel",
    }
}

/// How a reply is taken.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReplyOptions {
    /// The hint in the empty field.
    pub placeholder: Option<String>,
    pub callback: Option<Callback>,
    /// On a banner, records the reply instead of having it typed.
    pub voice: Option<bool>,
}

/// Where to report a press.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Callback {
    pub url: Option<String>,
    pub payload: Option<Value>,
    /// With this, a press sends just `headers` and `body`, in place of Herald's report.
    #[serde(default)]
    pub method: Option<String>,
    #[serde(default)]
    pub headers: Option<BTreeMap<String, String>>,
    #[serde(default)]
    pub body: Option<String>,
}

impl Callback {
    fn is_spelled_out(&self) -> bool {
        self.method.is_some() || self.headers.is_some() || self.body.is_some()
    }

    fn check(&self, path: &str) -> Result<(), Error> {
        let mut headers = self.headers.iter().flatten().flat_map(|(name, value)| [name, value]);
        match &self.method {
            None if self.is_spelled_out() => Err(Error::missing(&format!("{path}.method"))),
            Some(word) if word.is_empty() || !word.chars().all(|it| it.is_ascii_graphic()) => {
                Err(Error::invalid(&format!("{path}.method"), "give one word, such as PUT"))
            }
            _ if headers.any(|text| text.contains(['\r', '\n'])) => {
                Err(Error::invalid(&format!("{path}.headers"), "take out the line breaks"))
            }
            _ => Ok(()),
        }
    }
}

/// An application to bring forward; with neither key, the sender's own.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OpenApp {
    pub bundle_id: Option<String>,
    pub path: Option<String>,
}
