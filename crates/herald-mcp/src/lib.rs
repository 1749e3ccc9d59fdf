//! Herald's MCP server: JSON-RPC on standard input and output, and the daemon's API behind it.
//!
//! It stores nothing, and it cannot press a button or answer a question. Calls take effect in the
//! order in which they arrive; only their waits overlap.

mod arguments;
mod call;
mod failure;
mod pretty;
mod rpc;
mod schema;
mod server;
mod stdio;
mod tools;
mod toolsets;

pub use server::serve;
pub use toolsets::Toolsets;
