//! What a sender asks to have spoken.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::limits::{self, Form, fit, require, require_app};
use crate::operation::Request;
use crate::{AppId, Error, HeldReason, Notification, NotificationId};

/// In characters.
const TITLE_OF_SPEECH: usize = 80;

pub(crate) const VOICE: Form = Form {
    longest: 64,
    allows: |id| id.chars().all(|it| it.is_ascii_alphanumeric() || "_-.".contains(it)),
    description: "up to 64 letters, digits, '_', '-' and '.'",
};

pub(crate) const LANGUAGE: Form = Form {
    longest: 16,
    allows: |code| code.chars().all(|it| it.is_ascii_alphabetic() || "_-".contains(it)),
    description: "a code such as en-us",
};

/// `true` for the title and body, other text, or the details.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected true, false, text, or an object with text, voice, speed or lang"
)]
#[non_exhaustive]
pub enum Speak {
    Switch(bool),
    Text(String),
    Detailed(Speech),
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Speech {
    /// Cut at 2000 characters. Default: the title, then the body.
    pub text: Option<String>,
    /// Such as `af_heart`. Default: the person's choice for this app.
    pub voice: Option<String>,
    /// 0.5 to 2.
    pub speed: Option<f64>,
    /// Such as `en-us`.
    pub lang: Option<String>,
}

vocabulary! {
    /// Whether the sender wants to be seen, heard or both.
    Presentation {
        Banner = "banner",
        Voice = "voice",
        Both = "both",
    }
}

messages! {
    /// Says something aloud, with no banner unless it cannot be heard.
    Say {
        app: AppId,
        /// Cut at 2000 characters.
        text: String,
        ..
        /// Such as `af_heart`. Default: the person's choice for this app.
        voice: Option<String>,
        /// 0.5 to 2.
        speed: Option<f64>,
        /// Such as `en-us`.
        lang: Option<String>,
        /// Of its record in History; dismissing that stops the speech. Default: a new UUID.
        id: Option<NotificationId>,
    }

    /// What a notification said, or would have said.
    SpeechRecord {
        /// The title, for a recording alone.
        text: String,
        ..
        voice: Option<String>,
        /// Kokoro's speech, or else Herald's copy of the sender's recording.
        audio_path: Option<PathBuf>,
        duration_seconds: Option<f64>,
        /// Why it was not played.
        suppressed: Option<HeldReason>,
        /// The sender's recording, whichever `audio_path` is.
        #[doc(hidden)]
        #[serde(skip)]
        recording: Option<PathBuf>,
    }
}

impl Speak {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self::Detailed(Speech { voice, speed, lang, .. }) = self else { return Ok(()) };
        check_manner("speak.", voice.as_deref(), *speed, lang.as_deref())
    }
}

impl Request for Say {
    fn admit(mut self) -> Result<Self, Error> {
        self.id.take_if(|id| id.as_str().is_empty());
        require_app(&self.app)?;
        require("text", &self.text)?;
        fit("id", self.id.as_ref().map(NotificationId::as_str), limits::NOTIFICATION_ID)?;
        check_manner("", self.voice.as_deref(), self.speed, self.lang.as_deref()).map(|()| self)
    }
}

impl From<Say> for Notification {
    fn from(Say { app, text, voice, speed, lang, id }: Say) -> Self {
        let whole = text.trim();
        let title: String = whole.chars().take(TITLE_OF_SPEECH).collect();
        // Should it become a banner, the person must be able to read all of it.
        let body = &whole[..whole.floor_char_boundary(limits::BODY)];
        let body = (body != title).then(|| body.to_owned());
        Self {
            id,
            body,
            speak: Some(Speak::Detailed(Speech { text: Some(text), voice, speed, lang })),
            presentation: Some(Presentation::Voice),
            ..Self::new(app, title)
        }
    }
}

fn check_manner(
    prefix: &str,
    voice: Option<&str>,
    speed: Option<f64>,
    lang: Option<&str>,
) -> Result<(), Error> {
    let refusal = |field: &str, message| Error::worded(&format!("{prefix}{field}"), message);
    let check_form = |field, word: Option<&str>, form: Form| match word {
        Some(word) if !form.fits(word) => Err(refusal(field, format!("invalid {field}"))
            .with_hint(format!("Use {}.", form.description))),
        _ => Ok(()),
    };
    check_form("voice", voice, VOICE)?;
    if speed.is_some_and(|speed| !(0.5..=2.0).contains(&speed)) {
        return Err(refusal("speed", "speed must be between 0.5 and 2.0".to_owned()));
    }
    check_form("lang", lang, LANGUAGE)
}
