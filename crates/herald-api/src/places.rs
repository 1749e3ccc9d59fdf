//! What the daemon asks of the desktop's other windows.

use crate::Terminal;

/// Finds where a session runs. Calls block, briefly, and may come from any thread.
pub trait Places: Send + Sync {
    /// Raises the window and selects the pane. The error tells the person why they may not be there.
    fn go_to(&self, place: &Place) -> Result<(), String>;

    /// Whether that very pane has the keyboard. In doubt, it has not.
    fn has_focus(&self, place: &Place) -> bool;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub terminal: Terminal,
    /// Tells the windows of one editor apart, by their titles.
    pub project: Option<String>,
}
