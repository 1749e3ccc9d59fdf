//! Lists and raises the windows of other programs.
//!
//! Wayland itself allows neither, so each compositor is asked in its own way. Under any other,
//! only the windows of Xwayland can be reached.

mod ewmh;
mod hyprland;
mod sway;

use self::ewmh::Ewmh;
use self::hyprland::Hyprland;
use self::sway::Sway;
use crate::display::Result;
use crate::places::{Errand, WindowManager};

pub(crate) fn window_manager(errand: &Errand) -> Result<Box<dyn WindowManager + '_>> {
    if let Some(sway) = Sway::find(errand) {
        return Ok(Box::new(sway));
    }
    if let Some(hyprland) = Hyprland::find(errand) {
        return Ok(Box::new(hyprland));
    }
    let is_wayland = errand.variable("WAYLAND_DISPLAY").is_some();
    match errand.variable("DISPLAY") {
        Some(address) => Ok(Box::new(Ewmh::connect(address, is_wayland)?)),
        None if is_wayland => Err("this desktop does not allow it".into()),
        None => Err("Herald has no display".into()),
    }
}
