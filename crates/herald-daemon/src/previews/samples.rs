//! Data for a template that is being designed, which may read more than its app declares.

use herald_api::manifest::{FieldKind, Manifest, ManifestField, sample_notification};
use herald_api::template::{Component, STANDARD_TOKENS, Template};
use herald_api::{AppId, Button, Error, FieldValue, Fields, Notification, Record};

use crate::clock;
use crate::shared::Shared;

/// Each of the Designer's test banners takes the place of the last.
pub(crate) const TEST_ID: &str = "designer-test";
const RECENT_RECORDS: usize = 20;
/// Herald sets these itself.
const GIVEN: [&str; 5] = ["app", "appName", "id", "deliveredAt", "stack.count"];
/// Four pixels, which enlarge to a wash of colour.
const PICTURE: &str = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAF0\
    lEQVR42mOo3/Rh+5xPDPmXT3zdsAAAPBMItjoisTQAAAAASUVORK5CYII=";

/// What an app has sent lately.
#[derive(Default)]
pub(crate) struct Seen {
    /// Each with its newest value.
    pub(crate) fields: Fields,
    /// Of the newest notification that had any.
    pub(crate) buttons: Vec<Button>,
}

impl Seen {
    pub(crate) async fn of(app: &AppId, shared: &Shared) -> Result<Self, Error> {
        let mut seen = Self::default();
        for record in recent(app, RECENT_RECORDS, shared).await?.into_iter().rev() {
            seen.fields.extend(record.fields);
            seen.buttons = record.notification.buttons.unwrap_or(seen.buttons);
        }
        Ok(seen)
    }
}

/// The app's own last few, newest first.
pub(crate) async fn recent(
    app: &AppId,
    most: usize,
    shared: &Shared,
) -> Result<Vec<Record>, Error> {
    let app = app.clone();
    let rows = shared.readers.read(move |it| it.search("", Some(&app), i64::MAX, most + 1)).await?;
    let records = rows.into_iter().map(|(_, record)| record);
    Ok(records.filter(|record| record.id.as_str() != TEST_ID).take(most).collect())
}

/// A sample with a value for each of the template's `tokens`.
pub(crate) async fn sample_for(
    template: &Template,
    tokens: &[String],
    shared: &Shared,
) -> Result<Notification, Error> {
    let app = &template.app;
    let manifest = shared.manifest(app).await?;
    let mut manifest = manifest.map_or_else(|| Manifest::new(app.clone()), |it| (*it).clone());
    let is_missing = |name: &&str| {
        !is_supplied(name, template) && manifest.fields.iter().all(|field| field.key != *name)
    };
    let read = tokens.iter().map(String::as_str).chain(["image"]);
    let missing: Vec<_> = read.filter(is_missing).collect();
    let needs_history =
        manifest.actions.is_empty() || missing.iter().any(|name| !STANDARD_TOKENS.contains(name));
    let mut seen = if needs_history { Seen::of(app, shared).await? } else { Seen::default() };

    for name in missing {
        let kind = kind_of(name, template);
        let is_custom = !STANDARD_TOKENS.contains(&name) && kind != FieldKind::Image;
        let sample = seen.fields.remove(name).filter(|_| is_custom);
        let sample = sample.or((kind == FieldKind::Number).then(|| "60%".into()));
        manifest.fields.push(ManifestField { key: name.to_owned(), kind, required: None, sample });
    }
    for field in manifest.fields.iter_mut().filter(|it| shows_as_picture(&it.key, template)) {
        field.sample.get_or_insert_with(|| FieldValue::from(PICTURE));
    }
    let mut sample = sample_notification(app, Some(&manifest), clock::now().wall);
    sample.buttons = Some(seen.buttons).filter(|it| !it.is_empty() && manifest.actions.is_empty());
    Ok(sample)
}

/// Whether it has a value that no notification need give.
fn is_supplied(name: &str, template: &Template) -> bool {
    match name {
        "title" => template.title.is_some(),
        "subtitle" => template.subtitle.is_some(),
        "body" => template.body.is_some(),
        "url" => template.url.is_some(),
        "image" => template.image.is_some(),
        _ => GIVEN.contains(&name) || name.starts_with("extra.") || name.starts_with("herald."),
    }
}

/// By what the template does with it.
fn kind_of(name: &str, template: &Template) -> FieldKind {
    let token = format!("{{{name}}}");
    let shown_as = template.cells.iter().find_map(|cell| match &cell.component {
        Component::Progress(bar) if bar.binding.as_str() == token => Some(FieldKind::Number),
        Component::Timestamp(time) if time.binding.as_ref()?.as_str() == token => {
            Some(FieldKind::Date)
        }
        _ => None,
    });
    match name {
        "url" => FieldKind::Url,
        _ if name == "image" || shows_as_picture(name, template) => FieldKind::Image,
        _ => shown_as.unwrap_or_default(),
    }
}

fn shows_as_picture(name: &str, template: &Template) -> bool {
    let token = format!("{{{name}}}");
    template.cells.iter().any(|cell| match &cell.component {
        Component::Image(image) => {
            image.binding.as_ref().map_or("{image}", |it| it.as_str().trim()) == token
        }
        _ => false,
    })
}
