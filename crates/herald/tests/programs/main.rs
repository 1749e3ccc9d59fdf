//! The built programs, driven from outside with no display.

mod apps;
mod assets;
mod bundles;
mod cli;
mod cli_management;
mod contract;
mod designs;
mod durability;
mod events;
mod export;
mod history;
mod http;
mod manifests;
mod manual;
mod mcp;
mod mcp_management;
mod mcp_waits;
mod notifications;
mod pictures;
mod questions;
mod quiet;
mod replies;
mod run;
mod search;
mod serve;
mod settings;
mod snooze;
mod stacks;
#[path = "../support/mod.rs"]
mod support;
mod templates;
mod terminal;
mod upgrade;
mod values;
mod wire;
