//! One call: its arguments checked, its request rendered and sent, and its result made safe.

mod response;
mod sending;

use std::sync::Arc;

use herald_api::consent::Consent;
use herald_api::{
    Actor, AuditEntry, AuditEvent, CallOutcome, CallResult, Error, RenderedRequest, Time,
};
use herald_net::Outgoing;
use serde_json::Value;
use url::Url;

pub use self::sending::{Lane, Sent};
use crate::recipe::{Recipe, Values};
use crate::secrets::{Keeper, Redactor, Secrets};
use crate::{Arguments, Refusal, Tool, alerts, params, prompts};

const AUDITED_ARGUMENTS: usize = 4 << 10;

/// A tool with its secrets open. Whatever it gives back has been redacted.
pub struct Call {
    tool: Arc<Tool>,
    secrets: Result<Secrets, Error>,
    redactor: Redactor,
}

/// Arguments that fit, and all that is filled in from them.
pub struct Checked {
    arguments: Arguments,
    values: Arguments,
    recipe: Recipe,
    alert: Option<&'static alerts::Template>,
}

impl Call {
    pub fn new(tool: Arc<Tool>, keeper: &dyn Keeper) -> Self {
        let secrets = tool.open_secrets(keeper);
        let redactor = secrets.as_ref().map(Redactor::new).unwrap_or_default();
        Self { tool, secrets, redactor }
    }

    pub fn tool(&self) -> &Arc<Tool> {
        &self.tool
    }

    pub fn check(&self, given: &Arguments, now: Time) -> Result<Checked, Refusal> {
        let check = || {
            let definition = self.tool.definition();
            let arguments = params::check(&definition.params, given)?;
            let alert = definition.is_alert().then(|| alerts::find(&definition.kind));
            let alert = alert.transpose()?;
            let values = match alert {
                Some(template) => template.values(&arguments, now)?,
                None => arguments.clone(),
            };
            Ok(Checked { arguments, values, recipe: self.tool.edition.recipe()?, alert })
        };
        check().map_err(|refusal| self.redacted(refusal))
    }

    /// The request, with no secret in it.
    pub fn preview(&self, checked: &Checked) -> Result<RenderedRequest, Refusal> {
        let mut request =
            checked.recipe.render(Values { arguments: &checked.values, secrets: None })?;
        let headers = request.headers.iter_mut().map(|header| &mut header.value);
        for text in headers.chain([&mut request.url]).chain(&mut request.body) {
            *text = self.redactor.text(text).into_owned();
        }
        Ok(request)
    }

    pub fn render(&self, checked: &Checked) -> Result<Outgoing, Refusal> {
        let missing = |error: &Error| Refusal::new(CallOutcome::MissingSecret, error.to_string());
        let secrets = Some(self.secrets.as_ref().map_err(missing)?);
        let RenderedRequest { method, url, headers, body, .. } =
            checked.recipe.render(Values { arguments: &checked.values, secrets })?;
        let is_at_home =
            |url: &Url| Some(url.origin().ascii_serialization()) == self.tool.edition.origin;
        let strayed =
            || Refusal::new(CallOutcome::Blocked, "the address is not at the tool's origin");
        Ok(Outgoing {
            method: method.into(),
            url: Url::parse(&url).ok().filter(is_at_home).ok_or_else(strayed)?,
            headers: headers.into_iter().map(|header| (header.name, header.value)).collect(),
            body: body.map(String::into_bytes),
        })
    }

    pub fn confirmation(&self, checked: &Checked, actor: &Actor) -> Consent {
        let shown = checked.arguments.clone().into_iter();
        let shown = shown.map(|(name, value)| (name, self.redactor.json(value))).collect();
        prompts::confirmation_of(&self.tool, actor, &shown)
    }

    pub fn audit_entry(&self, actor: Actor, given: Arguments, sent: &Sent, at: Time) -> AuditEntry {
        let Tool { workspace, name, revision, edition, .. } = &*self.tool;
        let CallResult { outcome, status, error, duration_ms, .. } = &sent.result;
        let arguments = self.redactor.json(given.into());
        let text = arguments.to_string();

        let mut entry = AuditEntry::new(at, workspace.clone(), AuditEvent::Call, actor);
        (entry.tool, entry.revision) = (Some(name.clone()), Some(*revision));
        entry.args = Some(match text.len() {
            ..=AUDITED_ARGUMENTS => arguments,
            _ => Value::from(&text[..text.floor_char_boundary(AUDITED_ARGUMENTS)]),
        });
        entry.method = Some(edition.definition.method.clone());
        entry.origin = edition.origin.clone();
        (entry.outcome, entry.status) = (Some(outcome.clone()), *status);
        (entry.attempts, entry.duration_ms) = (Some(sent.attempts), Some(*duration_ms));
        (entry.response_bytes, entry.detail) = (Some(sent.response_bytes), error.clone());
        entry
    }

    fn redacted(&self, refusal: Refusal) -> Refusal {
        Refusal { reason: self.redactor.text(&refusal.reason).into_owned(), ..refusal }
    }
}
