//! Draws the pictures in the README and the manual.
//!
//! Run it with `cargo run -p herald-render --example readme_picture`.

use std::error::Error;
use std::sync::Arc;

use herald_api::ToolUse;
use herald_api::action::{Action, ActionKind};
use herald_api::consent::Consent;
use herald_api::scene::{Card, Pile, Placement, Prompt, ReminderState, Slot, Stack, StackId};
use herald_api::template::{BuiltinLook, Template};
use herald_render::{CardViews, Drawing, Easel, Look, PileView, PointerEvent, Renderer, Theme};
use image::{RgbaImage, imageops};
use jiff::ZonedDateTime;
use serde_json::json;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images");
const NOW: &str = "2027-03-14T09:41:00+00:00[+00:00]";
/// Pixels around and between the cards.
const GAP: u32 = 32;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let (light, dark) = (Theme::Light, Theme::Dark);
    let left = vec![draw(alone(permission()), light, None)?];
    let right = vec![draw(alone(finished()), dark, None)?, draw(alone(question()), light, None)?];
    save("banners.png", [left, right])?;

    let left = vec![draw(runs(false), light, None)?, draw(alone(review()), light, Some("snooze"))?];
    save("stacks.png", [left, vec![draw(runs(true), dark, None)?]])
}

/// The pile as it looks after a click on the control `clicked`.
fn draw(pile: Pile, theme: Theme, clicked: Option<&str>) -> Result<Drawing> {
    let look = Look { theme, scale: 2.0, translucent: true, max_height: 600, is_still: true };
    let (renderer, views) = (&mut Renderer::new(), &mut CardViews::new());
    let mut easel = Easel { renderer, views, look, now: &NOW.parse()? };
    let mut view = PileView::new(pile);
    let controls = view.draw(&mut easel).ok_or("an empty pile")?.controls;
    if let Some(control) = controls.iter().find(|control| Some(control.id.as_str()) == clicked) {
        let (x, y) = (control.frame.x, control.frame.y);
        let click = [PointerEvent::Pressed { x, y, clicks: 1 }, PointerEvent::Released { x, y }];
        for event in click.into_iter().chain([PointerEvent::Left]) {
            view.pointer(easel.views, event);
        }
    }
    Ok(view.draw(&mut easel).ok_or("an empty pile")?)
}

fn save(name: &str, columns: [Vec<Drawing>; 2]) -> Result<()> {
    let mut picture = RgbaImage::new(2000, 1000);
    let (mut right, mut bottom) = (GAP, 0);
    for column in columns {
        let (x, mut y) = (right, GAP);
        for drawing in column {
            let banner = image::load_from_memory(&drawing.image.into_png())?;
            let (left, top) = (x as i32 - drawing.card.x, y as i32 - drawing.card.y);
            imageops::overlay(&mut picture, &banner, left.into(), top.into());
            y += drawing.card.height + GAP;
            (right, bottom) = (x + drawing.card.width + GAP, bottom.max(y));
        }
    }
    let picture = imageops::crop_imm(&picture, 0, 0, right, bottom).to_image();
    Ok(picture.save(format!("{FOLDER}/{name}"))?)
}

fn alone(card: Card) -> Pile {
    let cards = vec![Arc::new(card)];
    Pile { placement: Placement::default(), newest: cards[0].slot, cards, stack: None }
}

fn runs(is_open: bool) -> Pile {
    let run = |number: u64| {
        let (verdict, body) = match number % 4 {
            0 => ("failed", "Two of 214 tests timed out on **main**."),
            _ => ("passed", "All 214 tests passed on **main**."),
        };
        let fields = [("title", &*format!("Build {number} {verdict}")), ("body", body)];
        let log = (verdict == "failed").then(|| Action::new("log", "Open log", ActionKind::Url));
        Arc::new(Card { slot: Slot(number), actions: Vec::from_iter(log), ..builtin(&fields) })
    };
    let cards: Vec<_> = (4121..=4128).rev().map(run).collect();
    let stack = Some(Stack { id: StackId(1), count: cards.len(), is_open });
    Pile { placement: Placement::default(), newest: cards[0].slot, cards, stack }
}

fn review() -> Card {
    let fields = [("title", "Review requested"), ("body", "Retry uploads after a dropped link")];
    let actions = vec![
        Action::new("open", "Open", ActionKind::Url),
        Action::new("snooze", "Snooze", ActionKind::Snooze),
    ];
    Card { actions, reminder: Some(ReminderState::Offered), ..builtin(&fields) }
}

fn permission() -> Card {
    let template = Template::agent(&"agent.claude-code".into(), "terminal", "Glass");
    let fields =
        [("title", "Claude Code needs permission"), ("status", "question"), ("project", "infra")];
    let input =
        json!({"command": "terraform apply tonight.plan", "description": "Add the read replica"});
    let consent = Consent::permission("Allow Bash in infra?", &ToolUse::new("Bash", input));
    Card { consent: Some(Arc::new(consent)), has_place: true, ..card(template, &fields) }
}

fn question() -> Card {
    let template = Template::agent(&"agent.claude-code".into(), "terminal", "Glass");
    let fields = [
        ("title", "Run the migration?"),
        ("status", "question"),
        ("body", "It adds an index to orders and locks the table for about 40 seconds."),
        ("project", "acme/api"),
    ];
    let choices = ["Run it now", "Tonight"];
    let choices = choices.map(String::from).into();
    let prompt = Prompt { choices, multiple: false, allow_text: true };
    Card { prompt: Some(prompt), ..card(template, &fields) }
}

fn finished() -> Card {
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
    Card { actions, ..card(template, &fields) }
}

fn builtin(fields: &[(&str, &str)]) -> Card {
    card(Template::builtin(&BuiltinLook::default()), fields)
}

fn card(template: Template, fields: &[(&str, &str)]) -> Card {
    let now: ZonedDateTime = NOW.parse().expect("a valid time");
    Card { delivered_at: now.timestamp(), ..template.into_card(fields) }
}
