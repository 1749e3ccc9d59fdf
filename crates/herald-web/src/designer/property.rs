//! One labelled control that edits the draft. `properties.js` obeys them.
//!
//! A typed control has a `data-path` and says in `data-reads` what to make of its text. The value
//! of an option or a tick is the list of changes that choosing it makes.

use herald_api::template::Color;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::desk::Desk;
use super::issues;
use super::parts::typed;
use super::path::{Change, Path};

#[derive(Clone)]
pub(super) struct Property<'a> {
    desk: &'a Desk,
    pub(super) path: Path,
    label: String,
    about: &'static str,
    placeholder: String,
    suggestions: Vec<String>,
    /// Whether empty text is a value, rather than the lack of one.
    keeps_empty: bool,
    accessory: Markup,
}

#[derive(Clone, Copy)]
pub(super) enum Reads {
    Text,
    /// Text that is no number stays text, for validation to judge.
    Number,
    /// Shown from 1 and kept from 0.
    Ordinal,
    Json,
}

pub(super) struct Choice {
    pub(super) name: String,
    pub(super) changes: Vec<Change>,
    pub(super) is_chosen: bool,
}

impl Choice {
    pub(super) fn new(
        name: impl Into<String>,
        changes: impl Into<Vec<Change>>,
        is_chosen: bool,
    ) -> Self {
        Self { name: name.into(), changes: changes.into(), is_chosen }
    }
}

impl<'a> Property<'a> {
    pub(super) fn new(desk: &'a Desk, path: Path, label: impl Into<String>) -> Self {
        Self {
            desk,
            path,
            label: label.into(),
            about: "",
            placeholder: String::new(),
            suggestions: Vec::new(),
            keeps_empty: false,
            accessory: html! {},
        }
    }

    pub(super) fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub(super) fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub(super) fn placeholder(self, placeholder: impl Into<String>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    pub(super) fn suggesting(self, all: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { suggestions: all.into_iter().map(Into::into).collect(), ..self }
    }

    pub(super) fn keeping_empty(self) -> Self {
        Self { keeps_empty: true, ..self }
    }

    /// Puts buttons beside the control.
    pub(super) fn beside(self, accessory: Markup) -> Self {
        Self { accessory: html! { (self.accessory) (accessory) }, ..self }
    }

    pub(super) fn value(&self) -> &'a Value {
        self.desk.value(&self.path)
    }

    pub(super) fn text(&self) -> Markup {
        self.line(Reads::Text)
    }

    pub(super) fn line(&self, reads: Reads) -> Markup {
        self.row(self.input(reads))
    }

    /// The bare control, for a caller that lays it out itself.
    pub(super) fn input(&self, reads: Reads) -> Markup {
        let list = (!self.suggestions.is_empty()).then(|| format!("{}-suggestions", self.path));
        html! {
            input name=(self.path) data-key="value" data-path=(json!(self.path))
                data-reads=(reads.as_str()) data-keeps-empty[self.keeps_empty]
                value=(reads.shown(self.value())) placeholder=(self.placeholder) list=[&list]
                aria-label=(self.label) autocomplete="off" spellcheck="false";
            @if let Some(list) = list {
                datalist id=(list) { @for it in &self.suggestions { option value=(it) {} } }
            }
        }
    }

    pub(super) fn paragraph(&self, reads: Reads) -> Markup {
        self.row(html! {
            textarea name=(self.path) data-path=(json!(self.path)) data-reads=(reads.as_str())
                data-keeps-empty[self.keeps_empty] placeholder=(self.placeholder) spellcheck="false"
            {
                // HTML drops the first line break of a textarea.
                "\n" (reads.shown(self.value()))
            }
        })
    }

    /// A well, and a field for a keyword or whatever else a well cannot say.
    pub(super) fn color(self) -> Markup {
        let hex = match self.value().as_str().and_then(Color::parse) {
            Some(Color::Hex([red, green, blue, _])) => {
                Some(format!("#{red:02x}{green:02x}{blue:02x}"))
            }
            _ => None,
        };
        let well = html! {
            input.well.is-unset[hex.is_none()] type="color" aria-label={ "Pick: " (self.label) }
                data-path=(json!(self.path)) data-reads="text" value=(hex.as_deref().unwrap_or("#1a6fe3"));
        };
        self.beside(well).text()
    }

    /// `toggle` is what flipping it does.
    pub(super) fn switch(&self, is_on: bool, toggle: &[Change]) -> Markup {
        self.row(html! {
            input.switch type="checkbox" role="switch" name=(self.path) data-key="value"
                data-changes value=(json!(toggle)) checked[is_on];
        })
    }

    /// A value that is not among them is shown too, so that it is not lost.
    pub(super) fn choose(&self, choices: impl IntoIterator<Item = Choice>) -> Markup {
        self.row(self.select(choices))
    }

    pub(super) fn select(&self, choices: impl IntoIterator<Item = Choice>) -> Markup {
        let choices: Vec<_> = choices.into_iter().collect();
        html! {
            select name=(self.path) data-key="choice" data-changes aria-label=(self.label) {
                @for Choice { name, changes, is_chosen } in &choices {
                    option value=(json!(changes)) selected[*is_chosen] { (name) }
                }
                @if !choices.iter().any(|choice| choice.is_chosen) {
                    option value="[]" selected {
                        @match self.value() { Value::Null => "Choose…", other => (typed(other)) }
                    }
                }
            }
        }
    }

    /// The choice that gives it this value.
    pub(super) fn option(&self, name: impl Into<String>, value: impl Into<Value>) -> Choice {
        let value = value.into();
        let is_chosen = *self.value() == value;
        Choice::new(name, [self.path.set(value)], is_chosen)
    }

    pub(super) fn row(&self, control: Markup) -> Markup {
        html! {
            div.property data-key=(self.label) {
                label title=[Some(self.about).filter(|it| !it.is_empty())] {
                    span { (self.label) }
                    (control)
                }
                (self.accessory)
                (issues::at(self.desk, &self.path))
            }
        }
    }
}

impl Reads {
    fn as_str(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Number => "number",
            Self::Ordinal => "ordinal",
            Self::Json => "json",
        }
    }

    fn shown(self, value: &Value) -> String {
        match (self, value.as_f64()) {
            (Self::Ordinal, Some(index)) => (index + 1.0).to_string(),
            _ => typed(value),
        }
    }
}
