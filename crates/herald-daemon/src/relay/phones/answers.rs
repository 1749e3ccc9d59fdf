//! Judging an answer that the relay says is a phone's.

use herald_api::relay::phone::{Outcome, SignedAnswer, Verdict};
use herald_api::{Error, ErrorCode};
use herald_core::{Input, PhoneAnswer};
use ring::signature::{ECDSA_P256_SHA256_FIXED, UnparsedPublicKey};

use crate::shared::Shared;
use crate::store::Dispatch;

/// The error is for whatever may pass. The relay then sends the answer again.
pub(in crate::relay) async fn judge(
    signed: SignedAnswer,
    shared: &Shared,
) -> Result<Verdict, Error> {
    let item = signed.item.clone();
    let dispatch = shared.readers.read(move |database| database.phone_dispatch(&item)).await?;
    let (outcome, reason) = match take(&signed, dispatch, shared).await {
        Ok(()) => (Outcome::Accepted, None),
        Err(error) => match error.code {
            ErrorCode::Storage | ErrorCode::Unavailable => return Err(error),
            ErrorCode::Conflict => (Outcome::TooLate, None),
            _ => (Outcome::Refused, Some(error.sentence())),
        },
    };
    Ok(Verdict { id: signed.id, outcome, reason })
}

async fn take(signed: &SignedAnswer, to: Option<Dispatch>, shared: &Shared) -> Result<(), Error> {
    let too_late = || Error::new(ErrorCode::Conflict, "it is settled");
    let Dispatch { key, forwarded_at, item, answer, .. } = to.ok_or_else(too_late)?;
    // Its verdict was lost on the way.
    if answer.as_ref() == Some(&signed.id) {
        return Ok(());
    }
    let item = item.filter(|item| item.settled.is_none()).ok_or_else(too_late)?;
    let config = shared.relay.config();
    let phone = config.phones.iter().find(|phone| phone.id == signed.phone);
    if !phone.is_some_and(|phone| is_signed(signed, &item.content, &phone.public_key)) {
        let message = "the desktop does not know this phone's signature";
        return Err(Error::new(ErrorCode::Forbidden, message).with_hint("Pair the phone again."));
    }
    let given = serde_json::from_str(&signed.answer);
    let given = given.map_err(|cause| Error::invalid("answer", cause))?;
    let answer = PhoneAnswer { id: signed.id.clone(), key, forwarded_at, given };
    shared.engine.apply(Input::PhoneAnswered(Box::new(answer))).await.map(drop)
}

fn is_signed(signed: &SignedAnswer, content: &str, public_key: &str) -> bool {
    let (Ok(key), Ok(signature)) = (hex::decode(public_key), hex::decode(&signed.signature)) else {
        return false;
    };
    let key = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, key);
    key.verify(signed.statement(content).as_bytes(), &signature).is_ok()
}
