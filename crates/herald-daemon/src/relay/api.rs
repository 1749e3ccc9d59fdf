//! Calling the relay over HTTP.

use std::time::Duration;

use herald_api::limits::excerpt;
use herald_api::relay::{Health, Origin, Problem, ProblemCode, SERVICE};
use herald_api::{Error, ErrorCode};
use herald_net::{Incoming, Outgoing, Rules};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::Instant;
use url::Url;

use super::Config;
use crate::shared::Shared;

const PATIENCE: Duration = Duration::from_secs(10);
const LARGEST_ANSWER: usize = 8 << 20;

/// A relay, and what to show it.
#[derive(Clone)]
pub(crate) struct Api {
    origin: Origin,
    headers: Vec<(String, String)>,
    patience: Duration,
}

pub(crate) enum Failure {
    /// With a sentence.
    Unreached(String),
    Refused(Problem),
}

/// A relay may well be on the person's own network.
pub(super) fn rules() -> Rules {
    Rules { allows_private: true, ..Rules::public(LARGEST_ANSWER) }
}

impl Api {
    pub(super) fn at(origin: Origin) -> Self {
        Self { origin, headers: Vec::new(), patience: PATIENCE }
    }

    pub(crate) async fn as_desktop(shared: &Shared) -> Result<Self, Error> {
        Self::as_desktop_of(&shared.relay.config(), shared).await
    }

    pub(super) async fn as_desktop_of(config: &Config, shared: &Shared) -> Result<Self, Error> {
        let (origin, pairing) =
            config.url.clone().zip(config.pairing.as_ref()).ok_or_else(not_paired)?;
        Ok(Self::at(origin).bearing(&pairing.token.open(shared).await?))
    }

    /// `None` without an address or an operator token.
    pub(super) async fn as_operator_of(
        config: &Config,
        shared: &Shared,
    ) -> Result<Option<Self>, Error> {
        let Some((origin, token)) = config.url.clone().zip(config.operator_token.as_ref()) else {
            return Ok(None);
        };
        Ok(Some(Self::at(origin).bearing(&token.open(shared).await?)))
    }

    pub(super) fn bearing(self, credential: &str) -> Self {
        self.with_header("Authorization", &format!("Bearer {credential}"))
    }

    pub(super) fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.to_owned(), value.to_owned()));
        self
    }

    pub(super) fn within(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    pub(super) fn headers(&self) -> &[(String, String)] {
        &self.headers
    }

    pub(super) fn url(&self, path: &str) -> Result<Url, Failure> {
        Url::parse(&format!("{}{path}", self.origin))
            .map_err(|it| Failure::Unreached(it.to_string()))
    }

    pub(crate) async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Failure> {
        self.read(self.exchange("GET", path, None).await?)
    }

    pub(crate) async fn delete<T: DeserializeOwned>(&self, path: &str) -> Result<T, Failure> {
        self.read(self.exchange("DELETE", path, None).await?)
    }

    pub(crate) async fn send<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T, Failure> {
        let body = ("application/json", json!(body).to_string().into_bytes());
        self.read(self.exchange(method, path, Some(body)).await?)
    }

    /// Gives the relay's version.
    pub(super) async fn health(&self) -> Result<String, Failure> {
        let Health { service, bundle, .. } = self.get("/health").await?;
        let version = excerpt(bundle.as_deref().unwrap_or_default()).to_owned();
        if service == SERVICE { Ok(version) } else { Err(self.stranger(200)) }
    }

    /// `body` comes after its media type.
    pub(super) async fn exchange(
        &self,
        method: &str,
        path: &str,
        body: Option<(&str, Vec<u8>)>,
    ) -> Result<Incoming, Failure> {
        let (media_type, body) = body.unzip();
        let mut headers = self.headers.clone();
        headers.extend(media_type.map(|it| ("Content-Type".to_owned(), it.to_owned())));
        let request = Outgoing { method: method.to_owned(), url: self.url(path)?, headers, body };
        let sending = herald_net::send(&request, &rules(), Instant::now() + self.patience).await;
        sending.map_err(|error| Failure::Unreached(error.to_string()))
    }

    pub(super) fn read<T: DeserializeOwned>(&self, answer: Incoming) -> Result<T, Failure> {
        let Incoming { status, body, .. } = answer;
        let outcome = match status {
            200..300 => serde_json::from_slice(&body).map(Ok),
            _ => serde_json::from_slice(&body).map(Failure::Refused).map(Err),
        };
        outcome.unwrap_or_else(|_| Err(self.stranger(status)))
    }

    fn stranger(&self, status: u16) -> Failure {
        let origin = &self.origin;
        Failure::Unreached(format!(
            "{origin} answered with status {status}, but not as a relay does."
        ))
    }
}

impl Failure {
    pub(super) fn is(&self, code: ProblemCode) -> bool {
        matches!(self, Self::Refused(problem) if problem.error == code)
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        let Problem { error, message, fields, .. } = match failure {
            Failure::Refused(problem) => problem,
            Failure::Unreached(reason) => {
                return Self::new(ErrorCode::RelayFailed, "the relay cannot be reached")
                    .with_hint(reason);
            }
        };
        let code = match (&error, error.status()) {
            (ProblemCode::Unauthorized | ProblemCode::WrongCredential, _) => {
                return Self::new(ErrorCode::RelayFailed, "the relay no longer knows this desktop")
                    .with_hint("Pair it again, and then make its keys anew.");
            }
            (ProblemCode::DeviceLimit, _) | (_, 429) => ErrorCode::TooMany,
            (ProblemCode::NotRemovable, _) | (_, 409 | 410) => ErrorCode::Conflict,
            (_, 400) => ErrorCode::InvalidField,
            (_, 404) => ErrorCode::NotFound,
            _ => ErrorCode::RelayFailed,
        };
        let mut refusal =
            Self::new(code, format!("the relay says: {}", excerpt(&message).trim_end_matches('.')));
        refusal.field = fields.into_iter().next();
        refusal
    }
}

/// For a call that showed the relay some secret other than this desktop's token.
pub(super) fn blaming(secret: &str, advice: &str) -> impl FnOnce(Failure) -> Error {
    move |failure| {
        if !failure.is(ProblemCode::Unauthorized) {
            return failure.into();
        }
        Error::new(ErrorCode::RelayFailed, format!("the relay refused the {secret}"))
            .with_hint(advice)
    }
}

pub(crate) fn not_paired() -> Error {
    Error::new(ErrorCode::Conflict, "this desktop is not paired with a relay")
        .with_hint("Run the `herald relay pair` command that `herald relay serve` prints.")
}
