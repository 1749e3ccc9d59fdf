//! Puts banners on a screen or a terminal, and reports what the person does to them.
//!
//! Internal to Herald. This crate never knows why a banner is there: it draws the latest
//! [`Scene`](herald_api::scene::Scene) and sends [`Report`](herald_api::scene::Report)s back.
//!
//! Whatever can be decided without a platform is decided in `column`. A platform adds only an
//! implementation of `display::Display`, and where there is none, `terminal` stands in.

#[cfg(any(test, not(target_os = "linux")))]
mod announcements;
mod appearance;
mod attention;
mod back_off;
mod column;
mod desktop;
mod display;
#[cfg(any(test, not(target_os = "linux")))]
mod keys;
mod mailbox;
#[cfg(not(target_os = "linux"))]
mod native;
mod pacer;
#[cfg_attr(unix, path = "places/mod.rs")]
#[cfg_attr(windows, path = "places/without_panes.rs")]
mod places;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;
#[cfg(all(test, target_os = "linux"))]
mod rig;
#[cfg(test)]
mod samples;
mod screen_reader;
mod sound;
mod terminal;
mod tray;

pub use desktop::Desktop;
pub use mailbox::Remote;
pub use places::Windows;
pub use sound::SoundSystem;
pub use tray::Tray;
