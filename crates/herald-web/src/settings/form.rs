//! A setting's control, made from the row of the table that validates it.

use herald_api::{Choice, SettingSchema, SettingType};
use maud::{Markup, html};
use serde_json::{Value, json};

use crate::controls::{field, select, switch};
pub(super) use crate::words::in_words;

/// The table's own descriptions are for programs. A setting that is not here shows those.
#[rustfmt::skip]
const WORDING: [(&str, &str, &str); 23] = [
    ("port", "Port", "Herald listens on this machine only. Its own programs follow a change."),
    ("inboundPort", "Port for webhooks", "Serves only webhooks, for a tunnel or reverse proxy. Empty for none."),
    ("launchAtLogin", "Launch at login", "Herald starts when you log in."),
    ("muteAllSounds", "Mute all sounds", "No sound plays and nothing is spoken, however urgent."),
    ("stacking", "Stack notifications", "By app stacks a family of apps, by issuer one app, and by sender one app's group."),
    ("historyCapPerApp", "History kept per app", "Beyond this many, the oldest records are deleted."),
    ("tooltipLevel", "Tooltips", "What the dashboard says of a button that shows only an icon."),
    ("awayAfterSeconds", "Away after", "Seconds without a key or the pointer. A locked screen counts at once."),
    ("replyResumesAgent", "A reply resumes the agent", "A turn that ends while you are away waits for your reply, as its next prompt."),
    ("voiceEngine", "Engine", "Either one speaks on this machine. With Off, recordings still play."),
    ("voiceDefault", "Default voice", "For an app that has none of its own."),
    ("voiceSystem", "Default voice", "For an app that has none of its own."),
    ("voiceSpeed", "Speed", "For a notification that does not say."),
    ("speak", "Speak", "Off silences its recordings too."),
    ("voice", "Voice", "For a notification that names none."),
    ("urgentBreaksQuiet", "Urgent breaks quiet hours", "For notifications with the priority urgent."),
    ("sound", "Sound", "Played for a notification that names none."),
    ("persistent", "Stay until dismissed", "For a notification that does not say."),
    ("timeout", "Auto-dismiss after", "In seconds; 0 sets no limit."),
    ("corner", "Corner", "Where this app's banners appear."),
    ("display", "Display", "One that is unplugged gives way to the main display."),
    ("muteBanners", "Mute banners", "Only questions appear. The rest stay unread in History, and sounds still play."),
    ("opens", "Open brings forward", "The application behind this app's Open button."),
];

pub(super) fn label(schema: &SettingSchema) -> String {
    wording(schema).0
}

fn wording(schema: &SettingSchema) -> (String, &str) {
    match WORDING.iter().find(|(key, ..)| *key == schema.key) {
        Some((_, label, help)) => ((*label).to_owned(), help),
        None => (in_words(&schema.key), &schema.description),
    }
}

pub(super) fn labelled(schema: &SettingSchema, control: Markup) -> Markup {
    let (label, help) = wording(schema);
    field(&label, help, control)
}

/// `values` holds the setting's value under its key.
pub(super) fn control(schema: &SettingSchema, values: &Value) -> Markup {
    let (key, value) = (&schema.key, &values[&schema.key]);
    match schema.kind {
        SettingType::Boolean => switch(key, value == true),
        SettingType::Choice => {
            let words = schema.values.iter().flatten();
            among(schema, values, words.map(|word| Choice::new(word, in_words(word))))
        }
        SettingType::Integer | SettingType::Number => html! {
            input type="number" name=(key) value=[value.as_f64()] min=[schema.min.as_ref().map(ToString::to_string)]
                max=[schema.max.as_ref().map(ToString::to_string)]
                step=[(schema.kind == SettingType::Number).then_some("any")]
                data-nullable[schema.nullable == Some(true)];
        },
        _ => html! { input name=(key) value=[value.as_str()] maxlength=[schema.max_length]; },
    }
}

/// For a setting whose choices depend on the machine.
pub(super) fn among(
    schema: &SettingSchema,
    values: &Value,
    choices: impl IntoIterator<Item = Choice>,
) -> Markup {
    let unset = (schema.nullable == Some(true)).then(|| (Value::Null, "Default".to_owned()));
    let choices = choices.into_iter().map(|choice| (json!(choice.id), choice.name));
    select(&schema.key, &unset.into_iter().chain(choices).collect::<Vec<_>>(), &values[&schema.key])
}
