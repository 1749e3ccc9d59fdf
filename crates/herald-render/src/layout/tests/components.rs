//! Each component with its properties, a row to a variant.

use herald_api::action::Origin;
use herald_api::consent::{Consent, Subject};
use herald_api::scene::FollowUpLine;
use herald_api::template::{AnimationFormat, Source};
use serde_json::Value;

use super::*;

const GALLERY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/gallery");

fn rows(components: Value) -> Card {
    let cell = |(row, component)| json!({"row": row, "col": 0, "component": component});
    let cells: Vec<_> = components.as_array().unwrap().iter().enumerate().map(cell).collect();
    let grid = json!({"rows": cells.len(), "cols": 1, "gap": 10, "padding": 10, "width": 220});
    let mut card = card(serde_json::from_value(json!({"grid": grid, "cells": cells})).unwrap());
    let file = |name| Ok(format!("{GALLERY}/{name}").into());
    card.media = [
        (Source::Picture("cover".into()), file("cover.png")),
        (Source::Picture("gone".into()), Err("file not found".into())),
        (Source::Asset(AnimationFormat::Lottie, "tick".into()), file("tick.lottie.json")),
        (Source::Asset(AnimationFormat::Lottie, "wrong".into()), file("cover.png")),
        (Source::Asset(AnimationFormat::Rive, "mascot".into()), file("mascot.riv")),
    ]
    .into();
    card
}

#[test]
fn text() {
    let runs = json!([{"text": "was ", "strike": true}, {"token": "status", "size": 20}]);
    let card = rows(json!([
        {"type": "text", "binding": "**{title}** `{subtitle}` __u__\n{absent}\n{{align=trailing}}end"},
        {"type": "text", "lineSpacing": 5, "lines": [{"runs": runs}, {"align": "center", "runs": [{"text": "b"}]}]},
        {"type": "text", "binding": "a\n{absent}\nb", "emptyBehavior": "keep"},
        {"type": "text", "binding": "{body}\nsecond\nthird", "style": "mono", "maxLines": 2},
    ]));
    assert_snapshot!(boxes(&card, 1.0));
}

#[test]
fn images() {
    let card = rows(json!([
        {"type": "image", "binding": "cover", "aspectRatio": 4},
        {"type": "image", "binding": "cover", "height": 30, "fit": "fit"},
        {"type": "image", "binding": "gone"},
        {"type": "image", "binding": "gone", "height": 20, "emptyBehavior": "keep"},
        {"type": "issuerIcon", "size": 50, "symbol": "hammer.fill"},
        {"type": "issuerIcon", "shape": "circle", "symbol": "no.such.symbol"},
    ]));
    assert_snapshot!(boxes(&card, 1.0));
}

#[test]
fn badges_bars_and_times() {
    let badge = |placement| json!({"type": "badge", "binding": "{status}", "symbol": {"name": "bell", "placement": placement}});
    let card = rows(json!([
        badge("leading"), badge("trailing"), badge("only"),
        {"type": "stackBadge"},
        {"type": "progress", "binding": "25"},
        {"type": "progress", "binding": "1", "height": 0.1},
        {"type": "progress", "binding": "{title}"},
        {"type": "spacer"},
        {"type": "timestamp", "binding": "{title}", "style": "title"},
        {"type": "timestamp", "binding": "{absent}"},
    ]));
    assert_snapshot!(boxes_in(&card, 1.0, Stacking::Top { count: 3 }, None));
}

#[test]
fn buttons_and_their_claims() {
    let mut card = rows(json!([
        {"type": "actions", "source": "template", "layout": "stack", "align": "center"},
        {"type": "button", "actionRef": "log", "destructive": true, "symbol": "trash"},
        {"type": "button", "actionRef": "log"},
        {"type": "button", "actionRef": "log", "emptyBehavior": "keep"},
        {"type": "iconButton", "action": "open", "symbol": "no.such.symbol", "size": 30},
        {"type": "button", "action": {"id": "own", "kind": "dismiss"}},
        {"type": "actions", "symbol": {"name": "link", "placement": "only"}},
    ]));
    let added = |id| Action { origin: Origin::Template, ..Action::new(id, id, ActionKind::Url) };
    card.actions.extend([
        added("a"),
        added("b"),
        Action { cell: Some("r5c0".into()), ..added("own") },
    ]);
    assert_snapshot!(boxes(&card, 1.0));
}

#[test]
fn animations() {
    let card = rows(json!([
        {"type": "lottie", "asset": "tick", "height": 40},
        {"type": "lottie", "asset": "tick", "aspectRatio": 4},
        {"type": "lottie", "asset": "wrong"},
        {"type": "rive", "asset": "mascot", "actionRef": "open"},
        {"type": "rive", "asset": "mascot", "height": 20, "aspectRatio": 1},
        {"type": "rive", "path": "gone.riv"},
    ]));
    assert_snapshot!(boxes(&card, 1.0));
}

#[test]
fn consent_prompt() {
    let consent = Consent::app_code("CI", Subject::captioned("Command", "make\n  deploy"));
    assert_snapshot!(boxes(&Card { consent: Some(consent.into()), ..agent() }, 1.0));
}

#[test]
fn running_action_and_follow_up() {
    let follow_up = Some(FollowUpLine::Failed { reason: "exit 1".into() });
    let card =
        Card { running: Some("log".into()), follow_up, ..rows(json!([{"type": "actions"}])) };
    assert_snapshot!(boxes(&card, 1.0));
}
