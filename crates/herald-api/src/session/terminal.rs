//! Where an agent's session runs, so that the person can be taken there.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::Error;
use crate::limits::{self, fit};

/// Names a window and a pane by ids alone. Nothing here is ever run.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Terminal {
    /// The agent's process and then its ancestors. The nearest that has a window is raised.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pids: Vec<u32>,
    /// The X11 window, from `WINDOWID`.
    pub window: Option<u32>,
    pub tmux: Option<Pane>,
    pub wezterm: Option<Pane>,
    pub kitty: Option<Pane>,
}

/// A pane of tmux or WezTerm, or what kitty calls a window.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Pane {
    /// The path of the server's Unix socket. kitty's may be `@` and an abstract name.
    pub socket: String,
    /// Its number: 3 for tmux's `%3`.
    pub id: u32,
}

impl Terminal {
    /// What a process's environment says of where it runs.
    #[doc(hidden)]
    pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let number = |name| variable(name)?.trim_start_matches('%').parse().ok();
        let pane = |socket: Option<&str>, id| {
            let socket = socket.filter(|it| !it.is_empty() && it.len() <= limits::PATH)?;
            Some(Pane::new(socket, number(id)?))
        };
        let [tmux, wezterm, kitty] =
            ["TMUX", "WEZTERM_UNIX_SOCKET", "KITTY_LISTEN_ON"].map(&variable);
        Self {
            pids: Vec::new(),
            window: number("WINDOWID"),
            // Its socket's path, which may have commas of its own, is followed by two numbers.
            tmux: pane(tmux.as_deref().and_then(|it| it.rsplitn(3, ',').nth(2)), "TMUX_PANE"),
            wezterm: pane(wezterm.as_deref(), "WEZTERM_PANE"),
            kitty: pane(
                kitty.as_deref().and_then(|it| it.strip_prefix("unix:")),
                "KITTY_WINDOW_ID",
            ),
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.pids.len() > limits::ANCESTORS {
            let remedy = format!("give the nearest {}", limits::ANCESTORS);
            return Err(Error::invalid("terminal.pids", remedy));
        }
        let panes = [("tmux", &self.tmux), ("wezterm", &self.wezterm), ("kitty", &self.kitty)];
        panes.into_iter().try_for_each(|(name, pane)| {
            let socket = pane.as_ref().map(|pane| pane.socket.as_str());
            fit(&format!("terminal.{name}.socket"), socket, limits::PATH)
        })
    }
}

impl Pane {
    pub fn new(socket: impl Into<String>, id: u32) -> Self {
        Self { socket: socket.into(), id }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panes_come_from_each_terminals_variables() {
        let variables = [
            ("TMUX", "/tmp/a,b/default,4242,0"),
            ("TMUX_PANE", "%17"),
            ("KITTY_LISTEN_ON", "tcp:localhost:1"),
            ("KITTY_WINDOW_ID", "2"),
            ("WEZTERM_UNIX_SOCKET", "/run/wezterm"),
            ("WEZTERM_PANE", "; reboot"),
        ];
        let terminal = Terminal::from_variables(|name| {
            Some(variables.iter().find(|it| it.0 == name)?.1.into())
        });
        assert_eq!(terminal.tmux, Some(Pane::new("/tmp/a,b/default", 17)));
        assert_eq!((terminal.kitty, terminal.wezterm), (None, None));
    }
}
