//! Pairing, listing and revoking phones.

use herald_api::person::{
    CancelPhoneLink, DecidePhone, GetPhonePairing, InvitePhone, PhoneLink, PhonePairing,
};
use herald_api::{Done, Error, ListPhones, Phones, RevokePhone};

use super::{Call, Handle, to_the_end};
use crate::relay::phones::{self, pairing};

impl Handle for ListPhones {
    async fn handle(self, call: Call<'_>) -> Result<Phones, Error> {
        Ok(Phones::new(phones::list(call.shared)))
    }
}

impl Handle for RevokePhone {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        to_the_end(phones::revoke(self.id, call.shared.clone())).await.map(|()| Done::default())
    }
}

impl Handle for InvitePhone {
    async fn handle(self, call: Call<'_>) -> Result<PhoneLink, Error> {
        pairing::invite(call.shared).await
    }
}

impl Handle for CancelPhoneLink {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        pairing::cancel(call.shared);
        Ok(Done::default())
    }
}

impl Handle for GetPhonePairing {
    async fn handle(self, call: Call<'_>) -> Result<PhonePairing, Error> {
        Ok(pairing::describe(call.shared))
    }
}

impl Handle for DecidePhone {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        to_the_end(pairing::decide(self, call.shared.clone())).await.map(|()| Done::default())
    }
}
