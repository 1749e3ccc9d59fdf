//! The `text` component.

mod filling;
mod markup;
mod notation;
mod style;
mod visible;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

pub use filling::FilledLine;
pub use style::RunStyle;
pub use visible::{Spelling, reorders_text, spell_out, spelled_out};

use super::{Binding, EmptyBehavior};

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Text {
    /// May hold markup and line breaks.
    pub binding: Option<Binding>,
    /// Replaces `binding`.
    pub lines: Option<Vec<Line>>,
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

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub align: Option<TextAlign>,
    pub runs: Vec<Run>,
}

/// A stretch of a line in one style. What it leaves unset, it inherits.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// May hold markup, which beats the keys below.
    pub text: Option<Binding>,
    /// `{x}` or `x`. It follows `text`.
    pub token: Option<String>,
    pub weight: Option<Weight>,
    pub italic: Option<bool>,
    pub font: Option<FontFamily>,
    pub size: Option<f32>,
    pub color: Option<String>,
    pub underline: Option<bool>,
    pub strike: Option<bool>,
}

impl Run {
    /// The name in `token`, without its braces.
    pub fn token_name(&self) -> Option<&str> {
        let name = self.token.as_deref()?.trim().trim_start_matches('{').trim_end_matches('}');
        Some(name).filter(|name| !name.is_empty())
    }
}

keywords! {
    TextStyle {
        Title = "title",
        Subtitle = "subtitle",
        Body = "body",
        Caption = "caption",
        Mono = "mono",
    }
}

keywords! {
    Weight {
        Regular = "regular",
        Medium = "medium",
        Semibold = "semibold",
        Bold = "bold",
    }
}

keywords! {
    FontFamily {
        Sans = "sans",
        Mono = "mono",
        Serif = "serif",
        Rounded = "rounded",
    }
}

keywords! {
    TextAlign {
        Leading = "leading",
        Center = "center",
        Trailing = "trailing",
    }
}
