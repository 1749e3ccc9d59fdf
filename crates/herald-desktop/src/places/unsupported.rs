//! A platform on which Herald can reach neither panes nor windows.

use herald_api::places::{Place, Places};

/// The desktop's other windows, and the panes in them.
pub struct Windows(());

impl Windows {
    pub fn from_environment() -> Self {
        Self(())
    }
}

impl Places for Windows {
    fn go_to(&self, _place: &Place) -> Result<(), String> {
        Err(format!("Herald cannot raise windows on {}.", std::env::consts::OS))
    }

    fn has_focus(&self, _place: &Place) -> bool {
        false
    }
}
