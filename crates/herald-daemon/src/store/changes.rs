//! Writes down what the core decided.

use std::collections::BTreeSet;
use std::path::PathBuf;

use herald_api::AppId;
use herald_core::{Change, Effect};

use super::{Database, settings};

/// What a transaction's changes leave to be done.
#[derive(Debug, Default)]
pub(crate) struct Aftermath {
    /// The apps whose History may now be over the cap.
    pub(super) grown: BTreeSet<AppId>,
    /// The length of the longest body that was stored.
    pub(crate) longest_body: usize,
    /// Files that something has stopped using.
    pub(crate) released: BTreeSet<PathBuf>,
}

impl Database {
    pub(crate) fn record(
        &self,
        effects: &[Effect],
        aftermath: &mut Aftermath,
    ) -> rusqlite::Result<()> {
        effects.iter().try_for_each(|effect| match effect {
            Effect::Store(change) => self.apply(change, aftermath),
            Effect::Announce(event) => self.append_event(event),
            _ => Ok(()),
        })
    }

    fn apply(&self, change: &Change, aftermath: &mut Aftermath) -> rusqlite::Result<()> {
        match change {
            Change::AppSaved(profile) => self.save_profile(profile, aftermath),
            Change::AppDeleted(app) => self.delete_app(app, aftermath),
            Change::SettingsSaved(changes) => {
                if changes.contains_key("historyCapPerApp") {
                    aftermath.grown.extend(self.apps_with_records()?);
                }
                changes.iter().try_for_each(|(key, value)| self.save_setting(key, value))
            }
            Change::ScheduleSaved(schedule) => self.save_setting(settings::SCHEDULE, schedule),
            Change::ManifestSaved(manifest) => self.save_manifest(manifest),
            Change::ManifestDeleted(app) => self.delete_manifest(app),
            Change::TemplateDeleted { app, name } => self.delete_template(app, name),
            Change::TemplateSaved(template) => self.save_template(template),
            Change::Delivered { entry, keeps_reply } => {
                aftermath.grown.insert(entry.record.app.clone());
                let body = entry.record.notification.body.as_deref().unwrap_or_default();
                aftermath.longest_body = aftermath.longest_body.max(body.len());
                self.replace_record(entry, *keeps_reply, aftermath)?;
                if entry.record.provenance.relay.is_some() {
                    self.note_relayed(&entry.record)?;
                }
                self.add_question(entry)
            }
            Change::Moved { key, slot, absence } => self.move_record(key, *slot, *absence),
            Change::Erased(erasure) => {
                self.erase(erasure, aftermath)?;
                self.blank_relayed_titles(erasure)
            }
            Change::Closed { key, at, ending, action_used } => {
                self.release_media(key.app.as_str(), key.id.as_str(), aftermath)?;
                self.close_record(key, *at, ending, action_used.as_deref())
            }
            Change::Noted { key, note } => self.note_on_record(key, note),
            Change::TimerSet { key, timer } => self.set_timer(key, *timer),
            Change::FollowedUp { key, delivered_at, record } => {
                self.follow_up_on_record(key, *delivered_at, record)
            }
            Change::Spoke { key, delivered_at, file } => {
                self.speech_on_record(key, *delivered_at, file, aftermath)
            }
            Change::SpeechHeld { key, delivered_at } => self.hold_speech(key, *delivered_at),
            Change::Replied { reply, queued, voice } => {
                self.reply_on_record(reply, voice.as_ref(), aftermath)?;
                if *queued { self.queue_reply(reply) } else { Ok(()) }
            }
            Change::Settled(question) => self.settle_question(question),
            Change::SessionSaved(session) => self.save_session(session),
            Change::SessionForgotten(id) => self.delete_session(id),
            Change::Receipt(report) => self.add_receipt(report),
            Change::RulesSaved(rules) => self.save_forwarding_rules(rules),
            Change::Forwarded { key, to, at, content } => self.add_forward(key, to, *at, content),
            Change::ForwardsSettled { key, settled } => self.settle_forwards(key, settled),
            Change::AnsweredByPhone { key, forwarded_at, answer } => {
                self.note_phone_answer(key, *forwarded_at, answer)
            }
            Change::LastSeenSet(at) => self.save_setting(settings::LAST_SEEN, at),
            Change::AwaySet(is_away) => self.save_setting(settings::AWAY, is_away),
        }
    }
}
