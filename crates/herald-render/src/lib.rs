//! Internal to Herald: turns a card into pixels and decides what input does to it.

mod input;
mod look;

use std::sync::Arc;

use herald_api::Frame;
use herald_api::scene::Card;
use jiff::ZonedDateTime;

pub use input::{Cursor, Key, KeyEvent, PointerEvent, Response};
pub use look::{Drawing, Look, Size, Theme};

/// Rows of premultiplied RGBA, top to bottom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

impl Image {
    pub fn to_png(&self) -> Vec<u8> {
        Vec::new()
    }
}

pub mod picture {
    pub struct Prepared {
        pub extension: &'static str,
        pub reduced: Option<Vec<u8>>,
    }
    pub fn prepare(_bytes: &[u8]) -> Option<Prepared> {
        None
    }
}

#[derive(Default)]
pub struct Renderer {}

impl Renderer {
    pub fn new() -> Self {
        Self {}
    }
    pub fn with_system_fonts() -> Self {
        Self {}
    }
}

fn blank(Size { width, height }: Size) -> Drawing {
    let image = Image { width, height, pixels: vec![255; (width * height * 4) as usize] };
    Drawing { image, card: Frame::new(0, 0, width, height), controls: Vec::new() }
}

/// One card and the state of the person's dealings with it.
pub struct CardView {
    card: Arc<Card>,
}

impl CardView {
    pub fn new(card: Arc<Card>) -> Self {
        Self { card }
    }
    pub fn update(&mut self, card: Arc<Card>) {
        self.card = card;
    }
    pub fn card(&self) -> &Arc<Card> {
        &self.card
    }
    pub fn measure(&mut self, _: &mut Renderer, _: &Look, _now: &ZonedDateTime) -> Size {
        Size { width: 380, height: 88 }
    }
    pub fn draw(&mut self, renderer: &mut Renderer, look: &Look, now: &ZonedDateTime) -> Drawing {
        blank(self.measure(renderer, look, now))
    }
    /// Whether the card changed since it was last drawn. Its size may have changed too.
    pub fn needs_redraw(&self) -> bool {
        false
    }
    pub fn is_composing(&self) -> bool {
        false
    }
    pub fn wants_keyboard(&self) -> bool {
        false
    }
    pub fn pointer(&mut self, _: &mut Renderer, _: PointerEvent) -> Response {
        Response::Nothing
    }
    pub fn key(&mut self, _: &mut Renderer, _: KeyEvent) -> Response {
        Response::Nothing
    }
    pub fn paste(&mut self, _: &mut Renderer, _text: &str) {}
    pub fn focus(&mut self) {}
    pub fn blur(&mut self) {}
    pub fn cursor(&self) -> Cursor {
        Cursor::Arrow
    }
}

/// The "+N more" pill. Its one control is `dismiss-all`.
pub struct PillView {
    hidden: usize,
}

impl PillView {
    pub fn new(hidden: usize) -> Self {
        Self { hidden }
    }
    pub fn update(&mut self, hidden: usize) {
        self.hidden = hidden;
    }
    pub fn measure(&mut self, _: &mut Renderer, _: &Look) -> Size {
        Size { width: 160, height: 32 }
    }
    pub fn draw(&mut self, renderer: &mut Renderer, look: &Look) -> Drawing {
        blank(self.measure(renderer, look))
    }
    pub fn needs_redraw(&self) -> bool {
        false
    }
    /// Returns whether this event pressed "Dismiss All".
    pub fn pointer(&mut self, _: PointerEvent) -> bool {
        false
    }
    pub fn cursor(&self) -> Cursor {
        Cursor::Arrow
    }
}
