//! Which actions a component draws.

use maud::{Markup, html};
use serde_json::{Value, json};

use crate::designer::components::dismissal;
use crate::designer::form::Form;
use crate::designer::parts::hint;
use crate::designer::path::Path;
use crate::designer::property::Choice;
use crate::designer::{action_form, issues, roster};

/// For a component that is one control.
pub(super) fn runs(form: &Form<'_>) -> Markup {
    let [own, listed, alias] = ["action", "actionRef", "actionId"].map(|key| form.path.key(key));
    let component = form.desk.value(&form.path);
    let (has_own, named) = (component["action"].is_object(), reference(component));
    let only = |change| [own.removal(), listed.removal(), alias.removal(), change];
    let none = (form.record.name == "rive")
        .then(|| Choice::new("Nothing", only(own.removal()), !has_own && named.is_none()));
    let entries = roster::shown(form.desk).into_iter().map(|entry| {
        Choice::new(entry.label, only(listed.set(entry.id.as_str())), named == Some(&entry.id))
    });
    let its_own = Choice::new("Its own action", only(own.set(dismissal())), has_own);
    html! {
        (form.property("actionRef").labelled("Runs").about("").choose(none.into_iter().chain(entries).chain([its_own])))
        @if has_own {
            div.row { (action_form::opener(&format!("Edit “{}”…", form.desk.text(&own.key("label"))), &own).icon("pencil")) }
            (issues::within(form.desk, &own))
        }
    }
}

/// For a component that is a row of them.
pub(super) fn which(form: &Form<'_>) -> Markup {
    let (desk, include) = (form.desk, form.property("include").labelled("Which"));
    let chosen: Vec<_> =
        desk.entries(&include.path).into_iter().filter_map(|(_, id)| id.as_str()).collect();
    let mut offered: Vec<_> = roster::shown(desk).into_iter().map(|it| (it.id, it.label)).collect();
    for id in &chosen {
        if offered.iter().all(|(known, _)| known != id) {
            offered.push((id.to_string(), id.to_string()));
        }
    }
    let rest = Choice::new("All the rest", [include.path.removal()], chosen.is_empty());
    let first = offered.iter().find(|(id, _)| drawer_of(form, id).is_none()).or(offered.first());
    let some = first
        .map(|(id, _)| Choice::new("Chosen", [include.path.set(json!([id]))], !chosen.is_empty()));
    html! {
        (include.choose([rest].into_iter().chain(some)))
        @if offered.is_empty() { (hint("There are no actions yet. Add one under Actions.")) }
        @for (id, label) in offered.iter().filter(|_| !chosen.is_empty()) {
            label.tick data-key=(id) {
                input type="checkbox" data-path=(json!(include.path)) data-reads="member" value=(id)
                    checked[chosen.contains(&id.as_str())];
                span.clipped { (label) }
                @if let Some(cell) = drawer_of(form, id) { span.status.is-warning { "Also in " (cell) } }
            }
        }
    }
}

fn reference(component: &Value) -> Option<&str> {
    let named = ["action", "actionRef", "actionId"].into_iter().map(|key| &component[key]);
    named.into_iter().find(|it| !it.is_null())?.as_str()
}

/// The id of another cell that claims the action.
fn drawer_of<'a>(form: &Form<'a>, action: &str) -> Option<&'a str> {
    let claims = |component: &Value| match component["include"].as_array() {
        Some(ids) => ids.iter().any(|id| id == action),
        None => component["type"] == "button" && reference(component) == Some(action),
    };
    let mut cells = form.desk.entries(&Path::of("cells")).into_iter();
    cells.find(|(path, cell)| path.key("component") != form.path && claims(&cell["component"]))?.1["id"].as_str()
}
