//! What a sender asks to have done if its banner goes unanswered.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_with::skip_serializing_none;

use crate::{Callback, Error};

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
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.enabled == Some(false) {
            return Ok(());
        }
        let after = self.after.ok_or_else(|| Error::missing("followUp.after"))?;
        if !(SHORTEST_SECONDS..=LONGEST_SECONDS).contains(&after) {
            let range = format!("must be {SHORTEST_SECONDS} to {LONGEST_SECONDS} seconds");
            return Err(Error::invalid("followUp.after", range));
        }
        match (&self.action_ref, &self.action) {
            (Some(_), None) => Ok(()),
            (None, Some(action)) if action.can_run() => Ok(()),
            (None, Some(_)) => Err(Error::invalid(
                "followUp.action.kind",
                "give a shortcut, script, command or callback",
            )),
            _ => Err(Error::invalid("followUp", "give exactly one of actionRef and action")),
        }
    }
}

impl FollowUpAction {
    fn can_run(&self) -> bool {
        let code =
            [("shortcut", &self.shortcut), ("script", &self.script), ("command", &self.command)];
        let mut given = code.into_iter().filter(|(_, code)| code.is_some()).map(|(kind, _)| kind);
        match self.kind.as_deref() {
            Some("callback") => true,
            Some(kind) => given.any(|it| it == kind),
            None => given.next().is_some() || self.callback.is_some(),
        }
    }
}

fn delay<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let seconds = match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::Null => return Ok(None),
        serde_json::Value::String(text) => seconds_in(&text),
        other => other.as_f64(),
    };
    seconds
        .map(Some)
        .ok_or_else(|| de::Error::custom("expected seconds, or text such as 45s, 3m or 1h"))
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
