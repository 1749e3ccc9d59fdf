//! What a sender asks to have done if its banner goes unanswered.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use serde_with::skip_serializing_none;

use crate::action::Action;
use crate::{Callback, Error, Time};

const SHORTEST_SECONDS: f64 = 5.0;
const LONGEST_SECONDS: f64 = 7.0 * 86_400.0;

/// A delay and one action: named by `actionRef`, or given as `action`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FollowUp {
    /// 5 to 604800 seconds. Text such as `45s`, `3m` or `1h` is read too.
    #[serde(default, deserialize_with = "delay")]
    pub after: Option<f64>,
    pub action_ref: Option<String>,
    pub action: Option<FollowUpAction>,
    /// When false, no other key is needed.
    pub enabled: Option<bool>,
}

/// An action that needs nobody present.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FollowUpAction {
    pub id: Option<String>,
    pub label: Option<String>,
    /// Default: the first of `shortcut`, `script`, `command` and `callback` that is given.
    pub kind: Option<String>,
    pub shortcut: Option<String>,
    pub script: Option<String>,
    pub command: Option<String>,
    pub callback: Option<Callback>,
    pub input: Option<String>,
}

impl FollowUp {
    #[doc(hidden)]
    pub fn is_enabled(&self) -> bool {
        self.enabled != Some(false)
    }

    /// What is wrong with it, each after its path from `followUp` on.
    #[doc(hidden)]
    pub fn faults(&self) -> Vec<(&'static str, String)> {
        let range = format!("after must be {SHORTEST_SECONDS} to {LONGEST_SECONDS} seconds");
        let is_timely =
            self.after.is_some_and(|it| (SHORTEST_SECONDS..=LONGEST_SECONDS).contains(&it));
        let target = match (&self.action_ref, &self.action) {
            (Some(name), None) if name.trim().is_empty() => {
                Some((".actionRef", "actionRef is required"))
            }
            (Some(_), None) => None,
            (None, Some(action)) if action.to_action().is_some() => None,
            (None, Some(_)) => {
                Some((".action.kind", "give a shortcut, script, command or callback"))
            }
            _ => Some(("", "give exactly one of actionRef and action")),
        };
        let target = target.map(|(path, message)| (path, message.to_owned()));
        let faults = (!is_timely).then_some((".after", range)).into_iter().chain(target);
        faults.filter(|_| self.is_enabled()).collect()
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.faults().first() {
            None => Ok(()),
            Some(_) if self.after.is_none() => Err(Error::missing("followUp.after")),
            Some((path, message)) => Err(Error::invalid(
                &format!("followUp{path}"),
                message.trim_start_matches("after "),
            )),
        }
    }
}

/// What came of a notification's follow-up.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FollowUpRecord {
    pub ran_at: Time,
    /// Its label.
    pub action: String,
    pub action_id: Option<String>,
    pub kind: Option<String>,
    pub outcome: FollowUpOutcome,
    /// Why it failed.
    pub detail: Option<String>,
    pub unattended_seconds: Option<u64>,
}

impl FollowUpRecord {
    #[doc(hidden)]
    pub fn new(action: &Action, outcome: FollowUpOutcome, ran_at: Time, unattended: u64) -> Self {
        Self {
            ran_at,
            action: action.label.clone(),
            action_id: Some(action.id.clone()),
            kind: Some(action.kind.as_str().to_owned()),
            outcome,
            detail: None,
            unattended_seconds: Some(unattended),
        }
    }
}

vocabulary! {
    /// How a follow-up went.
    FollowUpOutcome {
        Ran = "ran",
        Failed = "failed",
        /// Nothing has run, and the banner asks.
        WaitingForApproval = "waitingForApproval",
    }
}

fn delay<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let unreadable = || de::Error::custom("expected seconds, or text such as 45s, 3m or 1h");
    let written = Option::<Value>::deserialize(deserializer)?;
    written.map(|written| seconds_of(&written).ok_or_else(unreadable)).transpose()
}

pub(crate) fn seconds_of(written: &Value) -> Option<f64> {
    written.as_str().map_or(written.as_f64(), seconds_in)
}

fn seconds_in(text: &str) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text
        .split_at(text.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(text.len()));
    let unit = match unit.trim_start() {
        "" | "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
        "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
        "h" | "hr" | "hrs" | "hour" | "hours" => 3600.0,
        _ => return None,
    };
    Some(number.parse::<f64>().ok()? * unit)
}

#[cfg(test)]
mod tests {
    use super::seconds_in;

    #[test]
    fn a_delay_is_a_decimal_with_an_optional_unit() {
        for (text, seconds) in [("45", 45.0), ("45s", 45.0), (" 1.5 Hours ", 5400.0), ("3M", 180.0)]
        {
            assert_eq!(seconds_in(text), Some(seconds), "{text}");
        }
        for text in ["", "m", "-5", "1e3", "3 days", "1h30m"] {
            assert_eq!(seconds_in(text), None, "{text}");
        }
    }
}
