//! What a cell can hold.
//!
//! An optional key stays `None` until an author sets it, so a template is stored as it was written.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{
    Actions, Animation, Binding, IconButton, Image, Rive, SingleButton, Symbol, Text, TextStyle,
    Trigger,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Component {
    Text(Text),
    Image(Image),
    IssuerIcon(IssuerIcon),
    Timestamp(Timestamp),
    Badge(Badge),
    StackBadge(StackBadge),
    Progress(Progress),
    Button(SingleButton),
    IconButton(IconButton),
    Actions(Actions),
    Rive(Rive),
    Lottie(Animation),
    /// Holds its tracks open.
    Spacer,
}

impl Component {
    /// What the cell does when it has nothing to show, if the author said.
    pub fn empty_behavior(&self) -> Option<EmptyBehavior> {
        match self {
            Self::Text(Text { empty_behavior, .. })
            | Self::Image(Image { empty_behavior, .. })
            | Self::Timestamp(Timestamp { empty_behavior, .. })
            | Self::Badge(Badge { empty_behavior, .. })
            | Self::StackBadge(StackBadge { empty_behavior, .. })
            | Self::Progress(Progress { empty_behavior, .. })
            | Self::Button(SingleButton { empty_behavior, .. })
            | Self::IconButton(IconButton { empty_behavior, .. })
            | Self::Actions(Actions { empty_behavior, .. }) => *empty_behavior,
            Self::IssuerIcon(_) | Self::Rive(_) | Self::Lottie(_) | Self::Spacer => None,
        }
    }

    /// What pressing it does, if it is a single control.
    pub fn trigger(&self) -> Option<&Trigger> {
        match self {
            Self::Button(SingleButton { trigger, .. })
            | Self::IconButton(IconButton { trigger, .. })
            | Self::Rive(Rive { trigger, .. }) => Some(trigger),
            _ => None,
        }
    }
}

keywords! {
    EmptyBehavior {
        Collapse = "collapse",
        /// Stays invisible, and keeps its size.
        Keep = "keep",
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IssuerIcon {
    pub size: Option<f32>,
    pub shape: Option<IconShape>,
    pub corner_radius: Option<f32>,
    /// Replaces the app's icon.
    pub symbol: Option<Symbol>,
}

keywords! {
    IconShape {
        Rounded = "rounded",
        Circle = "circle",
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Timestamp {
    /// The time of delivery unless set.
    pub binding: Option<Binding>,
    pub relative: Option<bool>,
    pub style: Option<TextStyle>,
    pub color: Option<String>,
    pub font_size: Option<f32>,
    pub empty_behavior: Option<EmptyBehavior>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Badge {
    pub binding: Binding,
    /// The capsule's fill.
    pub color: Option<String>,
    pub text_color: Option<String>,
    pub symbol: Option<Symbol>,
    pub empty_behavior: Option<EmptyBehavior>,
}

/// Shows how many banners the stack holds, and opens or collapses it. Empty outside a stack.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StackBadge {
    /// The capsule's fill.
    pub color: Option<String>,
    pub text_color: Option<String>,
    pub empty_behavior: Option<EmptyBehavior>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    /// A fraction, or a percentage if it ends in `%` or is above 1.
    pub binding: Binding,
    pub color: Option<String>,
    pub height: Option<f32>,
    pub empty_behavior: Option<EmptyBehavior>,
}
