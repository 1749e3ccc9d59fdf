//! Where an agent's session runs, so that the person can be taken there.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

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

impl Pane {
    pub fn new(socket: impl Into<String>, id: u32) -> Self {
        Self { socket: socket.into(), id }
    }
}
