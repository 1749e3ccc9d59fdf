//! Internal to Herald: turns a card into pixels and decides what input does to it.
//!
//! A [`CardView`] holds one card and the state of the person's dealings with it. `layout` turns
//! the two into a *sketch*: marks to paint and regions to press, on whole pixels. `paint` turns a
//! sketch into an [`Image`]. A [`PileView`] shows one card, or a stack of them, and an
//! [`AccessTree`] describes what is shown to a screen reader. Nothing here knows about windows,
//! storage or the clock.
//!
//! All of a card's text is untrusted, so the work done for it is bounded by what can be shown.

mod access;
mod designer;
mod field;
mod input;
mod layout;
mod look;
mod motion;
mod paint;
mod palette;
mod pen;
mod pile;
mod pill;
mod preview;
mod renderer;
mod sketch;
mod symbol;
mod target;
mod text;
mod view;

pub mod lottie;
pub mod picture;

pub use access::{AccessTree, Handle, words_of, words_of_follow_up};
pub use designer::{Canvas, Remark};
pub use input::{Cursor, Key, KeyEvent, PointerEvent, Preedit, Response};
pub use layout::{Outline, outline};
pub use look::{Drawing, Look, Row, Size, Theme};
pub use paint::Image;
pub use pile::{Easel, PileView};
pub use pill::PillView;
pub use preview::Pose;
pub use renderer::Renderer;
pub use text::FONTS;
pub use view::{CardView, CardViews};
