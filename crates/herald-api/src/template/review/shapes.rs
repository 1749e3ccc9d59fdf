//! Holds each value to its shape in the format's table.

use serde::Deserialize;
use serde_json::Value;

use super::{Object, Reviewer, add, at, quote};
use crate::template::format::{Range, Record, Shape, components};
use crate::template::{Binding, Color, TrackSize};

const HEX_FORMS: &str = "#RGB, #RGBA, #RRGGBB or #RRGGBBAA";

impl Reviewer<'_> {
    /// Leaves only the known keys whose values are of the right shape.
    pub(super) fn keys(&mut self, record: &Record, object: &mut Object, path: &str) {
        let mut written = std::mem::take(object);
        for key in record.keys {
            let path = at(path, key.name);
            let Some(mut value) = written.remove(key.name).filter(|value| !value.is_null()) else {
                if key.is_required {
                    self.error(&path, format!("{} is required", key.name));
                }
                continue;
            };
            if self.value(key.shape, &mut value, key.name, &path) {
                object.insert(key.name.to_owned(), value);
            }
        }
        for name in written.keys() {
            let meant = record.keys.iter().find(|key| key.name.eq_ignore_ascii_case(name));
            let advice = meant.map(|key| format!("; did you mean '{}'?", key.name));
            let message =
                format!("unknown key '{}' is ignored{}", quote(name), advice.unwrap_or_default());
            let issue = self.issue(&at(path, name), message);
            add(&mut self.review.unknown_keys, issue);
        }
    }

    /// False if the value is to be dropped.
    fn value(&mut self, shape: Shape, value: &mut Value, name: &str, path: &str) -> bool {
        let fault = match (shape, &mut *value) {
            (Shape::Object(record) | Shape::Shorthand(record), Value::Object(object)) => {
                self.record(record, object, path);
                None
            }
            (Shape::Shorthand(record), Value::String(word)) => {
                self.shorthand(record, word, path);
                None
            }
            (Shape::Component, Value::Object(object)) => return self.component(object, path),
            (Shape::List(_, most), Value::Array(items)) if items.len() > most => {
                Some(format!("too many {name} (at most {most})"))
            }
            (Shape::List(item, _), Value::Array(items)) => {
                let entry = format!("an entry of {name}");
                for (index, value) in items.iter_mut().enumerate() {
                    self.value(*item, value, &entry, &format!("{path}[{index}]"));
                }
                None
            }
            (Shape::Map(shape), Value::Object(members)) => {
                members.retain(|key, value| self.value(*shape, value, quote(key), &at(path, key)));
                None
            }
            (Shape::Tokens | Shape::Binding | Shape::NumberOrToken, Value::String(text)) => {
                self.tokens.extend(Binding::from(text.as_str()).tokens().map(str::to_owned));
                fault_of(shape, value, name)
            }
            (shape, value) => fault_of(shape, value, name),
        };
        fault.map(|message| self.error(path, message)).is_none()
    }

    fn record(&mut self, record: &Record, object: &mut Object, path: &str) {
        if record.name == "cell" {
            return self.cell(record, object, path);
        }
        self.keys(record, object, path);
        match record.name {
            "grid" => self.grid(object),
            "symbol" => self.symbol(object, path),
            "action" => self.action(object, path),
            "actionRule" => self.rule(object, path),
            "defaultButton" => self.default_button(object, path),
            "callback" => self.callback(object, path),
            _ => {}
        }
    }

    fn shorthand(&mut self, record: &Record, word: &str, path: &str) {
        if record.name == "symbol" {
            self.record(record, &mut Object::from_iter([("name".into(), word.into())]), path);
        }
    }

    fn component(&mut self, object: &mut Object, path: &str) -> bool {
        let kind = object.remove("type").unwrap_or_default();
        let Some(record) = components::ALL.iter().find(|record| kind == record.name) else {
            let known = components::ALL.each_ref().map(|record| record.name).join(", ");
            let problem = match kind.as_str() {
                Some(word) => format!("unknown component type '{}'", quote(word)),
                None => "a component needs a 'type'".to_owned(),
            };
            self.error(&at(path, "type"), format!("{problem} (one of {known})"));
            return false;
        };
        let outside = std::mem::take(&mut self.tokens);
        self.keys(record, object, path);
        self.component_rules(record.name, object, path);
        self.tokens.extend(outside);
        object.insert("type".to_owned(), kind);
        true
    }
}

/// What is wrong with a value that holds no others. Turns a whole `2.0` into `2`.
fn fault_of(shape: Shape, value: &mut Value, name: &str) -> Option<String> {
    let expected = match (shape, &*value) {
        (Shape::Anything, _)
        | (Shape::Bool, Value::Bool(_))
        | (Shape::Text | Shape::Tokens | Shape::NumberOrToken, Value::String(_)) => return None,
        (Shape::Name | Shape::Binding, Value::String(text)) => {
            return text.trim().is_empty().then(|| format!("{name} is required"));
        }
        (Shape::Color | Shape::HexColor, Value::String(text)) => {
            let keywords = match (shape, Color::parse(text)) {
                (_, Some(Color::Hex(_))) | (Shape::Color, Some(_)) => return None,
                (Shape::Color, None) => ", accent, primary or secondary",
                _ => "",
            };
            return Some(format!("'{}' is not a colour ({HEX_FORMS}{keywords})", quote(text)));
        }
        (Shape::OneOf(words), _) if words.iter().any(|word| value == word) => return None,
        (Shape::OneOf(words), _) => format!("one of {}", words.join(", ")),
        (Shape::Number(range), Value::Number(number)) => range.breach(number.as_f64()?)?,
        (Shape::NumberOrToken, Value::Number(number)) => Range::Any.breach(number.as_f64()?)?,
        (Shape::Whole(range), Value::Number(number)) if number.as_f64()?.fract() == 0.0 => {
            let number = number.as_f64()?;
            *value = (number as i64).into();
            range.breach(number)?
        }
        (Shape::TrackSize, _) => {
            return match TrackSize::deserialize(&*value) {
                Ok(TrackSize::Fixed(points)) if !(0.0..=4000.0).contains(&points) => {
                    Some("a size in points must be 0 to 4000".to_owned())
                }
                Ok(_) => None,
                Err(_) => Some("a size is \"auto\", \"fill\" or a number of points".to_owned()),
            };
        }
        (Shape::Delay, _) if crate::follow_up::seconds_of(value).is_some() => return None,
        (Shape::Delay, _) => "seconds, or text such as 45s, 3m or 1h".to_owned(),
        (Shape::Bool, _) => "true or false".to_owned(),
        (Shape::Number(_), _) => "a number".to_owned(),
        (Shape::Whole(_), _) => "a whole number".to_owned(),
        (Shape::NumberOrToken, _) => "a number or a token".to_owned(),
        (Shape::Shorthand(_), _) => "text or an object".to_owned(),
        (Shape::Object(_) | Shape::Component | Shape::Map(_), _) => "an object".to_owned(),
        (Shape::List(..), _) => "a list".to_owned(),
        _ => "text".to_owned(),
    };
    Some(format!("{name} must be {expected}"))
}
