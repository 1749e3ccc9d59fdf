//! The machine that the daemon runs on, which need not be the browser's.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Choice;
use crate::operation::Request;

wire! {
    DescribeMachine {}

    Machine {
        port: u16,
        /// Whether a flag or variable chose that port, which then beats the setting.
        is_port_pinned: bool,
        has_display: bool,
        token_file: PathBuf,
        scripts_folder: PathBuf,
        action_log: PathBuf,
    }

    /// Shows a file's folder in the file manager.
    Reveal {
        place: Place,
    }

    PlaySound {
        /// A name or a file.
        sound: String,
    }

    /// Says this with the voice that the settings give, even while muted.
    TryVoice {
        text: String,
    }

    /// Lists what Open can bring forward.
    ListApplications {}

    Applications {
        applications: Vec<Choice>,
    }

    /// Starts the MCP server as a client would.
    TestMcp {}

    McpTested {
        message: String,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    Token,
    Scripts,
    ActionLog,
    McpServer,
    VoiceModels,
}

impl Request for DescribeMachine {}
impl Request for Reveal {}
impl Request for PlaySound {}
impl Request for TryVoice {}
impl Request for ListApplications {}
impl Request for TestMcp {}
