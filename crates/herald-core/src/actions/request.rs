//! A callback whose whole request its sender has spelled out.

use std::fmt::Write;

use herald_api::Callback;
use herald_api::action::{Action, ActionKind};
use herald_api::consent::{Consent, Subject};
use herald_api::link::Endpoint;

/// Sent exactly as it is: nothing in it is a token, and Herald adds no report.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub method: String,
    pub headers: Vec<(String, String)>,
    pub body: Option<String>,
}

impl Request {
    /// Never a reply's, whose text only Herald's own report carries.
    pub(super) fn of(action: &Action) -> Option<Self> {
        let callback =
            action.callback.as_deref().filter(|_| action.kind == ActionKind::Callback)?;
        let Callback { method, headers, body, .. } = callback.clone();
        Some(Self { method: method?, headers: headers.into_iter().flatten().collect(), body })
    }

    /// Shows all that would be sent.
    pub(super) fn consent(&self, app_name: &str, to: &Endpoint) -> Consent {
        let origin = to.origin();
        let mut head = format!("{} {}", self.method, to.as_str());
        for (name, value) in &self.headers {
            _ = write!(head, "\n{name}: {value}");
        }
        let body = self.body.as_deref().map(|body| Subject::captioned("Body", body));
        Consent {
            question: format!("Send {app_name}'s request to {origin}?"),
            subjects: [Subject::new(head)].into_iter().chain(body).collect(),
            notes: vec![format!(
                "Allowing it always covers any request there that is sent as {app_name}."
            )],
            ..Consent::callback_host(app_name, &origin, to.as_str())
        }
    }
}
