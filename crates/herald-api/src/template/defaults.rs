//! What a template supplies to a notification that leaves something out.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Binding, Template};
use crate::{FieldValue, Notification, NotificationId, link};

impl Template {
    /// Its `buttons` and `followUp` stay the template's, so that they never pass for the sender's.
    /// Returns the keys that it filled.
    pub fn fill_gaps(&self, notification: &mut Notification) -> BTreeSet<String> {
        notification.title.take_if(|title| title.trim().is_empty() && self.title.is_some());
        let fill = |default: &Option<Binding>| {
            Some(default.as_ref()?.replace(|name| value_of(name, notification)))
        };
        let (title, subtitle, body) = (fill(&self.title), fill(&self.subtitle), fill(&self.body));
        let url = fill(&self.url).map(|url| link::escape_illegal(url.trim()));

        let (mut gaps, it) = (Gaps::default(), notification);
        gaps.fill("title", &mut it.title, title);
        gaps.fill("subtitle", &mut it.subtitle, subtitle);
        gaps.fill("body", &mut it.body, body);
        gaps.fill("url", &mut it.url, url);
        gaps.fill("image", &mut it.image, self.image.clone());
        gaps.fill("sound", &mut it.sound, self.sound.clone());
        gaps.fill("persistent", &mut it.persistent, self.persistent);
        gaps.fill("timeout", &mut it.timeout, self.timeout);
        gaps.fill("snooze", &mut it.snooze, self.snooze);
        gaps.fill("priority", &mut it.priority, self.priority.clone());
        gaps.fill("reminder", &mut it.reminder, self.reminder.clone());
        if self.version() == 1 {
            gaps.fill("layout", &mut it.layout, Some(self.layout.as_str().to_owned().into()));
            gaps.fill("accentColor", &mut it.accent_color, self.accent_color.clone());
            gaps.fill("showSubtitle", &mut it.show_subtitle, Some(self.show_subtitle));
            gaps.fill("showBody", &mut it.show_body, Some(self.show_body));
            gaps.fill("showTimestamp", &mut it.show_timestamp, Some(self.show_timestamp));
            gaps.fill("maxBodyLines", &mut it.max_body_lines, Some(self.max_body_lines));
        }
        gaps.filled
    }
}

#[derive(Default)]
struct Gaps {
    filled: BTreeSet<String>,
}

impl Gaps {
    fn fill<T>(&mut self, key: &str, given: &mut Option<T>, default: Option<T>) {
        if given.is_none() && default.is_some() {
            *given = default;
            self.filled.insert(key.to_owned());
        }
    }
}

/// A scalar of the metadata, by its exact key and then by its path; else a key of the notification.
fn value_of(name: &str, notification: &Notification) -> Option<String> {
    let in_metadata = notification.metadata.as_ref().and_then(|metadata| {
        let nested = || {
            let (first, rest) = name.split_once('.')?;
            rest.split('.').try_fold(metadata.get(first)?, |value, key| value.get(key))
        };
        metadata.get(name).and_then(scalar).or_else(|| scalar(nested()?))
    });
    in_metadata.or_else(|| match name {
        "title" => notification.title.clone(),
        "subtitle" => notification.subtitle.clone(),
        "body" => notification.body.clone(),
        "app" => Some(notification.app.to_string()),
        "id" => notification.id.as_ref().map(NotificationId::to_string),
        "group" => notification.group.clone(),
        _ => None,
    })
}

fn scalar(value: &Value) -> Option<String> {
    FieldValue::of_scalar(value).map(|value| value.to_string())
}
