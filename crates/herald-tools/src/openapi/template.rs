//! OpenAPI's `{name}` in paths and servers.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// Braces among them, so that no text of the document's becomes a placeholder.
const UNSAFE_IN_PATH: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'\\').add(b'{').add(b'}');

pub(super) enum Part<'a> {
    Text(&'a str),
    Variable(&'a str),
}

/// `{{name}}` is text, as is any brace without a partner.
pub(super) fn parts(template: &str) -> Vec<Part<'_>> {
    let (mut parts, mut end) = (Vec::new(), 0);
    for (start, _) in template.match_indices('{') {
        let rest = &template[start + 1..];
        let (name, after) = rest.split_at(rest.find(['{', '}', '/']).unwrap_or(rest.len()));
        let is_doubled = template[..start].ends_with('{') && after.starts_with("}}");
        if after.starts_with('}') && !name.is_empty() && !is_doubled {
            parts.extend([Part::Text(&template[end..start]), Part::Variable(name)]);
            end = start + name.len() + "{}".len();
        }
    }
    parts.push(Part::Text(&template[end..]));
    parts
}

pub(super) fn escape(text: &str) -> Cow<'_, str> {
    utf8_percent_encode(text, UNSAFE_IN_PATH).into()
}
