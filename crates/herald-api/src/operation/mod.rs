//! What an operation is: a request type, a reply type, and one row of the table.

pub mod decode;
mod design_tools;
mod encode;
pub mod openapi;
mod table;
mod tools;

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use encode::{Encoded, encode};
pub use tools::{Impact, Tool, Toolset};

use crate::{Error, limits};

/// A request that the daemon serves.
pub trait Operation: Request + Serialize + DeserializeOwned + JsonSchema + Send + 'static {
    /// What a success holds; for a stream, each item of it.
    type Reply: Serialize + DeserializeOwned + JsonSchema + Send + 'static;

    #[doc(hidden)]
    const SPEC: Spec;
}

/// The rules of a request that its type cannot state.
pub trait Request: Sized {
    /// Whether null is a value here, rather than a way to leave a key out.
    const KEEPS_NULLS: bool = false;

    /// Checks the request and brings it into its one normal form.
    fn admit(self) -> Result<Self, Error> {
        Ok(self)
    }

    /// How long the daemon may hold the call open.
    fn wait(&self) -> Duration {
        Duration::ZERO
    }

    /// The values that may name a file.
    fn paths(&mut self) -> Vec<&mut String> {
        Vec::new()
    }
}

pub(crate) fn clamp_wait(seconds: f64, shortest: f64) -> Duration {
    let seconds = if seconds.is_nan() { shortest } else { seconds };
    Duration::from_secs_f64(seconds.clamp(shortest, limits::LONGEST_WAIT_SECONDS))
}

#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub method: Method,
    /// May end in one `{field}` of the request.
    pub path: &'static str,
    /// Whether that field may be empty or hold a slash, for the request to refuse in its own words.
    takes_any_ending: bool,
    pub access: Access,
    pub reply: ReplyKind,
    pub tool: Option<Tool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Get,
    Post,
    Put,
    Delete,
}

/// The credential that an operation takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Anyone,
    ApiToken,
    Owner,
    /// None, but it must come by way of the dashboard.
    Visitor,
    /// That of a browser which has signed in. It passes for each of the others too.
    Person,
}

impl Access {
    /// Whether its operations are part of the published API.
    pub fn is_published(self) -> bool {
        matches!(self, Self::Anyone | Self::ApiToken)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyKind {
    Json,
    EventStream,
    Png,
}

impl Method {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
            Self::Put => "PUT",
            Self::Delete => "DELETE",
        }
    }

    /// Whether the request travels as a JSON body rather than as a query.
    pub fn has_body(self) -> bool {
        matches!(self, Self::Post | Self::Put)
    }
}

impl Spec {
    const fn new(method: Method, path: &'static str) -> Self {
        Self {
            method,
            path,
            takes_any_ending: false,
            access: Access::ApiToken,
            reply: ReplyKind::Json,
            tool: None,
        }
    }

    const fn get(path: &'static str) -> Self {
        Self::new(Method::Get, path)
    }

    const fn post(path: &'static str) -> Self {
        Self::new(Method::Post, path)
    }

    const fn put(path: &'static str) -> Self {
        Self::new(Method::Put, path)
    }

    const fn delete(path: &'static str) -> Self {
        Self::new(Method::Delete, path)
    }

    /// One that the person alone may call.
    const fn personal(path: &'static str) -> Self {
        Self::post(path).by(Access::Person)
    }

    const fn with_any_ending(self) -> Self {
        Self { takes_any_ending: true, ..self }
    }

    const fn by(self, access: Access) -> Self {
        Self { access, ..self }
    }

    const fn replying(self, reply: ReplyKind) -> Self {
        Self { reply, ..self }
    }

    const fn tool(self, tool: Tool) -> Self {
        Self { tool: Some(tool), ..self }
    }

    /// Whether a request's path names this operation.
    pub fn serves(&self, path: &str) -> bool {
        let is_field =
            |rest: &str| self.takes_any_ending || !rest.is_empty() && !rest.contains('/');
        match self.path_field() {
            None => path == self.path,
            Some((prefix, _)) => path.strip_prefix(prefix).is_some_and(is_field),
        }
    }

    /// The path up to its `{field}`, and that field's name.
    fn path_field(&self) -> Option<(&'static str, &'static str)> {
        self.path.strip_suffix('}')?.split_once('{')
    }
}

macro_rules! implement {
    ($($request:ty => $reply:ty, $spec:expr;)*) => {$(
        impl Operation for $request {
            type Reply = $reply;
            const SPEC: Spec = $spec;
        }
    )*};
}

crate::operations!(implement);
