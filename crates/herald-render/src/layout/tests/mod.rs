//! Layouts as text: every mark and control with its box in pixels, using the embedded font.

mod components;

use std::fmt::Write;

use herald_api::action::ActionKind;
use herald_api::scene::{Prompt, ReminderState};
use herald_api::template::{BuiltinLook, Layout, Template};
use insta::assert_snapshot;
use serde_json::json;
use vello_cpu::PaintType;
use vello_cpu::kurbo::Rect;

use super::*;
use crate::sketch::Ink;

fn card(template: Template) -> Card {
    let body =
        "All **214 tests** passed, and [the log](https://ci.example) has nothing else to report.";
    let fields = [
        ("title", "Build passed"),
        ("subtitle", "main"),
        ("status", "done"),
        ("project", "acme/api"),
        ("body", body),
    ];
    let actions = ["open", "log"].map(|id| Action::new(id, id, ActionKind::Url)).into();
    Card { actions, ..template.into_card(&fields) }
}

fn agent() -> Card {
    card(Template::agent(&"agent.test".into(), "terminal", "Glass"))
}

fn boxes(card: &Card, scale: f32) -> String {
    boxes_in(card, scale, Stacking::Alone, None)
}

fn boxes_in(card: &Card, scale: f32, stacking: Stacking, menu: Option<&Menu>) -> String {
    let state = State { menu, stacking, field_is_empty: true, ..State::default() };
    let now = ZonedDateTime::new(card.delivered_at, jiff::tz::TimeZone::UTC);
    let look = Look { scale, ..Look::default() };
    let sketch = lay_out(&mut Renderer::new(), card, &state, &look, &now);

    let describe = |it: Rect| format!("{},{} {}x{}", it.x0, it.y0, it.width(), it.height());
    let mut text = format!("card {}\n", describe(sketch.bounds()));
    for mark in &sketch.marks {
        let frame = mark.frame;
        match &mark.ink {
            Ink::Fill { paint: PaintType::Image(_), .. } => {
                writeln!(text, "picture {}", describe(frame))
            }
            Ink::Fill { .. } => writeln!(text, "fill {}", describe(frame)),
            Ink::Emblem(emblem) => writeln!(text, "{} {}", emblem.name, describe(frame)),
            Ink::Outline { is_dashed: true, .. } => writeln!(text, "dashes {}", describe(frame)),
            Ink::Outline { .. } => writeln!(text, "outline {}", describe(frame)),
            Ink::Glyphs(run) => {
                let x = (frame.x0 + f64::from(run.glyphs[0].x)).round();
                writeln!(
                    text,
                    "glyphs {x},{} size {} count {}",
                    frame.y0,
                    run.size,
                    run.glyphs.len()
                )
            }
        }
        .unwrap();
    }
    for region in &sketch.regions {
        writeln!(text, "{:?} {}", region.target, describe(region.frame)).unwrap();
    }
    text
}

#[test]
fn builtins() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("picture.png");
    image::RgbImage::new(4, 3).save(&picture).unwrap();
    for layout in [Layout::ImageLeft, Layout::ImageRight, Layout::Hero, Layout::Compact] {
        let template = Template::builtin(&BuiltinLook { layout, ..BuiltinLook::default() });
        let card = Card { picture: Some(picture.clone()), ..card(template) };
        assert_snapshot!(format!("{layout:?}").to_lowercase(), boxes(&card, 1.0));
    }
}

#[test]
fn builtin_without_picture_or_subtitle() {
    let template =
        Template::builtin(&BuiltinLook { show_subtitle: false, ..BuiltinLook::default() });
    assert_snapshot!(boxes(&card(template), 1.0));
}

#[test]
fn agent_at_a_fractional_scale() {
    assert_snapshot!(boxes(&agent(), 1.25));
}

#[test]
fn question_that_failed() {
    let choices = vec!["Yes".to_owned(), "No".to_owned()];
    let prompt = Some(Prompt { choices, multiple: false, allow_text: true });
    assert_snapshot!(boxes(&Card { prompt, failure: Some("disk full".into()), ..agent() }, 1.0));
}

#[test]
fn kept_collapsed_and_claiming_cells() {
    let template = json!({
        "name": "custom", "app": "acme.ci",
        "grid": {"rows": 5, "colSizes": ["auto", "fill"], "gap": 4, "padding": 10, "width": 300},
        "cells": [
            {"row": 0, "col": 1, "component": {"type": "text", "binding": "{absent}", "emptyBehavior": "keep"}},
            {"row": 1, "col": 1, "component": {"type": "text", "binding": "{absent}"}},
            {"row": 2, "col": 0, "padding": 5, "component": {"type": "badge", "binding": "{status}"}},
            {"row": 2, "col": 1, "component": {"type": "actions", "align": "trailing"}},
            {"row": 4, "col": 0, "colSpan": 2, "component": {"type": "actions", "include": ["open"]}},
        ],
    });
    assert_snapshot!(boxes(&card(serde_json::from_value(template).unwrap()), 1.0));
}

#[test]
fn top_of_a_stack_with_its_snooze_menu_open() {
    let mut card = card(Template::builtin(&BuiltinLook::default()));
    card.actions.push(Action::new("snooze", "Snooze", ActionKind::Snooze));
    card.reminder = Some(ReminderState::Offered);
    assert_snapshot!(boxes_in(&card, 1.0, Stacking::Top { count: 12 }, Some(&Menu::Snooze)));
}

#[test]
fn a_hundred_long_texts_cost_little_more_than_one() {
    let text = json!({"type": "text", "binding": "{a}", "maxLines": 1000});
    let cells = (0..96).map(|it| json!({"row": it / 8, "col": it % 8, "component": text}));
    let grid = json!({"rows": 12, "colSizes": vec!["auto"; 8]});
    let template: Template =
        serde_json::from_value(json!({"grid": grid, "cells": cells.collect::<Vec<_>>()})).unwrap();
    let card = template.into_card(&[("a", &"x y ".repeat(4000))]);
    let (mut renderer, look) =
        (Renderer::new(), Look { scale: 3.0, max_height: 400, ..Look::default() });
    lay_out_to_fit(&mut renderer, &card, &State::default(), &look, &ZonedDateTime::now());
    assert!(renderer.typesetter.effort < 2 * MOST_EFFORT, "{}", renderer.typesetter.effort);
}
