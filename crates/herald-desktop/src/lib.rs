//! Puts banners on a screen or a terminal, and reports what the person does to them.
//!
//! Internal to Herald. This crate never knows why a banner is there: it draws the latest
//! [`Scene`](herald_api::scene::Scene) and sends [`Report`](herald_api::scene::Report)s back.

mod desktop;
mod mailbox;
mod pacer;
#[cfg(test)]
mod samples;
mod terminal;

pub use desktop::Desktop;
pub use mailbox::Remote;
