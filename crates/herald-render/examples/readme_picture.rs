//! Draws the picture at the top of the README.
//!
//! Run it with `cargo run -p herald-render --example readme_picture`.

use std::error::Error;
use std::sync::Arc;

use herald_api::action::{Action, ActionKind, ActionStyle};
use herald_api::scene::{Card, Prompt, Slot};
use herald_api::template::{BuiltinLook, Template};
use herald_render::{CardView, Look, Renderer, Theme};
use image::{RgbaImage, imageops};
use jiff::ZonedDateTime;

const OUTPUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images/banners.png");
/// Pixels around and between the cards.
const GAP: u32 = 32;

fn main() -> Result<(), Box<dyn Error>> {
    let now: ZonedDateTime = "2027-03-14T09:41:00+00:00[+00:00]".parse()?;
    let columns = [
        vec![(question(&now), Theme::Light)],
        vec![(finished(&now), Theme::Dark), (build(&now), Theme::Light)],
    ];

    let mut renderer = Renderer::new();
    let mut picture = RgbaImage::new(2000, 1000);
    let (mut right, mut bottom) = (GAP, 0);
    for column in columns {
        let (x, mut y) = (right, GAP);
        for (card, theme) in column {
            let look = Look { theme, scale: 2.0, translucent: true, ..Look::default() };
            let drawing = CardView::new(Arc::new(card)).draw(&mut renderer, &look, &now);
            let banner = image::load_from_memory(&drawing.image.to_png())?;
            let (left, top) = (x as i32 - drawing.card.x, y as i32 - drawing.card.y);
            imageops::overlay(&mut picture, &banner, left.into(), top.into());
            y += drawing.card.height + GAP;
            (right, bottom) = (x + drawing.card.width + GAP, bottom.max(y));
        }
    }
    Ok(imageops::crop_imm(&picture, 0, 0, right, bottom).to_image().save(OUTPUT)?)
}

fn question(now: &ZonedDateTime) -> Card {
    let template = Template::agent(&"agent.claude-code".into(), "terminal", "Glass");
    let fields = [
        ("title", "Run the migration?"),
        ("status", "question"),
        ("body", "It adds an index to orders and locks the table for about 40 seconds."),
        ("project", "acme/api"),
    ];
    let choices = ["Run it now", "Try it on staging first", "Leave it for tonight", "Skip it"];
    let choices = choices.map(String::from).into();
    let prompt = Prompt { choices, multiple: false, allow_text: true };
    Card { prompt: Some(prompt), ..card(template, &fields, now) }
}

fn finished(now: &ZonedDateTime) -> Card {
    let template = Template::agent(&"agent.codex".into(), "sparkles", "Tink");
    let fields = [
        ("title", "Flaky test fixed"),
        ("status", "done"),
        ("body", "Two retries shared one timer. The suite now passes 50 times in a row."),
        ("project", "acme/web"),
    ];
    let actions = vec![
        Action::new("open", "Open", ActionKind::OpenApp),
        Action::new("reply", "Reply", ActionKind::Reply),
    ];
    Card { actions, ..card(template, &fields, now) }
}

fn build(now: &ZonedDateTime) -> Card {
    let fields = [
        ("title", "Build 4127 passed"),
        ("body", "All **214 tests** passed on main.\n[Coverage](https://ci.example) is up by 2%."),
    ];
    let actions = vec![
        Action { style: ActionStyle::Prominent, ..Action::new("log", "Open log", ActionKind::Url) },
        Action { style: ActionStyle::Cancel, ..Action::new("later", "Later", ActionKind::Dismiss) },
    ];
    Card { actions, ..card(Template::builtin(&BuiltinLook::default()), &fields, now) }
}

fn card(template: Template, fields: &[(&str, &str)], now: &ZonedDateTime) -> Card {
    Card {
        slot: Slot::default(),
        revision: 0,
        app: template.app.clone(),
        id: "example".into(),
        app_name: String::new(),
        template: Arc::new(template),
        fields: fields.iter().map(|(name, text)| (name.to_string(), (*text).into())).collect(),
        actions: Vec::new(),
        picture: None,
        delivered_at: now.timestamp(),
        has_target: false,
        prompt: None,
        icon: None,
        reminder: None,
        failure: None,
    }
}
