//! Putting what is forwarded before the phones, and taking it back once it is settled.

use std::convert::Infallible;

use herald_api::relay::ProblemCode;
use herald_api::{Destination, Error};
use serde::de::IgnoredAny;

use crate::forwarding::{conclude, next, set_left};
use crate::relay::Api;
use crate::relay::api::Failure;
use crate::shared::Shared;

/// It may be dropped at any point: putting an item again wakes no phone again.
pub(super) async fn keep_sending(api: &Api, shared: &Shared) -> Result<Infallible, Error> {
    loop {
        let dispatch = next(Destination::PHONE, shared).await?;
        if !dispatch.has_left && !set_left(&dispatch, true, shared).await? {
            continue;
        }
        let path = format!("/v1/device/items/{}", dispatch.id);
        let failure = match api.send::<IgnoredAny>("PUT", &path, &dispatch.item).await {
            Ok(_) => None,
            Err(Failure::Refused(it)) if is_final(&it.error) => {
                Some(Error::from(Failure::Refused(it)).sentence())
            }
            Err(failure) => return Err(failure.into()),
        };
        conclude(dispatch, Destination::PHONE, failure, shared).await?;
    }
}

/// A full list is too, since trying again would hold up the settlings that make room in it.
fn is_final(refusal: &ProblemCode) -> bool {
    *refusal == ProblemCode::QueueFull || matches!(refusal.status(), 400 | 404 | 413)
}
