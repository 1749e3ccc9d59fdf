//! One request, and what can be read from it.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use herald_api::operation::decode::{self, Misfit};
use herald_api::relay::{Problem, ProblemCode};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::Request;
use hyper::body::{Body, Bytes, Incoming};
use hyper::http::uri::Authority;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tokio::time::timeout;

use super::connections::ARRIVAL_DEADLINE;
use super::seats::Seat;
use crate::Result;
use crate::credentials::Credential;
use crate::limits::SMALL_BODY;
use crate::node::Node;

/// How long the sender of a refused body may pause before it is taken to have stopped.
const LINGER: Duration = Duration::from_secs(1);

pub(crate) struct Call {
    pub(crate) request: Request<Incoming>,
    pub(crate) node: Arc<Node>,
    pub(crate) seat: Arc<Seat>,
    peer: IpAddr,
    has_asked_for_body: bool,
}

/// A query or a form. A field that is empty counts as absent, as in OAuth.
pub(crate) struct Form(HashMap<String, String>);

impl Form {
    fn parse(bytes: &[u8]) -> Self {
        let fields = url::form_urlencoded::parse(bytes).into_owned();
        Self(fields.filter(|(_, value)| !value.is_empty()).collect())
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Empty if it is absent.
    pub(crate) fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }
}

impl Call {
    pub(super) fn new(
        request: Request<Incoming>,
        peer: IpAddr,
        seat: Arc<Seat>,
        node: Arc<Node>,
    ) -> Self {
        Self { request, node, seat, peer, has_asked_for_body: false }
    }

    pub(crate) fn method(&self) -> &str {
        self.request.method().as_str()
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        str::from_utf8(self.request.headers().get(name)?.as_bytes()).ok()
    }

    pub(crate) fn query(&self) -> Form {
        Form::parse(self.request.uri().query().unwrap_or_default().as_bytes())
    }

    pub(crate) fn authorization(&self, scheme: &str) -> Option<&str> {
        let (given, credential) = self.header("Authorization")?.split_once(' ')?;
        given.eq_ignore_ascii_case(scheme).then(|| credential.trim())
    }

    pub(crate) fn bearer(&self) -> Option<&str> {
        self.authorization("Bearer")
    }

    pub(crate) fn agent(&self) -> Result<Credential> {
        Credential::of_agent(self.bearer(), &self.node.secrets)
    }

    pub(crate) fn desktop(&self) -> Result<Credential> {
        Credential::of_desktop(self.bearer(), &self.node.secrets)
    }

    pub(crate) fn phone(&self) -> Result<Credential> {
        Credential::of_phone(self.bearer(), &self.node.secrets)
    }

    /// The address by which callers know the relay.
    pub(crate) fn origin(&self) -> String {
        if let Some(origin) = &self.node.public_url {
            return origin.to_string();
        }
        // A caller who lies in these misleads nobody else, so they need no trusted proxy.
        let is_secure = self.header("X-Forwarded-Proto").is_some_and(|it| it.starts_with("https"));
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-._:[]".contains(it);
        let host = self.header("Host").filter(|it| it.chars().all(is_plain));
        let host = host.filter(|it| it.parse::<Authority>().is_ok()).unwrap_or("localhost");
        format!("{}://{}", if is_secure { "https" } else { "http" }, host.to_ascii_lowercase())
    }

    /// The caller's address, hashed. Behind trusted proxies it is the last that they name, since
    /// whatever stands before that is the caller's own word.
    pub(crate) fn address(&self) -> String {
        let lines = self.request.headers().get_all("X-Forwarded-For").iter().rev();
        let mut hops = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(','));
        let mut client = self.peer;
        while self.node.trusts(client)
            && let Some(earlier) = hops.next().and_then(parse_hop)
        {
            client = earlier.to_canonical();
        }
        self.node.secrets.hash_address(client)
    }

    /// Such a body is read only once its sender's credential is vouched for, since anyone can
    /// learn a desktop's id and so make one that is well formed.
    pub(crate) fn may_have_large_body(&self) -> bool {
        self.request.body().size_hint().upper().is_none_or(|size| size > SMALL_BODY as u64)
    }

    pub(crate) async fn body(&mut self, limit: usize) -> Result<Bytes> {
        let body = self.request.body_mut();
        if body.size_hint().lower() > limit as u64 {
            return Err(too_large(limit));
        }
        self.has_asked_for_body = true;
        match timeout(ARRIVAL_DEADLINE, Limited::new(body, limit).collect()).await {
            Ok(Ok(body)) => Ok(body.to_bytes()),
            Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large(limit)),
            Ok(Err(_)) => Err(ProblemCode::InvalidRequest.because("The body broke off.")),
            Err(_) => Err(ProblemCode::RequestTimeout
                .because("The body took too long to arrive. Check its Content-Length.")),
        }
    }

    /// Closing a socket with unread data resets it, and a client that is still sending would never
    /// see why it was refused.
    pub(crate) async fn discard_body(&mut self) {
        let is_yet_to_be_sent = self.header("Expect").is_some() && !self.has_asked_for_body;
        let body = self.request.body_mut();
        if !is_yet_to_be_sent && !body.is_end_stream() {
            let drain =
                async { while let Ok(Some(Ok(_))) = timeout(LINGER, body.frame()).await {} };
            _ = timeout(ARRIVAL_DEADLINE, drain).await;
        }
    }

    pub(crate) async fn form(&mut self) -> Result<Form> {
        self.body(SMALL_BODY).await.map(|body| Form::parse(&body))
    }

    pub(crate) async fn object(&mut self) -> Result<Map<String, Value>> {
        parse_object(&self.body(SMALL_BODY).await?)
    }

    pub(crate) async fn json<T: DeserializeOwned>(&mut self) -> Result<T> {
        read_as(self.object().await?)
    }
}

/// Some proxies add the port.
fn parse_hop(hop: &str) -> Option<IpAddr> {
    let hop = hop.trim();
    hop.parse().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip())).ok()
}

pub(crate) fn too_large(limit: usize) -> Problem {
    ProblemCode::TooLarge.because(format!("Send at most {limit} bytes."))
}

/// It keeps the members that are null, so that a forbidden one is not overlooked.
pub(crate) fn parse_object(json: &[u8]) -> Result<Map<String, Value>> {
    let refusal = |error: herald_api::Error| ProblemCode::InvalidRequest.because(error.to_string());
    decode::object_with_nulls(json).map_err(refusal)
}

pub(crate) fn read_as<T: DeserializeOwned>(members: Map<String, Value>) -> Result<T> {
    decode::from_value(members.into(), "").map_err(|misfit| match misfit {
        Misfit::Missing(field) => Problem::invalid(&field, "is required"),
        Misfit::Mistyped { field, expected } if field.is_empty() => {
            ProblemCode::InvalidRequest.because(format!("A value should have been {expected}."))
        }
        Misfit::Mistyped { field, expected } => {
            Problem::invalid(&field, format!("must be {expected}"))
        }
        Misfit::Invalid { field, reason } => {
            Problem::invalid(&field, format!("is invalid: {reason}"))
        }
    })
}
