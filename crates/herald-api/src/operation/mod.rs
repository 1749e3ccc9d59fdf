//! What an operation is: a request type, a reply type, and one row of the table.

mod built_in;
pub mod decode;
mod design_tools;
mod encode;
pub mod openapi;
mod relay_tools;
mod table;
mod tool;
mod tools;
mod workspace_tools;

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use built_in::is_built_in;
pub use encode::{Encoded, encode};
pub use tool::{Impact, Tool, Toolset};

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
    /// Whether it may come as a JSON body, although its method takes a query.
    const MAY_HAVE_BODY: bool = false;
    const LARGEST_BODY: usize = limits::REQUEST_BODY;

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
    /// Any segment may be a `{field}` of the request.
    pub path: &'static str,
    /// Whether the last may be empty or hold a slash, for the request to refuse in its own words.
    takes_any_ending: bool,
    pub access: Access,
    /// That of a success.
    pub status: u16,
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
    /// The API token, or a sender token within its scope.
    Sender,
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
        matches!(self, Self::Anyone | Self::Sender | Self::ApiToken)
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
            status: 200,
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

    const fn for_senders(self) -> Self {
        self.by(Access::Sender)
    }

    /// For one whose reply holds a new credential.
    const fn minting(self) -> Self {
        Self { status: 201, ..self }
    }

    const fn replying(self, reply: ReplyKind) -> Self {
        Self { reply, ..self }
    }

    const fn tool(self, tool: Tool) -> Self {
        Self { tool: Some(tool), ..self }
    }

    /// Whether a request's path names this operation.
    pub fn serves(&self, path: &str) -> bool {
        if !self.path.contains('{') {
            return path == self.path;
        }
        let mut given = self.segments_of(path);
        self.path.split('/').all(|own| match (field_in(own), given.next()) {
            (_, None) => false,
            (None, Some(segment)) => segment == own,
            (Some(_), Some(segment)) => {
                self.takes_any_ending || !segment.is_empty() && !segment.contains('/')
            }
        })
    }

    /// The fields in a path that this operation serves, still escaped.
    fn fields_in<'a>(&self, path: &'a str) -> impl Iterator<Item = (&'static str, &'a str)> {
        let segments = self.path.split('/').zip(self.segments_of(path));
        segments.filter_map(|(own, given)| Some((field_in(own)?, given)))
    }

    fn path_fields(&self) -> impl Iterator<Item = &'static str> {
        self.path.split('/').filter_map(field_in)
    }

    /// No more than its own path has: the last takes whatever is left.
    fn segments_of<'a>(&self, path: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        path.splitn(self.path.split('/').count(), '/')
    }
}

fn field_in(segment: &str) -> Option<&str> {
    segment.strip_prefix('{')?.strip_suffix('}')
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
