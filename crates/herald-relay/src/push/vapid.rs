//! The key by which push services know this relay (RFC 8292).

use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use herald_api::Time;
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING as ES256, EcdsaKeyPair, KeyPair};
use serde_json::json;
use url::Url;

use crate::Result;
use crate::error::internal;
use crate::secrets::Secrets;
use crate::store::{Store, meta};

/// A service refuses one that lasts beyond a day by its own clock.
const TOKEN_LIFETIME: Duration = Duration::from_hours(12);

pub(crate) struct Vapid(EcdsaKeyPair);

impl Vapid {
    /// Each `RELAY_SECRET` seals a key of its own, so a mistyped one destroys nothing.
    pub(crate) async fn find_or_make(secrets: &Secrets, store: &Store) -> Result<Self> {
        let (name, random) = (format!("push-key:{}", secrets.era), SystemRandom::new());
        let fresh = EcdsaKeyPair::generate_pkcs8(&ES256, &random).map_err(internal)?;
        let (row, fresh) = (name.clone(), secrets.seal(&name, &hex::encode(fresh))?);
        let sealed = store.run(move |sql, _| meta::get_or_insert(sql, &row, &fresh)).await?;
        let bytes = secrets.open(&name, &sealed).and_then(|it| hex::decode(it).ok());
        let key = EcdsaKeyPair::from_pkcs8(&ES256, &bytes.unwrap_or_default(), &random);
        key.map(Self).map_err(|_| {
            internal(format!(
                "the row {name} of relay_meta is damaged. Delete it to have one made."
            ))
        })
    }

    pub(crate) fn public_key(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(self.0.public_key())
    }

    /// The header's value. `contact` is an https or mailto URL.
    pub(super) fn authorization(&self, endpoint: &Url, contact: &str, now: Time) -> Option<String> {
        let claims = json!({
            "aud": endpoint.origin().ascii_serialization(),
            "exp": now.plus(TOKEN_LIFETIME).epoch_millis() / 1000,
            "sub": contact,
        });
        let parts = [json!({"typ": "JWT", "alg": "ES256"}), claims];
        let signed = parts.map(|it| BASE64_URL_SAFE_NO_PAD.encode(it.to_string())).join(".");
        let signature = self.0.sign(&SystemRandom::new(), signed.as_bytes()).ok()?;
        let signature = BASE64_URL_SAFE_NO_PAD.encode(signature);
        Some(format!("vapid t={signed}.{signature}, k={}", self.public_key()))
    }
}
