//! Results as an agent reads them: sorted, indented, and short where they can be.

use serde_json::Value;

use crate::omissions;

const LONGEST_INLINE: usize = 72;

pub(crate) fn text(value: &Value) -> String {
    indented(value, "")
}

fn indented(value: &Value, margin: &str) -> String {
    let inline = value.to_string();
    let inner = format!("{margin}  ");
    let (open, lines, close): (_, Vec<_>, _) = match value {
        _ if inline.chars().nth(LONGEST_INLINE).is_none() => return inline,
        Value::Array(items) => {
            ('[', items.iter().map(|item| indented(item, &inner)).collect(), ']')
        }
        Value::Object(members) => {
            let member = |(key, value): (&String, _)| {
                format!("{}: {}", Value::from(key.as_str()), indented(value, &inner))
            };
            ('{', members.iter().map(member).collect(), '}')
        }
        _ => return inline,
    };
    format!("{open}\n{inner}{}\n{margin}{close}", lines.join(&format!(",\n{inner}")))
}

/// Shortens every string of more than `longest` characters, and every `data:` URI.
pub(crate) fn abbreviate(value: &mut Value, longest: usize) {
    for text in omissions::strings(value) {
        let length = text.chars().count();
        if text.starts_with("data:") && length > omissions::PREFIX {
            *text = omissions::marker(text);
        } else if length > longest {
            let start: String = text.chars().take(longest / 3).collect();
            *text = format!("{start}... <{length} characters in all>");
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_long_values_are_spread_over_lines() {
        let long = "x".repeat(70);
        let expected =
            format!("{{\n  \"a\": [\n    \"{long}\"\n  ],\n  \"b\": {{\"y\":1,\"z\":[]}}\n}}");
        assert_eq!(text(&json!({"b": {"z": [], "y": 1}, "a": [long]})), expected);
    }

    #[test]
    fn long_strings_and_data_uris_are_cut() {
        let mut value =
            json!(["é".repeat(1200), {"a": "é".repeat(1201)}, format!("data:{}", "A".repeat(45))]);
        abbreviate(&mut value, 1200);
        let cut = format!("{}... <1201 characters in all>", "é".repeat(400));
        let data = format!("<data:{}... 10 characters omitted>", "A".repeat(35));
        assert_eq!(value, json!(["é".repeat(1200), {"a": cut}, data]));
    }
}
