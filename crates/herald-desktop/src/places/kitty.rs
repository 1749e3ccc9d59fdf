//! A pane of kitty, through its remote control. kitty calls panes windows, and windows OS windows.

use herald_api::{Pane, Terminal};
use serde::Deserialize;

use super::desk::Desk;
use super::window::Clues;
use super::{Errand, socket};

const SILENT: &str = "kitty did not answer. It needs allow_remote_control in kitty.conf.";

pub(super) struct Kitty<'a> {
    errand: &'a Errand,
    pane: &'a Pane,
}

#[derive(Deserialize)]
struct OsWindow {
    is_focused: bool,
    tabs: Vec<Tab>,
}

#[derive(Deserialize)]
struct Tab {
    is_focused: bool,
    windows: Vec<ListedPane>,
}

#[derive(Deserialize)]
struct ListedPane {
    id: u32,
    /// Also true in a tab that is hidden.
    is_focused: bool,
}

impl<'a> Kitty<'a> {
    /// `None` if the session does not run in kitty.
    pub(super) fn around(
        errand: &'a Errand,
        at: &'a Terminal,
        desk: &Desk,
    ) -> Option<Result<Self, String>> {
        let pane = at.kitty.as_ref()?;
        match socket::is_served_by(&pane.socket, &at.pids, desk) {
            Ok(is_around) => is_around.then_some(Ok(Self { errand, pane })),
            Err(_) => Some(Err("The session's kitty has closed.".into())),
        }
    }

    pub(super) fn select(&self, window: &mut Clues) -> Result<(), String> {
        self.run(&["focus-window", "--match", &format!("id:{}", self.pane.id)])?;
        window.raises_itself = true;
        Ok(())
    }

    pub(super) fn has_focus(&self) -> bool {
        let listing = self.run(&["ls"]).unwrap_or_default();
        let windows: Vec<OsWindow> = serde_json::from_slice(&listing).unwrap_or_default();
        let tabs = windows.iter().filter(|it| it.is_focused).flat_map(|it| &it.tabs);
        let mut panes = tabs.filter(|it| it.is_focused).flat_map(|it| &it.windows);
        panes.any(|pane| pane.is_focused && pane.id == self.pane.id)
    }

    fn run(&self, arguments: &[&str]) -> Result<Vec<u8>, String> {
        // kitten starts far sooner, but an old kitty comes without it.
        let mut command =
            self.errand.command("kitten").or_else(|_| self.errand.command("kitty"))?;
        command.args(["@", "--to", &format!("unix:{}", self.pane.socket)]).args(arguments);
        self.errand.run(command).ok_or(SILENT.into())
    }
}
