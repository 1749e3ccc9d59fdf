//! Outbound HTTP that cannot hang, and the signatures and the cipher that go with it.
//!
//! Internal to Herald. Only [`send`] and [`connect`] judge where an address leads, so a request
//! that someone else wrote goes through them.

mod cause;
pub mod cipher;
mod client;
mod download;
mod post;
mod resume;
mod send;
pub mod signature;

pub use client::USER_AGENT;
pub use download::{DownloadError, download};
pub use post::{PostError, post_json};
pub use resume::Remainder;
pub use send::{
    Incoming, Outgoing, Rules, SendError, Stream, connect, is_framing_header, is_public,
    parse_retry_after, send, tls_config,
};
