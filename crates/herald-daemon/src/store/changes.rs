//! Writes down what the core decided.

use herald_core::{Change, Effect};

use super::Database;

impl Database {
    pub(crate) fn record(&self, effects: &[Effect]) -> rusqlite::Result<()> {
        self.trim_events()?;
        effects.iter().try_for_each(|effect| match effect {
            Effect::Store(change) => self.apply(change),
            Effect::Announce(event) => self.append_event(event),
            Effect::Open { .. } => Ok(()),
        })
    }

    fn apply(&self, change: &Change) -> rusqlite::Result<()> {
        match change {
            Change::AppSeen(app) => self.add_app(app),
            Change::ManifestSaved(manifest) => self.save_manifest(manifest),
            Change::TemplateSaved(template) => self.save_template(template),
            Change::Delivered(entry) => {
                self.replace_record(entry)?;
                entry
                    .question
                    .iter()
                    .try_for_each(|it| self.add_question(it, entry.retry_key.as_deref()))
            }
            Change::Closed { key, at, ending, action_used } => {
                self.close_record(key, *at, ending, action_used.as_deref())
            }
            Change::Noted { key, note } => self.note_on_record(key, note),
            Change::Replied { reply, queued } => {
                self.reply_on_record(reply)?;
                if *queued { self.queue_reply(reply) } else { Ok(()) }
            }
            Change::Settled(question) => self.settle_question(question),
        }
    }
}
