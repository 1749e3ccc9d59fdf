//! History: one record for each notification.

use herald_api::fields::awaits_the_person;
use herald_api::provenance::Provenance;
use herald_api::scene::Slot;
use herald_api::{AppId, Ending, FollowUpRecord, HeldReason, Record, Reply, Time};
use herald_core::{Absence, Entry, Forwarded, Key, Media, Timer, VoiceReply};
use rusqlite::{Row, params};

use super::columns::{Columns, Json};
use super::{Aftermath, Database};

/// Newest first, each with its position. They are read one at a time, all as of one moment.
pub(crate) type Records<'a> = &'a mut dyn Iterator<Item = rusqlite::Result<(i64, Record)>>;

type ReplyColumns = (Option<String>, Option<i64>, Option<String>, Option<String>);

impl Database {
    /// Gives `consume` the records from before a position.
    pub(crate) fn records<T>(
        &self,
        app: Option<&AppId>,
        before: i64,
        consume: impl FnOnce(Records) -> T,
    ) -> rusqlite::Result<T> {
        // Two statements, so that each walks its own index.
        let mut statement = self.connection.prepare_cached(match app {
            Some(_) => {
                "SELECT * FROM history WHERE app = ?1 AND is_kept = 0 AND seq < ?2 UNION ALL
                 SELECT * FROM history WHERE app = ?1 AND is_kept = 1 AND seq < ?2 ORDER BY seq DESC"
            }
            None => "SELECT * FROM history WHERE seq < ?2 ORDER BY seq DESC",
        })?;
        let read = |row: &Row| Ok((row.get("seq")?, self.record_in(row)?));
        Ok(consume(&mut statement.query_map(params![app.map(AppId::as_str), before], read)?))
    }

    pub(crate) fn record_of(&self, key: &Key) -> rusqlite::Result<Option<Record>> {
        let sql = "SELECT * FROM history WHERE id = ? AND app = ?";
        Ok(self.select(sql, [key.id.as_str(), key.app.as_str()], |row| self.record_in(row))?.pop())
    }

    pub(super) fn unread_entries(&self) -> rusqlite::Result<Vec<Entry>> {
        let sql = "SELECT history.*, questions.document AS question, retry_key
                   FROM history LEFT JOIN questions USING (id, app) WHERE dismissed_at IS NULL";
        let mut entries = self.select(sql, [], |row| {
            Ok(Entry {
                slot: Slot(row.get("slot")?),
                record: self.record_in(row)?,
                picture: self.path_in(row, "drawn_image")?,
                media: Media::new(),
                absence: absence_in(row)?,
                timer: row.optional_json("follow_up_timer")?.unwrap_or(Timer::Spent),
                question: row.optional_json("question")?,
                retry_key: row.get("retry_key")?,
                forwarded: Forwarded::new(),
            })
        })?;
        let (mut media, mut forwards) = (self.media()?, self.live_forwards()?);
        for entry in &mut entries {
            let key = Key { app: entry.record.app.clone(), id: entry.record.id.clone() };
            entry.media = media.remove(&key).unwrap_or_default();
            entry.forwarded = forwards.remove(&key).unwrap_or_default();
        }
        Ok(entries)
    }

    pub(super) fn record_in(&self, row: &Row) -> rusqlite::Result<Record> {
        let mut record = Record::new(
            row.text("id")?,
            row.json("notification")?,
            row.json("fields")?,
            row.time("delivered_at")?,
        );
        record.image_path = self.path_in(row, "image")?;
        record.dismissed_at = row.optional_time("dismissed_at")?;
        record.action_used = row.get("action_used")?;
        record.action_note = row.get("action_note")?;
        record.snoozed_until = row.optional_time("snoozed_until")?;
        record.reply = row.get("reply")?;
        record.replied_at = row.optional_time("replied_at")?;
        record.reply_audio_path = self.audio_in(row, "reply_audio")?;
        record.reply_transcript = row.get("reply_transcript")?;
        record.speech = self.speech_in(row)?;
        record.follow_up = row.optional_json("follow_up")?;
        record.from_template = row.optional_json("from_template")?.unwrap_or_default();
        record.provenance = row.optional_json("provenance")?.unwrap_or_default();
        Ok(record)
    }

    pub(super) fn replace_record(
        &self,
        Entry { slot, record, picture, media, absence, timer, .. }: &Entry,
        keeps_reply: bool,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        let (app, id) = (record.app.as_str(), record.id.as_str());
        let sql = "SELECT reply, replied_at, reply_audio, reply_transcript,
                       seq, image, speech_audio, sent_audio
                   FROM history WHERE id = ? AND app = ?";
        let earlier = self.select(sql, [id, app], |row| {
            self.release_files_of(row, aftermath)?;
            Ok((row.get("seq")?, ReplyColumns::try_from(row)?))
        });
        let (position, earlier) = earlier?.pop().unzip();
        let is_resent = earlier.is_some();
        if is_resent {
            self.delete_records(position.as_slice())?;
            self.release_media(app, id, aftermath)?;
        }
        self.add_media(app, id, media)?;
        let (reply, replied_at, reply_audio, reply_transcript) =
            earlier.filter(|_| keeps_reply).unwrap_or_default();

        // A position that the search index has passed is never used again.
        let sql = "INSERT INTO history (seq, app, id, slot, delivered_at, notification, fields,
                       image, drawn_image, held, is_awaited, is_resent, reply, replied_at,
                       reply_audio, reply_transcript, follow_up_timer, from_template, provenance,
                       snoozed_until)
                   VALUES (1 + max((SELECT coalesce(max(seq), 0) FROM history),
                                   (SELECT indexed_through FROM search_progress)),
                       ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let values = params![
            app,
            id,
            slot.0,
            record.delivered_at.epoch_millis(),
            Json(&record.notification),
            Json(&record.fields),
            self.relative(record.image_path.as_deref()),
            self.relative(picture.as_deref()),
            absence.and_then(Absence::held_reason).map(String::from),
            awaits_the_person(&record.fields),
            is_resent,
            reply,
            replied_at,
            reply_audio,
            reply_transcript,
            (*timer != Timer::Spent).then_some(Json(timer)),
            (!record.from_template.is_empty()).then_some(Json(&record.from_template)),
            (record.provenance != Provenance::default()).then_some(Json(&record.provenance)),
            absence.and_then(Absence::snoozed_until).map(Time::epoch_millis),
        ];
        self.execute(sql, values)?;
        self.add_speech(record)
    }

    pub(super) fn move_record(
        &self,
        key: &Key,
        slot: Slot,
        absence: Option<Absence>,
    ) -> rusqlite::Result<()> {
        let sql =
            "UPDATE history SET slot = ?, snoozed_until = ?, held = ? WHERE id = ? AND app = ?";
        let values = params![
            slot.0,
            absence.and_then(Absence::snoozed_until).map(Time::epoch_millis),
            absence.and_then(Absence::held_reason).map(String::from),
            key.id.as_str(),
            key.app.as_str(),
        ];
        self.execute(sql, values)
    }

    pub(super) fn close_record(
        &self,
        key: &Key,
        at: Time,
        ending: &Ending,
        action_used: Option<&str>,
    ) -> rusqlite::Result<()> {
        let sql = "UPDATE history
                   SET dismissed_at = ?, ending = ?, action_used = ?, snoozed_until = NULL, held = NULL
                   WHERE id = ? AND app = ?";
        let values = params![
            at.epoch_millis(),
            ending.as_str(),
            action_used,
            key.id.as_str(),
            key.app.as_str()
        ];
        self.execute(sql, values)
    }

    pub(super) fn set_timer(&self, key: &Key, timer: Timer) -> rusqlite::Result<()> {
        let sql = "UPDATE history SET follow_up_timer = ? WHERE id = ? AND app = ?";
        self.execute(sql, params![Json(timer), key.id.as_str(), key.app.as_str()])
    }

    pub(super) fn follow_up_on_record(
        &self,
        key: &Key,
        delivered_at: Time,
        record: &FollowUpRecord,
    ) -> rusqlite::Result<()> {
        let sql = "UPDATE history SET follow_up = ? WHERE id = ? AND app = ? AND delivered_at = ?";
        let (id, app) = (key.id.as_str(), key.app.as_str());
        self.execute(sql, params![Json(record), id, app, delivered_at.epoch_millis()])
    }

    pub(super) fn note_on_record(&self, key: &Key, note: &str) -> rusqlite::Result<()> {
        let sql = "UPDATE history SET action_note = ? WHERE id = ? AND app = ?";
        self.execute(sql, [note, key.id.as_str(), key.app.as_str()])
    }

    pub(super) fn reply_on_record(
        &self,
        reply: &Reply,
        voice: Option<&VoiceReply>,
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        let (id, app) = (reply.notification_id.as_str(), reply.app.as_str());
        self.release(
            "SELECT reply_audio FROM history WHERE id = ? AND app = ?",
            [id, app],
            aftermath,
        )?;
        let sql =
            "UPDATE history SET reply = ?, replied_at = ?, reply_audio = ?, reply_transcript = ?
                   WHERE id = ? AND app = ?";
        let values = params![
            reply.text,
            reply.replied_at.epoch_millis(),
            self.relative(voice.map(|it| it.file.as_path())),
            voice.and_then(|it| it.transcript.as_ref()),
            id,
            app
        ];
        self.execute(sql, values)
    }
}

fn absence_in(row: &Row) -> rusqlite::Result<Option<Absence>> {
    let held = row.get::<_, Option<String>>("held")?.map(|reason| match reason.into() {
        HeldReason::Muted => Absence::Muted,
        HeldReason::Focused => Absence::Watched,
        _ => Absence::Quiet,
    });
    Ok(row.optional_time("snoozed_until")?.map(Absence::SnoozedUntil).or(held))
}
