//! What a template supplies to a notification that leaves something out.

use serde_json::Value;

use super::{Binding, Template};
use crate::{FieldValue, Notification, NotificationId, link};

impl Template {
    /// Its `buttons` and `followUp` stay the template's, so that they never pass for the sender's.
    pub fn fill_gaps(&self, notification: &mut Notification) {
        notification.title.take_if(|title| title.trim().is_empty() && self.title.is_some());
        let fill = |default: &Option<Binding>| {
            Some(default.as_ref()?.replace(|name| value_of(name, notification)))
        };
        let (title, subtitle, body) = (fill(&self.title), fill(&self.subtitle), fill(&self.body));
        let url = fill(&self.url).map(|url| link::escape_illegal(url.trim()));

        fn gap<T>(given: &mut Option<T>, default: Option<T>) {
            *given = given.take().or(default);
        }
        gap(&mut notification.title, title);
        gap(&mut notification.subtitle, subtitle);
        gap(&mut notification.body, body);
        gap(&mut notification.url, url);
        gap(&mut notification.image, self.image.clone());
        gap(&mut notification.sound, self.sound.clone());
        gap(&mut notification.persistent, self.persistent);
        gap(&mut notification.timeout, self.timeout);
        gap(&mut notification.snooze, self.snooze);
        gap(&mut notification.priority, self.priority.clone());
        gap(&mut notification.reminder, self.reminder.clone());
        if self.version() == 1 {
            gap(&mut notification.layout, Some(self.layout.as_str().to_owned().into()));
            gap(&mut notification.accent_color, self.accent_color.clone());
            gap(&mut notification.show_subtitle, Some(self.show_subtitle));
            gap(&mut notification.show_body, Some(self.show_body));
            gap(&mut notification.show_timestamp, Some(self.show_timestamp));
            gap(&mut notification.max_body_lines, Some(self.max_body_lines));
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
