//! Hands each kind of component to the code that draws it.

use herald_api::template::{Align, Component, Progress, Symbol, SymbolWeight};

use super::Composer;
use super::plan::Content;
use crate::sketch::Sketch;
use crate::symbol::{Icon, share_of};

// In points.
const IDEAL_IMAGE_WIDTH: f64 = 48.0;
/// The most that one asks of its column, where a long one would squeeze out the title.
const WIDEST_BADGE: f64 = 140.0;
const IDEAL_BAR_WIDTH: f64 = 120.0;
const LEAST_BAR_WIDTH: f64 = 40.0;

impl Composer<'_> {
    /// How wide the content would like to be, up to `limit`.
    pub(super) fn ideal_width(&mut self, content: &Content<'_>, limit: f64) -> f64 {
        match &content.cell.component {
            Component::Image(_) => self.pen.px(IDEAL_IMAGE_WIDTH),
            Component::Progress(_) => self.pen.px(IDEAL_BAR_WIDTH),
            Component::Badge(_) => {
                self.component(content, limit.min(self.pen.px(WIDEST_BADGE)), None).size.width
            }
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
        let Content { cell, value, share, .. } = content;
        let action = share.actions.first().copied();
        let sketch = match &cell.component {
            Component::Text(text) => self.text(text, &content.lines, width, align),
            Component::Image(image) => self.image(image, content.picture, width),
            Component::IssuerIcon(icon) => self.issuer_icon(icon).with_tip(&self.card.app_name),
            Component::Timestamp(timestamp) => {
                self.timestamp(timestamp, content.has_speaker, width)
            }
            Component::Badge(badge) => self.badge(badge, value, width),
            Component::StackBadge(badge) => self.stack_badge(badge, value, width),
            Component::Progress(progress) => self.progress(progress, value, width),
            Component::Button(button) => self.single_button(button, action, width),
            Component::IconButton(button) => self.icon_button(button, action),
            Component::Actions(actions) => self.actions(actions, share, width, align),
            Component::Rive(rive) => self.rive(&rive.animation, action, width, align.is_none()),
            Component::Lottie(animation) => self.lottie(animation, width, align.is_none()),
            Component::Spacer => Sketch::default(),
        };
        if content.is_empty { Sketch::new(sketch.size.width, sketch.size.height) } else { sketch }
    }

    pub(super) fn symbol(&self, symbol: Option<&Symbol>, weight: SymbolWeight) -> Option<Icon> {
        Icon::of(symbol?, &self.card.fields, weight)
    }

    fn progress(&self, progress: &Progress, value: &str, width: f64) -> Sketch {
        let palette = &self.pen.palette;
        let height = self.pen.px(progress.height.unwrap_or(4.0).clamp(1.0, 400.0)).max(1.0);
        let mut bar = Sketch::new(width.max(self.pen.px(LEAST_BAR_WIDTH)), height);
        let Some(share) = share_of(value) else { return bar };
        let (track, radius) = (bar.bounds(), height / 2.0);
        bar.fill(track, radius, palette.primary.with_alpha(0.1));
        if share > 0.0 {
            // Any shorter, and its round ends would not fit the track's.
            let length = (track.width() * share).round().max(height.min(track.width()));
            let color = palette.ink(progress.color.as_deref()).unwrap_or(palette.accent);
            bar.fill(track.with_size((length, height)), radius, color);
        }
        bar
    }
}
