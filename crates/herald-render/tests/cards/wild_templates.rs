//! Any template that validates also renders.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Instant;

use herald_api::action::{Action, ActionKind};
use herald_api::consent::{Consent, Subject};
use herald_api::scene::Card;
use herald_api::template::{Source, Template, review};
use herald_render::{Canvas, Look, Pose, Renderer};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::bad_input::assert_tidy;
use crate::support::{PileScreen, card, gallery_file, now, pile};

const CASES: u32 = 64;

/// For each key, values from both ends of what is allowed.
fn choices() -> Value {
    let effect =
        json!({"kind": "variableColor", "trigger": "repeating", "speed": 0, "reversing": true});
    let symbols = json!([
        "nonsense", "{title}", "1.circle.fill.slash.badge.plus",
        {"name": "wifi", "variableValue": 1e30, "effect": effect, "placement": "only", "scale": "large"},
        {"name": "bell.badge.fill", "renderingMode": "palette", "colors": ["{body}", "#0000"]},
    ]);
    let runs =
        json!([{}, {"text": "**\n", "token": "body", "size": 72}, {"text": "é", "size": 1e9}]);
    json!({
        "type": ["text", "image", "issuerIcon", "timestamp", "badge", "stackBadge", "progress",
                 "button", "iconButton", "actions", "rive", "lottie", "spacer"],
        "binding": ["{body}", "{absent}", "{image}", "cover.png", "1e308", "-5%", "```\n{title}",
                    "{{size=72 font=serif}}*{title}{{/}}`~~__\\\n\n{{align=center}}שלום {body}"],
        "symbol": symbols,
        "path": ["tick.lottie.json", "cover.png", "gone.riv"],
        "action": ["open", "absent", {"kind": "snooze", "label": "W".repeat(200)}],
        "optional": {
            "lines": [[{"align": "trailing", "runs": runs}, {"runs": []}]],
            "maxLines": [1, 4_000_000_000_u32], "fontSize": [6, 72], "lineSpacing": [0, 1e30],
            "size": [8, 128], "height": [1e-30, 0.4, 300, 1e30], "aspectRatio": [1e-30, 1, 1e30],
            "cornerRadius": [0, 1e30], "fit": ["fit", "fill"], "color": ["#0000", "primary"],
            "layout": ["row", "stack"], "align": ["spaceBetween"], "maxVisible": [1],
            "spacing": [0, 64], "emptyBehavior": ["keep"], "relative": [true], "loop": [false],
        },
    })
}

fn one_of(values: &Value) -> impl Strategy<Value = Value> + use<> {
    select(values.as_array().unwrap().clone())
}

fn component() -> impl Strategy<Value = Value> {
    let mut choices = choices();
    let optional = choices.as_object_mut().unwrap().remove("optional").unwrap();
    let keys = |choices: &Value, share| {
        let key = |(key, values): (&String, _)| {
            prop::option::weighted(share, (Just(key.clone()), one_of(values)))
        };
        choices.as_object().unwrap().iter().map(key).collect::<Vec<_>>()
    };
    (keys(&choices, 0.995), keys(&optional, 0.3))
        .prop_map(|(usual, rare)| Value::Object(usual.into_iter().chain(rare).flatten().collect()))
}

fn template() -> impl Strategy<Value = Value> {
    let tracks =
        || vec(one_of(&json!(["auto", "auto", "auto", "fill", "fill", 0, 30, 4000])), 1..4);
    let edge = || one_of(&json!([0, 0, 7.5, 64]));
    let cell = (
        component(),
        prop::bool::weighted(0.08),
        edge(),
        one_of(&json!(["top", "bottomTrailing"])),
    );
    let shape = (tracks(), tracks(), edge(), edge(), one_of(&json!([160, 333.3, 800])));
    (shape, vec(cell, 1..9), any::<bool>()).prop_map(|(shape, cells, collapses)| {
        let (rows, cols, gap, padding, width) = shape;
        let place = |(slot, (component, spans, padding, align))| {
            json!({"row": slot / cols.len(), "col": slot % cols.len(), "rowSpan": 1 + usize::from(spans),
                   "padding": padding, "align": align, "component": component})
        };
        let cells = cells.into_iter().enumerate().take(rows.len() * cols.len());
        json!({
            "name": "wild", "app": "acme", "collapseEmpty": collapses,
            "grid": {"rowSizes": rows, "colSizes": cols, "gap": gap, "padding": padding, "width": width},
            "cells": cells.map(place).collect::<Vec<_>>(),
        })
    })
}

fn filled(template: Template) -> Card {
    let body = "a [link](https://ci.example) **bold\n\n```\n  code 日本 👩‍👩‍👧 ".repeat(3);
    let mut card = card(template, &[("title", "{{/}} *x*"), ("body", &body)]);
    card.picture = Some(gallery_file("cover.png"));
    card.actions = vec![Action::new("open", "Open", ActionKind::Url)];
    for cell in &card.template.cells {
        let own = cell.component.trigger().and_then(|trigger| trigger.inline()).cloned();
        card.actions.extend(own.map(|it| Action {
            id: cell.id.clone(),
            cell: Some(cell.id.clone()),
            ..it
        }));
    }
    for source in card.template.sources(&card.fields) {
        let (Source::Picture(name) | Source::Asset(_, name) | Source::Path(_, name)) = &source;
        card.media.insert(source.clone(), Ok(gallery_file(name)));
    }
    card
}

#[test]
fn any_template_that_validates_also_renders() {
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(CASES) };
    let (renderer, widths) = (RefCell::new(Renderer::new()), RefCell::new(Vec::new()));
    let outcome = TestRunner::new(config).run(&(template(), 0..8_usize), |(document, variant)| {
        let Some(template) = review(&document, None).template else { return Ok(()) };
        let width = template.grid.as_ref().unwrap().width.round() as u32;
        let (mut card, renderer) = (filled(template), &mut *renderer.borrow_mut());
        let pose =
            Pose { stack_count: 1 + variant % 2, stack_expanded: variant == 1, ..Pose::default() };
        prop_assert_eq!(renderer.preview(Arc::new(card.clone()), &pose, &now()).width, width);
        widths.borrow_mut().push(width);
        if variant == 0 {
            let canvas = Canvas { width: 600, height: 400, selected: None, remarks: Vec::new() };
            prop_assert_eq!(
                renderer.designer_canvas(Arc::new(card.clone()), &canvas, &now()).width,
                1200
            );
        }

        // On a short screen, in motion, and at times with a prompt that must not lose its answers.
        card.consent = (variant > 3).then(|| Consent::app_code("CI", Subject::new("make")).into());
        let mut screen = PileScreen::showing(pile(&card, pose.stack_count, false));
        screen.look = Look { max_height: 400, ..Look::default() };
        screen.renderer.set_moment(Instant::now());
        let drawing = screen.draw();
        assert_tidy(&drawing, &screen.look);
        prop_assert_eq!(drawing.controls.iter().any(|it| it.id == "approve"), variant > 3);
        Ok(())
    });
    outcome.unwrap();
    assert!(
        widths.borrow().len() > CASES as usize / 2,
        "only {} were valid",
        widths.borrow().len()
    );
}
