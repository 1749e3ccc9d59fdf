//! Text beyond the embedded font. These need Noto's core, CJK and colour emoji fonts installed.

use herald_render::{Drawing, Renderer};

use crate::support::{Screen, pixel, plain};

const NEEDS_FONTS: &str =
    "are fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji installed?";

fn draw_bodies<const N: usize>(bodies: [&str; N]) -> [Drawing; N] {
    let mut screen = Screen::showing(plain("Title", ""));
    screen.renderer = Renderer::with_system_fonts();
    bodies.map(|body| {
        screen.view.update(plain("Title", body).into());
        screen.draw()
    })
}

/// The pixels of the body's first line that are not the card's colour, with their columns.
fn ink(drawing: &Drawing) -> Vec<(i32, [u8; 4])> {
    let line = (12..330).flat_map(|x| (36..52).map(move |y| (x, pixel(drawing, x, y))));
    line.filter(|(_, color)| *color != pixel(drawing, 6, 40)).collect()
}

#[test]
fn emoji_are_in_colour() {
    for drawing in draw_bodies(["😀", "❤️", "✅", "🇸🇪"]) {
        let is_vivid = |(_, [r, g, b, _]): &(i32, [u8; 4])| r.max(g).max(b) - r.min(g).min(b) > 80;
        assert!(ink(&drawing).iter().any(is_vivid), "{NEEDS_FONTS}");
    }
}

#[test]
fn other_scripts_have_glyphs() {
    // Two letters that are both missing would be drawn as the same box.
    let drawings =
        draw_bodies(["日", "本", "あ", "い", "한", "글", "ع", "م", "א", "ב", "क", "ह", "ก", "ข"]);
    for (index, [one, other]) in drawings.as_chunks().0.iter().enumerate() {
        assert!(ink(one) != ink(other), "pair {index}: {NEEDS_FONTS}");
    }
}

#[test]
fn right_to_left_paragraphs_start_at_the_right() {
    let [hebrew, arabic, mixed] =
        draw_bodies(["שלום CI", "مرحبا", "CI שלום"]).map(|it| ink(&it)[0].0);
    assert!(hebrew > 250 && arabic > 250 && mixed < 20, "{hebrew} {arabic} {mixed}");
}
