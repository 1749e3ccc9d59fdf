//! Banners that are drawn for a caller, rather than shown to the person.

mod confirmation;
mod samples;

use std::sync::Arc;

use herald_api::manifest::sample_notification;
use herald_api::scene::Card;
use herald_api::template::{Source, Template};
use herald_api::{AppId, Appearance, Error, ErrorCode, Notification};
use herald_core::Rehearsal;
use herald_render::{Image, Renderer, Theme};
use jiff::ZonedDateTime;
use tokio::sync::Mutex;

pub(crate) use self::confirmation::sample_consent;
pub(crate) use self::samples::{Seen, TEST_ID, recent, sample_for};
use crate::clock;
use crate::media::{self, Reach};
use crate::pictures::Kept;
use crate::shared::Shared;
use crate::tasks::on_a_thread;

/// A renderer that is made for the first preview and then kept warm. It has no thread of its own,
/// so it costs an idle Herald nothing but memory.
#[derive(Default)]
pub(crate) struct Studio(Arc<Mutex<Option<Renderer>>>);

/// A card whose files stay on disk for as long as this lives.
pub(crate) struct Model {
    pub(crate) card: Card,
    _files: Vec<Kept>,
}

impl Studio {
    /// Gives a PNG file. One picture is drawn at a time, which bounds the memory that they take.
    pub(crate) async fn photograph(
        &self,
        model: Model,
        draw: impl FnOnce(&mut Renderer, Arc<Card>, &ZonedDateTime) -> Image + Send + 'static,
    ) -> Result<Vec<u8>, Error> {
        let mut kept = self.0.clone().lock_owned().await;
        let drawing = on_a_thread(move || {
            let Model { card, _files } = model;
            // Taken out, so that one which panics is not used again.
            let mut renderer = kept.take().unwrap_or_else(Renderer::with_system_fonts);
            let image = draw(&mut renderer, Arc::new(card), &ZonedDateTime::now());
            *kept = Some(renderer);
            image.into_png()
        });
        drawing.await.map_err(|cause| {
            Error::new(ErrorCode::Internal, format!("the preview could not be drawn: {cause}"))
        })
    }
}

impl Model {
    /// The card that the notification would get, with the files that are on this machine.
    pub(crate) async fn of(
        notification: Notification,
        template: Option<Arc<Template>>,
        shared: &Arc<Shared>,
    ) -> Result<Self, Error> {
        let rehearsal =
            shared.engine.inspect(|center, now| center.rehearse(notification, template, now));
        Ok(Self::dressed(rehearsal.await?, shared).await)
    }

    pub(crate) async fn dressed(
        Rehearsal { mut card, image }: Rehearsal,
        shared: &Arc<Shared>,
    ) -> Self {
        let picture = image.map(|image| Source::Picture(image.trim().to_owned()));
        let mut sources = card.template.sources(&card.fields);
        sources.extend(picture.clone());

        let mut files = Vec::new();
        for (source, loaded) in media::load(shared, &card.app, sources, Reach::Local).await {
            card.media.insert(
                source,
                loaded.as_ref().map(|it| it.picture().drawn).map_err(String::clone),
            );
            files.extend(loaded);
        }
        card.picture = picture.and_then(|source| card.media.get(&source)?.clone().ok());
        Self { card, _files: files }
    }

    pub(crate) async fn of_samples(
        app: &AppId,
        template: Option<Arc<Template>>,
        shared: &Arc<Shared>,
    ) -> Result<Self, Error> {
        Self::of(sample(app, shared).await?, template, shared).await
    }
}

pub(crate) fn theme_of(appearance: Option<Appearance>) -> Theme {
    if appearance == Some(Appearance::Dark) { Theme::Dark } else { Theme::Light }
}

pub(crate) async fn sample(app: &AppId, shared: &Shared) -> Result<Notification, Error> {
    let manifest = shared.manifest(app).await?;
    Ok(sample_notification(app, manifest.as_deref(), clock::now().wall))
}
