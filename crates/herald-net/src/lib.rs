//! Outbound HTTP, always with a size limit and a deadline.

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
