//! The frames on a desktop's stream.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

use super::phone::{Handset, SignedAnswer, Verdict};
use crate::{AgentClient, AgentKey, Time};

pub const STREAM_PATH: &str = "/v1/device/stream";
/// Bare text. The relay answers it only once it has stored every frame that came before.
pub const PING: &str = "ping";
pub const PONG: &str = "pong";
pub const LARGEST_UP_FRAME: usize = 16 << 10;
pub const CLOSE_REPLACED: u16 = 4000;
pub const CLOSE_UNPAIRED: u16 = 4001;

/// From the relay.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum Down {
    Welcome {
        ttl_seconds: u64,
    },
    Notify(Parcel),
    Consent(ConsentRequest),
    ConsentResolved {
        id: String,
        status: ConsentStatus,
    },
    /// All of them: after the welcome, and whenever one has changed.
    Phones {
        phones: Vec<Handset>,
    },
    Answer(SignedAnswer),
}

/// From the desktop.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Up {
    Hello(Mood),
    Status(Mood),
    Ack { id: String },
    Receipt(Report),
    Verdict(Verdict),
}

/// A notification on its way.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parcel {
    /// The delivery id.
    pub id: String,
    pub notification_id: String,
    pub created_at: Time,
    pub key: Sender,
    /// To be read as a [`Payload`](super::Payload), and not before.
    pub payload: Map<String, Value>,
}

#[skip_serializing_none]
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sender {
    pub id: String,
    pub name: String,
    pub client: AgentClient,
    pub display_name: Option<String>,
}

impl From<&AgentKey> for Sender {
    fn from(key: &AgentKey) -> Self {
        let AgentKey { id, name, client, display_name, .. } = key.clone();
        Self { id, name, client, display_name }
    }
}

/// Whether the person can be disturbed.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Mood {
    pub quiet_active: Option<bool>,
    pub quiet_until: Option<String>,
    pub muted: Option<bool>,
}

/// One thing that became of one delivery.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub id: String,
    #[serde(flatten)]
    pub fact: Fact,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Fact {
    Displayed,
    Spoken,
    Replied(Words),
    Suppressed(Suppression),
    /// The banner has gone without an answer.
    Dismissed,
}

impl Fact {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Displayed => "displayed",
            Self::Spoken => "spoken",
            Self::Replied(_) => "replied",
            Self::Suppressed(_) => "suppressed",
            Self::Dismissed => "dismissed",
        }
    }

    pub fn suppressed(reason: &str, scope: Scope) -> Self {
        Self::Suppressed(Suppression { reason: Some(reason.to_owned()), scope: Some(scope) })
    }
}

/// What the person answered.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Words {
    pub text: Option<String>,
    pub transcript: Option<String>,
    pub duration_seconds: Option<f64>,
    pub choices: Option<Vec<String>>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suppression {
    pub reason: Option<String>,
    /// Default: all.
    pub scope: Option<Scope>,
}

keywords! {
    /// How much of a notification was held back.
    Scope {
        All = "all",
        Speech = "speech",
    }
}

/// A connector's request for access.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ConsentRequest {
    pub id: String,
    pub client_id: String,
    pub client_name: String,
    /// Empty in the device flow.
    pub redirect_host: String,
    pub scope: String,
    /// Whoever types this on the relay's page approves, so only the person may see it.
    pub code: String,
    pub status: ConsentStatus,
    pub created_at: Time,
    pub expires_at: Time,
    /// `code` or `device`.
    pub flow: String,
    pub user_code: Option<String>,
    pub redelivered: Option<bool>,
}

vocabulary! {
    /// A consent leaves `pending` once.
    ConsentStatus {
        Pending = "pending",
        Approved = "approved",
        Denied = "denied",
        Superseded = "superseded",
        Expired = "expired",
    }
}
