//! What became of each notification. Each fact is written once, and then stands.

use std::time::Duration;

use herald_api::Time;
use herald_api::relay::{Fact, Payload, Problem, Report, Scope, Suppression, Words};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Key, Mailbox, audio};
use crate::Result;
use crate::error::not_found;
use crate::store::{json, params};

/// After its last change.
pub(crate) const RETENTION: Duration = Duration::from_hours(7 * 24);
const LONGEST_WORDS: usize = 4000;
/// Agents match on these very words, whatever the desktop runs on.
const TRANSCRIPT_NOTE: &str = "transcribed on the user's Mac; may be imperfect";

/// The document of a row of `notifications`.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(super) id: String,
    pub(super) notification_id: String,
    pub(crate) key_id: String,
    pub(super) received_at: Time,
    pub(super) expires_at: Time,
    expects_reply: bool,
    has_choices: bool,
    is_queued: bool,
    displayed_at: Option<Time>,
    spoken_at: Option<Time>,
    dismissed_at: Option<Time>,
    suppression: Option<(String, Scope)>,
    reply: Option<(Time, Words)>,
    /// Made afresh for each read, if there is a recording.
    #[serde(skip)]
    audio_url: Option<String>,
}

impl Record {
    pub(super) fn new(
        id: String,
        notification_id: String,
        key_id: &str,
        payload: &Payload,
        received_at: Time,
        expires_at: Time,
    ) -> Self {
        Self {
            id,
            notification_id,
            key_id: key_id.to_owned(),
            received_at,
            expires_at,
            expects_reply: payload.expect_reply == Some(true),
            has_choices: payload.choices.as_ref().is_some_and(|choices| !choices.is_empty()),
            is_queued: true,
            displayed_at: None,
            spoken_at: None,
            dismissed_at: None,
            suppression: None,
            reply: None,
            audio_url: None,
        }
    }

    pub(super) fn is_replied(&self) -> bool {
        self.reply.is_some()
    }

    /// Whether to stop waiting on a notification that was as `first` when the wait began. An
    /// agent that sends no choices may not know of dismissals, and would call again at once for
    /// ever, so it hears early only of one that is new.
    pub(crate) fn ends_a_wait(&self, first: &Self) -> bool {
        self.is_replied()
            || matches!(self.suppression, Some((_, Scope::All)))
            || self.dismissed_at.is_some() && (self.has_choices || first.dismissed_at.is_none())
    }

    /// When it will change without anyone's doing.
    pub(crate) fn expiry(&self) -> Option<Time> {
        self.is_queued.then_some(self.expires_at)
    }

    pub(crate) fn receipt(&self) -> Value {
        let mut receipt = self.answer();
        let rest = present(json!({
            "received": true,
            "receivedAt": self.received_at,
            "queued": self.is_queued,
            "expectReply": self.expects_reply,
            "displayed": self.displayed_at.is_some(),
            "displayedAt": self.displayed_at,
            "spoken": self.spoken_at.is_some(),
            "spokenAt": self.spoken_at,
            "dismissedAt": self.dismissed_at,
            "suppressedScope": self.suppression.as_ref().map(|(_, scope)| scope),
        }));
        receipt.extend(rest);
        receipt.into()
    }

    /// The part of the receipt that a wait gives.
    pub(crate) fn answer(&self) -> Map<String, Value> {
        let mut answer = present(json!({
            "notificationId": self.notification_id,
            "replied": self.is_replied(),
            "dismissed": self.dismissed_at.is_some(),
            "suppressed": self.suppression.is_some(),
            "reason": self.suppression.as_ref().map(|(reason, _)| reason),
        }));
        if let Some((at, Words { text, transcript, duration_seconds, choices })) = &self.reply {
            let picked = choices.as_ref().map(|labels| labels.join(", "));
            answer.extend(present(json!({
                "repliedAt": at,
                "reply": text.as_ref().or(transcript.as_ref()).or(picked.as_ref()),
                "text": text,
                "choices": choices,
                "transcript": transcript,
                "transcriptNote": transcript.as_ref().map(|_| TRANSCRIPT_NOTE),
                "durationSeconds": duration_seconds,
                "audioUrl": self.audio_url,
                "audioUrlExpiresInSeconds": self.audio_url.as_ref().map(|_| audio::LINK_SECONDS),
            })));
        }
        answer
    }

    fn learn(&mut self, fact: Fact, at: Time) {
        match fact {
            Fact::Displayed => _ = self.displayed_at.get_or_insert(at),
            Fact::Spoken => _ = self.spoken_at.get_or_insert(at),
            Fact::Dismissed if self.is_replied() => {}
            Fact::Dismissed => _ = self.dismissed_at.get_or_insert(at),
            Fact::Replied(words) => _ = self.reply.get_or_insert((at, words)),
            Fact::Suppressed(Suppression { reason, scope }) => {
                let reason = reason.unwrap_or_else(|| "suppressed".to_owned());
                self.suppression.get_or_insert((reason, scope.unwrap_or(Scope::All)));
            }
        }
    }
}

fn present(object: Value) -> Map<String, Value> {
    let Value::Object(mut members) = object else { return Map::new() };
    members.retain(|_, value| !value.is_null());
    members
}

impl Mailbox<'_> {
    pub(super) fn record_named(&self, key: &Key, notification_id: &str) -> Result<Option<Record>> {
        self.tx.document(
            "SELECT document FROM notifications WHERE device = $1 AND key_id = $2 AND name = $3
             AND (frame IS NOT NULL OR changed_at > $4)",
            params![self.device, &key.about.id, notification_id, self.tx.now.minus(RETENTION)],
        )
    }

    /// For its sender to read. Another key's is no different from one that never was.
    pub(crate) fn record_for(&self, key: &Key, name: &str, origin: &str) -> Result<Record> {
        let record = self.record_named(key, name)?.ok_or_else(|| not_found("notification"))?;
        self.with_audio_link(record, origin)
    }

    pub(super) fn with_audio_link(&self, mut record: Record, origin: &str) -> Result<Record> {
        if record.is_replied() && self.has_audio(&record.id)? {
            record.audio_url = Some(self.audio_link(&record.id, origin));
        }
        Ok(record)
    }

    pub(super) fn delivery(&self, id: &str) -> Result<Record> {
        let select = "SELECT document FROM notifications WHERE id = $1 AND device = $2";
        self.tx.document(select, params![id, self.device])?.ok_or_else(|| not_found("delivery"))
    }

    pub(crate) fn acknowledge(&mut self, id: &str) -> Result<()> {
        self.note(self.delivery(id)?, None, self.tx.now)
    }

    pub(crate) fn report(&mut self, Report { id, mut fact }: Report) -> Result<()> {
        check(&mut fact)?;
        let record = self.delivery(&id)?;
        if let Fact::Replied(words) = &fact
            && !record.is_replied()
        {
            let is_written = words.text.is_some() || words.choices.is_some();
            if !is_written && words.transcript.is_none() && !self.has_audio(&id)? {
                let rule = "is required, unless there is a choice, a transcript or uploaded audio";
                return Err(Problem::invalid("text", rule));
            }
            self.publish_reply(&record, if is_written { "text" } else { "voice" })?;
            self.tx.node.metrics.replies.add();
        }
        self.note(record, Some(fact), self.tx.now)
    }

    /// Whatever is known of a notification, the desktop need not be sent it again.
    pub(super) fn note(&mut self, stored: Record, fact: Option<Fact>, at: Time) -> Result<()> {
        let mut record = Record { is_queued: false, ..stored.clone() };
        fact.into_iter().for_each(|fact| record.learn(fact, at));
        if record == stored {
            return Ok(());
        }
        self.desk.queued = self.desk.queued.saturating_sub(stored.is_queued.into());
        if record.ends_a_wait(&stored) {
            self.wake_waits(&record.key_id);
        }
        self.tx.execute(
            "UPDATE notifications SET frame = NULL, changed_at = $2, document = $3 WHERE id = $1",
            params![&record.id, at, json(&record)],
        )
    }
}

/// Blank words count as none.
fn check(fact: &mut Fact) -> Result<()> {
    match fact {
        Fact::Replied(Words { text, transcript, duration_seconds, choices }) => {
            text.take_if(|text| text.trim().is_empty());
            transcript.take_if(|text| text.trim().is_empty());
            choices.take_if(|choices| choices.is_empty());
            let picked = choices.as_ref().map(|labels| labels.join(", "));
            for (field, words) in
                [("text", &*text), ("transcript", transcript), ("choices", &picked)]
            {
                if words.as_ref().is_some_and(|words| words.chars().count() > LONGEST_WORDS) {
                    let rule = format!("must be at most {LONGEST_WORDS} characters");
                    return Err(Problem::invalid(field, rule));
                }
            }
            if duration_seconds.is_some_and(|seconds| !(0.0..=600.0).contains(&seconds)) {
                return Err(Problem::invalid("durationSeconds", "must be from 0 to 600"));
            }
        }
        Fact::Suppressed(Suppression { reason: Some(reason), .. }) => {
            let is_allowed = |it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-');
            if !(1..=40).contains(&reason.len()) || !reason.bytes().all(is_allowed) {
                return Err(Problem::invalid("reason", "must match [a-z0-9-]{1,40}"));
            }
        }
        _ => {}
    }
    Ok(())
}
