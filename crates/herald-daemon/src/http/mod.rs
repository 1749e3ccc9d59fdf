//! The loopback API, from the socket to a handler and back.

mod guard;
mod port;
mod response;
mod router;
mod server;
mod tidying;
mod ui;

pub(crate) use guard::{Caller, Credentials, bearer, identify};
pub(crate) use port::{InboundPort, Listeners, Listening, Port, listen};
pub(crate) use response::{
    Response, empty, event_stream, failure, failure_worded, json, json_stream, json_with, png,
};
pub(crate) use router::read;
pub(crate) use server::{Door, Line, READER_PATIENCE, serve};
