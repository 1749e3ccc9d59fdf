//! What can be put on the canvas. `palette.js` carries an item there.

use herald_api::{Asset, AssetKind, DeleteAsset, Document};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::components::{self, KINDS};
use super::desk::Desk;
use super::fields::{self, Field};
use super::parts::{group, hint, specimen};
use super::{action_form, roster};
use crate::button::Button;
use crate::icon::icon;

pub(super) fn view(desk: &Desk) -> Markup {
    html! {
        section.palette aria-label="Palette" {
            (group("Components", true, html! {
                div.tiles {
                    @for kind in KINDS {
                        (item(&json!({"component": kind.starter(desk)}), html! { (icon(kind.icon)) span { (kind.name) } }))
                    }
                }
            }))
            (group("Fields", true, field_list(desk)))
            (group("Actions", true, actions(desk)))
            (group("Assets", true, assets(desk)))
        }
    }
}

fn item(carried: &Value, face: Markup) -> Markup {
    html! { button.item type="button" data-item=(carried) { (face) } }
}

fn field_list(desk: &Desk) -> Markup {
    html! {
        @for fields in fields::all(desk).chunk_by(|one, other| one.origin == other.origin) {
            div.field-list role="group" aria-label=(fields[0].origin) data-key=(fields[0].origin) {
                h3 { (fields[0].origin) }
                @for Field { name, kind, sample, .. } in fields {
                    @let component = components::suited_to(name, *kind);
                    (item(
                        &json!({"component": component, "stem": name, "binding": format!("{{{name}}}")}),
                        html! { code.clipped { (name) } " " span.clipped.soft { (sample) } },
                    ))
                }
            }
        }
        form.property #custom-field {
            input name="field" aria-label="Custom field" placeholder="Another field" autocomplete="off";
            button.button.is-icon aria-label="Add the field" { (icon("plus")) }
        }
    }
}

fn actions(desk: &Desk) -> Markup {
    html! {
        div.row.chips {
            @for entry in roster::shown(desk) {
                @let component = json!({"type": "button", "actionRef": entry.id});
                (item(&json!({"component": component, "stem": entry.id}), html! { span.clipped { (entry.label) } }))
            }
        }
        div.row { (action_form::adder(desk)) }
    }
}

fn assets(desk: &Desk) -> Markup {
    let animations: Vec<_> = desk.assets.iter().filter(components::is_animation).collect();
    html! {
        @for asset in &animations { (animation(desk, asset)) }
        @if animations.is_empty() { (hint("Add a Lottie or Rive file to place it.")) }
        div.row { (Button::commanding("Add…", "add-animation").icon("plus")) }
    }
}

fn animation(desk: &Desk, asset: &Asset) -> Markup {
    let component = components::playing(asset);
    let users = asset.used_by.as_deref().unwrap_or_default();
    let consequence = match users {
        [] => "No saved template plays it.".to_owned(),
        _ => format!("These templates play it: {}.", users.join(", ")),
    };
    let face = html! {
        @if asset.kind == AssetKind::Lottie {
            (specimen(Document::from_iter([("app".to_owned(), json!(desk.app))]), &component, 160, false))
        } @else {
            (icon("clapperboard"))
        }
        span.clipped { (asset.file) }
    };
    let removal = DeleteAsset::new(desk.app.clone(), &asset.file);
    html! {
        div.asset data-key=(asset.file) {
            (item(&json!({"component": component, "stem": asset.id}), face))
            (Button::calling("Remove", &removal)
                .only_icon("trash", "Deletes Herald's copy")
                .confirming(format!("Remove {}?", asset.file), consequence))
        }
    }
}
