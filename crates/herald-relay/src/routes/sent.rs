//! How far one stream has told its desktop, and so what it is to send next.

use std::collections::BTreeSet;

use herald_api::Time;
use herald_api::relay::Down;
use serde_json::json;

use crate::Result;
use crate::mailbox::Mailbox;

/// The most frames of a kind that one transaction reads or stores.
pub(super) const BATCH: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Sent {
    serial: u64,
    consents_revision: Option<u64>,
    pending_consents: BTreeSet<String>,
    phones_revision: Option<u64>,
    answer_serial: u64,
    /// When a phone will have waited too long to be confirmed, which raises no signal.
    pub(super) next_lapse: Option<Time>,
}

impl Sent {
    pub(super) fn advance(&mut self, mailbox: &Mailbox) -> Result<Vec<String>> {
        let of_phones = self.phone_frames(mailbox)?;
        let of_phones = of_phones.iter().map(|it| json!(it).to_string());
        Ok(of_phones.chain(self.agent_frames(mailbox)?).collect())
    }

    /// The phones come before their answers, so that the desktop knows who is speaking.
    fn phone_frames(&mut self, mailbox: &Mailbox) -> Result<Vec<Down>> {
        let mut frames = Vec::new();
        let revision = mailbox.phones_revision();
        if self.phones_revision.replace(revision) != Some(revision) {
            frames.push(Down::Phones { phones: mailbox.handsets()? });
        }
        self.next_lapse = mailbox.next_phone_lapse();
        let answers;
        (answers, self.answer_serial) = mailbox.answers_after(self.answer_serial, BATCH as u64)?;
        frames.extend(answers.into_iter().map(Down::Answer));
        Ok(frames)
    }

    /// Notifications, oldest first, and after the last of those, consents.
    fn agent_frames(&mut self, mailbox: &Mailbox) -> Result<Vec<String>> {
        let (serials, mut frames): (Vec<_>, Vec<_>) =
            mailbox.frames_after(self.serial, BATCH as u64)?.into_iter().unzip();
        self.serial = serials.last().copied().unwrap_or(self.serial);
        let revision = Some(mailbox.consents_revision());
        if frames.len() < BATCH && self.consents_revision != revision {
            self.consents_revision = revision;
            frames.extend(self.consent_frames(mailbox)?.iter().map(|it| json!(it).to_string()));
        }
        Ok(frames)
    }

    fn consent_frames(&mut self, mailbox: &Mailbox) -> Result<Vec<Down>> {
        let mut frames = Vec::new();
        for mut consent in mailbox.consents()?.into_iter().rev() {
            let mut request = consent.request.clone();
            if !consent.is_pending() {
                let id = self.pending_consents.take(&request.id);
                frames.extend(id.map(|id| Down::ConsentResolved { id, status: request.status }));
            } else if self.pending_consents.insert(request.id.clone()) {
                request.redelivered =
                    std::mem::replace(&mut consent.was_sent, true).then_some(true);
                mailbox.save_consent(&consent)?;
                frames.push(Down::Consent(request));
            }
        }
        Ok(frames)
    }
}
