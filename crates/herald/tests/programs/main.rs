//! The built programs, driven from outside with no display.

mod cli;
mod contract;
mod durability;
mod events;
mod http;
mod manual;
mod mcp;
mod mcp_waits;
mod notifications;
mod pictures;
mod questions;
mod replies;
mod serve;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
mod wire;
