//! Delivering and dismissing.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use herald_api::{
    Delivered, Dismiss, DismissAll, Done, Error, Held, HeldReason, Notification, NotificationId,
};
use herald_core::{Delivery, Input, Key, Outcome, Ticket};
use uuid::Uuid;

use super::{Call, Handle, done, to_the_end};
use crate::pictures::Kept;
use crate::shared::Shared;
use crate::store;

impl Handle for Notification {
    async fn handle(self, call: Call<'_>) -> Result<Delivered, Error> {
        let id = self.id.clone().unwrap_or_else(new_id);
        let image = self.image.clone().filter(|image| !image.trim().is_empty());
        deliver(Delivery::new(id, self), image, call.shared).await
    }
}

pub(super) async fn deliver(
    delivery: Delivery,
    image: Option<String>,
    shared: &Arc<Shared>,
) -> Result<Delivered, Error> {
    let (id, delivery) = (delivery.id.clone(), Box::new(delivery));
    let Outcome { mut held, has_sounded, .. } = match image {
        None => shared.engine.apply(Input::Deliver(delivery)).await?,
        Some(image) => to_the_end(deliver_with_picture(delivery, image, shared.clone())).await?,
    };
    held.banner = held.banner.or(shared.screen.hold());
    if has_sounded && !shared.sounds.can_be_heard() {
        held.sound = Some(HeldReason::NoAudio);
    }
    Ok(Delivered::new(id, Some(held).filter(|held| *held != Held::default())))
}

fn new_id() -> NotificationId {
    format!("{:X}", Uuid::new_v4()).into()
}

/// The core is told first, so that it knows if anything overtakes the notification meanwhile.
async fn deliver_with_picture(
    mut delivery: Box<Delivery>,
    image: String,
    shared: Arc<Shared>,
) -> Result<Outcome, Error> {
    static TICKETS: AtomicU64 = AtomicU64::new(0);
    let ticket = Ticket(TICKETS.fetch_add(1, Ordering::Relaxed));
    let key = Key { app: delivery.notification.app.clone(), id: delivery.id.clone() };
    let group = delivery.notification.group.clone();
    let delivering = async {
        shared.engine.apply(Input::Expect { key: key.clone(), group, ticket }).await?;
        let kept =
            shared.pictures.keep(&key.app, image.trim()).await.map_err(store::could_not_save)?;
        delivery.picture = kept.as_ref().map(Kept::picture);
        delivery.ticket = Some(ticket);
        shared.engine.apply(Input::Deliver(delivery)).await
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
