//! HTTP: connections, and what requests and responses have in common.

mod call;
mod connections;
pub(crate) mod response;
mod seats;

pub(crate) use self::call::{Call, Form, parse_object, read_as, too_large};
pub(crate) use self::connections::{listen, serve};
pub(crate) use self::response::Response;
