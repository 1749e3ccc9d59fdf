//! What speaks and listens, and installing the models for it.

use std::path::PathBuf;

use crate::limits::{self, fit};
use crate::operation::Request;
use crate::{Choice, Error, VoiceEngine};

messages! {
    /// Says which engine speaks, which models are installed, and what last went wrong.
    #[derive(Default)]
    GetVoice {}

    VoiceStatus {
        engine: VoiceEngine,
        /// The neural voice.
        kokoro: ModelStatus,
        /// Turns voice replies into text.
        whisper: ModelStatus,
        /// Those of that engine.
        voices: Vec<Choice>,
        ..
        /// What went wrong with the latest utterance or recording; null if nothing did.
        #[serialize_always]
        last_error: Option<String>,
    }

    ModelStatus {
        installed: bool,
        /// Whether it is being installed.
        busy: bool,
        /// Its files that are not there, and `herald-voice` if that program is not.
        missing: Vec<String>,
        folder: PathBuf,
        phase: InstallPhase,
        ..
        /// Whether `useExisting` would find a copy without being given a folder.
        existing_installation_available: bool,
        /// The installer's last 8 lines.
        log: Vec<String>,
    }

    InstallPhase {
        state: InstallState,
        ..
        /// While `downloading`.
        file: Option<String>,
        /// While `downloading`: how much of all the files is there, from 0 to 1.
        fraction: Option<f64>,
        /// While `settingUp`.
        step: Option<String>,
        /// Once it has `failed`.
        error: Option<String>,
    }

    /// Starts or cancels the installation of a model, and answers at once.
    InstallVoice {
        action: InstallAction,
        ..
        /// Default: `kokoro`, or for `cancel` both.
        model: Option<VoiceModel>,
        /// On Herald's machine. For `install`, a copy of the model's repository to take the files
        /// from. For `useExisting`, the installation; default: `~/.claude/tts`.
        folder: Option<String>,
    }

    InstallAccepted {
        ok: bool,
        action: InstallAction,
        /// What the caller should do now.
        next: String,
    }
}

vocabulary! {
    InstallState {
        Idle = "idle",
        Downloading = "downloading",
        SettingUp = "settingUp",
        Done = "done",
        Failed = "failed",
    }
}

vocabulary! {
    InstallAction {
        Install = "install",
        Cancel = "cancel",
        /// Link to a copy of Kokoro that is already on this machine.
        UseExisting = "useExisting",
    }
}

vocabulary! {
    VoiceModel {
        Kokoro = "kokoro",
        Whisper = "whisper",
    }
}

impl Request for GetVoice {}

impl Request for InstallVoice {
    fn admit(mut self) -> Result<Self, Error> {
        self.folder.take_if(|folder| folder.trim().is_empty());
        fit("folder", self.folder.as_deref(), limits::SHORT_TEXT)?;
        match (&self.action, &self.model) {
            (InstallAction::Other(_), _) => {
                Err(Error::worded("action", "action must be install, cancel or useExisting"))
            }
            (_, Some(VoiceModel::Other(_))) => Err(Error::not_among("model", VoiceModel::WORDS)),
            (InstallAction::UseExisting, Some(VoiceModel::Whisper)) => {
                Err(Error::worded("model", "useExisting is for kokoro alone")
                    .with_hint("To take Whisper from a folder, give that folder to install."))
            }
            _ => Ok(self),
        }
    }

    fn paths(&mut self) -> Vec<&mut String> {
        self.folder.iter_mut().collect()
    }
}
