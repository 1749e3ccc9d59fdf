//! Outbound HTTP, always with a size limit and a deadline.

mod cause;
mod client;
mod download;
mod post;
mod resume;
mod send;
pub mod signature;

pub use download::{DownloadError, download};
pub use post::{PostError, post_json};
pub use resume::Remainder;
pub use send::{Incoming, Outgoing, Rules, SendError, is_framing_header, send};
