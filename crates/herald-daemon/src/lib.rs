//! The daemon's wiring: HTTP in, the core's decisions to disk, and their effects out.
//!
//! Two threads do the work. One runs Tokio and speaks HTTP; the other, the engine, owns the core
//! and the database's one writer. The daemon knows no window system: it hands scenes to a
//! function and takes reports through a [`Reporter`]. Nor does it know the dashboard's pages,
//! which it is given.

mod actions;
mod assets;
mod back_off;
pub mod backup;
mod bundle;
mod clock;
mod daemon;
mod dashboard;
mod desktop_notifications;
mod engine;
mod fetch;
mod folder;
mod forwarding;
mod gateway;
mod handlers;
mod http;
mod icns;
mod inbound;
mod master_key;
mod media;
mod named_file;
mod ntfy;
pub mod parsers;
mod petitions;
mod pictures;
mod previews;
mod relay;
mod reminders;
mod screen;
mod senders;
mod sessions;
mod shared;
mod shelf;
mod sounds;
mod start_error;
mod store;
mod tasks;
mod voice;
mod waiters;
mod workspaces;

pub use actions::opener::browse;
pub use daemon::{Daemon, Running};
pub use screen::Reporter;
pub use start_error::StartError;
