//! A platform whose window system Herald cannot draw on.

use std::time::Duration;

use accesskit::{ActionRequest, TreeUpdate};
use herald_api::scene::Attention;

use crate::appearance::Preferences;
use crate::display::{Display, Result};
use crate::mailbox::Waker;

pub(crate) fn expects_display() -> bool {
    false
}

pub(crate) fn connect() -> Result<Box<dyn Display>> {
    Err(format!("Herald cannot draw banners on {}", std::env::consts::OS).into())
}

pub(crate) fn watch_session(_changed: impl Fn(Preferences) + Send + 'static) {}

#[cfg(unix)]
pub(crate) fn window_manager(
    _errand: &crate::places::Errand,
) -> Result<Box<dyn crate::places::WindowManager>> {
    Err(format!("Herald cannot raise windows on {}", std::env::consts::OS).into())
}

/// Without a display, the person is away whatever else is known.
pub(crate) struct SessionAttention;

impl SessionAttention {
    pub(crate) fn watch(_wake: Waker) -> Self {
        Self
    }

    pub(crate) fn watch_idleness(&self, _after: Option<Duration>) {}

    pub(crate) fn attention(&self) -> Attention {
        Attention::default()
    }
}

/// With no banners on screen, there is nothing to read.
pub(crate) struct ScreenReader;

impl ScreenReader {
    pub(crate) fn connect(_wake: Waker) -> Self {
        Self
    }

    pub(crate) fn needs_tree(&self) -> bool {
        false
    }

    pub(crate) fn update(&mut self, _has_keyboard: bool, _tree: impl FnOnce() -> TreeUpdate) {}

    pub(crate) fn requests(&self) -> impl Iterator<Item = ActionRequest> {
        std::iter::empty()
    }
}
