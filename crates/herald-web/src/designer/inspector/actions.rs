//! The banner's buttons: the issuer's, which rules change, and the template's own.

use herald_api::template::format::actions::RULE;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::follow_up;
use crate::button::{Button, Look};
use crate::controls::{Tone, status};
use crate::designer::desk::Desk;
use crate::designer::form::{Form, pairs};
use crate::designer::parts::{changing, group, hint};
use crate::designer::path::{Change, Path};
use crate::designer::roster::{self, Entry};
use crate::designer::{action_form, fields, issues, symbol, wording};

pub(super) fn view(desk: &Desk) -> Markup {
    let entries = roster::all(desk);
    html! {
        (group("Buttons", true, html! {
            @for entry in &entries { (row(desk, entry)) }
            @if entries.is_empty() { (hint("The issuer offers no buttons. Add one of your own.")) }
            div.row { (action_form::adder(desk)) }
        }))
        (group("Follow-up", true, follow_up::view(desk)))
        (group("Extra data", true, html! {
            (hint("Your own values: read as {extra.KEY}, and passed to every action."))
            (pairs(desk, &Path::of("extra"), &[], &[]))
        }))
    }
}

fn row(desk: &Desk, entry: &Entry) -> Markup {
    let origin = if entry.own.is_some() { "Mine" } else { "Issuer" };
    html! {
        div.action-row role="group" aria-label=(entry.first_label) data-key=(entry.id) {
            div.action-heading {
                div.clipped {
                    b { (entry.label) }
                    p.field-help { (origin) " · " (wording::word("kind", entry.kind.as_str())) }
                }
                div.tools.pushed {
                    @if entry.is_hidden { (status(Tone::Neutral, "Hidden")) } @else { (movers(desk, entry)) }
                    @match &entry.own {
                        Some(path) => (own_tools(desk, entry, path)),
                        None => (hider(desk, entry)),
                    }
                }
            }
            @match &entry.own {
                Some(path) => {
                    (issues::notes(desk, |it| path.holds(&it.path) && !path.key("symbol").holds(&it.path)))
                    (group("Look", false, icon_controls(desk, entry, path)))
                }
                None if entry.is_hidden => {}
                None => (group("Look", false, restyling(desk, entry))),
            }
        }
    }
}

fn movers(desk: &Desk, entry: &Entry) -> Markup {
    let order: Vec<_> = roster::shown(desk).into_iter().map(|it| it.id).collect();
    let at = order.iter().position(|id| *id == entry.id).unwrap_or_default();
    let mover = |label, symbol, to: Option<usize>| {
        let (mut wanted, to) = (order.clone(), to.filter(|&to| to < order.len()));
        wanted.swap(at, to.unwrap_or(at));
        Button::commanding(label, "reorder")
            .with((roster::natural_order(desk), wanted))
            .only_icon(symbol, "Among the banner's buttons")
            .disabled_if(to.is_none())
    };
    html! { (mover("Move up", "arrow-up", at.checked_sub(1))) (mover("Move down", "arrow-down", Some(at + 1))) }
}

fn own_tools(desk: &Desk, entry: &Entry, path: &Path) -> Markup {
    let is_its =
        |rule: &Path, written: &Value| rule.key("add") == *path || is_about(entry, written);
    html! {
        (action_form::opener("Edit", path).only_icon("pencil", "What it says and does"))
        (changing("Delete", &removals(desk, is_its)).only_icon("trash", "From this template"))
    }
}

fn hider(desk: &Desk, entry: &Entry) -> Markup {
    let hiding = removals(desk, |_, rule| is_about(entry, rule) && rule["hide"] == true);
    let rule = json!({"match": entry.id, "hide": true});
    html! {
        @if !entry.is_hidden {
            (changing("Hide", &[next_rule(desk).set(rule)]).only_icon("eye", "On banners of this template"))
        } @else if hiding.is_empty() {
            (changing("Show all", &removals(desk, |_, rule| rule["hide"] == true)).only_icon("eye-off", "One rule hides them all"))
        } @else {
            (changing("Show", &hiding).only_icon("eye-off", "On banners of this template"))
        }
    }
}

/// The controls of the rule that changes an issuer's button, which the first edit makes.
fn restyling(desk: &Desk, entry: &Entry) -> Markup {
    let rules = desk.entries(&Path::of("actionRules"));
    let existing = rules.into_iter().rfind(|(_, it)| is_about(entry, it) && it["hide"] != true);
    let selector = existing.as_ref().and_then(|(_, it)| it["match"].as_str()).unwrap_or(&entry.id);
    let rule = Form::new(desk, &RULE, existing.map_or_else(|| next_rule(desk), |(path, _)| path));
    let style = rule.property("style");
    let styles = ["normal", "prominent", "destructive", "cancel"]
        .map(|it| style.option(wording::word("style", it), it));
    let reset = removals(desk, |_, rule| is_about(entry, rule));
    html! {
        div.fold-content data-rule-for=(selector) {
            (rule.property("relabel").placeholder(&entry.first_label).beside(fields::inserter(desk)).text())
            (style.choose([style.option("The issuer's", Value::Null)].into_iter().chain(styles)))
            (icon_controls(desk, entry, &rule.path))
        }
        div.row { (changing("Reset", &reset).icon("rotate-ccw").look(Look::Quiet).disabled_if(reset.is_empty())) }
    }
}

fn icon_controls(desk: &Desk, entry: &Entry, holder: &Path) -> Markup {
    let (path, (_, fallback)) = (holder.key("symbol"), action_form::face_of(entry.kind));
    html! { (symbol::shows(desk, &path, fallback)) (symbol::panel(desk, &path)) }
}

fn is_about(entry: &Entry, rule: &Value) -> bool {
    entry.is_named_by(rule) && rule["add"].is_null()
}

fn next_rule(desk: &Desk) -> Path {
    let rules = Path::of("actionRules");
    rules.at(desk.entries(&rules).len())
}

/// From the last, so that each index still holds when its turn comes.
fn removals(desk: &Desk, goes: impl Fn(&Path, &Value) -> bool) -> Vec<Change> {
    let rules = desk.entries(&Path::of("actionRules")).into_iter().rev();
    rules.filter(|(path, rule)| goes(path, rule)).map(|(path, _)| path.removal()).collect()
}
