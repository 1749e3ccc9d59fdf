//! The parts of a form that describes a notification, for Quick send and the template editor.
//!
//! Each shows its keys of a JSON document. `compose/form.js` reads them back, and `compose/checks.js`
//! obeys `data-missing` and `data-check`.

mod rows;

use herald_api::sound;
use herald_api::template::Layout;
use maud::{Markup, html};
use serde_json::{Value, json};

pub(crate) use self::rows::{buttons, metadata};
use crate::button::Button;
use crate::controls::{card, field, select, switch};
use crate::icon::icon;

/// A text box that is left out of the document while it is empty.
pub(crate) fn text(name: &str, value: &Value, placeholder: &str) -> Markup {
    html! { input name=(name) value=[value.as_str()] placeholder=(placeholder) data-optional; }
}

/// Fields that count only while the first `select` of the `.choice` around them has this value.
fn case(value: &str, fields: Markup) -> Markup {
    html! { fieldset.case data-case=(value) { (fields) } }
}

/// `unset` is what it is called to leave the key out.
fn choose(name: &str, unset: &str, options: &[(Value, &str)], chosen: &Value) -> Markup {
    let options = [(Value::Null, unset)].into_iter().chain(options.iter().cloned());
    select(name, &options.map(|(value, label)| (value, label.into())).collect::<Vec<_>>(), chosen)
}

pub(crate) fn on_or_off(name: &str, unset: &str, document: &Value) -> Markup {
    choose(name, unset, &[(json!(true), "On"), (json!(false), "Off")], &document[name])
}

pub(crate) fn content(help: &str, document: &Value) -> Markup {
    let body = html! {
        // A parser drops the first line break of a `textarea`.
        textarea name="body" rows="3" data-optional { "\n" (document["body"].as_str().unwrap_or_default()) }
    };
    let url = html! {
        input name="url" value=[document["url"].as_str()] placeholder="https://" inputmode="url"
            data-optional data-check="link";
    };
    let fields = html! {
        (field("Title", "", text("title", &document["title"], "")))
        (field("Subtitle", "", text("subtitle", &document["subtitle"], "")))
        (field("Body", "Markdown links and emphasis are drawn.", body))
        div.with-button {
            (field("Image", "", text("image", &document["image"], "A path or web address")))
            label.button.file-button {
                (icon("image")) "Choose file" input.unseen #image-file type="file" accept="image/*";
            }
        }
        (field("Click URL", "", url))
    };
    card("Content", help, fields)
}

/// `lifetime` says how long the banner stays, which the two forms ask differently.
pub(crate) fn behaviour(unset: &str, document: &Value, lifetime: Markup) -> Markup {
    let priorities = [("low", "Low"), ("normal", "Normal"), ("high", "High"), ("urgent", "Urgent")];
    let priorities = priorities.map(|(word, label)| (json!(word), label));
    let fields = html! {
        (sound(unset, &document["sound"]))
        (lifetime)
        div.side-by-side {
            (field("Snooze menu", "", on_or_off("snooze", unset, document)))
            (field("Priority", "", choose("priority", unset, &priorities, &document["priority"])))
        }
        (reminder(unset, &document["reminder"]))
    };
    card("Behaviour", "", fields)
}

/// One choice among the ways in which `persistent` and `timeout` combine.
pub(crate) fn stay_on_screen(unset: &str) -> Markup {
    let options = [(json!(true), "Until dismissed"), (json!(false), "Auto-dismiss")];
    let seconds = html! {
        input type="number" name="timeout" value="8" min="1" step="any" data-missing="give the seconds";
    };
    html! {
        div.choice.side-by-side {
            (field("Stay on screen", "", choose("persistent", unset, &options, &Value::Null)))
            // Or else the app's own time-out would still close it.
            (case("true", html! { input type="hidden" name="timeout" value="0" data-json; }))
            (case("false", field("Seconds", "", seconds)))
        }
    }
}

fn sound(unset: &str, chosen: &Value) -> Markup {
    let file = chosen.as_str().filter(|it| sound::is_file(it));
    let named = sound::NAMES.map(|name| (json!(name), name));
    let options = [&[(json!(sound::NONE), "None")], &named[..], &[(json!(""), "A file…")]].concat();
    let list = choose("sound", unset, &options, &file.map_or(chosen.clone(), |_| json!("")));
    let path = html! {
        input name="sound" value=[file] placeholder="~/sounds/chime.wav" data-missing="name the sound's file";
    };
    html! {
        div.choice.stack {
            div.with-button {
                (field("Sound", "", list))
                (Button::commanding("Play", "play-sound").icon("play"))
            }
            (case(r#""""#, field("Sound file", "Its path on Herald's machine.", path)))
        }
    }
}

fn reminder(unset: &str, reminder: &Value) -> Markup {
    let is_on = reminder.as_object().map_or(Value::Null, |_| json!({}));
    let due = reminder["due"].as_str();
    // The browser's picker would blank a date that has a zone, or no time.
    let fits_picker = |due: &str| jiff::civil::DateTime::strptime("%FT%H:%M", due).is_ok();
    let kind = if due.is_none_or(fits_picker) { "datetime-local" } else { "text" };
    let details = html! {
        div.side-by-side {
            (field("Reminder title", "", text("reminder.title", &reminder["title"], "The notification's")))
            (field("Due", "", html! { input type=(kind) name="reminder.due" value=[due] data-optional; }))
        }
    };
    let options = [(json!({}), "Add a button that files a to-do")];
    html! {
        div.choice.stack {
            (field("Reminder", "", choose("reminder", unset, &options, &is_on)))
            (case("{}", details))
        }
    }
}

pub(crate) fn look(help: &str, document: &Value) -> Markup {
    let layouts = Layout::ALL.map(|it| (json!(it.as_str()), layout_name(it)));
    // A template always has a layout.
    let layout = match &document["layout"] {
        Value::Null => choose("layout", "Default", &layouts, &Value::Null),
        chosen => select("layout", &layouts.map(|(word, name)| (word, name.into())), chosen),
    };
    let lines = html! {
        input type="number" name="maxBodyLines" value=[document["maxBodyLines"].as_i64()]
            min="1" max="30" placeholder="8" data-optional;
    };
    let accent = html! {
        input name="accentColor" value=[document["accentColor"].as_str()] placeholder="#RRGGBB"
            data-optional data-check="colour";
    };
    let shown = [
        ("showSubtitle", "Show subtitle"),
        ("showBody", "Show body"),
        ("showTimestamp", "Show time"),
    ];
    let fields = html! {
        div.side-by-side { (field("Layout", "", layout)) (field("Body lines", "", lines)) }
        div.with-button {
            (field("Accent colour", "", accent))
            input #accent-well type="color" aria-label="Pick a colour";
        }
        div.compose-switches {
            @for (name, label) in shown { label { (switch(name, document[name] != false)) (label) } }
        }
    };
    card("Look", help, fields)
}

fn layout_name(layout: Layout) -> &'static str {
    match layout {
        Layout::ImageLeft => "Image on the left",
        Layout::ImageRight => "Image on the right",
        Layout::Hero => "Large image",
        Layout::Compact => "Compact",
    }
}

/// The form beside its previews, its status line and its `commands`. `source` chooses what fills
/// the previews, where there is a choice.
pub(crate) fn workbench(fields: Markup, source: Markup, commands: Markup) -> Markup {
    html! {
        div.compose {
            div.stack #compose-fields { (fields) }
            div.compose-side {
                section.compose-previews aria-label="Preview" {
                    @for (appearance, label) in [("light", "Light preview"), ("dark", "Dark preview")] {
                        div data-appearance=(appearance) { img alt=(label); }
                    }
                    (source)
                }
                div.card.compose-commands { p #compose-status role="status" {} div.row { (commands) } }
            }
        }
    }
}
