//! A pane of WezTerm, through `wezterm cli`.

use herald_api::{Pane, Terminal};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::desk::Desk;
use super::window::Clues;
use super::{Errand, socket};

const SILENT: &str = "WezTerm did not answer.";

pub(super) struct WezTerm<'a> {
    errand: &'a Errand,
    pane: &'a Pane,
}

#[derive(Deserialize)]
struct ListedPane {
    pane_id: u32,
    title: String,
    #[serde(default)]
    window_title: String,
}

#[derive(Deserialize)]
struct Client {
    pid: u32,
    focused_pane_id: Option<u32>,
}

impl<'a> WezTerm<'a> {
    /// `None` if the session does not run in WezTerm.
    pub(super) fn around(
        errand: &'a Errand,
        at: &'a Terminal,
        desk: &Desk,
    ) -> Option<Result<Self, String>> {
        let pane = at.wezterm.as_ref()?;
        match socket::is_served_by(&pane.socket, &at.pids, desk) {
            Ok(true) if socket::is_own_file(&pane.socket) => Some(Ok(Self { errand, pane })),
            Ok(false) => None,
            _ => Some(Err("The session's WezTerm has closed.".into())),
        }
    }

    /// WezTerm does not raise its window, so this adds to what that may be known by.
    pub(super) fn select(&self, window: &mut Clues) -> Result<(), String> {
        let panes: Vec<ListedPane> = self.list("list")?;
        let pane = panes.into_iter().find(|pane| pane.pane_id == self.pane.id);
        let pane = pane.ok_or("The session's WezTerm pane has closed.")?;
        self.run(&["activate-pane", "--pane-id", &self.pane.id.to_string()])?;
        // The window takes the pane's title, but perhaps not yet.
        window.titles = vec![pane.title, pane.window_title];
        // Under a multiplexing server, the window's process is no ancestor of the pane.
        window.pids.extend(self.clients().unwrap_or_default().iter().map(|client| client.pid));
        Ok(())
    }

    /// The processes whose keys go to the pane, whenever one of their windows has the keyboard.
    pub(super) fn viewers(&self) -> Result<Vec<u32>, String> {
        let clients = self.clients()?.into_iter();
        Ok(clients.filter(|it| it.focused_pane_id == Some(self.pane.id)).map(|it| it.pid).collect())
    }

    fn clients(&self) -> Result<Vec<Client>, String> {
        self.list("list-clients")
    }

    fn list<T: DeserializeOwned>(&self, subject: &str) -> Result<Vec<T>, String> {
        serde_json::from_slice(&self.run(&[subject, "--format", "json"])?).or(Err(SILENT.into()))
    }

    fn run(&self, arguments: &[&str]) -> Result<Vec<u8>, String> {
        let mut command = self.errand.command("wezterm")?;
        command.env("WEZTERM_UNIX_SOCKET", &self.pane.socket);
        command.args(["cli", "--no-auto-start"]).args(arguments);
        self.errand.run(command).ok_or(SILENT.into())
    }
}
