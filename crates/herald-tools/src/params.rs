//! A tool's parameters, and the arguments that fit them.

use std::collections::HashSet;

use herald_api::limits::{self, excerpt};
use herald_api::operation::decode::nests_deeper;
use herald_api::{Error, ParamType, ToolParam};
use serde_json::{Map, Value, json};

use crate::{Refusal, json, names};

pub type Arguments = Map<String, Value>;

/// Checks the declarations, and gives each `enum` and `default` its parameter's type.
pub(crate) fn admit(mut params: Vec<ToolParam>) -> Result<Vec<ToolParam>, Error> {
    if params.len() > limits::TOOL_PARAMS {
        return Err(Error::invalid("params", format!("give at most {}", limits::TOOL_PARAMS)));
    }
    if json::size(&params) > limits::TOOL_SCHEMA {
        return Err(Error::too_large("params", limits::TOOL_SCHEMA));
    }
    let mut names = HashSet::new();
    for (index, param) in params.iter_mut().enumerate() {
        let field = |key: &str| format!("params[{index}].{key}");
        names::check_identifier(&field("name"), &param.name)?;
        if !names.insert(param.name.clone()) {
            return Err(Error::invalid(&field("name"), "an earlier parameter has this name"));
        }
        if let Some(key) = param.rest.keys().next() {
            return Err(Error::invalid(&field(excerpt(key)), "a parameter has no such key"));
        }
        if let ParamType::Other(_) = param.kind {
            return Err(Error::not_among(&field("type"), ParamType::WORDS));
        }
        let unfit = |key, wanted| Error::invalid(&field(key), format!("expected {wanted}"));
        let choices = param.choices.take().filter(|choices| !choices.is_empty());
        let choices = choices.map(|all| all.into_iter().map(|it| fit(it, param)).collect());
        param.choices = choices.transpose().map_err(|wanted| unfit("enum", wanted))?;
        let default = param.default.take().map(|it| fit(it, param));
        param.default = default.transpose().map_err(|wanted| unfit("default", wanted))?;
    }
    if nests_deeper(&json!(params), limits::JSON_DEPTH) {
        let remedy = format!("nest at most {} levels deep", limits::JSON_DEPTH);
        return Err(Error::invalid("params", remedy));
    }
    Ok(params)
}

/// The arguments as they will be sent: typed, and with their defaults.
pub(crate) fn check(params: &[ToolParam], given: &Arguments) -> Result<Arguments, Refusal> {
    if json::size(given) > limits::TOOL_ARGUMENTS {
        let most = limits::TOOL_ARGUMENTS;
        return Err(Refusal::arguments(format!("the arguments are over {most} bytes")));
    }
    if let Some(name) = given.keys().find(|name| params.iter().all(|it| it.name != **name)) {
        let known: Vec<_> = params.iter().map(|it| it.name.as_str()).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        let reason = format!("unknown argument '{}'; the tool takes {known}", excerpt(name));
        return Err(Refusal::arguments(reason));
    }
    let mut arguments = Arguments::new();
    for param @ ToolParam { name, .. } in params {
        let value = match given.get(name).filter(|it| !it.is_null()).or(param.default.as_ref()) {
            Some(value) => fit(value.clone(), param).map_err(|wanted| {
                Refusal::arguments(format!("argument '{name}' must be {wanted}"))
            })?,
            None if param.required => {
                return Err(Refusal::arguments(format!("missing required argument '{name}'")));
            }
            None => continue,
        };
        arguments.insert(name.clone(), value);
    }
    Ok(arguments)
}

/// The error says what was wanted.
fn fit(value: Value, param: &ToolParam) -> Result<Value, String> {
    let value = coerce(value, &param.kind)?;
    match &param.choices {
        Some(choices) if !choices.contains(&value) => {
            Err(format!("one of {}", excerpt(&Value::from(choices.clone()).to_string())))
        }
        _ => Ok(value),
    }
}

/// Models quote numbers and stringify lists.
fn coerce(value: Value, kind: &ParamType) -> Result<Value, &'static str> {
    let value = match (&value, kind) {
        (_, ParamType::String) => value,
        (Value::String(text), ParamType::Boolean) => text.to_lowercase().parse().unwrap_or(value),
        (Value::String(text), _) => json::parse(text).unwrap_or(value),
        _ => value,
    };
    let (typed, wanted) = match kind {
        ParamType::Number => {
            (value.is_number().then(|| whole(&value).unwrap_or(value)), "a number")
        }
        ParamType::Integer => (whole(&value), "an integer"),
        ParamType::Boolean => (Some(value).filter(Value::is_boolean), "true or false"),
        ParamType::Array => (Some(value).filter(Value::is_array), "a JSON array"),
        ParamType::Object => (Some(value).filter(Value::is_object), "a JSON object"),
        _ => (Some(value).filter(Value::is_string), "a string"),
    };
    typed.ok_or(wanted)
}

/// JSON has one kind of number, where `Value` tells 1 from 1.0.
fn whole(value: &Value) -> Option<Value> {
    /// Past this, a float may not be the number that was written.
    const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;
    if value.is_i64() || value.is_u64() {
        return Some(value.clone());
    }
    let number = value.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < LARGEST_EXACT)?;
    Some((number as i64).into())
}
