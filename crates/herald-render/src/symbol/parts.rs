//! Builds a figure from outlines. The icon set has neither solid variants nor layers, so both are
//! found from the shapes: a *body* is a stroke that encloses some area.

use herald_api::symbols::{Badge, Figure, Glyph};
use vello_cpu::kurbo::{Affine, BezPath, Circle, Line, ParamCurve, Point, Shape, Vec2};

/// Of the square on which icons are drawn.
pub(crate) const SIDE: f64 = 24.0;
const CENTER: Point = Point::new(SIDE / 2.0, SIDE / 2.0);
const BADGE_CENTER: Point = Point::new(18.5, 5.5);
/// A closed stroke that encloses less is a dot.
const LEAST_CLOSED_BODY: f64 = 15.0;
/// An open one must enclose this much, as a bin does and a lock's shackle does not.
const LEAST_OPEN_BODY: f64 = 100.0;
/// Of the gap that sets a slash or a badge apart.
const CLEARANCE: f64 = 1.4;
/// A glyph's size inside an enclosure, as a share of its own.
const LARGEST_ENCLOSED: f64 = 0.6;
const TOLERANCE: f64 = 0.02;

/// A stroke. Parts are painted in order.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) path: BezPath,
    pub(crate) width: f64,
    pub(crate) is_solid: bool,
    pub(crate) role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// From 0, the most prominent, to 2.
    Layer(usize),
    /// Lit once the level reaches it.
    Step(usize),
    /// Erases what was painted before it.
    Cut,
}

/// Unless it `is_layered`, a glyph is cut out of a solid enclosure.
pub(super) fn of(figure: &Figure, width: f64, is_layered: bool) -> Vec<Part> {
    let mut parts = match figure.enclosure {
        Some(enclosure) => enclosed(figure, enclosure, width, is_layered),
        None => glyph(figure.glyph, width, figure.is_filled, LEAST_OPEN_BODY),
    };
    if figure.is_slashed {
        let slash = Line::new((3.0, 3.0), (21.0, 21.0)).to_path(TOLERANCE);
        parts.push(Part::stroke(slash.clone(), width + 2.0 * CLEARANCE, Role::Cut));
        parts.push(Part::stroke(slash, width, Role::Layer(0)));
    }
    if let Some(badge) = figure.badge {
        add_badge(&mut parts, badge, width);
    }
    // Painted as one, translucent strokes do not darken where they meet.
    parts.dedup_by(|next, part| {
        let is_alike = (part.role, part.width, part.is_solid) == (next.role, next.width, false);
        (is_alike && !next.is_solid).then(|| part.path.extend(next.path.iter())).is_some()
    });
    parts
}

fn glyph(glyph: Glyph, width: f64, is_filled: bool, least_open_body: f64) -> Vec<Part> {
    let mut bodies: Vec<BezPath> = Vec::new();
    let (mut parts, mut others) = (Vec::new(), Vec::new());
    for path in largest_first(glyph) {
        let is_inside = bodies.iter().any(|body| contains(body, &path));
        let least = if is_closed(&path) { LEAST_CLOSED_BODY } else { least_open_body };
        if !is_inside && closed(&path).area().abs() >= least {
            bodies.push(closed(&path));
            let path = if is_filled { closed(&path) } else { path };
            parts.push(Part { is_solid: is_filled, ..Part::stroke(path, width, Role::Layer(0)) });
        } else {
            others.push((path, is_inside));
        }
    }
    if glyph.is_variable() {
        others.sort_by_cached_key(|(path, _)| {
            (path.perimeter(0.1).round() as i64, path.bounding_box().x0 as i64)
        });
    }
    parts.extend(others.into_iter().enumerate().map(|(step, (path, is_inside))| {
        let role = match (is_inside && is_filled, glyph.is_variable()) {
            (true, _) => Role::Cut,
            (_, true) => Role::Step(step),
            _ => Role::Layer(usize::from(!bodies.is_empty())),
        };
        Part::stroke(path, width, role)
    }));
    parts
}

fn enclosed(figure: &Figure, enclosure: Glyph, width: f64, is_layered: bool) -> Vec<Part> {
    // How far from which point the glyph may reach.
    let (room, center) = match enclosure.name {
        "triangle" => (4.3, Point::new(12.0, 13.3)),
        "cloud" => (4.0, Point::new(10.5, 12.5)),
        "diamond" | "rectangle-horizontal" | "shield" => (4.8, CENTER),
        _ => (5.8, CENTER),
    };
    let rim = largest_first(enclosure).into_iter().take(1).map(|path| Part {
        is_solid: figure.is_filled,
        ..Part::stroke(path, width, Role::Layer(1))
    });
    let is_cut_out = figure.is_filled && !is_layered;
    let inner = glyph(figure.glyph, width * 0.92, figure.is_filled, f64::INFINITY);
    let ends =
        inner.iter().flat_map(|part| part.path.segments()).flat_map(|it| [it.start(), it.end()]);
    let zoom =
        (room / ends.map(|end| end.distance(CENTER)).fold(1.0, f64::max)).min(LARGEST_ENCLOSED);
    let inner = inner.into_iter().map(|part| {
        let role = match part.role {
            Role::Cut => Role::Layer(1),
            _ if is_cut_out => Role::Cut,
            Role::Layer(_) => Role::Layer(0),
            step => step,
        };
        Part { role, ..part.shrunk(zoom, center) }
    });
    rim.chain(inner).collect()
}

fn add_badge(parts: &mut Vec<Part>, badge: Badge, width: f64) {
    for part in parts.iter_mut() {
        if let Role::Layer(layer) = &mut part.role {
            *layer += 1;
        }
    }
    let disc = |radius, role| Part {
        is_solid: true,
        ..Part::stroke(Circle::new(BADGE_CENTER, radius).to_path(TOLERANCE), 0.0, role)
    };
    match badge {
        Badge::Dot => parts.extend([disc(3.6 + CLEARANCE, Role::Cut), disc(3.6, Role::Layer(0))]),
        Badge::Glyph(mark) => {
            parts.push(disc(5.0 + CLEARANCE, Role::Cut));
            let stroke = |path| Part::stroke(path, width * 0.85, Role::Layer(0));
            parts.extend(
                largest_first(mark).into_iter().map(|it| stroke(it).shrunk(0.44, BADGE_CENTER)),
            );
        }
    }
}

impl Part {
    fn stroke(path: BezPath, width: f64, role: Role) -> Self {
        Self { path, width, is_solid: false, role }
    }

    /// Smaller and about another centre, with strokes as wide as before.
    fn shrunk(mut self, zoom: f64, center: Point) -> Self {
        let shift: Vec2 = center - CENTER;
        self.path.apply_affine(Affine::scale_about(zoom, CENTER).then_translate(shift));
        self
    }
}

fn largest_first(glyph: Glyph) -> Vec<BezPath> {
    let paths = glyph.strokes().filter_map(|path| BezPath::from_svg(path).ok());
    let mut paths: Vec<_> = paths.filter(|path| !path.is_empty()).collect();
    paths.sort_by_cached_key(|path| -(closed(path).area().abs() as i64));
    paths
}

fn closed(path: &BezPath) -> BezPath {
    let mut path = path.clone();
    path.close_path();
    path
}

fn is_closed(path: &BezPath) -> bool {
    let ends = path.segments().next().zip(path.segments().last());
    ends.is_some_and(|(first, last)| first.start().distance(last.end()) < 0.5)
}

fn contains(body: &BezPath, path: &BezPath) -> bool {
    path.segments().all(|segment| body.contains(segment.eval(0.5)))
}
