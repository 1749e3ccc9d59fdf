//! AES-256-GCM, for the secrets that requests are sent or signed with and so cannot be hashed.

use ring::aead::{AES_256_GCM, Aad, LessSafeKey, Nonce, UnboundKey};
use ring::rand::{SystemRandom, generate};

pub const NONCE_LENGTH: usize = ring::aead::NONCE_LEN;

/// Gives a new nonce and then the ciphertext, which opens only with the same `context`. It fails
/// only if the system has no randomness to give.
pub fn seal(key: &[u8; 32], context: &str, secret: &str) -> Option<Vec<u8>> {
    let nonce: [u8; NONCE_LENGTH] = generate(&SystemRandom::new()).ok()?.expose();
    let (fresh, mut bytes) = (Nonce::assume_unique_for_key(nonce), Vec::from(secret));
    cipher(key)?.seal_in_place_append_tag(fresh, Aad::from(context), &mut bytes).ok()?;
    Some([&nonce[..], &bytes].concat())
}

pub fn open(key: &[u8; 32], context: &str, sealed: &[u8]) -> Option<String> {
    let (nonce, bytes) = sealed.split_first_chunk()?;
    let (nonce, mut bytes) = (Nonce::assume_unique_for_key(*nonce), bytes.to_vec());
    let secret = cipher(key)?.open_in_place(nonce, Aad::from(context), &mut bytes).ok()?;
    String::from_utf8(secret.into()).ok()
}

fn cipher(key: &[u8; 32]) -> Option<LessSafeKey> {
    UnboundKey::new(&AES_256_GCM, key).map(LessSafeKey::new).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_opens_with_its_own_key_and_context_alone() {
        let sealed = seal(&[1; 32], "here", "hush").unwrap();
        assert_ne!(sealed, seal(&[1; 32], "here", "hush").unwrap());
        assert_eq!(open(&[1; 32], "here", &sealed).as_deref(), Some("hush"));
        assert_eq!(open(&[2; 32], "here", &sealed), None);
        assert_eq!(open(&[1; 32], "there", &sealed), None);
        assert_eq!(open(&[1; 32], "here", &sealed[..5]), None);
    }
}
