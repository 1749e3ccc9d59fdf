//! Drawing a banner, or the Designer's canvas, for the caller.

use std::sync::Arc;

use herald_api::limits::excerpt;
use herald_api::operation::{Request, decode};
use herald_api::support::OWN_APP;
use herald_api::template::{Template, review};
use herald_api::{
    AppId, Error, GetDesignerSnapshot, GetPreview, Notification, Record, RenderDesignerSnapshot,
    RenderPreview, Severity, TemplateIssue,
};
use herald_render::{Canvas, Pose, Remark};
use serde_json::Value;

use super::{Call, Serve, off_thread, validation};
use crate::http::{self, Response};
use crate::previews::{self, Model};
use crate::shared::Shared;

impl Serve for GetPreview {
    async fn serve(self, call: Call<'_>) -> Result<Response, Error> {
        RenderPreview::from(self).admit()?.serve(call).await
    }
}

impl Serve for RenderPreview {
    async fn serve(self, Call { shared, .. }: Call<'_>) -> Result<Response, Error> {
        let app = self.app.unwrap_or_default();
        let consent = self.confirmation.map(|it| previews::sample_consent(it, &app)).transpose()?;
        let name = self.template.as_ref().and_then(Value::as_str).map(str::to_owned);
        let template = template(self.template, &app, shared).await?;
        let notification = notification(self.data, &app, shared).await?;
        let mut notification = notification.overridden(self.overrides.unwrap_or_default())?;
        // A name is looked up as a delivery's is, since the notification shapes a built-in.
        let draft = template.filter(|_| name.is_none());
        notification.template = name.or(notification.template);
        let mut model = Model::of(notification, draft, shared).await?;
        model.card.consent = consent.map(Arc::new);
        let pose = Pose {
            theme: previews::theme_of(self.appearance),
            scale: self.scale.unwrap_or(2.0) as f32,
            stack_count: self.stack_count.unwrap_or(1) as usize,
            stack_expanded: self.stack_expanded == Some(true),
            reply: (self.replying == Some(true)).then(|| self.reply_sample.unwrap_or_default()),
        };
        let png =
            shared.studio.photograph(model, move |it, card, now| it.preview(card, &pose, now));
        png.await.map(http::png)
    }
}

/// `None` leaves the choice to the notification and its app.
async fn template(
    asked: Option<Value>,
    app: &AppId,
    shared: &Shared,
) -> Result<Option<Arc<Template>>, Error> {
    match asked {
        None => Ok(None),
        Some(Value::String(name)) => {
            shared.template(app, &name).await.map(Some).map_err(|it| it.with_field("template"))
        }
        Some(mut draft) => {
            if draft["name"].is_null() {
                draft["name"] = "draft".into();
            }
            off_thread(move || review(&draft, None).into_template()).await.map(|it| Some(it.into()))
        }
    }
}

async fn notification(
    data: Option<Value>,
    app: &AppId,
    shared: &Shared,
) -> Result<Notification, Error> {
    match data {
        Some(Value::Object(body)) => {
            let mut empty = Notification::default();
            empty.app = app.clone();
            empty.overridden(body)
        }
        Some(source) if source == "last" => newest(app.clone(), shared).await,
        _ => previews::sample(app, shared).await,
    }
}

async fn newest(app: AppId, shared: &Shared) -> Result<Notification, Error> {
    let none = Error::worded("data", format!("{app} has no notification in History"))
        .with_hint("Send one first, or use \"sample\".");
    let rows = shared.readers.read(move |database| database.search("", Some(&app), i64::MAX, 1));
    as_sent(rows.await?.pop().ok_or(none)?.1)
}

pub(super) fn as_sent(record: Record) -> Result<Notification, Error> {
    let mut notification = record.notification;
    // Herald's copy, since the sender's may have changed or gone.
    notification.image = record.image_path.map(|path| path.to_string_lossy().into_owned());
    notification.template = None;
    // What its own template supplied would otherwise beat the one that is being previewed.
    notification
        .overridden(record.from_template.into_iter().map(|key| (key, Value::Null)).collect())
}

impl Serve for RenderDesignerSnapshot {
    async fn serve(self, call: Call<'_>) -> Result<Response, Error> {
        let query = call.head.uri.query().unwrap_or_default();
        let (mut merged, asked) =
            (self.snapshot, decode::request::<GetDesignerSnapshot>("", query, b"")?);
        (merged.app, merged.template) =
            (merged.app.or(asked.app), merged.template.or(asked.template));
        (merged.width, merged.height) =
            (merged.width.or(asked.width), merged.height.or(asked.height));
        merged.select = merged.select.or(asked.select);
        merged.serve(call).await
    }
}

impl Serve for GetDesignerSnapshot {
    async fn serve(self, Call { shared, .. }: Call<'_>) -> Result<Response, Error> {
        let (width, height) = (self.width.unwrap_or(1100), self.height.unwrap_or(820));
        for (field, fits) in
            [("width", (600..=4000).contains(&width)), ("height", (400..=3000).contains(&height))]
        {
            if !fits {
                return Err(Error::worded(field, "width must be 600-4000 and height 400-3000"));
            }
        }
        let app = self.app.unwrap_or_else(|| OWN_APP.into());
        let template = template(self.template.map(Value::from), &app, shared).await?;
        let model = Model::of_samples(&app, template.clone(), shared).await?;
        let drawn = model.card.template.clone();
        let is_absent = |id: &&String| drawn.cells.iter().all(|cell| cell.id != **id);
        let unselectable = self.select.as_ref().filter(is_absent).map(|id| {
            TemplateIssue::warning(
                "select",
                format!("there is no cell '{}' to select", excerpt(id)),
            )
        });

        let mut checked = Arc::unwrap_or_clone(template.unwrap_or(drawn));
        checked.app = app;
        let (verdict, _) = validation::check(checked.document(), shared).await?;
        let issues = unselectable.into_iter().chain(verdict.errors).chain(verdict.warnings);
        let remarks = issues.map(|issue| Remark {
            is_error: issue.severity == Severity::Error,
            cell: issue.cell_id,
            text: issue.message,
        });
        let (width, height) = (width as u32, height as u32);
        let canvas = Canvas { width, height, selected: self.select, remarks: remarks.collect() };
        let png = shared
            .studio
            .photograph(model, move |it, card, now| it.designer_canvas(card, &canvas, now));
        png.await.map(http::png)
    }
}
