//! Goes to a place, from the innermost pane outwards.

use herald_api::places::Place;

use super::desk::Desk;
use super::kitty::Kitty;
use super::tmux::Tmux;
use super::wezterm::WezTerm;
use super::window::Clues;
use super::{DEEPEST_NEST, Errand, Window, processes};
use crate::platform;

pub(super) struct Selection {
    /// Of the innermost pane, if there is one.
    pub(super) outcome: Option<Result<(), String>>,
    pub(super) window: Clues,
}

/// Fails if there is no window to go on to.
pub(super) fn select_panes(errand: &Errand, place: Place) -> Result<Selection, String> {
    let Place { mut terminal, project } = place;
    let desk = Desk::survey(errand);
    let mut outcome = None;
    for _ in 0..DEEPEST_NEST {
        let Some(pane) = &terminal.tmux else { break };
        let tmux = Tmux::survey(errand, pane);
        // A session in a sandbox knows none of its ancestors, yet is in the pane.
        let within = tmux.as_ref().ok().and_then(|tmux| tmux.within(&terminal.pids));
        if desk.has_left_pane(within.unwrap_or(&terminal.pids)) {
            break;
        }
        // A pane inherits its other ids from wherever the server was started, long ago.
        terminal = processes::terminal_of(tmux?.select()?);
        outcome = Some(Ok(()));
    }

    let mut window = Clues::new(&terminal, project);
    if let Some(wezterm) = WezTerm::around(errand, &terminal, &desk) {
        outcome.get_or_insert(wezterm.and_then(|it| it.select(&mut window)));
    }
    if let Some(kitty) = Kitty::around(errand, &terminal, &desk) {
        outcome.get_or_insert(kitty.and_then(|it| it.select(&mut window)));
    }
    Ok(Selection { outcome, window })
}

pub(super) fn raise(errand: &Errand, clues: &Clues) -> Result<(), String> {
    let failed = |error| format!("The session's window could not be raised: {error}.");
    let manager = platform::window_manager(errand).map_err(failed)?;
    let windows = manager.windows().map_err(failed)?;
    let window = clues.likeliest(&windows).ok_or(if manager.lists_all() {
        Window::NOT_FOUND
    } else {
        "This desktop does not let Herald raise the session's window."
    })?;
    manager.raise(window).map_err(failed)
}
