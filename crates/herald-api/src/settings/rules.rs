//! What a setting accepts.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value, json};

use super::schema::{SettingSchema, SettingType, owned};
use crate::limits::Form;
use crate::operation::decode;
use crate::{Error, ErrorCode};

/// An unknown key is quoted back, and may be a megabyte long.
const LONGEST_KEY: usize = 64;

#[derive(Clone, Copy)]
pub struct Table(pub(super) &'static [Setting]);

pub(super) struct Setting {
    key: &'static str,
    group: &'static str,
    accepts: Accepts,
    description: &'static str,
    is_nullable: bool,
    restarts_server: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Accepts {
    Boolean,
    /// Only `true`, since anything else would be a grant.
    Revocation,
    Integer(i64, i64),
    Number(f64, f64),
    /// Of at most this many bytes.
    Text(usize),
    Word(Form),
    OneOf(&'static [&'static str]),
}

impl Table {
    /// Names the first key, in alphabetical order, that cannot be set.
    pub(super) fn check(self, changes: &Map<String, Value>) -> Result<(), Error> {
        let known = || self.0.iter().map(|it| it.key).collect::<Vec<_>>().join(", ");
        if changes.is_empty() {
            let message = format!("no settings given (known: {})", known());
            return Err(Error::new(ErrorCode::MissingField, message));
        }
        changes.iter().try_for_each(|(key, value)| {
            let key = &key[..key.floor_char_boundary(LONGEST_KEY)];
            let message = match self.0.iter().find(|setting| setting.key == key) {
                Some(setting) if setting.allows(value) => return Ok(()),
                Some(Setting { accepts: Accepts::Revocation, .. }) => {
                    let message =
                        format!("{key} takes only true: only the person grants an approval");
                    return Err(Error::new(ErrorCode::Forbidden, message).with_field(key));
                }
                Some(setting) => format!("invalid value for {key}: expected {}", setting.wanted()),
                None => format!("unknown setting: {key} (known: {})", known()),
            };
            Err(Error::worded(key, message))
        })
    }

    pub fn schema(self) -> Vec<SettingSchema> {
        self.0.iter().map(Setting::schema).collect()
    }

    /// The `properties` of a JSON Schema for an object of changes.
    pub fn properties(self) -> Map<String, Value> {
        let property = |setting: SettingSchema| {
            let kind = if setting.values.is_some() { SettingType::String } else { setting.kind };
            let mut property = json!({
                "type": kind,
                "description": setting.description,
                "minimum": setting.min,
                "maximum": setting.max,
                // With one `type`, an `enum` would rule null out.
                "enum": setting.values.as_ref().filter(|_| setting.nullable.is_none()),
                "examples": setting.values.as_ref().filter(|_| setting.nullable.is_some()),
            });
            if let Value::Object(keywords) = &mut property {
                keywords.retain(|_, value| !value.is_null());
            }
            (setting.key, property)
        };
        self.schema().into_iter().map(property).collect()
    }
}

/// `current` with these keys changed.
pub fn overlay<T: Serialize + DeserializeOwned>(
    current: &T,
    changes: &Map<String, Value>,
) -> Result<T, Error> {
    let mut whole = json!(current);
    changes.iter().for_each(|(key, value)| whole[key] = value.clone());
    Ok(decode::from_value(whole, "")?)
}

impl Setting {
    pub(super) const fn new(
        key: &'static str,
        group: &'static str,
        accepts: Accepts,
        description: &'static str,
    ) -> Self {
        Self { key, group, accepts, description, is_nullable: false, restarts_server: false }
    }

    pub(super) const fn or_null(self) -> Self {
        Self { is_nullable: true, ..self }
    }

    pub(super) const fn restarting_server(self) -> Self {
        Self { restarts_server: true, ..self }
    }

    fn allows(&self, value: &Value) -> bool {
        match self.accepts {
            _ if value.is_null() => self.is_nullable,
            Accepts::Boolean => value.is_boolean(),
            Accepts::Revocation => value == true,
            Accepts::Integer(min, max) => {
                value.as_i64().is_some_and(|it| (min..=max).contains(&it))
            }
            Accepts::Number(min, max) => value.as_f64().is_some_and(|it| (min..=max).contains(&it)),
            Accepts::Text(longest) => value.as_str().is_some_and(|it| it.len() <= longest),
            Accepts::Word(form) => value.as_str().is_some_and(|it| form.fits(it)),
            Accepts::OneOf(words) => value.as_str().is_some_and(|it| words.contains(&it)),
        }
    }

    fn wanted(&self) -> String {
        let wanted = match self.accepts {
            Accepts::Boolean => "true or false".to_owned(),
            Accepts::Revocation => "true".to_owned(),
            Accepts::Integer(min, max) => format!("a whole number from {min} to {max}"),
            Accepts::Number(min, max) => format!("a number from {min} to {max}"),
            Accepts::Text(longest) => format!("text of at most {longest} bytes"),
            Accepts::Word(form) => form.description.to_owned(),
            Accepts::OneOf(words) => format!("one of {}", words.join(", ")),
        };
        if self.is_nullable { wanted + ", or null" } else { wanted }
    }

    fn schema(&self) -> SettingSchema {
        let plain = SettingSchema {
            key: self.key.to_owned(),
            group: self.group.to_owned(),
            kind: SettingType::String,
            description: self.description.to_owned(),
            min: None,
            max: None,
            values: None,
            max_length: None,
            nullable: self.is_nullable.then_some(true),
            restarts_server: self.restarts_server.then_some(true),
        };
        match self.accepts {
            Accepts::Boolean | Accepts::Revocation => {
                SettingSchema { kind: SettingType::Boolean, ..plain }
            }
            Accepts::Integer(min, max) => {
                let (min, max) = (Some(min.into()), Some(max.into()));
                SettingSchema { kind: SettingType::Integer, min, max, ..plain }
            }
            Accepts::Number(min, max) => {
                let (min, max) = (Number::from_f64(min), Number::from_f64(max));
                SettingSchema { kind: SettingType::Number, min, max, ..plain }
            }
            Accepts::Text(longest) | Accepts::Word(Form { longest, .. }) => {
                SettingSchema { max_length: Some(longest), ..plain }
            }
            Accepts::OneOf(words) => {
                SettingSchema { kind: SettingType::Choice, values: Some(owned(words)), ..plain }
            }
        }
    }
}
