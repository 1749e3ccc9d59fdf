//! A message's fields as text, whether they came as JSON, headers or a query.

use std::collections::HashMap;

use hyper::header::CONTENT_TYPE;
use hyper::http::request::Parts;
use serde_json::{Map, Value};
use url::form_urlencoded;

use super::refusal::{self, Refusal};

/// A field's key in JSON, and its names as a header or in a query.
pub(super) type Field = (&'static str, &'static [&'static str]);

pub(super) const TITLE: Field = ("title", &["x-title", "title", "t"]);
pub(super) const MESSAGE: Field = ("message", &["x-message", "message", "m"]);
pub(super) const PRIORITY: Field = ("priority", &["x-priority", "priority", "prio", "p"]);
pub(super) const TAGS: Field = ("tags", &["x-tags", "tags", "tag", "ta"]);
pub(super) const CLICK: Field = ("click", &["x-click", "click"]);
pub(super) const ICON: Field = ("icon", &["x-icon", "icon"]);
pub(super) const ATTACH: Field = ("attach", &["x-attach", "attach", "a"]);
pub(super) const FILENAME: Field = ("filename", &["x-filename", "filename", "file", "f"]);
pub(super) const MARKDOWN: Field = ("markdown", &["x-markdown", "markdown", "md"]);
pub(super) const DELAY: Field = ("delay", &["x-delay", "delay", "x-at", "at", "x-in", "in"]);
pub(super) const ACTIONS: Field = ("actions", &["x-actions", "actions", "action"]);
pub(super) const SEQUENCE_ID: Field = ("sequence_id", &["x-sequence-id", "sequence-id", "sid"]);
pub(super) const TEMPLATE: Field = ("template", &["x-template", "template", "tpl"]);
pub(super) const CALL: Field = ("call", &["x-call", "call"]);
pub(super) const EMAIL: Field = ("email", &["x-email", "x-e-mail", "email", "e-mail", "mail", "e"]);

#[rustfmt::skip]
const ALL: [Field; 15] = [
    TITLE, MESSAGE, PRIORITY, TAGS, CLICK, ICON, ATTACH, FILENAME, MARKDOWN, DELAY, ACTIONS,
    SEQUENCE_ID, TEMPLATE, CALL, EMAIL,
];

/// By key. None is blank.
pub(super) struct Fields(HashMap<&'static str, String>);

impl Fields {
    /// A header beats the query.
    pub(super) fn of(head: &Parts) -> Self {
        let find = |(key, names): Field| {
            let in_headers = names.iter().find_map(|name| header(head, name));
            Some((key, in_headers.or_else(|| names.iter().find_map(|it| in_query(head, it)))?))
        };
        let mut fields: HashMap<_, _> = ALL.into_iter().filter_map(find).collect();
        // A header cannot hold a line break.
        fields.entry(MESSAGE.0).and_modify(|message| *message = message.replace("\\n", "\n"));
        let media_type = header(head, CONTENT_TYPE.as_str()).unwrap_or_default();
        if media_type.to_ascii_lowercase().starts_with("text/markdown") {
            fields.insert(MARKDOWN.0, "yes".to_owned());
        }
        Self(fields)
    }

    /// Its members beat the headers, unless they are empty. Gives its topic.
    pub(super) fn add_json(&mut self, body: &[u8]) -> Result<String, Refusal> {
        let object: Map<String, Value> = serde_json::from_slice(body).map_err(|error| {
            let remedy = format!("{error}; send an object, or post plain text to /ntfy/TOPIC");
            Refusal::new(refusal::JSON, "JSON", remedy)
        })?;
        for field @ (key, _) in ALL {
            let misfit = || Refusal::new(refusal::JSON, key, "expected text");
            let text = match object.get(key) {
                None | Some(Value::Null | Value::Bool(false)) => continue,
                Some(unset) if field == PRIORITY && unset == 0 => continue,
                Some(Value::String(text)) => text.trim().to_owned(),
                Some(Value::Array(tags)) if field == TAGS => {
                    let tags = tags.iter().map(Value::as_str).collect::<Option<Vec<_>>>();
                    tags.ok_or_else(misfit)?.join(",")
                }
                Some(list @ Value::Array(_)) if field == ACTIONS => list.to_string(),
                Some(Value::Array(_) | Value::Object(_)) => return Err(misfit()),
                Some(scalar) => scalar.to_string(),
            };
            self.0.extend((!text.is_empty()).then_some((key, text)));
        }
        Ok(object.get("topic").and_then(Value::as_str).unwrap_or_default().to_owned())
    }

    pub(super) fn get(&self, (key, _): Field) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }
}

pub(super) fn boolean(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "yes" | "true" => Some(true),
        "0" | "no" | "false" => Some(false),
        _ => None,
    }
}

pub(super) fn in_query(head: &Parts, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(head.uri.query()?.as_bytes());
    unless_blank(&pairs.find(|(key, _)| key == name)?.1)
}

/// In UTF-8 or else Latin-1, which is what Python and JavaScript send, with RFC 2047's words decoded.
fn header(head: &Parts, name: &str) -> Option<String> {
    let line = [b"X: ", head.headers.get(name)?.as_bytes()].concat();
    let value = mailparse::parse_header(&line).ok()?.0.get_value();
    // RFC 9218 gives the same name to a header that browsers and proxies add.
    let is_the_browsers = name == "priority" && (value.starts_with("u=") || value == "i");
    unless_blank(&value).filter(|_| !is_the_browsers)
}

fn unless_blank(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}
