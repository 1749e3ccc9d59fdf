//! Alert templates: ready-made tools that send a message to a service.
//!
//! Each yields an ordinary definition. Its placeholders name values that the template works out
//! from the arguments, such as the whole text cut to the service's size.

mod delivery;
mod services;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;

use herald_api::limits::{self, excerpt};
use herald_api::{
    AlertSetting, AlertTemplate, Error, HttpMethod, ParamType, Time, ToolDefinition, ToolParam,
};
use serde_json::{Map, Value};
use url::Url;

pub(crate) use self::delivery::{check_signing_secret, told_wait};
use self::services::TEMPLATES;
use crate::pace::Rate;
use crate::{Arguments, Refusal};

const SEVERITIES: [&str; 4] = ["info", "warning", "error", "critical"];

/// Whether the secret of this name has a value.
type IsSet<'a> = &'a dyn Fn(&str) -> bool;

pub(crate) struct Template {
    id: &'static str,
    label: &'static str,
    description: &'static str,
    config: &'static [Setting],
    secrets: &'static [Setting],
    /// Beyond those that every template takes.
    params: fn() -> Vec<ToolParam>,
    /// Writes the address, headers and body into a definition that has its `config`.
    request: fn(&mut ToolDefinition, is_set: IsSet),
    values: fn(&Alert) -> Result<Value, Refusal>,
    /// For an address that was pasted in a form that will not do.
    amend_url: fn(&mut Url),
    rate: fn(&ToolDefinition) -> Rate,
    retries: delivery::Retries,
    /// A member that the response has when the message was taken.
    proof: Option<(&'static str, &'static str)>,
}

struct Setting {
    name: &'static str,
    label: &'static str,
    description: &'static str,
    need: Need,
}

#[derive(Clone, Copy, PartialEq)]
enum Need {
    Required,
    Optional,
    Default(&'static str),
}

/// The arguments of one call.
struct Alert<'a> {
    message: &'a str,
    title: Option<&'a str>,
    severity: &'a str,
    link: Option<&'a str>,
    arguments: &'a Arguments,
    at: Time,
}

pub fn templates() -> Vec<AlertTemplate> {
    let describe = |it: &Template| {
        let [config, secrets] = [it.config, it.secrets].map(|all| all.iter().map(Setting::view));
        let (config, secrets): (Vec<_>, Vec<_>) = (config.collect(), secrets.collect());
        AlertTemplate::new(it.id, it.label, it.description, config, secrets, it.all_params())
    };
    TEMPLATES.iter().map(describe).collect()
}

pub(crate) fn find(id: &str) -> Result<&'static Template, Error> {
    let ids = || TEMPLATES.iter().map(|it| it.id).collect::<Vec<_>>();
    let found = TEMPLATES.iter().find(|it| it.id.eq_ignore_ascii_case(id));
    found.ok_or_else(|| Error::not_among("template", &ids()))
}

impl Template {
    pub(crate) fn secret_names(&self) -> impl Iterator<Item = &'static str> {
        self.secrets.iter().map(|setting| setting.name)
    }

    pub(crate) fn check_secret(&self, name: &str, value: &str) -> Result<(), Error> {
        self.check_name("secrets", self.secrets, name)?;
        if name == delivery::SIGNING_SECRET && !value.trim().is_empty() {
            return check_signing_secret(&format!("secrets.{name}"), value);
        }
        Ok(())
    }

    fn check_name(&self, field: &str, settings: &[Setting], name: &str) -> Result<(), Error> {
        let names: Vec<_> = settings.iter().map(|setting| setting.name).collect();
        if names.contains(&name) {
            return Ok(());
        }
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        let reason = format!("the {} template takes {names}", self.id);
        Err(Error::invalid(&format!("{field}.{}", excerpt(name)), reason))
    }

    pub(crate) fn definition(
        &self,
        given: Map<String, Value>,
        is_set: IsSet,
    ) -> Result<ToolDefinition, Error> {
        given.keys().try_for_each(|name| self.check_name("config", self.config, name))?;
        let read = |it: &Setting| Ok((it.name.to_owned(), it.read(given.get(it.name))?));
        let mut definition = ToolDefinition::default();
        definition.config =
            self.config.iter().map(read).collect::<Result<BTreeMap<_, _>, Error>>()?;
        (definition.kind, definition.description) = (self.id.into(), self.description.into());
        (definition.method, definition.params) = (HttpMethod::Post, self.all_params());
        (self.request)(&mut definition, is_set);
        Ok(definition)
    }

    fn all_params(&self) -> Vec<ToolParam> {
        let mut message = text_param("message", "What happened.");
        message.required = true;
        let severity = choice_param("severity", "How much it matters.", &SEVERITIES);
        let title = text_param("title", "A few words that sum it up.");
        let link = text_param("link", "An https address with more.");
        [message, title, severity, link].into_iter().chain((self.params)()).collect()
    }

    pub(crate) fn values(&self, arguments: &Arguments, at: Time) -> Result<Arguments, Refusal> {
        let text = |name| text_of(arguments, name);
        let blank = || Refusal::arguments("argument 'message' must not be blank");
        let (message, link) = (text("message").ok_or_else(blank)?, text("link").map(str::trim));
        if link.is_some_and(|link| !is_alert_link(link)) {
            return Err(Refusal::arguments(
                "argument 'link' must be an https address of up to 2 KB",
            ));
        }
        let severity = text("severity").unwrap_or(SEVERITIES[0]);
        let alert = Alert { message, title: text("title"), severity, link, arguments, at };
        let values = (self.values)(&alert)?;
        let present = values.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null());
        Ok(present.map(|(name, value)| (name.clone(), value.clone())).collect())
    }

    pub(crate) fn amend_url(&self, url: &mut Url) {
        (self.amend_url)(url);
    }

    pub(crate) fn rate(&self, definition: &ToolDefinition) -> Rate {
        (self.rate)(definition)
    }
}

impl Setting {
    fn view(&self) -> AlertSetting {
        let &Self { name, label, description, need } = self;
        let mut view = AlertSetting::new(name, label, description, need == Need::Required);
        view.default = if let Need::Default(value) = need { Some(value.to_owned()) } else { None };
        view
    }

    fn read(&self, given: Option<&Value>) -> Result<String, Error> {
        let field = format!("config.{}", self.name);
        let text = match given {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.trim().to_owned(),
            Some(Value::Number(number)) => number.to_string(),
            Some(_) => return Err(Error::invalid(&field, "expected a string")),
        };
        let is_server = |text: &str| {
            !text.contains(['{', '?', '#', '@'])
                && Url::parse(text).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
        };
        match self.need {
            Need::Default(default) if text.is_empty() => Ok(default.to_owned()),
            _ if text.is_empty() => Err(Error::required(&field).with_hint(self.description)),
            _ if text.len() > limits::LABEL => Err(Error::too_large(&field, limits::LABEL)),
            _ if self.name == "server" && !is_server(&text) => {
                Err(Error::invalid(&field, "expected an address such as https://example.com"))
            }
            _ => Ok(text),
        }
    }
}

/// `None` if it is absent or blank.
fn text_of<'a>(arguments: &'a Arguments, name: &str) -> Option<&'a str> {
    arguments.get(name)?.as_str().filter(|text| !text.trim().is_empty())
}

/// Whether an alert takes it as its `link`.
pub fn is_alert_link(link: &str) -> bool {
    link.len() <= limits::SHORT_TEXT
        && !link.contains(|it: char| it.is_whitespace() || it.is_control() || "\"\\".contains(it))
        && Url::parse(link).is_ok_and(|url| url.scheme() == "https")
}

fn text_param(name: &str, description: &str) -> ToolParam {
    let mut param = ToolParam::new(name, ParamType::String);
    param.description = description.to_owned();
    param
}

/// The first choice is the default.
fn choice_param(name: &str, description: &str, choices: &[&str]) -> ToolParam {
    let mut param = text_param(name, description);
    param.default = choices.first().copied().map(Value::from);
    param.choices = Some(choices.iter().copied().map(Value::from).collect());
    param
}
