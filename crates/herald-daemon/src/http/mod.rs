//! The loopback API, from the socket to a handler and back.

mod guard;
mod port;
mod response;
mod router;
mod server;

pub(crate) use guard::Credentials;
pub(crate) use port::{Listeners, Listening, Port, listen};
pub(crate) use response::{Response, event_stream, json, json_stream, png};
pub(crate) use server::{Line, READER_PATIENCE, serve};
