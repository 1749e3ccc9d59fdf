//! Linux: Wayland where the compositor has layer-shell, and X11 everywhere else.
//!
//! Both protocols and the keymaps are handled in Rust, so no system library is needed.

mod at_spi;
mod bell;
pub(crate) mod bus;
mod keys;
mod portal;
mod session_attention;
#[cfg(test)]
mod tests;
mod wayland;
mod window_managers;
mod x11;

use std::env;

pub(crate) use self::at_spi::AccessAdapter;
pub(crate) use self::portal::watch_session;
pub(crate) use self::session_attention::SessionAttention;
use self::wayland::Wayland;
pub(crate) use self::window_managers::window_manager;
use self::x11::X11;
use crate::display::{Display, Result};

/// The most clipboard text that is read; a reply is far shorter.
const LONGEST_PASTE: usize = 64 * 1024;

/// Whether there is a display to wait for.
pub(crate) fn expects_display() -> bool {
    address("WAYLAND_DISPLAY").or(address("DISPLAY")).is_some()
}

pub(crate) fn connect() -> Result<Box<dyn Display>> {
    let mut failures = Vec::new();
    if let Some(address) = address("WAYLAND_DISPLAY") {
        match Wayland::connect(&address) {
            Ok(display) => return Ok(Box::new(display)),
            Err(error) => failures.push(format!("Wayland {address}: {error}")),
        }
    }
    if let Some(address) = address("DISPLAY") {
        match X11::connect(&address) {
            Ok(display) => return Ok(Box::new(display)),
            Err(error) => failures.push(format!("X11 {address}: {error}")),
        }
    }
    if failures.is_empty() {
        failures.push("neither WAYLAND_DISPLAY nor DISPLAY is set".into());
    }
    Err(failures.join("; ").into())
}

fn address(variable: &str) -> Option<String> {
    env::var(variable).ok().filter(|address| !address.is_empty())
}
