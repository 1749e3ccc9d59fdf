//! Keys of a notification's `metadata` that change how its banner is drawn.

use serde_json::Value;

use crate::scene::Card;
use crate::{FieldValue, Notification};

/// When true, no text of the banner is read as Markdown.
pub const PLAIN_TEXT: &str = "plainText";
/// When true, a built-in layout draws the field [`PROGRESS`] as a bar.
pub const SHOW_PROGRESS: &str = "showProgress";
pub const PROGRESS: &str = "progress";

impl Card {
    pub fn is_plain_text(&self) -> bool {
        self.fields.get(PLAIN_TEXT) == Some(&FieldValue::Bool(true))
    }
}

impl Notification {
    #[doc(hidden)]
    pub fn switches_on(&self, key: &str) -> bool {
        self.metadata.as_ref().and_then(|it| it.get(key)) == Some(&Value::Bool(true))
    }
}
