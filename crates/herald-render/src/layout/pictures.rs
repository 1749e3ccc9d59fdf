//! Pictures, and the app's icon.

use std::path::Path;

use herald_api::agent::Agent;
use herald_api::template::{self, Fit, IconShape, IssuerIcon, SymbolWeight};
use vello_cpu::peniko::Gradient;

use super::Composer;
use crate::motion::{Act, Reel};
use crate::palette::{self, Color};
use crate::sketch::Sketch;
use crate::symbol::Icon;

const SLATE: Color = palette::rgb(0x3A3F4B);

impl Composer<'_> {
    pub(super) fn image(
        &mut self,
        image: &template::Image,
        path: Option<&Path>,
        width: f64,
    ) -> Sketch {
        let picture = path.and_then(|path| self.pictures.open(path));
        let picture = picture.as_ref();
        let ratio = image.aspect_ratio.map(f64::from).or(picture.map(|it| it.aspect_ratio));
        let height =
            image.height.map_or(width / ratio.unwrap_or(1.0).max(0.01), |it| self.pen.px(it));
        let mut sketch = Sketch::new(width, height.round().clamp(1.0, self.pen.px(800)));

        let size = (sketch.size.width as u32, sketch.size.height as u32);
        let fit = image.fit.unwrap_or_default();
        if let Some(pixels) = picture.and_then(|picture| self.pictures.fit(picture, size, fit)) {
            let radius = self.pen.px(image.corner_radius.unwrap_or(0.0).max(0.0));
            let film = path.filter(|_| picture.is_some_and(|it| it.is_animated));
            let act = film.map(|path| Act::Reel(Reel::Film { path: path.to_owned(), size, fit }));
            sketch.center(Sketch::picture(pixels, radius, act));
        }
        sketch
    }

    pub(super) fn issuer_icon(&mut self, icon: &IssuerIcon) -> Sketch {
        let points = f64::from(icon.size.unwrap_or(22.0).clamp(8.0, 128.0));
        let side = self.pen.px(points);
        if let Some(symbol) = self.symbol(icon.symbol.as_ref(), SymbolWeight::Regular) {
            return self.pen.icon(&symbol, points * 0.62, side, self.pen.palette.primary);
        }
        let radius = match icon.shape {
            Some(IconShape::Circle) => side / 2.0,
            _ => self.pen.px(icon.corner_radius.map_or(points * 0.22, f64::from).max(0.0)),
        };
        self.app_icon(side, radius).unwrap_or_else(|| self.tile(points, radius))
    }

    fn app_icon(&mut self, side: f64, radius: f64) -> Option<Sketch> {
        let icon = self.icons.open(self.card.icon.as_deref()?)?;
        let pixels = self.icons.fit(&icon, (side as u32, side as u32), Fit::Fit)?;
        let mut square = Sketch::new(side, side);
        square.center(Sketch::picture(pixels, radius, None));
        Some(square)
    }

    /// Stands in for an icon, with a symbol for the kind of app.
    fn tile(&mut self, points: f64, radius: f64) -> Sketch {
        let (symbol, color) = match &self.card.app {
            app if Agent::of_app(app).is_some() => ("terminal", SLATE),
            app if app.as_str().starts_with("cloud.") => ("cloud", SLATE),
            _ => ("bell", self.pen.palette.accent_fill),
        };
        let side = self.pen.px(points);
        let shades = [palette::mix(color, 1.0, 0.16), palette::mix(color, 0.0, 0.16)];
        let mut tile = Sketch::new(side, side);
        let gradient = Gradient::new_linear((0.0, 0.0), (0.0, side)).with_stops(shades);
        tile.fill(tile.bounds(), radius, gradient);
        tile.outline(tile.bounds(), radius, self.pen.hairline(), Color::WHITE.with_alpha(0.1));
        tile.center(self.pen.icon(
            &Icon::named(symbol),
            points * 0.58,
            side,
            palette::text_on(color),
        ));
        tile
    }
}
