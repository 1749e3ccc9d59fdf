//! Herald's MCP server: JSON-RPC on standard input and output, and the daemon's API behind it.
//!
//! It stores nothing but copies of previews, and it cannot press a button, answer a question or
//! grant an approval. Calls take effect in the order in which they arrive; only their waits overlap.

mod arguments;
mod call;
mod custom;
mod failure;
mod omissions;
mod pretty;
mod preview_folder;
mod resources;
mod schema;
mod server;
mod session;
mod stdio;
mod tools;
mod toolsets;

pub use server::{Options, serve};
pub use tools::detected_host;
pub use toolsets::Toolsets;
