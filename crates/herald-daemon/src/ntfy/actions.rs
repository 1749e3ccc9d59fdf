//! Action buttons, as a JSON list or in the short form `view, Label, URL, key=value; …`.

use std::collections::BTreeMap;

use herald_api::limits::excerpt;
use herald_api::link::Endpoint;
use hyper::Method;
use hyper::header::{HeaderName, HeaderValue};
use serde::{Deserialize, Serialize};

use super::fields::boolean;

const MOST: usize = 3;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Action {
    pub(super) action: String,
    pub(super) label: String,
    pub(super) clear: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) url: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) method: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) headers: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) body: String,
}

/// The error says what to change.
pub(crate) fn parse(text: &str) -> Result<Vec<Action>, String> {
    let mut actions = match text.starts_with('[') {
        true => parse_json(text).map_err(|error| error.to_string())?,
        false => parse_short(text)?,
    };
    if actions.len() > MOST {
        return Err(format!("send at most {MOST}"));
    }
    actions.iter_mut().try_for_each(Action::admit)?;
    Ok(actions)
}

/// Libraries write `null` for whatever is not set.
fn parse_json(text: &str) -> serde_json::Result<Vec<Action>> {
    let objects: Vec<serde_json::Map<_, _>> = serde_json::from_str(text)?;
    let read = |mut object: serde_json::Map<String, serde_json::Value>| {
        object.retain(|_, value| !value.is_null());
        serde_json::from_value(object.into())
    };
    objects.into_iter().map(read).collect()
}

fn parse_short(mut rest: &str) -> Result<Vec<Action>, String> {
    let mut actions = Vec::new();
    while !rest.trim().is_empty() && actions.len() <= MOST {
        let mut action = Action::default();
        for position in 0.. {
            let (key, after_key) = split_key(rest.trim_start());
            let (value, after_value) = split_value(after_key.trim_start())?;
            let implied = ["action", "label", "url"].get(position).copied();
            let misplaced = || format!("quote the value that {:?} is part of", excerpt(&value));
            action.set(key.or(implied).ok_or_else(misplaced)?, value)?;
            rest = after_value.get(1..).unwrap_or_default();
            if !after_value.starts_with(',') || rest.trim().is_empty() {
                break;
            }
        }
        actions.push(action);
    }
    Ok(actions)
}

/// The `=` in an address follows a `:` or a `/`, and so ends no key.
fn split_key(text: &str) -> (Option<&str>, &str) {
    let is_in_key = |it: char| it.is_ascii_alphanumeric() || matches!(it, '-' | '_' | '.');
    let (key, rest) = text.split_at(text.find(|it| !is_in_key(it)).unwrap_or(text.len()));
    match rest.trim_start().strip_prefix('=') {
        Some(value) if !key.is_empty() => (Some(key), value),
        _ => (None, text),
    }
}

/// What follows the value is empty, or begins with its separator.
fn split_value(text: &str) -> Result<(String, &str), String> {
    let Some(quote) = text.chars().next().filter(|it| matches!(it, '"' | '\'')) else {
        let (value, rest) = text.split_at(text.find([',', ';']).unwrap_or(text.len()));
        return Ok((value.trim_end().to_owned(), rest));
    };
    let inside = &text[1..];
    let mut quotes = inside.match_indices(quote).map(|(at, _)| at);
    let end = quotes.find(|&at| !inside[..at].ends_with('\\'));
    let end = end.ok_or_else(|| format!("close the {quote} before {:?}", excerpt(inside)))?;
    let rest = inside[end + 1..].trim_start();
    if !rest.is_empty() && !rest.starts_with([',', ';']) {
        return Err(format!("put , or ; before {:?}", excerpt(rest)));
    }
    Ok((inside[..end].replace(&format!("\\{quote}"), &quote.to_string()), rest))
}

impl Action {
    fn set(&mut self, key: &str, value: String) -> Result<(), String> {
        if let Some(name) = key.strip_prefix("headers.") {
            self.headers.insert(name.to_owned(), value);
            return Ok(());
        }
        match key.to_ascii_lowercase().as_str() {
            "action" => self.action = value,
            "label" => self.label = value,
            "url" => self.url = value,
            "method" => self.method = value,
            "body" => self.body = value,
            "clear" => self.clear = boolean(&value).ok_or("clear must be true or false")?,
            // Those of the kinds that Herald leaves out.
            other if matches!(other, "intent" | "value") || other.starts_with("extras.") => {}
            _ => return Err(format!("{:?} is no key; quote a value that holds =", excerpt(key))),
        }
        Ok(())
    }

    fn admit(&mut self) -> Result<(), String> {
        self.action.make_ascii_lowercase();
        match self.action.as_str() {
            "view" | "http" | "broadcast" | "copy" if self.label.trim().is_empty() => {
                Err(format!("give the {} action a label", self.action))
            }
            "view" if self.url.is_empty() => Err("give the view action a url".to_owned()),
            "view" | "broadcast" | "copy" => Ok(()),
            "http" => self.admit_request(),
            other => Err(format!("{:?} is no action; use view or http", excerpt(other))),
        }
    }

    /// The sender hears now of what would otherwise fail at the press.
    fn admit_request(&mut self) -> Result<(), String> {
        Endpoint::parse(&self.url).ok_or("give the http action an http or https url")?;
        self.method =
            if self.method.is_empty() { "POST".into() } else { self.method.to_uppercase() };
        let method = self.method.parse::<Method>().map_err(|_| "give a method such as PUT")?;
        if !self.body.is_empty() && matches!(method, Method::GET | Method::HEAD) {
            return Err(format!("leave out the body, or use another method than {method}"));
        }
        for (name, value) in &self.headers {
            if name.parse::<HeaderName>().is_err() || herald_net::is_framing_header(name) {
                return Err(format!(
                    "leave out the header {:?}, which cannot be set",
                    excerpt(name)
                ));
            }
            if HeaderValue::from_bytes(value.as_bytes()).is_err() {
                return Err(format!("take the control characters out of the header {name}"));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    #[test]
    fn the_short_form_reads_as_the_json_does() {
        let short = r#"VIEW, Open, https://a.example/?a=b, clear=yes; action=http, "Say \"hi\"; go",
            url = http://127.0.0.1:1, method=put, headers.X-Who=Zoë B, body='{"a": 1, "b": 2}';"#;
        let long = json!([
            {"action": "view", "label": "Open", "url": "https://a.example/?a=b", "clear": true},
            {"action": "http", "label": "Say \"hi\"; go", "url": "http://127.0.0.1:1", "clear": null,
             "method": "PUT", "headers": {"X-Who": "Zoë B"}, "body": r#"{"a": 1, "b": 2}"#},
        ]);
        assert_eq!(parse(short).unwrap(), parse(&long.to_string()).unwrap());
    }

    #[test]
    fn a_fault_comes_with_its_remedy() {
        for (written, remedy) in [
            ("view, A", "give the view action a url"),
            ("view, , u", "a label"),
            ("view, A, B, u", "quote the value"),
            ("view, a=b, u", "\"a\" is no key"),
            ("view, 'A, u", "close the '"),
            ("view, 'A' B, u", "put , or ;"),
            ("view,a,u; view,a,u; view,a,u; view,a,u", "at most 3"),
            ("ring, A", "use view or http"),
            ("http, A, file:///a", "http or https url"),
            ("http, A, http://a.example, method=get, body=b", "leave out the body"),
            ("http, A, http://a.example, headers.Content-Length=1", "cannot be set"),
            ("http, A, http://a.example, headers.A=b\r\nC: d", "control characters"),
        ] {
            let fault = parse(written).unwrap_err();
            assert!(fault.contains(remedy), "{written}: {fault}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_label_survives_being_quoted(label in r#"a[,;='" é\\]{0,8}z"#) {
            let quoted = label.replace('"', "\\\"");
            prop_assert_eq!(&parse(&format!("view, \"{quoted}\", u")).unwrap()[0].label, &label);
            // Unquoted it may mean anything, but must not panic.
            _ = parse(&format!("view, {}", &label[1..]));
        }
    }
}
