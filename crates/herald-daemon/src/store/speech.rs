//! What a record said, and the files that hold it.

use std::path::{Path, PathBuf};

use herald_api::{HeldReason, Record, SpeechRecord, Time};
use herald_core::{AudioFile, Key};
use rusqlite::{Row, params};

use super::columns::{Columns, Json};
use super::{Aftermath, Database};

impl Database {
    pub(super) fn speech_in(&self, row: &Row) -> rusqlite::Result<Option<SpeechRecord>> {
        let Some(mut speech) = row.optional_json::<SpeechRecord>("speech")? else {
            return Ok(None);
        };
        speech.recording = self.audio_in(row, "sent_audio")?;
        speech.audio_path = self.audio_in(row, "speech_audio")?.or(speech.recording.clone());
        Ok(Some(speech))
    }

    /// Only the newest files are kept, so a record may outlive its own.
    pub(super) fn audio_in(&self, row: &Row, column: &str) -> rusqlite::Result<Option<PathBuf>> {
        Ok(self.path_in(row, column)?.filter(|path| path.exists()))
    }

    pub(super) fn add_speech(
        &self,
        Record { app, id, speech, .. }: &Record,
    ) -> rusqlite::Result<()> {
        let Some(speech) = speech else { return Ok(()) };
        let sql = "UPDATE history SET speech = json_remove(?, '$.audioPath'), sent_audio = ?
                   WHERE id = ? AND app = ?";
        let recording = self.relative(speech.recording.as_deref());
        self.execute(sql, params![Json(speech), recording, id.as_str(), app.as_str()])
    }

    pub(super) fn speech_on_record(
        &self,
        key: &Key,
        delivered_at: Time,
        file: &AudioFile,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        let (id, app) = (key.id.as_str(), key.app.as_str());
        let sql = "SELECT speech_audio FROM history WHERE id = ? AND app = ?";
        self.release(sql, [id, app], aftermath)?;
        let sql =
            "UPDATE history SET speech_audio = ?, speech = json_set(speech, '$.durationSeconds', ?)
                   WHERE id = ? AND app = ? AND delivered_at = ?";
        let path = self.relative(Some(&file.path));
        self.execute(sql, params![path, file.seconds, id, app, delivered_at.epoch_millis()])
    }

    pub(super) fn hold_speech(&self, key: &Key, delivered_at: Time) -> rusqlite::Result<()> {
        let sql = "UPDATE history SET speech = json_set(speech, '$.suppressed', ?)
                   WHERE id = ? AND app = ? AND delivered_at = ?";
        let (id, app) = (key.id.as_str(), key.app.as_str());
        self.execute(
            sql,
            params![HeldReason::QuietHours.as_str(), id, app, delivered_at.epoch_millis()],
        )
    }

    pub(crate) fn uses_audio(&self, file: &Path) -> rusqlite::Result<bool> {
        let sql = "SELECT 1 FROM history WHERE speech_audio = ?1
                   UNION ALL SELECT 1 FROM history WHERE sent_audio = ?1
                   UNION ALL SELECT 1 FROM history WHERE reply_audio = ?1";
        self.connection.prepare_cached(sql)?.exists([self.relative(Some(file))])
    }
}
