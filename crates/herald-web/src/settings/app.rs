//! Settings > Apps: one app.

use herald_api::manifest::Manifest;
use herald_api::person::{ChooseIcon, ListApplications, Page, PlaySound};
use herald_api::{
    AppId, AppSettings, AppSettingsList, Choice, Error, SetAppSettings, SettingSchema, sound,
};
use maud::{Markup, html};
use serde_json::{Map, Value, json};

use super::{app_approvals, apps, entry, form, href, section};
use crate::button::{Button, Look, route};
use crate::controls::{back, field};
use crate::faces::Faces;
use crate::shell;
use crate::visit::Visit;
use crate::words::duration;

pub(super) async fn view(
    app: &AppSettings,
    list: &AppSettingsList,
    faces: &Faces,
    visit: &Visit<'_>,
) -> Result<Markup, Error> {
    let manifest = visit.manifest(&app.app).await;
    let applications = match app.settings.opens {
        Some(_) => visit.call(ListApplications {}).await?.applications,
        None => Vec::new(),
    };
    let settings = Settings { app, list, applications: &applications };
    let removal = apps::removing(app).map(|button| {
        entry(
            html! { "Remove " (app.app_name) },
            html! { "With all that Herald holds of it." },
            html! { (button) },
        )
    });
    Ok(html! {
        (back("Apps", &href("apps", None)))
        div.app-heading { (faces.icon(&app.app)) h1 { bdi { (app.app_name) } } }
        (section("Look", html! { (icon_entry(&app.app, faces)) (templates_entry(&app.app)) }))
        (section("Sound", html! { (settings.form_of(|it| it.key == "sound")) (sound_file(app)) }))
        (section("Voice", settings.form_of(|it| it.group == "Voice")))
        (section("Defaults", settings.form_of(|it| it.group == "Defaults" && it.key != "sound")))
        (section("Banners", settings.form_of(|it| it.group == "Banners")))
        (section("Approvals", app_approvals::rows(app)))
        (section("About", html! { (facts(app, manifest.as_ref())) @if let Some(removal) = removal { (removal) } }))
    })
}

/// The controls of one app's settings.
pub(super) struct Settings<'a> {
    pub(super) app: &'a AppSettings,
    pub(super) list: &'a AppSettingsList,
    pub(super) applications: &'a [Choice],
}

impl Settings<'_> {
    pub(super) fn form_of(&self, is_shown: impl Fn(&SettingSchema) -> bool) -> Markup {
        let parts = [json!(self.app.settings), json!(self.app.voice)];
        let values =
            Value::from_iter(parts.iter().filter_map(Value::as_object).flat_map(Map::clone));
        let applies = |it: &&SettingSchema| is_shown(it) && values.get(&it.key).is_some();
        let options = self.list.options.iter();
        let control = |schema: &SettingSchema| match schema.key.as_str() {
            "sound" => {
                let names = options.clone().flat_map(|it| &it.sounds);
                let choices = names.map(|name| Choice::new(name, form::in_words(name)));
                form::among(schema, &values, choices)
            }
            "display" => {
                form::among(schema, &values, options.clone().flat_map(|it| it.displays.clone()))
            }
            "voice" => {
                form::among(schema, &values, options.clone().flat_map(|it| it.voices.clone()))
            }
            "opens" => form::among(schema, &values, self.applications.iter().cloned()),
            _ => form::control(schema, &values),
        };
        html! {
            form data-call=(route::<SetAppSettings>()) data-body=(json!({"app": self.app.app})) data-instant novalidate {
                @for schema in self.list.schema.iter().filter(applies) { (form::labelled(schema, control(schema))) }
            }
        }
    }
}

fn sound_file(app: &AppSettings) -> Markup {
    let current = &app.settings.sound;
    let file =
        Some(current).filter(|it| *it != sound::NONE && !sound::NAMES.contains(&it.as_str()));
    let input =
        html! { input name="sound" value=[file] placeholder="~/sounds/chime.wav" required; };
    let play = Button::calling("Play", &PlaySound { sound: current.clone() }).icon("play");
    html! {
        form.with-buttons data-call=(route::<SetAppSettings>()) data-body=(json!({"app": app.app})) {
            (field("Or a sound file", "Its path on Herald's machine.", input))
            div.row { button.button { "Use" } (play.disabled_if(current == sound::NONE)) }
        }
    }
}

pub(super) fn icon_entry(app: &AppId, faces: &Faces) -> Markup {
    let face = faces.get(app);
    let is_chosen = face.is_some_and(|face| face.is_icon_chosen);
    let origin = match face.and_then(|face| face.icon.as_ref()) {
        Some(_) if is_chosen => "You chose this icon.",
        Some(_) => "Automatic: the app's own.",
        None => "Automatic: the app has none, so Herald draws a plain one.",
    };
    let controls = html! {
        @if is_chosen {
            (Button::calling("Remove icon", &ChooseIcon { app: app.clone(), icon: None }).look(Look::Quiet))
        }
        label.button.file-button { "Change icon" input.unseen type="file" accept="image/*" data-icon-of=(app); }
    };
    entry(html! { "Icon" }, html! { (origin) }, controls)
}

fn templates_entry(app: &AppId) -> Markup {
    let controls = html! {
        a.button href=(crate::templates::href(app, None)) { "Edit templates" }
        a.button href=(shell::href(Page::Designer, &[("app", app)])) { "Open in Designer" }
    };
    entry(html! { "Templates" }, html! { "How this app's banners are laid out." }, controls)
}

fn facts(app: &AppSettings, manifest: Option<&Manifest>) -> Markup {
    let facts = [
        ("Id", Some(app.app.to_string())),
        ("Application id", app.bundle_id.clone()),
        ("Callback URL", app.callback_url.clone()),
        ("Declares a follow-up", manifest.and_then(follow_up)),
    ];
    html! {
        @for (name, value) in facts {
            @if let Some(value) = value { (entry(html! { (name) }, html! {}, html! { bdi.fact { (value) } })) }
        }
    }
}

fn follow_up(manifest: &Manifest) -> Option<String> {
    let follow_up = manifest.follow_up.as_ref().filter(|it| it.is_enabled())?;
    let label = match &follow_up.action_ref {
        Some(name) => {
            manifest.actions.iter().find(|it| it.id == *name).map_or(name, |it| &it.label).clone()
        }
        None => follow_up.action.as_ref()?.to_action()?.label,
    };
    Some(format!("{label} after {}", duration(follow_up.after? as u64)))
}
