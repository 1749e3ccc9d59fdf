//! What an attempt asks of the daemon, and what the daemon says back.

use std::collections::BTreeSet;
use std::ops::Deref;

use herald_api::link::Endpoint;
use herald_api::manifest::Opens;
use herald_api::places::Place;
use herald_api::{FollowUpRecord, Time};
use serde_json::Value;

use super::request::Request;
use super::{Code, Digests};
use crate::Key;

/// Each ends in one [`Finding`].
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// Find the [`Digests`] of these scripts.
    Examine(BTreeSet<String>),
    /// Start this, if it is installed.
    Launch(Application),
    Run(Approved<Process>),
    Post(Approved<Post>),
}

/// Something that has passed the gates. Nothing else can make one.
#[derive(Clone, Debug, PartialEq)]
pub struct Approved<T>(pub(super) T);

impl<T> Deref for Approved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Where to look for an application, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Application {
    /// The session's own window and pane, which come before any of `places`.
    pub session: Option<Box<Place>>,
    pub places: Vec<Opens>,
    pub name: String,
    /// Whether any terminal will do in the end, as it does for an agent.
    pub takes_a_terminal: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Process {
    pub code: Code,
    pub environment: Vec<(String, String)>,
    /// The action's own `input`, filled in.
    pub input: Option<String>,
    /// What it is given if it has none.
    pub payload: Value,
}

/// A callback.
#[derive(Clone, Debug, PartialEq)]
pub struct Post {
    pub to: Endpoint,
    pub body: Value,
    /// What goes in place of `body`, if the sender spelled it out.
    pub request: Option<Request>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Done,
    Failed(String),
    Digests(Digests),
    /// The application is no installed one, but this file exists.
    Program(String),
}

/// Goes out with an errand and comes back with its finding, by when the banner may have moved,
/// changed or closed.
#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    pub key: Key,
    pub label: String,
    pub(super) attempt: u64,
    /// For a follow-up that is under way: when its notification came, and what History is to say.
    pub(super) follow_up: Option<(Time, FollowUpRecord)>,
}
