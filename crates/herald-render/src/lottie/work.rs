//! Bounds the work of an animation's heaviest frame before any is drawn. A few bytes can ask for a
//! billion copies of a shape, or for a layer that contains itself.

use serde_json::Value as Json;
use velato::Composition;
use velato::model::{Content, Geometry, Layer, Repeater, Shape, Value};

/// In path segments drawn. Spinners take hundreds, and elaborate illustrations some thousands.
const MOST_WORK: f64 = 50_000.0;
/// What a layer, a mask or a simple shape counts for.
const OVERHEAD: f64 = 8.0;
const DEEPEST_LAYER: usize = 12;

pub(super) fn weigh(composition: &Composition) -> Result<(), String> {
    let mut scales = Scales { composition, work: 0.0 };
    let weighed = scales.layers(&composition.layers, DEEPEST_LAYER);
    weighed.ok_or_else(too_complex)
}

/// Stars and gradients are expanded as the file is read, so they are weighed before that.
pub(super) fn weigh_source(json: &Json) -> Result<(), String> {
    if expansion(json) <= MOST_WORK { Ok(()) } else { Err(too_complex()) }
}

fn too_complex() -> String {
    "it is too complex to play in a banner".to_owned()
}

fn expansion(json: &Json) -> f64 {
    let points = if json["ty"] == "sr" { largest_number(&json["pt"]) } else { 0.0 };
    let stops = json["g"].get("p").or(json["g"].get(0)).map_or(0.0, largest_number);
    points + stops + children(json).map(expansion).sum::<f64>()
}

fn largest_number(json: &Json) -> f64 {
    children(json).map(largest_number).fold(json.as_f64().map_or(0.0, f64::abs), f64::max)
}

pub(super) fn children(json: &Json) -> impl Iterator<Item = &Json> {
    let values = json.as_object().into_iter().flat_map(|keys| keys.values());
    json.as_array().into_iter().flatten().chain(values)
}

/// Its methods give `None` as soon as there is too much.
struct Scales<'a> {
    composition: &'a Composition,
    work: f64,
}

impl Scales<'_> {
    fn layers(&mut self, layers: &[Layer], depth: usize) -> Option<()> {
        layers.iter().try_for_each(|layer| self.layer(layer, layers, depth))
    }

    fn layer(&mut self, layer: &Layer, siblings: &[Layer], depth: usize) -> Option<()> {
        let depth = depth.checked_sub(1)?;
        let parents = std::iter::successors(layer.parent, |index| siblings.get(*index)?.parent);
        let masks: f64 = layer.masks.iter().map(|mask| segments(&mask.geometry)).sum();
        self.add(OVERHEAD + masks + parents.take(siblings.len()).count() as f64)?;
        if let Some(matte) = layer.mask_layer.and_then(|(_, index)| siblings.get(index)) {
            self.layer(matte, siblings, depth)?;
        }
        match &layer.content {
            Content::Instance { name, .. } => {
                self.layers(self.composition.assets.get(name).map_or(&[], Vec::as_slice), depth)
            }
            Content::Shape(shapes) => self.add(group(shapes).1),
            Content::None | Content::Image { .. } => Some(()),
        }
    }

    fn add(&mut self, work: f64) -> Option<()> {
        self.work += work;
        (self.work <= MOST_WORK).then_some(())
    }
}

/// The segments that a group leaves to be drawn, and all of its work.
fn group(shapes: &[Shape]) -> (f64, f64) {
    shapes.iter().fold((0.0, 0.0), |(held, work), shape| match shape {
        Shape::Group(shapes, _) => {
            let inner = group(shapes);
            (held + inner.0, work + inner.1)
        }
        Shape::Geometry(geometry) => (held + segments(geometry), work + segments(geometry)),
        Shape::Draw(_) | Shape::Trim(_) => (held, work + held + 1.0),
        Shape::Repeater(repeater) => {
            let copies = match repeater {
                Repeater::Fixed(fixed) => fixed.copies as f64,
                Repeater::Animated(animated) => greatest(&animated.copies),
            };
            (held * copies.max(1.0), (work + 1.0) * copies.max(1.0))
        }
    })
}

fn segments(geometry: &Geometry) -> f64 {
    OVERHEAD
        + match geometry {
            Geometry::Fixed(elements) => elements.len() as f64,
            Geometry::Rect(_) | Geometry::Ellipse(_) => 0.0,
            Geometry::Spline(spline) => {
                spline.values.iter().map(|it| it.start.len()).max().unwrap_or(0) as f64
            }
            Geometry::Star(star) => 2.0 * greatest(&star.points),
        }
}

/// Easing may overshoot the keyframes, by as much as its handles do.
fn greatest(value: &Value<f64>) -> f64 {
    match value {
        Value::Fixed(number) => number.abs(),
        Value::Animated(animated) => {
            let handles = animated.times.iter().flat_map(|it| [it.in_tangent, it.out_tangent]);
            let reach = handles.flatten().map(|handle| handle.y.abs()).fold(1.0, f64::max);
            animated.values.iter().map(|it| it.abs()).fold(0.0, f64::max) * (1.0 + 2.0 * reach)
        }
    }
}
