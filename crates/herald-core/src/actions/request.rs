//! A callback whose whole request its sender has spelled out.

use std::fmt::Write;

use herald_api::Callback;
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
    pub(super) fn of(callback: &Callback) -> Option<Self> {
        let Callback { method, headers, body, .. } = callback.clone();
        Some(Self { method: method?, headers: headers.into_iter().flatten().collect(), body })
    }

    /// Shows all that would be sent.
    pub(super) fn consent(&self, app_name: &str, host: &str, to: &Endpoint) -> Consent {
        let mut head = format!("{} {}", self.method, to.as_str());
        for (name, value) in &self.headers {
            _ = write!(head, "\n{name}: {value}");
        }
        let body = self.body.as_deref().map(|body| Subject::captioned("Body", body));
        Consent {
            question: format!("Send {app_name}'s request to {host}?"),
            subjects: [Subject::new(head)].into_iter().chain(body).collect(),
            notes: vec![format!("Allowing {host} covers any request to it from {app_name}.")],
            ..Consent::callback_host(app_name, host, to.as_str())
        }
    }
}

/// What the person has to allow before a callback goes there; `None` if nothing.
///
/// Herald's own report is harmless to this machine's servers. A request of the sender's making is
/// not, so each port needs a yes of its own.
pub(super) fn host_to_allow(to: &Endpoint, is_spelled_out: bool) -> Option<&str> {
    let with_port = || to.as_str().split('/').nth(2)?.rsplit('@').next();
    to.remote_host().or_else(|| is_spelled_out.then(|| with_port().unwrap_or(to.as_str())))
}
