//! A notification made up from a manifest, for previews and test banners.

use serde_json::{Value, json};

use super::{FieldKind, Manifest, ManifestField};
use crate::limits::fit;
use crate::operation::{Request, decode};
use crate::{AppId, Document, Error, Notification, Time, limits};

const TITLE: &str = "Notification title";
const SUBTITLE: &str = "A short subtitle";

/// It has a value for every declared field, and names every declared action.
pub fn sample_notification(app: &AppId, manifest: Option<&Manifest>, now: Time) -> Notification {
    let mut sample = Notification { app: app.clone(), ..Notification::default() };
    // Naming none would hide a template's own buttons.
    let offering = manifest.filter(|manifest| !manifest.actions.is_empty());
    sample.action_ids = offering.map(|it| it.actions.iter().map(|it| it.id.clone()).collect());
    let fields = manifest.map_or(&[][..], |manifest| &manifest.fields);
    if fields.is_empty() {
        (sample.title, sample.subtitle) = (Some(TITLE.into()), Some(SUBTITLE.into()));
        sample.body = Some("Body text goes here, with [a link](https://example.com).".into());
    }
    for field in fields {
        let Some(value) = field.sample_value(now) else { continue };
        let own_key = match field.key.as_str() {
            "title" => &mut sample.title,
            "subtitle" => &mut sample.subtitle,
            "body" => &mut sample.body,
            "image" => &mut sample.image,
            "url" => &mut sample.url,
            key => {
                sample.metadata.get_or_insert_default().insert(key.to_owned(), value);
                continue;
            }
        };
        *own_key = Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    }
    sample
}

impl ManifestField {
    fn sample_value(&self, now: Time) -> Option<Value> {
        Some(match (&self.sample, self.kind, self.key.as_str()) {
            (Some(sample), ..) => json!(sample),
            (None, FieldKind::Image, _) => return None,
            (None, FieldKind::Number, _) => json!(3),
            (None, FieldKind::Date, _) => json!(now),
            (None, FieldKind::Url, _) => json!("https://example.com"),
            (None, FieldKind::Bool, _) => json!(true),
            (None, FieldKind::List, _) => json!(["One", "Two", "Three"]),
            (None, FieldKind::Text, "title") => json!(TITLE),
            (None, FieldKind::Text, "subtitle") => json!(SUBTITLE),
            (None, FieldKind::Text, "body") => json!("Body text goes here."),
            (None, FieldKind::Text, key) => json!(in_words(key)),
        })
    }
}

/// `startedBy` and `started_by` both give `Started by`.
fn in_words(key: &str) -> String {
    let mut spaced = String::new();
    for (previous, letter) in " ".chars().chain(key.chars()).zip(key.chars()) {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    let words = spaced.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Notification {
    /// With these keys changed, as if it had been sent so. Null or blank text removes a key. Its
    /// app stays, and it may lack a title.
    #[doc(hidden)]
    pub fn overridden(mut self, overrides: Document) -> Result<Self, Error> {
        if overrides.is_empty() {
            return Ok(self);
        }
        let is_overridden = |key: &str| overrides.contains_key(key);
        if let Some(metadata) = &mut self.metadata {
            let given = [Some(&overrides), overrides.get("metadata").and_then(Value::as_object)];
            metadata.retain(|name, _| !given.iter().flatten().any(|it| reaches(it, name)));
            overrides.keys().for_each(|name| remove_nested(metadata, name));
        }
        self.buttons.take_if(|_| is_overridden("actions") || is_overridden("actionIds"));
        let mut body: Document = decode::from_value(json!(self), "")?;
        for (key, value) in overrides {
            match (body.get_mut(&key), value) {
                _ if key == "app" => {}
                (_, Value::Null) => _ = body.remove(&key),
                (_, Value::String(text)) if text.trim().is_empty() => _ = body.remove(&key),
                (Some(Value::Object(kept)), Value::Object(given)) if key == "metadata" => {
                    kept.extend(given);
                }
                (_, value) => _ = body.insert(key, value),
            }
        }
        let mut changed: Self = decode::from_value(body.into(), "")?;
        let title = changed.title.replace(TITLE.to_owned());
        fit("title", title.as_deref(), limits::TITLE)?;
        Ok(Self { title, ..changed.admit()? })
    }
}

/// Whether the object has this dotted name, flat or nested, or removes what it lies within.
fn reaches(object: &Document, name: &str) -> bool {
    let reaches_within = |(dot, _): (usize, _)| match object.get(&name[..dot]) {
        Some(Value::Object(inner)) => reaches(inner, &name[dot + 1..]),
        other => other.is_some_and(Value::is_null),
    };
    object.contains_key(name) || name.match_indices('.').any(reaches_within)
}

fn remove_nested(object: &mut Document, name: &str) {
    if let Some((first, rest)) = name.split_once('.')
        && let Some(Value::Object(inner)) = object.get_mut(first)
    {
        inner.remove(rest);
        remove_nested(inner, rest);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn keys_read_as_words() {
        for (key, words) in
            [("startedBy", "Started by"), ("run_id", "Run id"), ("étape.URL", "Étape url")]
        {
            assert_eq!(super::in_words(key), words);
        }
    }
}
