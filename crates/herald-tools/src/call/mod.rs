//! One call: its arguments checked, its request rendered and sent, and its result made safe.

mod checked;
mod response;
mod sending;

use std::sync::Arc;

use herald_api::consent::Consent;
use herald_api::{
    Actor, AuditEntry, AuditEvent, CallOutcome, CallResult, Error, RenderedRequest, Time,
};
use herald_net::Outgoing;
use serde_json::json;
use url::Url;

pub use self::checked::Checked;
pub use self::sending::{Lane, Sent};
use crate::secrets::{Keeper, Redactor, Secrets};
use crate::{Arguments, Refusal, Tool, prompts};

const AUDITED_ARGUMENTS: usize = 4 << 10;

/// A tool with its secrets open. What it gives back of a response has been redacted.
pub struct Call {
    tool: Arc<Tool>,
    secrets: Result<Secrets, Error>,
    redactor: Redactor,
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

    pub fn render(&self, checked: &Checked) -> Result<Outgoing, Refusal> {
        let missing = |error: &Error| Refusal::new(CallOutcome::MissingSecret, error.to_string());
        let secrets = Some(self.secrets.as_ref().map_err(missing)?);
        let RenderedRequest { method, url, headers, body, .. } = checked.render(secrets)?;
        let is_at_home =
            |url: &Url| Some(url.origin().ascii_serialization()) == self.tool.edition.origin;
        let strayed =
            || Refusal::new(CallOutcome::Blocked, "the address is not at the tool's origin");
        let mut url = Url::parse(&url).ok().filter(is_at_home).ok_or_else(strayed)?;
        checked.alert.inspect(|template| template.amend_url(&mut url));
        Ok(Outgoing {
            method: method.into(),
            url,
            headers: headers.into_iter().map(|header| (header.name, header.value)).collect(),
            body: body.map(String::into_bytes),
        })
    }

    pub fn confirmation(&self, checked: &Checked, actor: &Actor) -> Consent {
        prompts::confirmation_of(&self.tool, actor, &checked.arguments)
    }

    pub fn audit_entry(&self, actor: Actor, given: Arguments, sent: &Sent, at: Time) -> AuditEntry {
        let Tool { workspace, name, revision, edition, .. } = &*self.tool;
        let CallResult { outcome, status, error, duration_ms, .. } = &sent.result;
        let (text, redactor) = (json!(given).to_string(), &self.redactor);

        let mut entry = AuditEntry::new(at, workspace.clone(), AuditEvent::Call, actor);
        (entry.tool, entry.revision) = (Some(name.clone()), Some(*revision));
        entry.args = Some(match text.len() {
            ..=AUDITED_ARGUMENTS => redactor.json(given.into()),
            _ => redactor.opening(&text, AUDITED_ARGUMENTS).into(),
        });
        entry.method = Some(edition.definition.method.clone());
        entry.origin = edition.origin.clone();
        (entry.outcome, entry.status) = (Some(outcome.clone()), *status);
        (entry.attempts, entry.duration_ms) = (Some(sent.attempts), Some(*duration_ms));
        entry.response_bytes = Some(sent.response_bytes);
        entry.detail = error.as_ref().map(|error| redactor.text(error).into());
        entry
    }
}
