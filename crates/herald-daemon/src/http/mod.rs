//! The loopback API, from the socket to a handler and back.

mod guard;
mod port;
mod response;
mod router;
mod server;
mod ui;

pub(crate) use guard::{Caller, Credentials};
pub(crate) use port::{Listeners, Listening, Port, listen};
pub(crate) use response::{Response, event_stream, json, json_stream, png};
pub(crate) use server::{Line, READER_PATIENCE, serve};
