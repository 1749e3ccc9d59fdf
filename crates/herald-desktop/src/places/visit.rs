//! Goes to a place, from the innermost pane outwards.

use herald_api::places::Place;

use super::kitty::Kitty;
use super::tmux::Tmux;
use super::wezterm::WezTerm;
use super::window::Clues;
use super::{DEEPEST_NEST, Errand, processes};
use crate::platform;

pub(super) struct Selection {
    /// Of the innermost pane, if there is one.
    pub(super) outcome: Option<Result<(), String>>,
    pub(super) window: Clues,
}

/// Fails if there is no window to go on to.
pub(super) fn select_panes(errand: &Errand, place: Place) -> Result<Selection, String> {
    let Place { mut terminal, project } = place;
    let mut outcome = None;
    for _ in 0..DEEPEST_NEST {
        let Some(pane) = &terminal.tmux else { break };
        let tmux = Tmux::survey(errand, pane);
        let is_inside = tmux.as_ref().is_ok_and(|tmux| tmux.may_hold(&terminal.pids));
        if !is_inside && has_window(errand, &terminal.pids) {
            break;
        }
        // A pane inherits its other ids from wherever the server was started, long ago.
        terminal = processes::terminal_of(tmux?.select()?);
        outcome = Some(Ok(()));
    }

    let mut window = Clues::new(&terminal, project);
    if let Some(wezterm) = WezTerm::around(errand, &terminal) {
        outcome.get_or_insert(wezterm.and_then(|it| it.select(&mut window)));
    }
    if let Some(kitty) = Kitty::around(errand, &terminal) {
        outcome.get_or_insert(kitty.and_then(|it| it.select(&mut window)));
    }
    Ok(Selection { outcome, window })
}

/// A server of tmux has none, so one of these is an editor that has only inherited its variables.
fn has_window(errand: &Errand, pids: &[u32]) -> bool {
    let windows = platform::window_manager(errand).and_then(|it| it.windows()).unwrap_or_default();
    windows.iter().filter_map(|window| window.pid).any(|pid| pids.contains(&pid))
}

pub(super) fn raise(errand: &Errand, clues: &Clues) -> Result<(), String> {
    let failed = |error| format!("The session's window could not be raised: {error}.");
    let manager = platform::window_manager(errand).map_err(failed)?;
    let windows = manager.windows().map_err(failed)?;
    let window = clues.likeliest(&windows).ok_or(manager.why_missing())?;
    manager.raise(window).map_err(failed)
}
