//! What each kind of component shows for a card, and how it looks.

use herald_api::scene::Card;
use herald_api::template::{self, Align, Badge, Component, IconButton, TextAlign, TextStyle};
use lucide_icons::Icon;
use parley::Alignment;

use super::actions::{Share, icon_button_action};
use super::{Composer, controls, time};
use crate::sketch::Sketch;
use crate::symbol;
use crate::text::{Flow, Font, Markup};

/// A question has to be read to be answered, so these outrank any lower limit in the template.
const QUESTION_TITLE_LINES: u32 = 6;
const QUESTION_BODY_LINES: u32 = 12;

/// A component with its bindings filled in.
pub(super) struct Content<'a> {
    component: &'a Component,
    text: String,
    share: Share<'a>,
    pub(super) is_empty: bool,
}

impl Composer<'_> {
    pub(super) fn content<'t>(&self, component: &'t Component, share: Share<'t>) -> Content<'t> {
        let fields = &self.card.fields;
        let present = |is_present: bool| is_present.then(String::new);
        let text = match component {
            Component::Text(text) => text.binding.as_ref().and_then(|it| it.fill(fields)),
            Component::Progress(_)
            | Component::Button(_)
            | Component::Rive(_)
            | Component::Lottie(_) => None,
            Component::Badge(Badge { binding, .. }) => binding.fill(fields),
            Component::Timestamp(timestamp) => time::describe(timestamp, self.card, self.now),
            Component::Image(image) => {
                let is_own =
                    image.binding.as_ref().is_none_or(|it| it.as_str().trim() == "{image}");
                present(is_own && self.picture.is_some())
            }
            Component::IconButton(button) => {
                present(icon_button_action(button, self.card).is_some())
            }
            Component::Actions(_) => present(!share.is_empty()),
            Component::StackBadge(_) => self.state.stacking.count().map(|it| it.to_string()),
            Component::IssuerIcon(_) | Component::Spacer => present(true),
        };
        Content { component, is_empty: text.is_none(), text: text.unwrap_or_default(), share }
    }

    /// How wide the content would like to be, up to `limit`.
    pub(super) fn ideal_width(&mut self, content: &Content<'_>, limit: f64) -> f64 {
        match content.component {
            Component::Image(_) => self.pen.px(48),
            _ => self.component(content, limit, None).size.width,
        }
    }

    /// The content at `width`. Without the cell's alignment it is being measured, and hugs.
    pub(super) fn component(
        &mut self,
        content: &Content<'_>,
        width: f64,
        align: Option<Align>,
    ) -> Sketch {
        let text = &content.text;
        let sketch = match content.component {
            Component::Text(component) => self.text(component, text, width, align),
            Component::Image(image) => self.image(image, width, content.is_empty),
            Component::IssuerIcon(icon) => self.issuer_icon(icon),
            Component::Timestamp(timestamp) => self.timestamp(timestamp, text, width),
            Component::Badge(badge) => self.badge(badge, text, width),
            Component::StackBadge(badge) => self.stack_badge(badge, text, width),
            Component::IconButton(button) => self.icon_button(button),
            Component::Actions(component) => self.actions(component, &content.share, width, align),
            Component::Progress(_)
            | Component::Button(_)
            | Component::Rive(_)
            | Component::Lottie(_)
            | Component::Spacer => Sketch::default(),
        };
        if content.is_empty { Sketch::new(sketch.size.width, sketch.size.height) } else { sketch }
    }

    fn text(
        &mut self,
        text: &template::Text,
        filled: &str,
        width: f64,
        align: Option<Align>,
    ) -> Sketch {
        let style = text.style.unwrap_or(TextStyle::Body);
        let mut font = self.font(style, text.font_size, text.color.as_deref());
        font.weight = text.weight.unwrap_or(font.weight);
        let alignment = align.map(|cell| match (text.alignment, cell.horizontal()) {
            (Some(TextAlign::Leading), _) | (None, 0.0) => Alignment::Start,
            (Some(TextAlign::Trailing), _) | (None, 1.0) => Alignment::End,
            _ => Alignment::Center,
        });
        let flow = Flow {
            line_limit: self.line_limit(style, text.max_lines),
            alignment,
            spacing: self.pen.px(text.line_spacing.unwrap_or(0.0).clamp(0.0, 64.0)),
            markup: markup_of(text, self.card),
            ..Flow::wrapped(width, self.room)
        };
        let mut sketch = self.pen.text(filled, &font, &flow);
        sketch.size.height = sketch.size.height.max(font.line_height(self.pen.scale));
        sketch
    }

    fn line_limit(&self, style: TextStyle, own: Option<u32>) -> usize {
        if self.state.expanded {
            return usize::MAX;
        }
        let (usual, for_question) = match style {
            TextStyle::Title => (2, QUESTION_TITLE_LINES),
            TextStyle::Body => {
                (self.card.template.max_body_lines.clamp(1, 30) as u32, QUESTION_BODY_LINES)
            }
            TextStyle::Subtitle => (2, 1),
            TextStyle::Caption => (1, 1),
            TextStyle::Mono => (4, 1),
        };
        let least = if self.card.prompt.is_some() { for_question } else { 1 };
        own.unwrap_or(usual).max(least) as usize
    }

    fn font(&self, style: TextStyle, size: Option<f32>, color: Option<&str>) -> Font {
        let palette = &self.pen.palette;
        let font = match style {
            TextStyle::Title => Font::semibold(13.0, palette.primary),
            TextStyle::Subtitle => Font::new(12.0, palette.secondary),
            TextStyle::Body => Font::new(12.0, palette.primary),
            TextStyle::Caption => Font::new(10.0, palette.secondary),
            TextStyle::Mono => Font { monospaced: true, ..Font::new(11.0, palette.primary) },
        };
        let size = size.map_or(font.size, |size| size.clamp(6.0, 72.0).into());
        Font { size, color: palette.ink(color).unwrap_or(font.color), ..font }
    }

    fn timestamp(&mut self, timestamp: &template::Timestamp, text: &str, width: f64) -> Sketch {
        let style = timestamp.style.unwrap_or(TextStyle::Caption);
        let font = self.font(style, timestamp.font_size, timestamp.color.as_deref());
        Sketch { is_cut: false, ..self.pen.label(text, &font, width) }
    }

    fn icon_button(&mut self, button: &IconButton) -> Sketch {
        let points = f64::from(button.size.unwrap_or(18.0).clamp(8.0, 128.0));
        let Some((target, action)) = icon_button_action(button, self.card) else {
            return Sketch::new(self.pen.px(points), self.pen.px(points));
        };
        let icon = self.symbol(Some(&button.symbol)).unwrap_or(Icon::CircleQuestionMark);
        let color =
            self.pen.palette.ink(button.color.as_deref()).unwrap_or(self.pen.palette.secondary);
        let label = button.tooltip.as_deref().unwrap_or(&action.label);
        controls::round_button(&mut self.pen, target, label, icon, points, color)
    }

    pub(super) fn symbol(&self, symbol: Option<&template::Symbol>) -> Option<Icon> {
        symbol::resolve(symbol?, &self.card.fields)
    }
}

pub(crate) fn markup_of(text: &template::Text, card: &Card) -> Markup {
    match text.markdown.unwrap_or(matches!(text.style, None | Some(TextStyle::Body))) {
        false => Markup::None,
        true if card.prompt.is_some() => Markup::LinksAndCode,
        true => Markup::Inline,
    }
}
