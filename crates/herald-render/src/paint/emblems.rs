//! Icons, stroke by stroke.

use vello_cpu::RenderContext;
use vello_cpu::kurbo::{Affine, Cap, Join, Rect, Stroke, Vec2};
use vello_cpu::peniko::{BlendMode, Compose, Mix};

use crate::palette::Color;
use crate::symbol::{Emblem, Role, SIDE};

/// The opacity of a step that the level has not reached.
const UNLIT: f32 = 0.25;

/// Paints over `frame`, in the canvas's present coordinates.
pub(super) fn paint(canvas: &mut RenderContext, emblem: &Emblem, frame: Rect) {
    let outer = *canvas.transform();
    let center = frame.center().to_vec2() - Vec2::new(0.0, emblem.lift * frame.height());
    let placed = Affine::translate(Vec2::splat(-SIDE / 2.0))
        .then_scale(emblem.zoom * frame.width() / SIDE)
        .then_translate(center);
    canvas.set_transform(outer * placed);

    // A cut must erase the icon alone, and not the card beneath it.
    let has_cut = emblem.parts.iter().any(|part| part.role == Role::Cut);
    let is_apart = has_cut || emblem.opacity < 1.0;
    if is_apart {
        canvas.push_opacity_layer(emblem.opacity);
    }
    for part in emblem.parts.iter() {
        let color = match part.role {
            Role::Layer(layer) => emblem.colors[layer],
            Role::Step(step) if emblem.lit.contains(&step) => emblem.colors[0],
            Role::Step(_) => emblem.colors[0].multiply_alpha(UNLIT),
            Role::Cut => Color::BLACK,
        };
        let blend = (part.role == Role::Cut).then(|| BlendMode::new(Mix::Normal, Compose::DestOut));
        // Where a fill and its stroke overlap, a translucent colour would count twice.
        let opacity = Some(color.components[3]).filter(|&it| part.is_solid && it < 1.0);
        let is_layer = blend.is_some() || opacity.is_some();
        if is_layer {
            canvas.push_layer(None, blend, opacity, None, None);
        }
        canvas.set_paint(if opacity.is_some() { color.with_alpha(1.0) } else { color });
        if part.is_solid {
            canvas.fill_path(&part.path);
        }
        if part.width > 0.0 {
            canvas.set_stroke(Stroke::new(part.width).with_caps(Cap::Round).with_join(Join::Round));
            canvas.stroke_path(&part.path);
        }
        if is_layer {
            canvas.pop_layer();
        }
    }
    if is_apart {
        canvas.pop_layer();
    }
    canvas.set_transform(outer);
}
