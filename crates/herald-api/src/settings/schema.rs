//! What callers are told about settings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Number;
use serde_with::skip_serializing_none;

use super::VoiceEngine;
use crate::scene::Monitor;
use crate::{Corner, StackingLevel, sound};

/// What one setting accepts.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SettingSchema {
    pub key: String,
    pub group: String,
    #[serde(rename = "type")]
    pub kind: SettingType,
    pub description: String,
    pub min: Option<Number>,
    pub max: Option<Number>,
    /// Of a `choice`.
    pub values: Option<Vec<String>>,
    /// In bytes.
    pub max_length: Option<usize>,
    pub nullable: Option<bool>,
    pub restarts_server: Option<bool>,
}

vocabulary! {
    SettingType {
        Boolean = "boolean",
        Integer = "integer",
        Number = "number",
        String = "string",
        Choice = "choice",
    }
}

/// The values to offer for settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SettingOptions {
    pub sounds: Vec<String>,
    pub displays: Vec<Choice>,
    pub corners: Vec<String>,
    pub stacking_levels: Vec<String>,
    pub voice_engines: Vec<String>,
    pub voices: Vec<Choice>,
    pub history_cap_choices: Vec<u32>,
}

/// A value for a setting, with its name for people.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    pub id: String,
    pub name: String,
}

impl Choice {
    #[doc(hidden)]
    pub fn new(id: impl Into<String>, name: impl Into<String>) -> Self {
        Self { id: id.into(), name: name.into() }
    }
}

impl SettingOptions {
    #[doc(hidden)]
    pub fn new(monitors: Vec<Monitor>) -> Self {
        let main = Choice::new(super::MAIN_DISPLAY, "Main display");
        let others = monitors.into_iter().map(|Monitor { id, name }| Choice { id, name });
        Self {
            sounds: owned(&[&[sound::NONE], &sound::NAMES[..]].concat()),
            displays: [main].into_iter().chain(others).collect(),
            corners: owned(Corner::WORDS),
            stacking_levels: owned(StackingLevel::WORDS),
            voice_engines: owned(VoiceEngine::WORDS),
            voices: Vec::new(),
            history_cap_choices: vec![100, 250, 500, 1000, 2500, 5000, 10_000],
        }
    }
}

pub(super) fn owned(words: &[&str]) -> Vec<String> {
    words.iter().copied().map(str::to_owned).collect()
}
