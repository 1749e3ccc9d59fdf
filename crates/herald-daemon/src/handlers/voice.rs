//! The state of speech, and installing its models.

use herald_api::{Error, GetVoice, InstallAccepted, InstallVoice, VoiceStatus};
use herald_core::Input;

use super::{Call, Handle, off_thread};
use crate::voice::{self, KOKORO, WHISPER};

impl Handle for GetVoice {
    async fn handle(self, call: Call<'_>) -> Result<VoiceStatus, Error> {
        let shared = call.shared.clone();
        let state = shared.engine.inspect(|center, _| {
            (center.settings().voice_engine.clone(), center.last_speech_error().map(str::to_owned))
        });
        let (engine, last_error) = state.await?;
        off_thread(move || {
            let [kokoro, whisper] = [&KOKORO, &WHISPER].map(|model| shared.voice.status(model));
            // The files or the worker may have come or gone by hand.
            shared.engine.tell(Input::CanTranscribe(whisper.installed));
            let mut status =
                VoiceStatus::new(engine.clone(), kokoro, whisper, shared.voice.voices(&engine));
            status.last_error = last_error;
            Ok(status)
        })
        .await
    }
}

impl Handle for InstallVoice {
    async fn handle(self, call: Call<'_>) -> Result<InstallAccepted, Error> {
        let (shared, action) = (call.shared.clone(), self.action.clone());
        off_thread(move || voice::install(self, &shared)).await?;
        Ok(InstallAccepted::new(true, action, "Poll GET /v1/voice for progress."))
    }
}
