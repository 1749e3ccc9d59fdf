//! Cards to test with, and a person to operate them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use herald_api::action::{Action, ActionKind};
use herald_api::scene::{Card, Pile, Placement, Press, Prompt, Report, Slot, Stack, StackId};
use herald_api::template::{BuiltinLook, Layout, Template};
use herald_api::{Control, Frame};
use herald_render::{
    CardView, CardViews, Drawing, Easel, Key, KeyEvent, Look, PileView, PointerEvent, Renderer,
    Response,
};
use jiff::ZonedDateTime;
use serde_json::{Value, json};

pub(crate) fn now() -> ZonedDateTime {
    "2027-03-14T09:41:00+00:00[+00:00]".parse().unwrap()
}

pub(crate) fn card(template: Template, fields: &[(&str, &str)]) -> Card {
    Card { delivered_at: now().timestamp(), ..template.into_card(fields) }
}

pub(crate) fn builtin(layout: Layout, fields: &[(&str, &str)]) -> Card {
    card(Template::builtin(&BuiltinLook { layout, ..BuiltinLook::default() }), fields)
}

pub(crate) fn plain(title: &str, body: &str) -> Card {
    builtin(Layout::ImageLeft, &[("title", title), ("body", body)])
}

pub(crate) fn agent(fields: &[(&str, &str)]) -> Card {
    let actions = vec![
        Action::new("open", "Open", ActionKind::OpenApp),
        Action::new("reply", "Reply", ActionKind::Reply),
    ];
    Card { actions, ..card(Template::agent(&"agent.test".into(), "terminal", "Glass"), fields) }
}

pub(crate) fn question(choices: &[&str], multiple: bool) -> Card {
    let choices = choices.iter().map(ToString::to_string).collect();
    let prompt = Some(Prompt { choices, multiple, allow_text: true });
    Card { prompt, ..agent(&[("title", "Deploy now?"), ("status", "question")]) }
}

/// Copies of `card` in the slots from `count` down to 1, as a stack if there are two or more.
pub(crate) fn pile(card: &Card, count: usize, is_open: bool) -> Pile {
    let member = |slot| Arc::new(Card { slot: Slot(slot as u64), ..card.clone() });
    Pile {
        placement: Placement::default(),
        newest: Slot(count as u64),
        cards: (1..=count).rev().map(member).collect(),
        stack: (count > 1).then_some(Stack { id: StackId(1), count, is_open }),
    }
}

/// A template from its grid's columns and its cells, as JSON.
pub(crate) fn custom(columns: Value, cells: Value) -> Template {
    let grid = json!({"rows": 2, "colSizes": columns, "width": 240});
    serde_json::from_value(json!({"name": "own", "app": "acme", "grid": grid, "cells": cells}))
        .unwrap()
}

/// A card with no fields, whose one cell holds `component`.
pub(crate) fn single(component: Value) -> Card {
    card(custom(json!(["fill"]), json!([{"row": 0, "col": 0, "component": component}])), &[])
}

pub(crate) fn gallery_file(name: &str) -> PathBuf {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/gallery")).join(name)
}

/// Writes a picture that is magenta all over.
pub(crate) fn picture(folder: &Path) -> PathBuf {
    let path = folder.join("picture.png");
    image::RgbImage::from_pixel(40, 30, [255, 0, 255].into()).save(&path).unwrap();
    path
}

pub(crate) fn pixel(drawing: &Drawing, x: i32, y: i32) -> [u8; 4] {
    drawing.image.pixels.as_chunks().0[(y * drawing.image.width as i32 + x) as usize]
}

pub(crate) fn center(frame: Frame) -> (i32, i32) {
    (frame.x + frame.width as i32 / 2, frame.y + frame.height as i32 / 2)
}

/// A card on a screen that is redrawn before every input, as a desktop would.
pub(crate) struct Screen {
    pub(crate) view: CardView,
    pub(crate) renderer: Renderer,
    pub(crate) look: Look,
}

impl Screen {
    pub(crate) fn showing(card: Card) -> Self {
        Self {
            view: CardView::new(Arc::new(card)),
            renderer: Renderer::new(),
            look: Look::default(),
        }
    }

    pub(crate) fn draw(&mut self) -> Drawing {
        self.view.draw(&mut self.renderer, &self.look, &now())
    }

    pub(crate) fn height(&mut self) -> u32 {
        self.view.measure(&mut self.renderer, &self.look, &now()).height
    }

    pub(crate) fn control_ids(&mut self) -> Vec<String> {
        self.draw().controls.into_iter().map(|control| control.id).collect()
    }

    pub(crate) fn control(&mut self, id: &str) -> Control {
        self.draw().controls.into_iter().find(|control| control.id == id).expect(id)
    }

    pub(crate) fn pointer(&mut self, event: PointerEvent) -> Response {
        self.height();
        self.view.pointer(event)
    }

    pub(crate) fn click_at(&mut self, x: i32, y: i32) -> Response {
        assert_eq!(self.pointer(PointerEvent::Pressed { x, y, clicks: 1 }), Response::Nothing);
        self.pointer(PointerEvent::Released { x, y })
    }

    pub(crate) fn click(&mut self, id: &str) -> Response {
        let (x, y) = center(self.control(id).frame);
        self.click_at(x, y)
    }

    pub(crate) fn press(&mut self, event: impl Into<KeyEvent>) -> Response {
        self.height();
        self.view.key(&mut self.renderer, event.into())
    }

    pub(crate) fn write(&mut self, text: &str) -> Response {
        self.press(Key::Text(text.to_owned()))
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.view.paste(&mut self.renderer, text);
    }
}

/// A pile on a screen that is redrawn before every input.
pub(crate) struct PileScreen {
    pub(crate) view: PileView,
    pub(crate) views: CardViews,
    pub(crate) renderer: Renderer,
    pub(crate) look: Look,
}

impl PileScreen {
    pub(crate) fn showing(pile: Pile) -> Self {
        let (renderer, look) = (Renderer::new(), Look { translucent: true, ..Look::default() });
        Self { view: PileView::new(pile), views: CardViews::new(), renderer, look }
    }

    pub(crate) fn draw(&mut self) -> Drawing {
        let Self { view, views, renderer, look } = self;
        view.draw(&mut Easel { renderer, views, look: *look, now: &now() }).unwrap()
    }

    pub(crate) fn slots_in_sight(&mut self) -> Vec<u64> {
        self.draw().rows.iter().map(|row| row.slot.0).collect()
    }

    /// The frame of a control of the row at this place in sight.
    pub(crate) fn control(&mut self, row: usize, id: &str) -> Option<Frame> {
        self.draw().rows[row].controls.iter().find(|it| it.id == id).map(|it| it.frame)
    }

    pub(crate) fn click(&mut self, row: usize, id: &str) -> Option<(u64, Press)> {
        let frame = self.control(row, id).expect(id);
        self.click_at(center(frame))
    }

    pub(crate) fn click_at(&mut self, (x, y): (i32, i32)) -> Option<(u64, Press)> {
        self.draw();
        self.view.pointer(&mut self.views, PointerEvent::Pressed { x, y, clicks: 1 });
        match self.view.pointer(&mut self.views, PointerEvent::Released { x, y })? {
            Report::Pressed { slot, press, .. } => Some((slot.0, press)),
            other => panic!("{other:?}"),
        }
    }
}
