//! Draws what `velato` asks for on the CPU.

use velato::RenderSink;
use velato::model::{ImageAsset, fixed};
use vello_cpu::kurbo::{Affine, BezPath, Shape};
use vello_cpu::peniko::{BlendMode, Brush};
use vello_cpu::{Pixmap, RenderContext, Resources};

/// In pixels. A shape that reaches further is left out, since it would take long to flatten.
const FURTHEST_REACH: f64 = 50_000.0;
/// The pixels that one frame may cover, counting each shape and layer by its box.
const MOST_PIXELS: f64 = 100e6;
/// Each open layer has a buffer.
const MOST_OPEN_LAYERS: usize = 32;

pub(super) struct Sink {
    canvas: RenderContext,
    /// For each layer that was asked for, whether it was opened.
    layers: Vec<bool>,
    pixels: f64,
}

impl Sink {
    pub(super) fn new(width: u16, height: u16) -> Self {
        Self { canvas: RenderContext::new(width, height), layers: Vec::new(), pixels: 0.0 }
    }

    pub(super) fn finish(mut self) -> Pixmap {
        self.canvas.flush();
        let mut pixmap = Pixmap::new(self.canvas.width(), self.canvas.height());
        self.canvas.render(&mut pixmap, &mut Resources::new());
        pixmap
    }

    /// Sets the transform, and returns the path unless it is more than a frame can afford.
    fn admit(&mut self, transform: Affine, shape: &impl Shape, stroke: f64) -> Option<BezPath> {
        let bounds = transform.transform_rect_bbox(shape.bounding_box().inflate(stroke, stroke));
        let edges = [bounds.x0, bounds.y0, bounds.x1, bounds.y1];
        if !edges.iter().all(|edge| edge.abs() < FURTHEST_REACH) {
            return None;
        }
        let (width, height) = (self.canvas.width().into(), self.canvas.height().into());
        self.pixels += bounds.width().min(width) * bounds.height().min(height);
        self.canvas.set_transform(transform);
        (self.pixels <= MOST_PIXELS).then(|| shape.to_path(0.1))
    }

    fn open(&mut self, transform: Affine, shape: &impl Shape, blend: Option<(BlendMode, f32)>) {
        let has_room = self.layers.len() < MOST_OPEN_LAYERS;
        let clip = self.admit(transform, shape, 0.0).filter(|_| has_room);
        if let Some(clip) = &clip {
            let (blend, opacity) = blend.unzip();
            self.canvas.push_layer(Some(clip), blend, opacity, None, None);
        }
        self.layers.push(clip.is_some());
    }
}

impl RenderSink for Sink {
    fn push_layer(
        &mut self,
        blend: impl Into<BlendMode>,
        alpha: f32,
        transform: Affine,
        shape: &impl Shape,
    ) {
        self.open(transform, shape, Some((blend.into(), alpha)));
    }

    fn push_clip_layer(&mut self, transform: Affine, shape: &impl Shape) {
        self.open(transform, shape, None);
    }

    fn pop_layer(&mut self) {
        if self.layers.pop() == Some(true) {
            self.canvas.pop_layer();
        }
    }

    fn draw(
        &mut self,
        stroke: Option<&fixed::Stroke>,
        transform: Affine,
        brush: &fixed::Brush,
        shape: &impl Shape,
    ) {
        let reach = stroke.map_or(0.0, |stroke| stroke.width.abs());
        let Some(path) = self.admit(transform, shape, reach) else { return };
        match brush {
            Brush::Solid(color) => self.canvas.set_paint(*color),
            Brush::Gradient(gradient) => self.canvas.set_paint(gradient.clone()),
            Brush::Image(_) => return,
        }
        match stroke {
            Some(stroke) => {
                self.canvas.set_stroke(stroke.clone());
                self.canvas.stroke_path(&path);
            }
            None => self.canvas.fill_path(&path),
        }
    }

    /// An image layer names a file or an address, and an animation may reach neither.
    fn draw_image(&mut self, _: &ImageAsset, _: Affine, _: f64) {}
}
