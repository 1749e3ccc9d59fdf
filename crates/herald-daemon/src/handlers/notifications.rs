//! Delivering and dismissing.

use std::sync::Arc;

use herald_api::{
    Delivered, Dismiss, DismissAll, Done, Error, Held, HeldReason, Notification, NotificationId,
    Say,
};
use herald_core::{Delivery, Files, Input, Key, Outcome, Wanted};
use uuid::Uuid;

use super::{Call, Handle, done, to_the_end};
use crate::media::{self, Reach};
use crate::pictures::Kept;
use crate::shared::Shared;
use crate::voice::Saved;
use crate::{desktop_notifications, store};

impl Handle for Notification {
    async fn handle(self, call: Call<'_>) -> Result<Delivered, Error> {
        call.check_app(&self.app)?;
        let id = self.id.clone().unwrap_or_else(new_id);
        desktop_notifications::check_unreserved(&self.app, &id)?;
        let delivery = Delivery { provenance: call.provenance(), ..Delivery::new(id, self) };
        deliver(delivery, Copies::default(), call.shared).await
    }
}

impl Handle for Say {
    async fn handle(self, call: Call<'_>) -> Result<Delivered, Error> {
        Notification::from(self).handle(call).await
    }
}

/// Files to use in place of those that a notification names.
#[derive(Default)]
pub(crate) struct Copies {
    pub(crate) image: Option<String>,
    pub(crate) audio: Option<String>,
}

impl Copies {
    /// For a picture that came as bytes. It is too large for the notification, whose `image` is
    /// left with a `data:` URI that names no file and holds nothing.
    pub(crate) fn of_picture(data_uri: String, notification: &mut Notification) -> Self {
        notification.image = Some("data:,".to_owned());
        Self { image: Some(data_uri), audio: None }
    }
}

pub(crate) async fn deliver(
    delivery: Delivery,
    copies: Copies,
    shared: &Arc<Shared>,
) -> Result<Delivered, Error> {
    let id = delivery.id.clone();
    let Outcome { mut held, has_sounded, will_speak, is_voice_only, .. } =
        to_the_end(with_files(delivery, copies, shared.clone())).await?;
    if will_speak && !shared.voice.can_be_heard() {
        held.speech = Some(HeldReason::NoAudio);
    }
    if !is_voice_only || held.speech == Some(HeldReason::NoAudio) {
        held.banner = held.banner.or(shared.screen.hold());
    }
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
    copies: Copies,
    shared: Arc<Shared>,
) -> Result<Outcome, Error> {
    let mut outcome = shared.engine.apply(Input::Deliver(Box::new(delivery))).await?;
    let Some(wanted) = outcome.wanted.take() else { return Ok(outcome) };
    // This future is large, and most notifications never need it.
    Box::pin(deliver_again(*wanted, copies, shared)).await
}

async fn deliver_again(
    Wanted { mut delivery, ticket, image, sources, audio }: Wanted,
    copies: Copies,
    shared: Arc<Shared>,
) -> Result<Outcome, Error> {
    let key = Key { app: delivery.notification.app.clone(), id: delivery.id.clone() };
    let is_relayed = delivery.provenance.relay.is_some();
    let own = async {
        // The address of a relayed picture is fetched under the link's guard, or not at all.
        let Some(image) = copies.image.or(image.filter(|_| !is_relayed)) else { return Ok(None) };
        shared.pictures.keep(&key.app, &image).await.map_err(store::could_not_save)
    };
    let recording = async {
        let source = audio.map(|named| copies.audio.unwrap_or(named))?;
        Some(shared.voice.keep(&source, &shared.support).await)
    };
    let delivering = async {
        let of_cells = media::load(&shared, &key.app, sources, Reach::Web);
        let (own, of_cells, recording) = tokio::join!(own, of_cells, recording);
        let own = own?;
        let media = of_cells.iter().map(|(source, kept)| {
            (source.clone(), kept.as_ref().map(Kept::picture).map_err(String::clone))
        });
        let picture = own.as_ref().map(Kept::picture);
        let audio =
            recording.as_ref().map(|it| it.as_ref().map(Saved::file).map_err(String::clone));
        delivery.files = Some(Files { ticket, picture, media: media.collect(), audio });
        shared.engine.apply(Input::Deliver(Box::new(delivery))).await
    };
    delivering.await.inspect_err(|_| shared.engine.tell(Input::Abandon { key, ticket }))
}

impl Handle for Dismiss {
    async fn handle(self, call: Call<'_>) -> Result<Done, Error> {
        call.check_app(&self.app)?;
        done(call, call.confine(Input::Dismiss(Key { app: self.app, id: self.id }))).await
    }
}

impl Handle for DismissAll {
    async fn handle(mut self, call: Call<'_>) -> Result<Done, Error> {
        call.narrow(&mut self.app)?;
        done(call, call.confine(Input::DismissAll(self))).await
    }
}
