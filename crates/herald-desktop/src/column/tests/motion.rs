//! Motion wakes the desktop only while something in sight moves.

use std::sync::Arc;
use std::time::Duration;

use herald_api::consent::Consent;
use herald_api::scene::{Card, Shown};
use serde_json::{Value, json};

use super::desk::Desk;
use crate::appearance::Preferences;
use crate::samples::{card, scene};

fn showing(component: Value) -> Card {
    let template = json!({"grid": {}, "cells": [{"row": 0, "col": 0, "component": component}]});
    Card { template: Arc::new(serde_json::from_value(template).unwrap()), ..card(1) }
}

fn bell(effect: Value) -> Card {
    showing(json!({"type": "issuerIcon", "symbol": {"name": "bell", "effect": effect}}))
}

fn pulsing() -> Card {
    bell(json!({"kind": "pulse", "trigger": "repeating"}))
}

#[test]
fn frames_are_capped_and_neither_redraw_other_banners_nor_are_reported() {
    let mut desk = Desk::showing(scene([card(2), pulsing()]));
    (desk.display.drawn, desk.shown) = (Vec::new(), Shown::default());
    (0..100).for_each(|_| desk.wait(5));
    assert_eq!(desk.display.drawn, [Some(1); 14]);
    assert_eq!(desk.shown, Shown::default());
}

#[test]
fn nothing_wakes_once_motion_has_ended_is_hidden_or_is_reduced() {
    let mut ended = Desk::showing(scene([bell(json!({"kind": "bounce"}))]));
    assert_eq!(ended.columns.time_to_refresh(), Some(Duration::from_millis(350)));
    ended.wait(900);

    let mut hidden = Desk::showing(scene([pulsing()]));
    hidden.show(scene((2..30).rev().map(card).chain([pulsing()])));

    let mut reduced = Desk::showing(scene([pulsing()]));
    reduced.columns.appearance.prefer(Preferences { is_still: true, ..Preferences::default() });
    reduced.refresh();
    assert_eq!([ended, hidden, reduced].map(|desk| desk.columns.time_to_refresh()), [None; 3]);
}

#[test]
fn motion_does_not_hold_up_a_consent_prompt() {
    let consent = Some(Consent::destructive("Wipe").into());
    let mut desk = Desk::showing(scene([Card { consent, ..pulsing() }]));
    (0..5).for_each(|_| desk.wait(100));
    desk.click("approve");
    assert_eq!(desk.presses().len(), 1);
}

#[test]
fn a_relative_time_is_refreshed_every_half_minute() {
    let desk = Desk::showing(scene([showing(json!({"type": "timestamp", "relative": true}))]));
    assert_eq!(desk.columns.time_to_refresh(), Some(Duration::from_secs(30)));
}
