//! Signatures on webhooks, in GitHub's scheme and in that of Standard Webhooks. Every comparison
//! takes constant time.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use ring::hmac::{self, HMAC_SHA256};
use subtle::ConstantTimeEq;

const KEY_PREFIX: &str = "whsec_";

/// Checks the value of `X-Hub-Signature-256`.
pub fn verify_github(secret: &str, header: &str, body: &[u8]) -> bool {
    let key = hmac::Key::new(HMAC_SHA256, secret.as_bytes());
    let tag = header.trim().strip_prefix("sha256=").and_then(|digits| hex::decode(digits).ok());
    tag.is_some_and(|tag| hmac::verify(&key, body, &tag).is_ok())
}

/// A signing secret of Standard Webhooks.
#[derive(Clone)]
pub struct StandardKey(hmac::Key);

impl StandardKey {
    /// Reads `whsec_` and the base64 of 24 to 64 bytes, with or without its padding.
    pub fn parse(secret: &str) -> Option<Self> {
        let encoded = secret.trim().strip_prefix(KEY_PREFIX)?.trim_end_matches('=');
        let bytes = STANDARD_NO_PAD.decode(encoded).ok()?;
        (24..=64).contains(&bytes.len()).then(|| Self(hmac::Key::new(HMAC_SHA256, &bytes)))
    }

    /// Writes 24 to 64 random bytes as a secret.
    pub fn encode(random: &[u8]) -> String {
        format!("{KEY_PREFIX}{}", STANDARD.encode(random))
    }

    /// Gives the value of `webhook-signature`.
    pub fn sign(&self, id: &str, timestamp: i64, body: &[u8]) -> String {
        format!("v1,{}", STANDARD.encode(self.tag(id, timestamp, body)))
    }

    /// Checks the value of `webhook-signature`, where one match among several is enough. How old
    /// `timestamp` may be is for the caller to judge.
    pub fn verify(&self, id: &str, timestamp: i64, body: &[u8], header: &str) -> bool {
        // Hashed once, however many signatures the sender lists.
        let expected = self.tag(id, timestamp, body);
        header
            .split_ascii_whitespace()
            .filter_map(|signature| STANDARD.decode(signature.strip_prefix("v1,")?).ok())
            .any(|tag| expected.as_ref().ct_eq(&tag).into())
    }

    fn tag(&self, id: &str, timestamp: i64, body: &[u8]) -> hmac::Tag {
        let mut context = hmac::Context::with_key(&self.0);
        context.update(format!("{id}.{timestamp}.").as_bytes());
        context.update(body);
        context.sign()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BODY: &[u8] = br#"{"a":1}"#;
    const GITHUB: &str = "sha256=19933ca83fab0d520d0bea62301f2a096e2f2c9d2332a8a566aadef1d2cc72fd";
    const SECRET: &str = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYX";
    const SIGNATURE: &str = "v1,fCGVHz+acRxyOBnRlRMGwD2NakWhmO6OEuuYm2zFfbM=";
    const SENT_AT: i64 = 1_800_000_000;

    #[test]
    fn github_signature_holds_for_its_secret_and_body_alone() {
        assert!(verify_github("kettle", GITHUB, BODY));
        assert!(!verify_github("teapot", GITHUB, BODY));
        assert!(!verify_github("kettle", GITHUB, b"{}"));
        for header in ["", "sha256=", "sha256=é", &GITHUB[7..], &GITHUB[..39]] {
            assert!(!verify_github("kettle", header, BODY), "{header}");
        }
    }

    #[test]
    fn standard_signature_covers_id_time_and_body() {
        let key = StandardKey::parse(SECRET).unwrap();
        assert_eq!(key.sign("evt_7", SENT_AT, BODY), SIGNATURE);
        assert!(key.verify("evt_7", SENT_AT, BODY, SIGNATURE));
        assert!(!key.verify("evt_8", SENT_AT, BODY, SIGNATURE));
        assert!(!key.verify("evt_7", SENT_AT + 1, BODY, SIGNATURE));
        assert!(!key.verify("evt_7", SENT_AT, b"{}", SIGNATURE));
    }

    #[test]
    fn one_good_signature_of_version_one_is_enough() {
        let key = StandardKey::parse(SECRET).unwrap();
        let verify = |header: &str| key.verify("evt_7", SENT_AT, BODY, header);
        assert!(verify(&format!("v1a,AAAA v1,é v1,AAAA {SIGNATURE}")));
        for header in ["", "v1,", &SIGNATURE[..23], &SIGNATURE.replace("v1,", "v2,")] {
            assert!(!verify(header), "{header}");
        }
    }

    #[test]
    fn keys_have_a_prefix_and_24_to_64_bytes() {
        assert_eq!(StandardKey::encode(&Vec::from_iter(0..24)), SECRET);
        for (length, is_valid) in [(0, false), (23, false), (32, true), (64, true), (65, false)] {
            let secret = StandardKey::encode(&vec![7; length]);
            assert_eq!(StandardKey::parse(&secret).is_some(), is_valid, "{length}");
            assert_eq!(StandardKey::parse(secret.trim_end_matches('=')).is_some(), is_valid);
        }
        assert!(StandardKey::parse(&SECRET[KEY_PREFIX.len()..]).is_none());
    }
}
