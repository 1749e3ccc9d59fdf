//! Delivering and dismissing.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use herald_api::{Delivered, Dismiss, DismissAll, Done, Error, Notification, NotificationId};
use herald_core::{Delivery, Input, Key, Ticket};
use uuid::Uuid;

use super::{Call, Handle, unfinished};
use crate::shared::Shared;
use crate::store;

impl Handle for Notification {
    async fn handle(self, call: Call<'_>) -> Result<Delivered, Error> {
        let id = self.id.clone().unwrap_or_else(new_id);
        let image = self.image.clone().filter(|image| !image.trim().is_empty());
        let delivery =
            Box::new(Delivery { id: id.clone(), notification: self, picture: None, ticket: None });
        match image {
            None => _ = call.shared.engine.apply(Input::Deliver(delivery)).await?,
            // A task of its own, so that it is delivered even if its sender stops waiting.
            Some(image) => tokio::spawn(deliver_with_picture(delivery, image, call.shared.clone()))
                .await
                .map_err(unfinished)??,
        }
        Ok(Delivered::new(id, call.shared.screen.held()))
    }
}

fn new_id() -> NotificationId {
    format!("{:X}", Uuid::new_v4()).into()
}

/// The core is told first, so that it knows if anything overtakes the notification meanwhile.
async fn deliver_with_picture(
    mut delivery: Box<Delivery>,
    image: String,
    shared: Arc<Shared>,
) -> Result<(), Error> {
    static TICKETS: AtomicU64 = AtomicU64::new(0);
    let ticket = Ticket(TICKETS.fetch_add(1, Ordering::Relaxed));
    let key = Key { app: delivery.notification.app.clone(), id: delivery.id.clone() };
    let group = delivery.notification.group.clone();
    let delivering = async {
        shared.engine.apply(Input::Expect { key: key.clone(), group, ticket }).await?;
        delivery.picture =
            shared.pictures.keep(&key.app, image.trim()).await.map_err(store::could_not_save)?;
        delivery.ticket = Some(ticket);
        shared.engine.apply(Input::Deliver(delivery)).await.map(drop)
    };
    delivering.await.inspect_err(|_| shared.engine.tell(Input::Abandon { key, ticket }))
}

impl Handle for Dismiss {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        call.shared.engine.apply(Input::Dismiss(Key { app: self.app, id: self.id })).await?;
        Ok(Done::default())
    }
}

impl Handle for DismissAll {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        call.shared.engine.apply(Input::DismissAll(self)).await?;
        Ok(Done::default())
    }
}
