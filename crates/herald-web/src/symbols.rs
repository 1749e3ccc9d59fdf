//! The inside of the symbol browser, a dialog that `symbols.js` opens over any page.

use herald_api::RenderPreview;
use herald_api::support::OWN_APP;
use herald_api::symbols::{self, Entry, Figure};
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::button::{Button, Look, route};
use crate::controls::empty;
use crate::icon::{drawn, icon};
use crate::words::{counted, grouped};

const RECENTS: &str = "recents";
const FAVOURITES: &str = "favourites";

const VARIANTS: [(&str, &str); 8] = [
    ("", "Plain"),
    (".fill", "Filled"),
    (".circle", "Circle"),
    (".circle.fill", "Disc"),
    (".square", "Square"),
    (".square.fill", "Tile"),
    (".slash", "Slash"),
    (".badge", "Badge"),
];

#[derive(Deserialize)]
pub(crate) struct Browsing {
    words: String,
    /// The key of a category, or of one of the person's two lists.
    shelf: String,
    /// With any suffixes. It may be blank or unknown.
    chosen: String,
    recents: Vec<String>,
    favourites: Vec<String>,
    /// How many of the matches are drawn.
    limit: usize,
}

pub(crate) fn view(browsing: &Browsing) -> Markup {
    let found = browsing.matches();
    let use_symbol = Button::commanding("Use symbol", "use-symbol").look(Look::Primary);
    html! {
        div.symbols-top {
            h2 #symbols-title { "Symbols" }
            input #symbols-search type="search" aria-label="Search symbols" autocomplete="off"
                placeholder="Search by name or meaning" maxlength="200";
            label.symbols-size { "Size" input #symbols-size type="range" min="16" max="56" step="4"; }
        }
        (shelves(browsing))
        div.symbols-found data-key={ (browsing.shelf) " " (browsing.words) } {
            @if found.is_empty() { (nothing_found(browsing)) } @else { (tiles(&found, browsing)) }
        }
        div.symbols-chosen { (details(browsing)) }
        div.symbols-bottom {
            p.soft role="status" { (counted(found.len() as u64, "symbol", "symbols")) }
            (Button::commanding("Cancel", "cancel-symbol"))
            (use_symbol.disabled_if(!symbols::is_known(&browsing.chosen)))
        }
    }
}

impl Browsing {
    /// Best first or, in one of the person's lists, in the order of that.
    fn matches(&self) -> Vec<&str> {
        let search = |category| symbols::search(&self.words, category).unwrap_or_default();
        let list = match self.shelf.as_str() {
            RECENTS => &self.recents,
            FAVOURITES => &self.favourites,
            category => return search(Some(category)).iter().map(|it| it.name).collect(),
        };
        let everywhere = search(None);
        known(list).filter(|name| base_among(&everywhere, name).is_some()).collect()
    }
}

fn known(names: &[String]) -> impl Iterator<Item = &str> {
    names.iter().map(String::as_str).filter(|name| symbols::is_known(name))
}

/// `bell` for `bell.badge.fill`.
fn base_among(entries: &[Entry], name: &str) -> Option<&'static str> {
    let begins_name = |base: &&str| {
        name.strip_prefix(base).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    entries.iter().map(|entry| entry.name).filter(begins_name).max_by_key(|base| base.len())
}

fn shelves(browsing: &Browsing) -> Markup {
    let categories = symbols::categories().into_iter();
    let mut shelves: Vec<_> = categories.map(|it| (it.key, it.title, it.icon, it.count)).collect();
    let own = [
        (RECENTS, "Recents", "clock", known(&browsing.recents).count()),
        (FAVOURITES, "Favourites", "star", known(&browsing.favourites).count()),
    ];
    shelves.splice(1..1, own);
    html! {
        div.symbols-shelves role="radiogroup" aria-label="Category" {
            @for (key, title, symbol, count) in shelves {
                label {
                    input.unseen type="radio" name="symbols-shelf" value=(key) checked[key == browsing.shelf];
                    (outline(symbol)) span.clipped { (title) } " " span.count { (grouped(count as u64)) }
                }
            }
        }
    }
}

fn tiles(found: &[&str], browsing: &Browsing) -> Markup {
    let shown = &found[..found.len().min(browsing.limit)];
    let chosen = browsing.chosen.as_str();
    let selected = shown.iter().copied().find(|name| *name == chosen).or_else(|| base_of(chosen));
    // One tile takes the keyboard for all, and the arrow keys do the rest.
    let tab_stop = shown.iter().position(|name| Some(*name) == selected).unwrap_or_default();
    html! {
        div.symbols-tiles role="listbox" aria-label="Symbols" {
            @for (at, &name) in shown.iter().enumerate() {
                div.symbol-tile role="option" data-key=(name) aria-label=(name)
                    aria-selected=(Some(name) == selected) tabindex=(if at == tab_stop { 0 } else { -1 })
                { (outline(name)) span { @for part in name.split_inclusive('.') { (part) wbr; } } }
            }
        }
        @if shown.len() < found.len() { (Button::commanding("Show more", "more-symbols")) }
    }
}

fn base_of(name: &str) -> Option<&'static str> {
    base_among(&symbols::search(name, None)?, name)
}

/// Without what its suffixes add, which only the renderer can draw.
fn outline(name: &str) -> Markup {
    drawn(Figure::named(name).unwrap_or_default().glyph)
}

fn nothing_found(browsing: &Browsing) -> Markup {
    let (symbol, title, next) = match (browsing.shelf.as_str(), browsing.words.trim()) {
        (RECENTS, "") => ("clock", "Nothing used yet", "The symbols that you use appear here."),
        (FAVOURITES, "") => ("star", "No favourites yet", "Choose a symbol and press its star."),
        ("all", _) => ("search", "No symbol matches", "Try a plainer word, such as “warning”."),
        _ => ("search", "No symbol matches", "Try another word, or look in All."),
    };
    empty(symbol, title, html! { p { (next) } })
}

fn details(Browsing { chosen, favourites, .. }: &Browsing) -> Markup {
    if !symbols::is_known(chosen) {
        return html! {
            p.soft {
                @if !chosen.is_empty() { "Herald has no symbol “" (chosen) "”. " }
                "Choose one to see it as a banner draws it."
            }
        };
    }
    let base = base_of(chosen).unwrap_or(chosen);
    let variants = VARIANTS.map(|(suffix, label)| (format!("{base}{suffix}"), label));
    html! {
        img.symbol-preview alt={ "Preview of " (chosen) } data-picture=(route::<RenderPreview>())
            data-body=(preview(chosen)) data-themed;
        div.symbol-name {
            code { (chosen) }
            button.button.is-quiet.is-icon type="button" aria-label="Favourite" data-command="star-symbol"
                aria-pressed=(favourites.contains(chosen)) { (icon("star")) }
            (Button::commanding("Copy name", "copy-symbol").only_icon("copy", "To the clipboard"))
        }
        div.symbol-variants role="group" aria-label="Variant" {
            @for (name, label) in variants.iter().filter(|(name, _)| symbols::is_known(name)) {
                button.button type="button" data-variant=(name) aria-pressed=(name == chosen) { (label) }
            }
        }
    }
}

/// Asks for a banner that holds nothing but the symbol.
fn preview(name: &str) -> Value {
    let component = json!({"type": "issuerIcon", "size": 72, "symbol": name});
    json!({
        "app": OWN_APP,
        "template": {
            "grid": {"rows": 1, "cols": 1, "width": 200, "padding": 20},
            "cells": [{"row": 0, "col": 0, "align": "center", "component": component}],
        },
    })
}
