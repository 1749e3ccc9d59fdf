//! Message encryption for Web Push (RFC 8291): one `aes128gcm` record that only the phone can open.

use ring::aead::{AES_128_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::agreement::{self, ECDH_P256, EphemeralPrivateKey, UnparsedPublicKey};
use ring::hkdf::{HKDF_SHA256, KeyType, Salt};
use ring::rand::{SystemRandom, generate};
use serde::{Deserialize, Serialize};

const RECORD_SIZE: u32 = 4096;
const LAST_RECORD: u8 = 2;

/// The browser's.
#[derive(Serialize, Deserialize)]
pub(super) struct Keys {
    pub(super) p256dh: Vec<u8>,
    pub(super) auth: [u8; 16],
}

/// `None` if the browser's key is no point of the curve.
pub(super) fn encrypt(message: &[u8], keys: &Keys) -> Option<Vec<u8>> {
    let random = SystemRandom::new();
    let private = EphemeralPrivateKey::generate(&ECDH_P256, &random).ok()?;
    let public = private.compute_public_key().ok()?;
    let theirs = UnparsedPublicKey::new(&ECDH_P256, &keys.p256dh);
    let shared = agreement::agree_ephemeral(private, &theirs, <[u8]>::to_vec).ok()?;
    seal(message, keys, public.as_ref(), &shared, generate(&random).ok()?.expose())
}

fn seal(message: &[u8], keys: &Keys, own: &[u8], shared: &[u8], salt: [u8; 16]) -> Option<Vec<u8>> {
    let material: [u8; 32] = derive(&keys.auth, shared, &[b"WebPush: info\0", &keys.p256dh, own])?;
    let key: [u8; 16] = derive(&salt, &material, &[b"Content-Encoding: aes128gcm\0"])?;
    let nonce: [u8; NONCE_LEN] = derive(&salt, &material, &[b"Content-Encoding: nonce\0"])?;
    let mut record = [message, &[LAST_RECORD]].concat();
    LessSafeKey::new(UnboundKey::new(&AES_128_GCM, &key).ok()?)
        .seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut record)
        .ok()?;
    let own_length = [u8::try_from(own.len()).ok()?];
    Some([&salt[..], &RECORD_SIZE.to_be_bytes(), &own_length, own, &record].concat())
}

fn derive<const N: usize>(salt: &[u8], secret: &[u8], info: &[&[u8]]) -> Option<[u8; N]> {
    struct Length(usize);
    impl KeyType for Length {
        fn len(&self) -> usize {
            self.0
        }
    }
    let (key, mut bytes) = (Salt::new(HKDF_SHA256, salt).extract(secret), [0; N]);
    key.expand(info, Length(N)).and_then(|it| it.fill(&mut bytes)).ok().map(|()| bytes)
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

    use super::*;

    fn bytes(text: &str) -> Vec<u8> {
        BASE64_URL_SAFE_NO_PAD.decode(text).unwrap()
    }

    #[test]
    fn it_gives_the_example_of_rfc_8291() {
        let keys = Keys {
            p256dh: bytes(
                "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
            ),
            auth: bytes("BTBZMqHH6r4Tts7J_aSIgg").try_into().unwrap(),
        };
        let expected = bytes(
            "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLoc\
             InmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLV\
             WGNWQexSgSxsj_Qulcy4a-fN",
        );
        let (salt, own) = (expected[..16].try_into().unwrap(), &expected[21..86]);
        let shared = bytes("kyrL1jIIOHEzg3sM2ZWRHDRB62YACZhhSlknJ672kSs");
        let message = b"When I grow up, I want to be a watermelon";
        assert_eq!(seal(message, &keys, own, &shared, salt).unwrap(), expected);
    }
}
