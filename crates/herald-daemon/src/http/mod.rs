//! The loopback API, from the socket to a handler and back.

mod guard;
mod response;
mod router;
mod server;

pub(crate) use guard::Credentials;
pub(crate) use response::{Response, event_stream, json};
pub(crate) use server::{Line, listen, serve};
