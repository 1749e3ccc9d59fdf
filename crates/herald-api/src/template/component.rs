//! What a cell can hold.
//!
//! An optional key stays `None` until an author sets it, so a template is stored as it was written.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::Binding;
use crate::action::Action;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Component {
    Text(Text),
    Image(Image),
    IssuerIcon(IssuerIcon),
    Timestamp(Timestamp),
    Badge(Badge),
    StackBadge(StackBadge),
    IconButton(IconButton),
    Actions(Actions),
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
            | Self::IconButton(IconButton { empty_behavior, .. })
            | Self::Actions(Actions { empty_behavior, .. }) => *empty_behavior,
            Self::IssuerIcon(_) | Self::Spacer => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum EmptyBehavior {
    Collapse,
    /// Stays invisible, and keeps its size.
    Keep,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Text {
    pub binding: Binding,
    pub style: Option<TextStyle>,
    pub max_lines: Option<u32>,
    pub font_size: Option<f32>,
    pub weight: Option<Weight>,
    pub color: Option<String>,
    /// Extra room between logical lines.
    pub line_spacing: Option<f32>,
    pub alignment: Option<TextAlign>,
    /// Whether the filled text is inline Markdown. Unless set, only `body` text is.
    pub markdown: Option<bool>,
    pub empty_behavior: Option<EmptyBehavior>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TextStyle {
    Title,
    Subtitle,
    Body,
    Caption,
    Mono,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Weight {
    Regular,
    Medium,
    Semibold,
    Bold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TextAlign {
    Leading,
    Center,
    Trailing,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Image {
    /// `{image}` unless set.
    pub binding: Option<Binding>,
    pub fit: Option<Fit>,
    pub corner_radius: Option<f32>,
    /// Width over height; the picture's own unless set.
    pub aspect_ratio: Option<f32>,
    /// Beats the ratio.
    pub height: Option<f32>,
    pub empty_behavior: Option<EmptyBehavior>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fit {
    /// Crops.
    #[default]
    Cover,
    /// Letterboxes.
    Fit,
    /// Stretches.
    Fill,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct IssuerIcon {
    pub size: Option<f32>,
    pub shape: Option<IconShape>,
    pub corner_radius: Option<f32>,
    /// Replaces the app's icon.
    pub symbol: Option<Symbol>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum IconShape {
    Rounded,
    Circle,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
pub struct StackBadge {
    /// The capsule's fill.
    pub color: Option<String>,
    pub text_color: Option<String>,
    pub empty_behavior: Option<EmptyBehavior>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct IconButton {
    pub symbol: Symbol,
    /// Beats `action_ref`.
    pub action: Option<ActionChoice>,
    pub action_ref: Option<String>,
    pub size: Option<f32>,
    pub color: Option<String>,
    /// Also the accessible name; the action's label unless set.
    pub tooltip: Option<String>,
    pub empty_behavior: Option<EmptyBehavior>,
}

/// The action of a single button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ActionChoice {
    /// The id of one of the banner's actions.
    Ref(String),
    Inline(Action),
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Actions {
    pub source: Option<ActionsSource>,
    /// The ids to show, in order. Without any, every action that no other cell claims.
    pub include: Option<Vec<String>>,
    pub layout: Option<ActionsLayout>,
    pub wrap: Option<bool>,
    pub max_visible: Option<u32>,
    pub align: Option<ActionsAlign>,
    pub spacing: Option<f32>,
    /// For buttons whose action has none.
    pub symbol: Option<Symbol>,
    pub empty_behavior: Option<EmptyBehavior>,
}

/// Whose actions a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ActionsSource {
    Issuer,
    Template,
    Merged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ActionsLayout {
    Wrap,
    Stack,
    Row,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ActionsAlign {
    Leading,
    Center,
    Trailing,
    SpaceBetween,
}

/// An icon by its SF Symbols name, such as `xmark`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Symbol {
    Name(Binding),
    Object { name: Binding },
}

impl Symbol {
    pub fn name(&self) -> &Binding {
        let (Self::Name(name) | Self::Object { name }) = self;
        name
    }
}
