//! Controls made from the tables that validate templates, so that every key has one.

use herald_api::template::format::{Key, Record, Shape};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::desk::Desk;
use super::parts::{changing, group, typed};
use super::path::Path;
use super::property::{Property, Reads};
use super::{fields, issues, symbol, wording};
use crate::button::Look;

/// The object at `path`, whose keys `record` describes.
#[derive(Clone)]
pub(super) struct Form<'a> {
    pub(super) desk: &'a Desk,
    pub(super) record: &'static Record,
    pub(super) path: Path,
}

impl<'a> Form<'a> {
    pub(super) fn new(desk: &'a Desk, record: &'static Record, path: Path) -> Self {
        Self { desk, record, path }
    }

    /// The object under one of its keys.
    pub(super) fn inner(&self, name: &str) -> Option<Self> {
        match self.record.key(name)?.shape {
            Shape::Object(record) | Shape::Shorthand(record) => {
                Some(Self::new(self.desk, record, self.path.key(name)))
            }
            _ => None,
        }
    }

    pub(super) fn value(&self, name: &str) -> &'a Value {
        self.desk.value(&self.path.key(name))
    }

    /// For a caller that chooses the control itself.
    pub(super) fn property(&self, name: &str) -> Property<'a> {
        let key = self.record.key(name);
        Property::new(self.desk, self.path.key(name), wording::label(name))
            .about(key.map_or("", |key| key.about))
            .placeholder(key.map(placeholder_of).unwrap_or_default())
    }

    pub(super) fn only(&self, names: &[&str]) -> Markup {
        html! { @for key in names.iter().filter_map(|it| self.record.key(it)) { (self.control(key)) } }
    }

    pub(super) fn all_but(&self, names: &[&str]) -> Markup {
        html! { @for key in self.record.keys { @if !names.contains(&key.name) { (self.control(key)) } } }
    }

    fn control(&self, key: &'static Key) -> Markup {
        let property = self.property(key.name);
        match key.shape {
            Shape::Bool => boolean(&property, key),
            Shape::OneOf(words) => one_of(&property, key, words),
            Shape::Number(_) | Shape::Whole(_) | Shape::NumberOrToken | Shape::TrackSize => {
                property.line(Reads::Number)
            }
            Shape::Color => property.suggesting(["accent", "primary", "secondary"]).color(),
            Shape::HexColor => property.color(),
            Shape::Tokens | Shape::Binding => property.beside(fields::inserter(self.desk)).text(),
            Shape::Text | Shape::Name | Shape::Delay => property.text(),
            Shape::Shorthand(_) if key.name == "symbol" => symbol::panel(self.desk, &property.path),
            Shape::Object(record) | Shape::Shorthand(record) => {
                let inner = Self::new(self.desk, record, property.path.clone());
                group(&wording::label(key.name), !property.value().is_null(), inner.all_but(&[]))
            }
            Shape::List(Shape::Object(record), _) => self.records(key, record),
            Shape::Map(_) => pairs(self.desk, &property.path, &[], &[]),
            Shape::Anything | Shape::Component | Shape::List(..) => property.paragraph(Reads::Json),
        }
    }

    fn records(&self, key: &Key, record: &'static Record) -> Markup {
        let (list, noun) = (self.path.key(key.name), wording::label(key.name));
        let entries = self.desk.entries(&list);
        let run = json!({"text": "Text"});
        let fresh = if record.key("runs").is_some() { json!({"runs": [run]}) } else { run };
        html! {
            @for (index, (path, _)) in entries.iter().enumerate() {
                @let name = format!("{noun} {}", index + 1);
                (group(&name, index == 0, html! {
                    (Self::new(self.desk, record, path.clone()).all_but(&[]))
                    @if entries.len() > 1 {
                        div.row { (changing(format!("Remove {}", name.to_lowercase()), &[path.removal()]).look(Look::Danger)) }
                    }
                }))
            }
            (issues::at(self.desk, &list))
            div.row {
                (changing(format!("Add a {}", record.name), &[list.at(entries.len()).set(fresh)]).icon("plus"))
            }
        }
    }
}

fn default_of(key: &Key) -> Value {
    key.default.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

fn placeholder_of(key: &Key) -> String {
    let is_inherited =
        matches!(key.shape, Shape::Number(_) | Shape::Whole(_) | Shape::Color | Shape::HexColor);
    match default_of(key) {
        Value::Null if is_inherited && !key.is_required => "Default".to_owned(),
        default => typed(&default),
    }
}

fn boolean(property: &Property<'_>, key: &Key) -> Markup {
    let Some(default) = default_of(key).as_bool() else {
        let choices = [("Default", Value::Null), ("On", true.into()), ("Off", false.into())];
        return property.choose(choices.map(|(name, value)| property.option(name, value)));
    };
    let is_on = property.value().as_bool().unwrap_or(default);
    if wording::special(key.name, "true").is_none() {
        return property.switch(is_on, &[property.path.set(!is_on)]);
    }
    property.choose([default, !default].map(|value| {
        let mut choice = property.option(wording::word(key.name, &value.to_string()), value);
        choice.is_chosen = value == is_on;
        choice
    }))
}

fn one_of(property: &Property<'_>, key: &Key, words: &[&str]) -> Markup {
    let default = default_of(key);
    let unset = if key.name == "emptyBehavior" { "As the template says" } else { "Default" };
    let unset = default.is_null().then(|| property.option(unset, Value::Null));
    // `default` is an older word for `normal`.
    let named = words.iter().filter(|word| **word != "default").map(|&word| {
        let mut choice = property.option(wording::word(key.name, word), word);
        choice.is_chosen |= property.value().is_null() && default == word;
        choice
    });
    property.choose(unset.into_iter().chain(named))
}

/// The keys and values of a map, with suggestions for each.
pub(super) fn pairs(desk: &Desk, map: &Path, keys: &[String], values: &[String]) -> Markup {
    let entries = desk.value(map).as_object();
    let is_free = |key: &String| entries.is_none_or(|it| !it.contains_key(key));
    let numbered = (1..).map(|number| format!("key{number}"));
    let fresh = keys.iter().cloned().chain(numbered).find(is_free).unwrap_or_default();
    let list = format!("{map}-keys");
    html! {
        @for key in entries.into_iter().flat_map(|it| it.keys()) {
            @let path = map.key(key);
            @let value = Property::new(desk, path.clone(), format!("Value of {key}"));
            div.property.pair data-key=(key) {
                input aria-label="Key" data-renames=(json!(path)) value=(key) list=(list)
                    autocomplete="off" spellcheck="false";
                (value.keeping_empty().suggesting(values).input(Reads::Text))
                (changing(format!("Remove {key}"), &[path.removal()]).only_icon("x", "With its value"))
                (issues::at(desk, &path))
            }
        }
        datalist id=(list) { @for key in keys { option value=(key) {} } }
        div.row {
            (changing("Add a pair", &[map.key(&fresh).set(values.first().map_or("", String::as_str))]).icon("plus"))
        }
    }
}
