//! Where a phone's browser can be woken.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use herald_api::relay::Problem;
use serde::{Deserialize, Serialize};
use url::Url;

use super::encryption::{Keys, encrypt};
use crate::Result;
use crate::courier::check_url;
use crate::limits::Limits;

/// Whoever has this can tell which phone it is, so it is stored sealed.
#[derive(Serialize, Deserialize)]
pub(crate) struct Subscription {
    pub(super) endpoint: String,
    pub(super) keys: Keys,
    /// By which the phone reached the relay. Push services ask who is sending.
    pub(super) relay_origin: String,
}

/// A browser's `PushSubscription` as JSON.
#[derive(Deserialize)]
pub(crate) struct Offer {
    endpoint: String,
    keys: OfferedKeys,
}

#[derive(Deserialize)]
struct OfferedKeys {
    p256dh: String,
    auth: String,
}

impl Offer {
    pub(crate) fn accept(self, relay_origin: String, limits: &Limits) -> Result<Subscription> {
        let Self { endpoint, keys } = self;
        if !Url::parse(&endpoint).is_ok_and(|url| limits.is_private_push_service(&url)) {
            check_url(&endpoint)
                .map_err(|it| Problem::invalid("endpoint", format!("must be {it}")))?;
        }
        let auth = decode(&keys.auth).try_into();
        let auth =
            auth.map_err(|_| Problem::invalid("keys.auth", "must be 16 bytes in base64url"))?;
        let keys = Keys { p256dh: decode(&keys.p256dh), auth };
        if encrypt(b"", &keys).is_none() {
            let rule = "must be an uncompressed P-256 point in base64url";
            return Err(Problem::invalid("keys.p256dh", rule));
        }
        Ok(Subscription { endpoint, keys, relay_origin })
    }
}

/// Empty if it is not base64url.
fn decode(text: &str) -> Vec<u8> {
    BASE64_URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).unwrap_or_default()
}
