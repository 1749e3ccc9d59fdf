//! What is drawn where, with the embedded font.

use herald_api::scene::Card;
use herald_api::template::Layout;
use herald_render::{Look, Theme};
use serde_json::json;

use crate::support::{Screen, agent, builtin, card, picture, pixel, plain};

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

#[test]
fn each_builtin_puts_the_picture_in_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let picture = Some(picture(folder.path()));
    for (layout, expected) in [
        (Layout::ImageLeft, [true, false]),
        (Layout::ImageRight, [false, true]),
        (Layout::Hero, [true, true]),
        (Layout::Compact, [false, false]),
    ] {
        let card = Card { picture: picture.clone(), ..builtin(layout, &[("title", "Done")]) };
        let drawing = Screen::showing(card).draw();
        assert_eq!([48, 300].map(|x| pixel(&drawing, x, 30) == MAGENTA), expected, "{layout:?}");
    }
}

#[test]
fn a_missing_or_broken_picture_leaves_no_hole() {
    let folder = tempfile::tempdir().unwrap();
    let broken = folder.path().join("broken.png");
    std::fs::write(&broken, b"\x89PNG\r\n\x1a\nnonsense").unwrap();
    let without = Screen::showing(plain("Done", "All green")).draw();
    for path in [broken, folder.path().join("missing.png"), folder.path().to_owned()] {
        let card = Card { picture: Some(path), ..plain("Done", "All green") };
        assert_eq!(Screen::showing(card).draw(), without);
    }
}

#[test]
fn the_apps_icon_replaces_the_tile_unless_it_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |icon| Screen::showing(Card { icon, ..agent(&[("title", "Done")]) }).draw();
    assert_eq!(pixel(&draw(Some(picture(folder.path()))), 30, 30), MAGENTA);
    assert_eq!(draw(Some(folder.path().join("missing.png"))), draw(None));
}

#[test]
fn only_a_translucent_card_has_a_margin() {
    let mut screen = Screen::showing(plain("Done", "All green"));
    let bare = screen.draw();
    assert_eq!((bare.card.x, bare.card.width, bare.card.height), (0, 380, bare.image.height));
    assert_eq!([(0, 0), (0, 40), (190, 0)].map(|(x, y)| pixel(&bare, x, y)[3]), [0, 255, 255]);

    screen.look = Look { translucent: true, scale: 1.5, theme: Theme::Dark, ..screen.look };
    let shadowed = screen.draw();
    assert_eq!((shadowed.card.x, shadowed.card.width, shadowed.image.width), (24, 570, 618));
    assert!((1..255).contains(&pixel(&shadowed, 20, 80)[3]));
    assert_eq!(shadowed.card.height, screen.height());
}

#[test]
fn the_status_badge_is_coloured_by_its_word() {
    let fill = |status| {
        let drawing = Screen::showing(agent(&[("title", "Tests"), ("status", status)])).draw();
        pixel(&drawing, 310, 13)
    };
    let strongest = |color: [u8; 4]| (0..3).max_by_key(|channel| color[*channel]).unwrap();
    assert_eq!(["failed", "done", "question"].map(fill).map(strongest), [0, 1, 2]);
}

#[test]
fn a_drawing_survives_a_trip_through_png() {
    let drawing = Screen::showing(plain("Done", "All green")).draw();
    let decoded = image::load_from_memory(&drawing.image.clone().into_png()).unwrap().into_rgba8();
    assert_eq!(decoded.dimensions(), (drawing.image.width, drawing.image.height));
    assert_eq!(decoded.get_pixel(14, 20).0, pixel(&drawing, 14, 20));
}

#[test]
fn a_picture_with_no_padding_keeps_the_cards_round_corners() {
    let folder = tempfile::tempdir().unwrap();
    let cell = json!({"row": 0, "col": 0, "component": {"type": "image"}});
    let template =
        serde_json::from_value(json!({"grid": {"padding": 0}, "cells": [cell]})).unwrap();
    let card = Card { picture: Some(picture(folder.path())), ..card(template, &[]) };
    let drawing = Screen::showing(card).draw();
    assert_eq!([pixel(&drawing, 0, 0), pixel(&drawing, 20, 0)], [[0; 4], MAGENTA]);
}
