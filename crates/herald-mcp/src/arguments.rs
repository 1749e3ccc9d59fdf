//! Forgiving arguments. Models quote numbers, stringify objects and send blanks for "none"; this
//! is the one place where that is put right.

use herald_api::operation::decode::Misfit;
use serde_json::{Map, Value};

use crate::failure::Failure;
use crate::schema;

pub(crate) type Arguments = Map<String, Value>;

/// Drops what counts as absent, and gives each declared argument its declared type.
pub(crate) fn normalize(arguments: &mut Arguments, schema: &Value) -> Result<(), Failure> {
    arguments.retain(|_, value| !value.is_null());
    for (name, declared) in schema::properties(schema) {
        let Some(given) = arguments.remove(name) else { continue };
        let is_blank = given.as_str().is_some_and(|text| text.trim().is_empty());
        // Declared where leaving the argument out would delete more.
        if is_blank && declared["minLength"] == 1 {
            return Err(Failure::new(format!(
                "Argument '{name}' must be given a value, or left out."
            )));
        }
        if !is_blank {
            let typed = coerce(given, declared).map_err(|wanted| Misfit::Mistyped {
                field: name.clone(),
                expected: wanted.into(),
            })?;
            arguments.insert(name.clone(), typed);
        }
    }
    Ok(())
}

pub(crate) fn check_required(arguments: &Arguments, schema: &Value) -> Result<(), Failure> {
    let Some(name) = schema::required(schema).find(|name| !arguments.contains_key(*name)) else {
        return Ok(());
    };
    let shape =
        if schema["properties"][name]["type"] == "object" { " (a JSON object)" } else { "" };
    Err(Failure::new(format!("Missing required argument '{name}'{shape}.")))
}

/// The error says what was wanted.
fn coerce(given: Value, declared: &Value) -> Result<Value, &'static str> {
    let unquoted = |given: Value| match given.as_str() {
        Some(text) if declared["type"] == "boolean" => {
            text.trim().to_lowercase().parse().unwrap_or(given)
        }
        Some(text) => text.parse().unwrap_or(given),
        None => given,
    };
    let (typed, wanted) = match declared["type"].as_str() {
        Some("string") if given.is_number() && takes_numbers_too(declared) => return Ok(given),
        Some("string") if given.is_object() && has_example(declared, Value::is_object) => {
            return Ok(given);
        }
        Some("string") => (Some(given).filter(Value::is_string), "a string"),
        Some("number") => (Some(unquoted(given)).filter(Value::is_number), "a number"),
        Some("integer") => {
            let whole = unquoted(given).as_f64().filter(|number| number.fract() == 0.0);
            (whole.map(|number| Value::from(number as i64)), "an integer")
        }
        Some("boolean") if has_example(declared, Value::is_string) => {
            let as_written = given.as_str().and_then(|text| text.parse().ok());
            let spelled = as_written
                .filter(Value::is_object)
                .or_else(|| Some(unquoted(given.clone())).filter(Value::is_boolean));
            return Ok(spelled.unwrap_or(given));
        }
        Some("boolean") => (Some(unquoted(given)).filter(Value::is_boolean), "true or false"),
        Some("object") => (Some(unquoted(given)).filter(Value::is_object), "a JSON object"),
        Some("array") => (Some(unquoted(given)).filter(Value::is_array), "a JSON array"),
        _ => return Ok(given),
    };
    typed.ok_or(wanted)
}

/// A schema has one type, so a date or a delay that may also be a number is declared as text.
fn takes_numbers_too(declared: &Value) -> bool {
    declared["format"] == "date-time" || has_example(declared, Value::is_number)
}

fn has_example(declared: &Value, is_of_kind: fn(&Value) -> bool) -> bool {
    declared["examples"].as_array().is_some_and(|examples| examples.iter().any(is_of_kind))
}
