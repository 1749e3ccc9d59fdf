//! What a field's value may be. Lengths are in characters.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde_json::{Map, Value, json};
use url::Url;

use super::fields::{Field, SPEAK_FIELDS, SPOKEN_TEXT};
use crate::relay::Problem;
use crate::{limits, speech};

const LONGEST_URL: usize = 2048;
const LARGEST_ICON: usize = 256 << 10;
const BADGE: Rule = Rule::Word(32, "_-");
const MOST_TAGS: usize = 10;
const LONGEST_TAG: usize = 32;
const LONGEST_CHOICE: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Rule {
    Text(usize),
    /// So many ASCII letters, digits and these signs at most.
    Word(usize, &'static str),
    TextOrNumber(usize),
    Badge,
    Language,
    Https,
    Icon,
    Among(&'static [&'static str]),
    Switch,
    Number(f64, f64),
    Speak,
    Tags,
    Choices,
}

/// Gives the known members that are not null, each in its normal form.
pub(super) fn check_members(
    mut given: Map<String, Value>,
    fields: &[Field],
    within: &str,
) -> Result<Map<String, Value>, Problem> {
    let mut checked = Map::new();
    for Field { name, rule, .. } in fields {
        let value = match (given.remove(*name), rule) {
            (None | Some(Value::Null), _) => continue,
            (Some(Value::Object(members)), Rule::Speak) => {
                check_members(members, SPEAK_FIELDS, "speak.")?.into()
            }
            (Some(value), _) => rule.normal_form(value).ok_or_else(|| {
                Problem::invalid(&format!("{within}{name}"), format!("must be {}", rule.wording()))
            })?,
        };
        checked.insert((*name).to_owned(), value);
    }
    Ok(checked)
}

pub(super) fn schema_of_members(fields: &[Field]) -> Value {
    let property = |Field { name, rule, description }: &Field| {
        let mut schema = rule.schema();
        schema["description"] = (*description).into();
        ((*name).to_owned(), schema)
    };
    let properties: Map<_, _> = fields.iter().map(property).collect();
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

impl Rule {
    fn normal_form(self, value: Value) -> Option<Value> {
        let is_allowed = match (self, &value) {
            (Self::TextOrNumber(_), Value::Number(number)) => {
                // JSON does not tell 12.0 from 12.
                return Some(number.to_string().trim_end_matches(".0").into());
            }
            (Self::Badge, Value::String(text)) => {
                return BADGE.normal_form(text.to_ascii_lowercase().into());
            }
            (Self::Tags, Value::Array(tags)) if tags.len() <= MOST_TAGS => {
                let tags = distinct_labels(tags, LONGEST_TAG)?;
                return tags.iter().all(|tag| !tag.contains(',')).then(|| tags.into());
            }
            (Self::Choices, Value::Array(choices)) if choices.len() <= limits::CHOICES => {
                let labels = distinct_labels(choices, LONGEST_CHOICE)?;
                return (labels.len() == choices.len()).then(|| labels.into());
            }
            (Self::Speak, Value::String(_)) => return SPOKEN_TEXT.normal_form(value),
            (Self::Switch | Self::Speak, Value::Bool(_)) => true,
            (Self::Number(least, most), Value::Number(number)) => {
                number.as_f64().is_some_and(|it| (least..=most).contains(&it))
            }
            (_, Value::String(text)) => self.allows_text(text),
            _ => false,
        };
        is_allowed.then_some(value)
    }

    fn allows_text(self, text: &str) -> bool {
        match self {
            Self::Text(longest) | Self::TextOrNumber(longest) => fits(text, longest),
            Self::Word(longest, signs) => {
                let is_allowed = |it: char| it.is_ascii_alphanumeric() || signs.contains(it);
                (1..=longest).contains(&text.len()) && text.chars().all(is_allowed)
            }
            Self::Language => speech::LANGUAGE.fits(text),
            Self::Https => is_https(text),
            Self::Icon => is_https(text) || is_inline_icon(text),
            Self::Among(words) => words.contains(&text),
            _ => false,
        }
    }

    /// Follows the words "must be".
    fn wording(self) -> String {
        match self {
            Self::Text(longest) => format!("text of at most {longest} characters"),
            Self::Word(longest, signs) => {
                format!(
                    "1 to {longest} characters, each an ASCII letter, a digit or one of {signs:?}"
                )
            }
            Self::TextOrNumber(longest) => {
                format!("a number, or {}", Self::Text(longest).wording())
            }
            Self::Badge => BADGE.wording(),
            Self::Language => speech::LANGUAGE.description.to_owned(),
            Self::Https => format!("an https URL of at most {LONGEST_URL} characters"),
            Self::Icon => format!(
                "{}, or a base64 data:image URI of a png, jpeg, gif or webp of at most 256 KB",
                Self::Https.wording()
            ),
            Self::Among(words) => format!("one of {}", words.join(", ")),
            Self::Switch => "true or false".to_owned(),
            Self::Number(least, most) => format!("a number from {least} to {most}"),
            Self::Speak => format!("true, false, an object, or {}", SPOKEN_TEXT.wording()),
            Self::Tags => format!(
                "a list of at most {MOST_TAGS} labels of at most {LONGEST_TAG} characters, with no comma"
            ),
            Self::Choices => format!(
                "a list of at most {} different labels of 1 to {LONGEST_CHOICE} characters",
                limits::CHOICES
            ),
        }
    }

    fn schema(self) -> Value {
        let list = |most: usize, longest| json!({"type": "array", "maxItems": most, "items": Self::Text(longest).schema()});
        match self {
            Self::Text(longest) => json!({"type": "string", "maxLength": longest}),
            Self::Word(longest, signs) => {
                json!({"type": "string", "pattern": format!("^[A-Za-z0-9{signs}]{{1,{longest}}}$")})
            }
            Self::TextOrNumber(longest) => {
                json!({"anyOf": [Self::Text(longest).schema(), {"type": "number"}]})
            }
            Self::Badge => BADGE.schema(),
            Self::Language | Self::Icon => json!({"type": "string"}),
            Self::Https => Self::Text(LONGEST_URL).schema(),
            Self::Among(words) => json!({"type": "string", "enum": words}),
            Self::Switch => json!({"type": "boolean"}),
            Self::Number(least, most) => {
                json!({"type": "number", "minimum": least, "maximum": most})
            }
            Self::Speak => json!({
                "anyOf": [Self::Switch.schema(), SPOKEN_TEXT.schema(), schema_of_members(SPEAK_FIELDS)],
            }),
            Self::Tags => list(MOST_TAGS, LONGEST_TAG),
            Self::Choices => list(limits::CHOICES, LONGEST_CHOICE),
        }
    }
}

fn fits(text: &str, longest: usize) -> bool {
    text.chars().nth(longest).is_none()
}

/// Without blanks and repeats. `None` if any is too long, or is not text.
fn distinct_labels(values: &[Value], longest: usize) -> Option<Vec<&str>> {
    let mut labels = Vec::new();
    for value in values {
        let label = value.as_str().filter(|it| fits(it, longest))?.trim();
        if !label.is_empty() && !labels.contains(&label) {
            labels.push(label);
        }
    }
    Some(labels)
}

/// Spelled out in full, so that no other reader can take it for a path.
fn is_https(text: &str) -> bool {
    let has_scheme =
        text.get(.."https://".len()).is_some_and(|it| it.eq_ignore_ascii_case("https://"));
    has_scheme && fits(text, LONGEST_URL) && Url::parse(text).is_ok()
}

fn is_inline_icon(text: &str) -> bool {
    let parts = text.strip_prefix("data:image/").and_then(|it| it.split_once(";base64,"));
    let Some(("png" | "jpeg" | "gif" | "webp", digits)) = parts else { return false };
    let bytes = STANDARD_NO_PAD.decode(digits.trim_end_matches('='));
    bytes.is_ok_and(|bytes| (1..=LARGEST_ICON).contains(&bytes.len()))
}
