//! What a sender asks to have spoken.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::Error;
use crate::limits::Form;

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
    pub text: Option<String>,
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

impl Speak {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self::Detailed(Speech { voice, speed, lang, .. }) = self else { return Ok(()) };
        let breaks =
            |word: &Option<String>, form: Form| word.as_ref().is_some_and(|it| !form.fits(it));
        if breaks(voice, VOICE) {
            return Err(Error::worded("speak.voice", "invalid voice")
                .with_hint(format!("Use {}.", VOICE.description)));
        }
        if speed.is_some_and(|speed| !(0.5..=2.0).contains(&speed)) {
            return Err(Error::worded("speak.speed", "speed must be between 0.5 and 2.0"));
        }
        if breaks(lang, LANGUAGE) {
            return Err(Error::worded("speak.lang", "invalid lang")
                .with_hint(format!("Use {}.", LANGUAGE.description)));
        }
        Ok(())
    }
}
