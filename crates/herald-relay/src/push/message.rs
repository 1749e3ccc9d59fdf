//! What a push says.

use std::time::Duration;

use herald_api::Time;
use serde::Deserialize;
use serde_json::json;

use crate::limits::{DAY, HOUR};

/// Well within the 4,096 bytes that every service takes, since some encode it again on its way.
const LARGEST_MESSAGE: usize = 2800;

/// As much of an item's content as the relay reads, so that a newer desktop may ask in new ways.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Gist {
    sender: String,
    project: Option<String>,
    title: String,
    body: Option<String>,
    expires_at: Option<Time>,
    pub(crate) is_waiting: bool,
}

impl Gist {
    /// How long a push service is to hold it for a phone that is off. `None` once it has expired.
    pub(super) fn lifetime(&self, now: Time) -> Option<Duration> {
        let longest = if self.is_waiting { DAY } else { 6 * HOUR };
        let left = self.expires_at.map_or(longest, |it| it.since(now).min(longest));
        (!left.is_zero()).then_some(left)
    }

    /// The whole content if it fits, since only that can be answered from the notification.
    pub(super) fn message(&self, id: &str, content: &str) -> String {
        let whole = json!({"id": id, "content": content}).to_string();
        if whole.len() <= LARGEST_MESSAGE {
            return whole;
        }
        let excerpt = json!({
            "sender": cut(&self.sender, 40),
            "project": self.project.as_deref().map(|it| cut(it, 40)),
            "title": cut(&self.title, 160),
            "body": self.body.as_deref().map(|it| cut(it, 400)),
            "isWaiting": self.is_waiting,
        });
        json!({"id": id, "excerpt": excerpt}).to_string()
    }
}

/// No character of what is left takes more than four bytes of JSON.
fn cut(text: &str, most: usize) -> String {
    let mut kept = text.chars().filter(|it| *it == '\n' || !it.is_control());
    let start = String::from_iter(kept.by_ref().take(most));
    if kept.next().is_some() { start + "…" } else { start }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_content_still_makes_a_message_that_fits() {
        for text in ["\u{1f514}", "\u{1}", "\"", "\n"].map(|it| it.repeat(3000)) {
            let content = json!({
                "sender": text, "project": text, "title": text, "body": text, "isWaiting": false,
            });
            let gist: Gist = serde_json::from_value(content.clone()).unwrap();
            let message = gist.message(&"f".repeat(26), &content.to_string());
            assert!(message.len() <= LARGEST_MESSAGE, "{}", message.len());
        }
    }
}
