//! Pictures of banners, drawn with no display.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

use super::validation::claim_draft;
use super::{Document, text_at};
use crate::limits::{self, fit, require_app};
use crate::operation::Request;
use crate::{AppId, Error};

/// A picture, as the bytes of a PNG file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Png(#[schemars(with = "String", extend("contentMediaType" = "image/png"))] Vec<u8>);

impl Png {
    /// `None` unless the bytes begin as a PNG file does.
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        (bytes.starts_with(b"\x89PNG\r\n\x1a\n") && bytes.len() > 24).then_some(Self(bytes))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> (u32, u32) {
        let number_at = |offset: usize| {
            let bytes = self.0.get(offset..).and_then(<[u8]>::first_chunk);
            bytes.map_or(0, |bytes| u32::from_be_bytes(*bytes))
        };
        (number_at(16), number_at(20))
    }
}

vocabulary! {
    /// The theme that a preview is drawn in.
    Appearance {
        Light = "light",
        Dark = "dark",
    }
}

/// Draws a banner as the screen would, and shows and stores nothing. Pictures on the web are left
/// blank.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RenderPreview {
    /// Required, unless an inline template names it.
    pub app: Option<AppId>,
    /// A name, or a whole template. Default: the app's default one.
    pub template: Option<Value>,
    /// `"sample"` (the default), `"last"` for the app's newest notification, or an object that is
    /// read as a notification is.
    pub data: Option<Value>,
    /// Changes single keys of `data`. Null or blank text removes one.
    pub overrides: Option<Document>,
    /// Default: light.
    pub appearance: Option<Appearance>,
    /// Pixels per point: 1 to 3. Default: 2.
    pub scale: Option<f64>,
    /// 1 to 99. Above 1, the top of a stack is drawn.
    pub stack_count: Option<i64>,
    /// Draws that stack open.
    pub stack_expanded: Option<bool>,
    /// Draws the reply field.
    pub replying: Option<bool>,
    /// The text in that field.
    pub reply_sample: Option<String>,
    /// Draws one of Herald's own questions: a kind, such as `"command"`, or an object with `kind`.
    pub confirmation: Option<Value>,
}

impl RenderPreview {
    pub fn new(app: impl Into<AppId>) -> Self {
        Self { app: Some(app.into()), ..Self::default() }
    }
}

impl Request for RenderPreview {
    fn admit(mut self) -> Result<Self, Error> {
        self.app.take_if(|app| app.as_str().trim().is_empty());
        self.template.take_if(|name| name.as_str().is_some_and(|name| name.trim().is_empty()));
        match (&mut self.template, &self.app) {
            (Some(Value::Object(draft)), Some(app)) => claim_draft(draft, app)?,
            (Some(Value::Object(draft)), None) => {
                self.app = draft.get("app").and_then(Value::as_str).map(AppId::from);
            }
            (None | Some(Value::String(_)), _) => {}
            _ => return Err(Error::invalid("template", "expected a name or an object")),
        }
        require_app(&self.app.clone().unwrap_or_default())?;
        if self.data.as_ref().is_some_and(|it| !it.is_object() && it != "sample" && it != "last") {
            return Err(Error::invalid("data", r#"expected "sample", "last" or an object"#));
        }
        if let Some(Appearance::Other(_)) = self.appearance {
            return Err(Error::not_among("appearance", Appearance::WORDS));
        }
        if self.scale.is_some_and(|scale| !(1.0..=3.0).contains(&scale)) {
            return Err(Error::invalid("scale", "expected 1 to 3"));
        }
        if self.stack_count.is_some_and(|count| !(1..=99).contains(&count)) {
            return Err(Error::invalid("stackCount", "expected 1 to 99"));
        }
        fit("replySample", self.reply_sample.as_deref(), limits::REPLY_TEXT).map(|()| self)
    }

    fn paths(&mut self) -> Vec<&mut String> {
        let data = self.data.as_mut().and_then(Value::as_object_mut);
        let bodies = data.into_iter().chain(&mut self.overrides);
        bodies.filter_map(|body| text_at(body, "image")).collect()
    }
}

/// Draws a banner from the app's sample data.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GetPreview {
    pub app: AppId,
    /// Default: the app's default template.
    pub template: Option<String>,
    /// Default: light.
    pub appearance: Option<Appearance>,
    /// Pixels per point: 1 to 3. Default: 2.
    pub scale: Option<f64>,
    /// 1 to 99. Above 1, the top of a stack is drawn.
    pub stack_count: Option<i64>,
    /// Draws that stack open.
    pub stack_expanded: Option<bool>,
}

impl Request for GetPreview {}

impl From<GetPreview> for RenderPreview {
    fn from(request: GetPreview) -> Self {
        let GetPreview { app, template, appearance, scale, stack_count, stack_expanded } = request;
        let template = template.map(Value::from);
        Self { template, appearance, scale, stack_count, stack_expanded, ..Self::new(app) }
    }
}

/// Draws a template on the Designer's canvas, with its tracks, cell ids and issues, at twice the
/// given size.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetDesignerSnapshot {
    /// Default: Herald's own app.
    pub app: Option<AppId>,
    /// Default: the app's default template.
    pub template: Option<String>,
    /// The id of a cell to mark.
    pub select: Option<String>,
    /// 600 to 4000. Default: 1100.
    pub width: Option<i64>,
    /// 400 to 3000. Default: 820.
    pub height: Option<i64>,
}

impl Request for GetDesignerSnapshot {}

/// Draws the Designer's canvas. The body's keys beat those of the query.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RenderDesignerSnapshot {
    #[serde(flatten)]
    pub snapshot: GetDesignerSnapshot,
}

impl Request for RenderDesignerSnapshot {}
