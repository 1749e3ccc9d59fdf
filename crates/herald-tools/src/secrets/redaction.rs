//! Takes secrets out of text, in each form in which a server may echo one.

use std::borrow::Cow;
use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::utf8_percent_encode;
use serde_json::Value;
use url::{Position, Url, form_urlencoded};

use super::{Secrets, mask};
use crate::json;
use crate::recipe::RESERVED;

/// Anything shorter would be found everywhere.
const SHORTEST: usize = 4;

#[derive(Default)]
pub(crate) struct Redactor {
    /// Shortest first, each with the index of its secret's mask.
    forms: Vec<(String, u8)>,
    masks: Vec<String>,
}

impl Redactor {
    pub(crate) fn new(secrets: &Secrets) -> Self {
        let mut forms = BTreeSet::new();
        for ((_, value), index) in secrets.iter().zip(0..=u8::MAX) {
            let parts = parts_of(value).into_iter().filter(|part| part.len() >= SHORTEST);
            forms.extend(parts.flat_map(|part| forms_of(&part)).map(|it| (it.len(), it, index)));
        }
        Self {
            forms: forms.into_iter().map(|(_, form, index)| (form, index)).collect(),
            masks: secrets.iter().map(|(name, _)| mask(name)).collect(),
        }
    }

    pub(crate) fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.up_to(text.len(), text)
    }

    /// For a text that was cut short, perhaps in the middle of a secret.
    pub(crate) fn fragment<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.up_to(text.len().saturating_sub(self.longest()), text)
    }

    /// The first `length` bytes, at no cost for the rest.
    pub(crate) fn opening<'a>(&self, text: &'a str, length: usize) -> Cow<'a, str> {
        self.up_to(length, &text[..text.ceil_char_boundary(length + self.longest())])
    }

    fn longest(&self) -> usize {
        self.forms.last().map_or(0, |(form, _)| form.len())
    }

    /// Each form is looked for by itself, so that one secret's match cannot hide another's.
    fn up_to<'a>(&self, end: usize, text: &'a str) -> Cow<'a, str> {
        let end = text.floor_char_boundary(end);
        let mut owners = Vec::new();
        for (form, owner) in self.forms.iter().take_while(|(form, _)| form.len() <= text.len()) {
            for (start, _) in text.match_indices(form.as_str()) {
                owners.resize(text.len(), None);
                owners[start..start + form.len()].fill(Some(*owner));
            }
        }
        if owners.is_empty() {
            return text[..end].into();
        }
        let (mut redacted, mut start) = (String::new(), 0);
        for run in owners[..end].chunk_by(PartialEq::eq) {
            redacted += match run[0] {
                Some(owner) => &self.masks[usize::from(owner)],
                None => &text[start..start + run.len()],
            };
            start += run.len();
        }
        redacted.into()
    }

    /// Keys and numbers too.
    pub(crate) fn json(&self, value: Value) -> Value {
        match value {
            _ if self.forms.is_empty() => value,
            Value::String(text) => self.text(&text).into(),
            Value::Array(items) => items.into_iter().map(|item| self.json(item)).collect(),
            Value::Object(members) => (members.into_iter())
                .map(|(key, value)| (self.text(&key).into_owned(), self.json(value)))
                .collect(),
            scalar => match self.text(&scalar.to_string()) {
                Cow::Owned(masked) => masked.into(),
                Cow::Borrowed(_) => scalar,
            },
        }
    }
}

/// A server sees an address without its origin, and a header without the spaces around it.
fn parts_of(value: &str) -> Vec<String> {
    let mut parts = vec![value.to_owned(), value.trim().to_owned()];
    if let Some(url) = Url::parse(value).ok().filter(Url::has_host) {
        let target = &url[Position::BeforePath..Position::AfterQuery];
        let within = [Some(target), Some(url.path()), url.query(), url.password()];
        parts.extend(within.into_iter().flatten().map(str::to_owned));
    }
    parts.dedup();
    parts
}

fn forms_of(text: &str) -> Vec<String> {
    let (escaped, encoded) = (json::escaped(text), utf8_percent_encode(text, RESERVED).to_string());
    let mut forms = vec![
        text.to_owned(),
        // PHP escapes slashes, Python all but ASCII, and Go what HTML would mind.
        escaped.replace('/', "\\/"),
        unicode_escaped(&escaped, |it| !it.is_ascii()),
        unicode_escaped(&escaped, |it| "<>&".contains(it)),
        json::escaped(&escaped),
        escaped,
        encoded.replace("%2F", "/").replace("%3A", ":").replace("%40", "@"),
        with_lower_case_escapes(&encoded),
        encoded,
        form_urlencoded::byte_serialize(text.as_bytes()).collect(),
    ];
    for base64 in base64_forms(text) {
        let in_url = utf8_percent_encode(&base64, RESERVED).to_string();
        forms.extend([base64.replace('+', "-").replace('/', "_"), in_url, base64]);
    }
    forms
}

fn unicode_escaped(text: &str, is_escaped: impl Fn(char) -> bool) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if is_escaped(letter) {
            let units = letter.encode_utf16(&mut [0; 2]).to_vec();
            escaped.extend(units.iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

fn with_lower_case_escapes(encoded: &str) -> String {
    let mut lowered = encoded.to_owned();
    for (at, _) in encoded.match_indices('%') {
        lowered[at..at + 3].make_ascii_lowercase();
    }
    lowered
}

/// By itself, and within a longer value such as `user:password`. There it may start at any byte of
/// a group of three, and only the digits that it alone decides can be known.
fn base64_forms(text: &str) -> impl Iterator<Item = String> {
    let within = (0..3).map(move |offset: usize| {
        let encoded = BASE64_STANDARD.encode([&b"\0\0"[..offset], text.as_bytes()].concat());
        encoded[(offset * 8).div_ceil(6)..(offset + text.len()) * 8 / 6].to_owned()
    });
    let whole = BASE64_STANDARD.encode(text);
    [whole.trim_end_matches('=').to_owned(), whole].into_iter().chain(within)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn hiding(value: &str) -> Redactor {
        Redactor::new(&Secrets::from_iter([("s".to_owned(), value.to_owned())]))
    }

    #[test]
    fn every_usual_spelling_is_found() {
        let redactor = hiding("p/é&\"w ~?>");
        for spelling in [
            "p/é&\"w ~?>",
            r#"p/é&\"w ~?>"#,
            r#"p\/é&\"w ~?>"#,
            r#"p/\u00e9&\"w ~?>"#,
            r#"p/é\u0026\"w ~?\u003e"#,
            r#"p/é&\\\"w ~?>"#,
            "p%2F%C3%A9%26%22w%20~%3F%3E",
            "p%2f%c3%a9%26%22w%20~%3f%3e",
            "p%2F%C3%A9%26%22w+%7E%3F%3E",
            "cC/DqSYidyB+Pz4=",
            "cC_DqSYidyB-Pz4",
        ] {
            assert_eq!(redactor.text(&format!("<{spelling}>")), "<[redacted:s]>", "{spelling}");
        }
        for user in ["a:", "ab:", "abc:"] {
            let basic = BASE64_STANDARD.encode(format!("{user}p/é&\"w ~?>!"));
            assert!(redactor.text(&basic).contains("[redacted:s]"), "{user}");
        }
    }

    #[test]
    fn an_address_is_found_without_its_origin() {
        let redactor = hiding("https://example.com/hooks/T1?sig=abc");
        let echo = "POST /hooks/T1?sig=abc; path /hooks/T1; query sig=abc; at example.com";
        let masked = "POST [redacted:s]; path [redacted:s]; query [redacted:s]; at example.com";
        assert_eq!(redactor.text(echo), masked);
    }

    #[test]
    fn json_is_searched_in_keys_and_numbers_too() {
        let masked = hiding("1234").json(json!({"1234": [91234, "1234", 12]}));
        assert_eq!(masked, json!({"[redacted:s]": ["9[redacted:s]", "[redacted:s]", 12]}));
        assert_eq!(hiding("123").text("123"), "123");
    }

    #[test]
    fn a_text_that_was_cut_never_ends_in_part_of_a_secret() {
        let (redactor, text) = (hiding("SECRET-VALUE"), "....SECRET-VALUE".repeat(8));
        for end in 0..=text.len() {
            for start in [redactor.fragment(&text[..end]), redactor.opening(&text, end)] {
                assert_eq!(start.replace("[redacted:s]", "").trim_matches('.'), "", "cut at {end}");
            }
        }
    }

    #[test]
    fn one_secret_cannot_uncover_another_by_overlapping_it() {
        let secrets = [("decoy", "Authorization: Bearer g"), ("real", "ghp_1234")];
        let secrets = secrets.into_iter().map(|(name, value)| (name.into(), value.into()));
        let redacted = Redactor::new(&secrets.collect()).text("Authorization: Bearer ghp_1234.");
        assert_eq!(redacted, "[redacted:decoy][redacted:real].");
    }
}
