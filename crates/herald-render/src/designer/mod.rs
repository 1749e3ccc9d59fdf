//! A picture of the Designer: the banner, the grid that it is built on, and what is wrong with it.

mod blueprint;
mod checks;

use std::sync::Arc;

use herald_api::scene::Card;
use jiff::ZonedDateTime;
use vello_cpu::kurbo::{Rect, Size};

use crate::palette::{self, Palette};
use crate::pen::Pen;
use crate::sketch::Sketch;
use crate::text::Font;
use crate::{CardView, Image, Look, Renderer, Theme};

const SCALE: f32 = 2.0;
const BACKGROUND: palette::Color = palette::rgb(0xECEEF2);
// In points.
const BAR_HEIGHT: f64 = 44.0;
const MARGIN: f64 = 20.0;
/// Beside and above the grid, for the sizes of its tracks.
const RULER: f64 = 44.0;
/// What the headings, the ruler and the margins take of the stage's height.
const FURNITURE: f64 = 130.0;
const LARGEST_ZOOM: f64 = 1.5;
const SMALLEST_ZOOM: f64 = 0.25;

/// What the Designer shows besides the card.
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    /// In points. The image has twice as many pixels.
    pub width: u32,
    pub height: u32,
    /// The id of a cell.
    pub selected: Option<String>,
    pub remarks: Vec<Remark>,
}

/// An issue that validation found.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub is_error: bool,
    pub cell: Option<String>,
    pub text: String,
}

impl Renderer {
    pub fn designer_canvas(
        &mut self,
        card: Arc<Card>,
        canvas: &Canvas,
        now: &ZonedDateTime,
    ) -> Image {
        let [width, height] = [canvas.width, canvas.height]
            .map(|side| f64::from(side.clamp(1, 4000)) * f64::from(SCALE));
        let mut sketch = Sketch::new(width, height);
        let (palette, px) = (Palette::new(Theme::Light, None), |points| points * f64::from(SCALE));
        let panel = (width * 0.28).min(px(340.0)).round();
        let stage = Rect::new(0.0, px(BAR_HEIGHT), width - panel, height.max(px(BAR_HEIGHT)));
        sketch.fill(sketch.bounds(), 0.0, palette.card);
        sketch.fill(stage, 0.0, BACKGROUND);

        let mut design = self.design(&card, canvas, stage.size(), now);
        design.clip(stage.size().to_rect());
        sketch.align(design, stage, 0.5, 0.4);

        let pen = &mut pen(self);
        let rule = palette.primary.with_alpha(0.12);
        sketch.fill(Rect::new(0.0, stage.y0 - 1.0, width, stage.y0), 0.0, rule);
        sketch.fill(Rect::new(stage.x1, stage.y0, stage.x1 + 1.0, height), 0.0, rule);
        let bar = Rect::new(px(MARGIN), 0.0, width - px(MARGIN), stage.y0);
        sketch.align(title(pen, &card, bar.width()), bar, 0.0, 0.5);
        let side = Rect::new(stage.x1, stage.y0, width, height).inset(-px(16.0));
        sketch.place(checks::lay_out(pen, &card, canvas, side.size()), side.x0, side.y0);
        self.painter.paint_flat(&sketch)
    }

    /// The banner above its grid, both as large as `room` allows.
    fn design(
        &mut self,
        card: &Arc<Card>,
        canvas: &Canvas,
        room: Size,
        now: &ZonedDateTime,
    ) -> Sketch {
        let mut view = CardView::new(Arc::clone(card));
        let banner = f64::from(view.measure(self, &look_at(1.0), now).height);
        let grid = blueprint::lay_out(self, card, canvas, 1.0, now).size;
        let actual = Size::new(grid.width - 2.0 * RULER * f64::from(SCALE), banner + grid.height);
        let room = room - Size::new(2.0 * (RULER + MARGIN), FURNITURE) * f64::from(SCALE);
        let zoom = (room.width / actual.width).min(room.height / actual.height);
        let zoom = (zoom.clamp(SMALLEST_ZOOM, LARGEST_ZOOM) * 20.0).floor() / 20.0;

        let (look, grid) = (look_at(zoom), blueprint::lay_out(self, card, canvas, zoom, now));
        let drawing = view.draw(self, &Look { translucent: true, ..look }, now);
        let pen = &mut pen(self);
        let (left, font) = (pen.px(RULER), Font::semibold(11.0, pen.palette.secondary));
        let mut design = Sketch::new(grid.size.width, 0.0);
        let heading = format!("Preview · {:.0}%", zoom * 100.0);
        design.place(pen.label(&heading, &font, grid.size.width), left, 0.0);
        let (top, card_at) = (pen.px(22), drawing.card);
        let picture = Sketch::picture(Arc::new(drawing.image.into_pixmap()), 0.0, None);
        design.place(picture, left - f64::from(card_at.x), top - f64::from(card_at.y));

        let below = top + f64::from(card_at.height) + pen.px(28);
        design.place(pen.label(&caption(card), &font, grid.size.width), left, below);
        design.size.height = below + pen.px(20) + grid.size.height;
        design.place(grid, 0.0, below + pen.px(20));
        design
    }
}

fn look_at(zoom: f64) -> Look {
    Look::unbounded(Theme::Light, SCALE * zoom as f32)
}

/// For the Designer's own lines and words, which do not zoom.
fn pen(renderer: &mut Renderer) -> Pen<'_> {
    renderer.pen(&look_at(1.0), None)
}

fn title(pen: &mut Pen<'_>, card: &Card, width: f64) -> Sketch {
    let palette = pen.palette;
    let name = pen.label(&card.template.name, &Font::semibold(14.0, palette.primary), width / 2.0);
    let app = pen.label(card.app.as_str(), &Font::new(12.0, palette.secondary), width / 2.5);
    Sketch::row([name, app], pen.px(10))
}

fn caption(card: &Card) -> String {
    let Some(grid) = &card.template.grid else { return String::new() };
    let counted =
        |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (columns, rows) = (counted(grid.cols, "column"), counted(grid.rows, "row"));
    format!("Grid · {columns}, {rows}, {} pt wide", grid.width)
}
