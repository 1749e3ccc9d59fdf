//! Cards to test with, and a person to operate them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use herald_api::action::{Action, ActionKind};
use herald_api::scene::{Card, Prompt, Slot};
use herald_api::template::{BuiltinLook, Layout, Template};
use herald_api::{Control, Frame};
use herald_render::{CardView, Drawing, Key, KeyEvent, Look, PointerEvent, Renderer, Response};
use jiff::ZonedDateTime;

pub(crate) fn now() -> ZonedDateTime {
    "2027-03-14T09:41:00+00:00[+00:00]".parse().unwrap()
}

pub(crate) fn card(template: Template, fields: &[(&str, &str)]) -> Card {
    Card {
        slot: Slot(1),
        revision: 1,
        app: template.app.clone(),
        id: "run-1".into(),
        app_name: "Acme CI".to_owned(),
        template: Arc::new(template),
        fields: fields.iter().map(|(name, text)| (name.to_string(), (*text).into())).collect(),
        actions: Vec::new(),
        picture: None,
        delivered_at: now().timestamp(),
        has_target: false,
        prompt: None,
        icon: None,
        reminder: None,
        failure: None,
    }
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
