//! What a phone is shown.

use herald_api::Time;
use herald_api::relay::phone::{Handset, Item, Outcome, Settled};
use serde::Serialize;
use serde_with::skip_serializing_none;

use super::Phone;
use super::answers::Answer;
use crate::Result;
use crate::mailbox::Mailbox;
use crate::store::params;

const MOST_RECENT: u64 = 50;
/// A larger one is fetched apart and once, rather than with every change.
const LARGEST_INLINE_CONTENT: u64 = 4 << 10;

#[skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct State {
    revision: String,
    phone: Handset,
    /// Absent, like all that follows, until the phone is confirmed.
    desktop: Option<Desktop>,
    push_key: Option<String>,
    /// Oldest first, so that a new one moves nothing under the person's thumb.
    waiting: Option<Vec<Entry>>,
    /// Newest first.
    recent: Option<Vec<Entry>>,
}

#[skip_serializing_none]
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Desktop {
    name: String,
    online: bool,
    offline_since: Option<Time>,
}

#[skip_serializing_none]
#[derive(Serialize)]
pub(crate) struct Entry {
    id: String,
    content: Option<String>,
    settled: Option<Settled>,
    /// This phone's own.
    answer: Option<Fate>,
}

#[skip_serializing_none]
#[derive(Serialize)]
struct Fate {
    given: String,
    at: Time,
    /// Absent while the answer is on its way.
    outcome: Option<Outcome>,
    reason: Option<String>,
}

impl From<Answer> for Fate {
    fn from(Answer { signed, at, outcome, reason }: Answer) -> Self {
        Self { given: signed.answer, at, outcome, reason }
    }
}

impl Mailbox<'_> {
    /// `None` if it is still at the revision `seen`.
    pub(crate) fn phone_state(&self, phone: &Phone, seen: &str) -> Result<Option<State>> {
        let online = self.reachability()?.online;
        let revision = match phone.is_confirmed() {
            true => format!("{}.{}", self.desk.phones.news, u8::from(online)),
            false => "0".to_owned(),
        };
        if revision == seen {
            return Ok(None);
        }
        let mut state = State {
            revision,
            phone: phone.handset(),
            desktop: None,
            push_key: None,
            waiting: None,
            recent: None,
        };
        if phone.is_confirmed() {
            let name =
                self.tx.scalar("SELECT name FROM devices WHERE id = $1", params![self.device])?;
            let offline_since = (!online).then_some(self.desk.seen_at);
            state.desktop = Some(Desktop { name, online, offline_since });
            state.push_key = Some(self.tx.node.vapid.public_key());
            state.waiting = Some(self.entries(phone, true, u64::MAX)?.into_iter().rev().collect());
            state.recent = Some(self.entries(phone, false, MOST_RECENT)?);
        }
        Ok(Some(state))
    }

    /// Newest first.
    fn entries(&self, phone: &Phone, are_waiting: bool, most: u64) -> Result<Vec<Entry>> {
        let (waiting, now) = (u64::from(are_waiting), self.tx.now);
        self.tx.rows(
            "SELECT i.id, CASE WHEN CAST(octet_length(content) AS BIGINT) <= $5 THEN content END,
                    settled, a.document
             FROM phone_items i
             LEFT JOIN phone_answers a ON a.device = i.device AND a.item = i.id AND a.phone = $2
             WHERE i.device = $1 AND is_waiting = $3 AND kept_until > $4
             ORDER BY i.serial DESC LIMIT $6",
            params![self.device, &phone.id, waiting, now, LARGEST_INLINE_CONTENT, most],
            |row| {
                let (id, content, settled) = (row.take()?, row.take()?, row.optional_document()?);
                let answer = row.optional_document::<Answer>()?.map(Fate::from);
                Ok(Entry { id, content, settled, answer })
            },
        )
    }

    /// With its content, however large.
    pub(crate) fn entry(&self, phone: &Phone, id: &str) -> Result<Entry> {
        phone.check_confirmed()?;
        let Item { content, settled } = self.item(id)?;
        let answer = self.answer_of(phone, id)?.map(Fate::from);
        Ok(Entry { id: id.to_owned(), content: Some(content), settled, answer })
    }
}
