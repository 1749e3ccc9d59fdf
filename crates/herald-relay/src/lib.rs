//! The relay: the server through which agents anywhere reach a desktop that has dialled out to it.
//!
//! A node keeps nothing that matters in memory. Each request is one transaction, which locks the
//! one mailbox that it concerns; streams and waits are then woken by a signal, and read the
//! database again. So any node can serve any request, and killing one loses nothing.

mod clock;
mod courier;
mod credentials;
mod dispatch;
mod error;
mod events;
mod housekeeping;
mod http;
mod limits;
mod mailbox;
mod mcp;
mod metrics;
mod node;
mod oauth;
mod operator;
mod options;
mod push;
mod random;
mod registry;
mod routes;
mod secrets;
mod server;
mod signals;
mod store;
mod window;

pub use clock::Clock;
pub use courier::Courier;
pub use error::StartError;
pub use ipnet::IpNet;
pub use options::{Fonts, Options, Storage};
pub use server::{Server, issue_operator_token};

type Result<T, E = herald_api::relay::Problem> = std::result::Result<T, E>;
