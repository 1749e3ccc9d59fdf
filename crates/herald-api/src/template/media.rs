//! The components that show a file, and the files that they need.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Binding, Component, EmptyBehavior, Template, Trigger};
use crate::fields::Fields;

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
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

impl Image {
    /// Whether it shows the notification's own picture.
    pub fn is_the_notifications(&self) -> bool {
        self.binding.as_ref().is_none_or(|it| it.as_str().trim() == "{image}")
    }
}

keywords! {
    #[derive(Default)]
    Fit {
        /// Crops.
        #[default]
        Cover = "cover",
        /// Letterboxes.
        Fit = "fit",
        /// Stretches.
        Fill = "fill",
    }
}

/// What Rive and Lottie components have in common.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Animation {
    /// The id of one of the app's assets. Beats `path`.
    pub asset: Option<String>,
    pub path: Option<String>,
    #[serde(rename = "loop")]
    pub loops: Option<bool>,
    pub aspect_ratio: Option<f32>,
    pub height: Option<f32>,
    pub empty_behavior: Option<EmptyBehavior>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rive {
    #[serde(flatten)]
    pub animation: Animation,
    pub artboard: Option<String>,
    pub state_machine: Option<String>,
    pub input_bindings: Option<BTreeMap<String, Binding>>,
    #[serde(flatten)]
    pub trigger: Trigger,
}

keywords! {
    #[derive(PartialOrd, Ord)]
    AnimationFormat {
        Rive = "rive",
        Lottie = "lottie",
    }
}

/// A file that a cell shows, as the template names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    /// A path, or a `file:`, `data:` or web address.
    Picture(String),
    Asset(AnimationFormat, String),
    Path(AnimationFormat, String),
}

impl Animation {
    pub fn source(&self, format: AnimationFormat) -> Option<Source> {
        let given = |name: &Option<String>| name.clone().filter(|it| !it.trim().is_empty());
        let asset = given(&self.asset).map(|id| Source::Asset(format, id));
        asset.or_else(|| Some(Source::Path(format, given(&self.path)?)))
    }
}

impl Component {
    pub fn animation(&self) -> Option<(AnimationFormat, &Animation)> {
        match self {
            Self::Rive(rive) => Some((AnimationFormat::Rive, &rive.animation)),
            Self::Lottie(animation) => Some((AnimationFormat::Lottie, animation)),
            _ => None,
        }
    }

    /// The file that it shows, unless that is the notification's own picture.
    pub fn source(&self, fields: &Fields) -> Option<Source> {
        match self {
            Self::Image(image) if image.is_the_notifications() => None,
            Self::Image(image) => image.binding.as_ref()?.fill(fields).map(Source::Picture),
            other => other.animation().and_then(|(format, animation)| animation.source(format)),
        }
    }
}

impl Template {
    /// The files that a banner with these fields needs, besides the notification's own picture.
    pub fn sources(&self, fields: &Fields) -> BTreeSet<Source> {
        self.drawn_cells().iter().filter_map(|cell| cell.component.source(fields)).collect()
    }
}
