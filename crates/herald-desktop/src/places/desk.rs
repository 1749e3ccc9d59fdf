//! The windows on the desktop, and what they tell of whether a process is in a pane.

use super::{Errand, Window, processes};
use crate::platform;

#[derive(Default)]
pub(super) struct Desk {
    pub(super) windows: Vec<Window>,
    /// Whether a process with no window in the list can be taken to have none.
    pub(super) is_whole: bool,
}

impl Desk {
    pub(super) fn survey(errand: &Errand) -> Self {
        let listed = platform::window_manager(errand)
            .and_then(|it| Ok(Self { windows: it.windows()?, is_whole: it.lists_all() }));
        listed.unwrap_or_default()
    }

    pub(super) fn has_window_of(&self, pids: &[u32]) -> bool {
        self.windows.iter().filter_map(|window| window.pid).any(|pid| pids.contains(&pid))
    }

    /// A terminal or editor that was started from a pane has the pane's variables, but has left
    /// it. `pids` are a process and its ancestors, up to the pane's first program.
    pub(super) fn has_left_pane(&self, pids: &[u32]) -> bool {
        // A terminal with no window, such as sudo's or Neovim's, is drawn in the pane.
        let has_own_terminal =
            || pids.iter().rev().skip(1).any(|&it| processes::leads_terminal(it));
        self.has_window_of(pids) || (!self.is_whole && has_own_terminal())
    }
}
