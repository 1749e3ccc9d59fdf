//! A platform whose window system Herald cannot draw on.

use herald_render::Theme;

use crate::display::{Display, Result};

pub(crate) fn expects_display() -> bool {
    false
}

pub(crate) fn connect() -> Result<Box<dyn Display>> {
    Err(format!("Herald cannot draw banners on {}", std::env::consts::OS).into())
}

pub(crate) fn watch_theme(_changed: impl Fn(Option<Theme>) + Send + 'static) {}
