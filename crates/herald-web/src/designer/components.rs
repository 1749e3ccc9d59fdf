//! The components as the palette offers them, and what each starts as.

use herald_api::manifest::FieldKind;
use herald_api::{Asset, AssetKind};
use serde_json::{Value, json};

use super::desk::Desk;
use super::roster;

#[derive(Clone, Copy)]
pub(super) struct Kind {
    /// Its `type`.
    pub(super) word: &'static str,
    pub(super) name: &'static str,
    pub(super) icon: &'static str,
}

pub(super) const KINDS: [Kind; 13] = [
    kind("text", "Text", "type"),
    kind("image", "Image", "image"),
    kind("issuerIcon", "App icon", "app-window"),
    kind("timestamp", "Time", "clock"),
    kind("button", "Button", "rectangle-horizontal"),
    kind("actions", "Actions", "rectangle-ellipsis"),
    kind("iconButton", "Icon button", "circle-x"),
    kind("badge", "Badge", "tag"),
    kind("stackBadge", "Stack count", "layers"),
    kind("progress", "Progress", "loader"),
    kind("lottie", "Lottie", "sparkles"),
    kind("rive", "Rive", "clapperboard"),
    kind("spacer", "Spacer", "move-horizontal"),
];

const fn kind(word: &'static str, name: &'static str, icon: &'static str) -> Kind {
    Kind { word, name, icon }
}

impl Kind {
    pub(super) fn of(component: &Value) -> Self {
        let unknown = kind("", "Unknown", "circle-dashed");
        KINDS.into_iter().find(|kind| component["type"] == kind.word).unwrap_or(unknown)
    }

    /// One that shows something at once.
    pub(super) fn starter(self, desk: &Desk) -> Value {
        let mut component = match self.word {
            "text" => json!({"binding": "{title}", "style": "title"}),
            "image" => json!({"binding": "{image}", "cornerRadius": 10, "aspectRatio": 1}),
            "badge" => json!({"binding": "New"}),
            "progress" => json!({"binding": "{progress}"}),
            "iconButton" => json!({"symbol": "xmark", "action": dismissal()}),
            "button" => match roster::shown(desk).first() {
                Some(entry) => json!({"actionRef": entry.id}),
                None => json!({"action": dismissal()}),
            },
            "lottie" | "rive" => {
                let asset = desk.assets.iter().find(|asset| asset.kind.as_str() == self.word);
                asset.map_or_else(|| json!({}), playing)
            }
            _ => json!({}),
        };
        component["type"] = self.word.into();
        component
    }
}

pub(super) fn dismissal() -> Value {
    json!({"id": "dismiss", "label": "Dismiss", "kind": "dismiss"})
}

pub(super) fn playing(asset: &Asset) -> Value {
    let (key, name) = reference_to(asset);
    json!({"type": asset.kind, key: name, "height": 48})
}

/// The key by which a component names an animation, and its value.
pub(super) fn reference_to(asset: &Asset) -> (&'static str, &str) {
    match &asset.id {
        Some(id) if asset.declared == Some(true) => ("asset", id),
        _ => ("path", &asset.file),
    }
}

pub(super) fn is_animation(asset: &&Asset) -> bool {
    asset.kind != AssetKind::Image
}

pub(super) fn suited_to(field: &str, kind: FieldKind) -> Value {
    let binding = format!("{{{field}}}");
    match (kind, field) {
        (_, "stack.count") => json!({"type": "stackBadge"}),
        (FieldKind::Image, _) => {
            json!({"type": "image", "binding": binding, "cornerRadius": 10, "aspectRatio": 1})
        }
        (FieldKind::Date, _) => json!({"type": "timestamp", "binding": binding}),
        (FieldKind::Number | FieldKind::Bool, _) => json!({"type": "badge", "binding": binding}),
        (_, "title" | "subtitle") => json!({"type": "text", "binding": binding, "style": field}),
        _ => json!({"type": "text", "binding": binding}),
    }
}
