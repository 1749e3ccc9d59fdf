//! Delivering and dismissing.

use std::sync::Arc;

use herald_api::{
    Delivered, Dismiss, DismissAll, Done, Error, Held, HeldReason, Notification, NotificationId,
};
use herald_core::{Delivery, Files, Input, Key, Outcome, Wanted};
use uuid::Uuid;

use super::{Call, Handle, done, to_the_end};
use crate::media::{self, Reach};
use crate::pictures::Kept;
use crate::shared::Shared;
use crate::store;

impl Handle for Notification {
    async fn handle(self, call: Call<'_>) -> Result<Delivered, Error> {
        let id = self.id.clone().unwrap_or_else(new_id);
        deliver(Delivery::new(id, self), None, call.shared).await
    }
}

/// `copy` is a picture to use in place of the one that the notification names.
pub(crate) async fn deliver(
    delivery: Delivery,
    copy: Option<String>,
    shared: &Arc<Shared>,
) -> Result<Delivered, Error> {
    let id = delivery.id.clone();
    let Outcome { mut held, has_sounded, .. } =
        to_the_end(with_files(delivery, copy, shared.clone())).await?;
    held.banner = held.banner.or(shared.screen.hold());
    if has_sounded && !shared.sounds.can_be_heard() {
        held.sound = Some(HeldReason::NoAudio);
    }
    Ok(Delivered::new(id, Some(held).filter(|held| *held != Held::default())))
}

fn new_id() -> NotificationId {
    format!("{:X}", Uuid::new_v4()).into()
}

/// The core says which files a banner needs, and so knows if anything overtakes it meanwhile.
async fn with_files(
    delivery: Delivery,
    copy: Option<String>,
    shared: Arc<Shared>,
) -> Result<Outcome, Error> {
    let mut outcome = shared.engine.apply(Input::Deliver(Box::new(delivery))).await?;
    let Some(wanted) = outcome.wanted.take() else { return Ok(outcome) };
    let Wanted { mut delivery, ticket, image, sources } = *wanted;
    let key = Key { app: delivery.notification.app.clone(), id: delivery.id.clone() };
    let own = async {
        let Some(image) = copy.or(image) else { return Ok(None) };
        shared.pictures.keep(&key.app, &image).await.map_err(store::could_not_save)
    };
    let delivering = async {
        let (own, of_cells) =
            tokio::join!(own, media::load(&shared, &key.app, sources, Reach::Web));
        let own = own?;
        let media = of_cells.iter().map(|(source, kept)| {
            (source.clone(), kept.as_ref().map(Kept::picture).map_err(String::clone))
        });
        let picture = own.as_ref().map(Kept::picture);
        delivery.files = Some(Files { ticket, picture, media: media.collect() });
        shared.engine.apply(Input::Deliver(Box::new(delivery))).await
    };
    delivering.await.inspect_err(|_| shared.engine.tell(Input::Abandon { key, ticket }))
}

impl Handle for Dismiss {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        done(call, Input::Dismiss(Key { app: self.app, id: self.id })).await
    }
}

impl Handle for DismissAll {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        done(call, Input::DismissAll(self)).await
    }
}
