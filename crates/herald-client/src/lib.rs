//! Finds the local Herald daemon and calls it.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use herald_api::Ask;
//! use herald_client::Client;
//!
//! # async fn deploy() -> Result<(), herald_client::Error> {
//! let (herald, patience) = (Client::from_environment()?, Duration::from_secs(3600));
//! let mut ask = Ask::new("acme.deploy", "Ship build 981?");
//! ask.choices = vec!["Ship".into(), "Hold".into()];
//! let question = herald.ask(ask, patience).await?;
//! println!("{:?}", herald.wait_for_answer(&question.id, patience).await?.answer);
//! # Ok(())
//! # }
//! ```
//!
//! Calls need a Tokio runtime; one thread is enough. Dropping a call hangs up, and a wait that
//! was hung up on consumes nothing.

mod error;
mod location;
mod paths;
mod sessions;
mod transport;
mod waiting;

use std::time::Duration;

use herald_api::operation::{Encoded, ReplyKind, Spec, encode};
use herald_api::{Operation, Png};
use hyper::body::Bytes;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use error::Error;
pub use location::Location;
pub use paths::{make_paths_absolute, resolve_paths};

/// How long the daemon gets to answer, on top of any wait that the call asks for.
const PATIENCE: Duration = Duration::from_secs(20);

/// A handle on the daemon. It looks the daemon up afresh for each call, so it follows restarts.
#[derive(Clone, Debug)]
pub struct Client {
    location: Location,
    name: Option<String>,
    session: Option<String>,
}

impl Client {
    pub fn new(location: Location) -> Self {
        Self { location, name: None, session: None }
    }

    /// Says who is calling, for the person's prompts and the audit log.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Names the session that later calls belong to: the `id` that `PutSession` replied with.
    #[must_use]
    pub fn in_session(self, id: impl Into<String>) -> Self {
        Self { session: Some(id.into()), ..self }
    }

    /// The daemon that [`Location::from_environment`] finds.
    pub fn from_environment() -> Result<Self, Error> {
        Location::from_environment().map(Self::new)
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Makes one call whose reply is JSON. The event stream and the pictures are refused.
    pub async fn call<O: Operation>(&self, request: &O) -> Result<O::Reply, Error> {
        self.call_as(request).await
    }

    /// Like [`Self::call`], but keeps every key of the reply, known to this release or not.
    pub async fn call_json<O: Operation>(&self, request: &O) -> Result<Value, Error> {
        self.call_as(request).await
    }

    /// Makes one call whose reply is a picture.
    pub async fn draw(&self, request: &impl Operation<Reply = Png>) -> Result<Png, Error> {
        let body = self.body_of(request).await?;
        Png::new(body.into()).ok_or_else(|| Error::malformed("it is not a PNG"))
    }

    async fn call_as<O: Operation, T: DeserializeOwned>(&self, request: &O) -> Result<T, Error> {
        if O::SPEC.reply != ReplyKind::Json {
            return Err(Error::misconfigured(format!(
                "{} has no single JSON reply to return",
                O::SPEC.path
            )));
        }
        serde_json::from_slice(&self.body_of(request).await?).map_err(Error::malformed)
    }

    async fn body_of<O: Operation>(&self, request: &O) -> Result<Bytes, Error> {
        self.exchange(O::SPEC, encode(request).map_err(Error::malformed)?, request.wait()).await
    }

    /// Not generic, so that it is compiled once rather than for each operation.
    async fn exchange(&self, spec: Spec, request: Encoded, wait: Duration) -> Result<Bytes, Error> {
        let exchange = transport::exchange(self, &spec, request);
        let (status, body) = match tokio::time::timeout(PATIENCE + wait, exchange).await {
            Ok(outcome) => outcome?,
            Err(_) => return Err(Error::interrupted("no answer in time")),
        };
        if status.is_success() {
            return Ok(body);
        }
        let error = serde_json::from_slice(&body)
            .map_err(|_| Error::malformed(format!("HTTP {status}")))?;
        Err(Error::Refused { status: status.as_u16(), error: Box::new(error) })
    }
}
