//! What passes between a desktop and its phones. The relay carries it, and decides none of it.
//!
//! | The desktop's call | Body | Reply |
//! |---|---|---|
//! | `POST /v1/device/invitation` | | [`Invitation`] |
//! | `PUT /v1/device/phones/{id}` confirms | | |
//! | `DELETE /v1/device/phones/{id}` refuses or revokes | | |
//! | `PUT /v1/device/items/{id}` | [`Item`] | |

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::HexId;
use crate::consent::Subject;
use crate::{Answer, NotificationId, Time};

/// The part of the app's styles that the dashboard has too.
pub const COMMON_STYLES: &str = include_str!("common.css");
pub const PHONE_ID: HexId = HexId { prefix: "", digits: 8 };
pub const ITEM_ID: HexId = HexId { prefix: "f_", digits: 24 };
pub const MOST_PHONES: usize = 5;
/// Of an [`Item::content`].
pub const LARGEST_CONTENT: usize = 64 << 10;

/// Lets one phone ask to be paired. Making another ends it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Invitation {
    pub code: String,
    pub expires_in_seconds: u64,
}

impl Invitation {
    /// The code is in the fragment, which no proxy logs and no link preview spends.
    pub fn link(&self, origin: &super::Origin) -> String {
        format!("{origin}/phone/#pair={}", self.code)
    }
}

/// A phone as the relay knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Handset {
    pub id: String,
    pub name: String,
    /// An uncompressed P-256 point, in hex.
    pub public_key: String,
    /// Until then it is shown nothing, and can answer nothing.
    pub is_confirmed: bool,
    /// Whether Web Push can wake it.
    pub has_push: bool,
}

/// What both screens show while a phone waits to be confirmed, as `123 456`. `key_digest` is the
/// SHA-256 of its public key's bytes.
pub fn check_code(key_digest: [u8; 32]) -> String {
    let [a, b, c, d, ..] = key_digest;
    let number = u32::from_be_bytes([a, b, c, d]) % 1_000_000;
    format!("{:03} {:03}", number / 1000, number % 1000)
}

/// A forwarded notification. It is put when it is forwarded, and again once it is settled.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// A [`Content`] as JSON. It stays text on its way, since an answer signs these very bytes.
    pub content: String,
    pub settled: Option<Settled>,
}

/// What a phone shows of an item, and what it may answer.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Content {
    /// The notification's or the question's.
    pub id: NotificationId,
    /// The app's name.
    pub sender: String,
    pub project: Option<String>,
    pub title: String,
    pub subtitle: Option<String>,
    pub body: Option<String>,
    /// An http or https address.
    pub link: Option<String>,
    pub at: Time,
    pub expires_at: Option<Time>,
    /// Whether someone waits on the person, if only for them to come to their desk.
    pub is_waiting: bool,
    /// Absent if a phone cannot answer it.
    pub asks: Option<Asks>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Asks {
    Question {
        choices: Vec<String>,
        multiple: bool,
        allow_text: bool,
    },
    /// It takes the choice `Allow`, or `Deny` with any text as the reason.
    Permission {
        /// To be shown whole and exactly.
        subjects: Vec<Subject>,
        notes: Vec<String>,
        /// False, with no subjects, when they were too long to send.
        can_allow: bool,
    },
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settled {
    pub how: Settlement,
    pub at: Time,
    /// Its text stays on the desktop.
    pub answer: Option<Answer>,
}

vocabulary! {
    /// How an item stopped waiting.
    Settlement {
        Answered = "answered",
        Dismissed = "dismissed",
        Expired = "expired",
        Withdrawn = "withdrawn",
        /// By a newer notification with its id.
        Replaced = "replaced",
    }
}

/// A phone's answer, which the relay sends on every connection until it has had its [`Verdict`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SignedAnswer {
    /// The relay's own for this answer.
    pub id: String,
    pub phone: String,
    pub item: String,
    /// A [`Given`] as JSON.
    pub answer: String,
    /// ECDSA with P-256 and SHA-256 over [`Self::statement`]: r, then s, in hex.
    pub signature: String,
}

impl SignedAnswer {
    /// Only the last part can hold a line break, so no two answers make the same statement.
    pub fn statement(&self, content: &str) -> String {
        format!("herald-answer-1\n{}\n{content}\n{}", self.item, self.answer)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Given {
    /// Labels.
    pub choices: Vec<String>,
    pub text: Option<String>,
}

/// What the desktop made of a [`SignedAnswer`].
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub id: String,
    pub outcome: Outcome,
    /// Of a refusal, as a sentence for the person.
    pub reason: Option<String>,
}

vocabulary! {
    /// Whether an answer counted.
    Outcome {
        Accepted = "accepted",
        /// The item was settled first.
        TooLate = "too_late",
        /// It was not signed by a paired phone, or is no answer to that item.
        Refused = "refused",
    }
}
