//! Settings > Voice.

use herald_api::person::{DescribeMachine, Machine, Place};
use herald_api::{
    AppSettings, AppSettingsList, Choice, Error, GetAppSettings, GetSettings, GetVoice,
    InstallAction, InstallState, InstallVoice, ModelStatus, SetAppSettings, SetSettings,
    SettingSchema, SettingsSheet, VoiceEngine, VoiceModel, VoiceStatus, limits,
};
use maud::{Markup, html};
use serde_json::json;

use super::{entry, form, href, path_entry, section};
use crate::button::{Button, Look, route};
use crate::controls::{Tone, field, status};
use crate::icon::icon;
use crate::visit::Visit;

const SAMPLE: &str = "PR #412 is ready for review.";

pub(super) async fn view(visit: &Visit<'_>) -> Result<Markup, Error> {
    let (sheet, state) =
        (visit.call(GetSettings::default()).await?, visit.call(GetVoice::default()).await?);
    let (apps, machine) =
        (visit.call(GetAppSettings::default()).await?, visit.call(DescribeMachine {}).await?);
    let quiet = html! { a.button href=(href("quiet", None)) { "Quiet hours" } };
    let speech = html! {
        (settings(&sheet, &state))
        @if state.engine != VoiceEngine::Off { (trial()) }
        (entry(html! { "When to be silent" }, html! { "What is held back stays in History." }, quiet))
    };
    Ok(html! {
        h1 { "Voice" }
        @if let Some(error) = &state.last_error {
            div.notice.is-warning role="status" { (icon("triangle-exclamation-point")) p { b { "Last time: " } (error) } }
        }
        (section("Speech", speech))
        (section("Models", models(&state, &machine)))
        @if !apps.apps.is_empty() {
            (section("Apps", html! { @for app in &apps.apps { (app_row(app, &apps, &state.voices)) } }))
        }
    })
}

fn settings(sheet: &SettingsSheet, state: &VoiceStatus) -> Markup {
    let values = json!(sheet.settings);
    let shown: &[&str] = match state.engine {
        VoiceEngine::Kokoro => &["voiceEngine", "voiceDefault", "voiceSpeed"],
        VoiceEngine::System => &["voiceEngine", "voiceSystem", "voiceSpeed"],
        _ => &["voiceEngine"],
    };
    let schema_of = |key: &&str| sheet.schema.iter().find(|it| it.key == *key);
    let speed = sheet.settings.voice_speed;
    html! {
        form.voice-settings data-call=(route::<SetSettings>()) data-instant novalidate {
            @for schema in shown.iter().filter_map(schema_of) {
                (form::labelled(schema, match schema.key.as_str() {
                    "voiceEngine" => form::control(schema, &values),
                    "voiceSpeed" => html! {
                        span.slider {
                            input type="range" name=(schema.key) value=(speed) min="0.5" max="2" step="0.05" data-json;
                            span aria-hidden="true" { (format!("{speed:.2}×")) }
                        }
                    },
                    _ => form::among(schema, &values, state.voices.clone()),
                }))
            }
        }
    }
}

fn trial() -> Markup {
    let text = html! { input name="text" value=(SAMPLE) maxlength=(limits::SPOKEN_TEXT) required; };
    html! {
        form.with-buttons #trial {
            (field("Try it", "Heard even while muted.", text))
            div.row { button.button { (icon("volume-2")) "Speak" } }
        }
    }
}

fn models(state: &VoiceStatus, machine: &Machine) -> Markup {
    html! {
        (model(VoiceModel::Kokoro, state))
        (model(VoiceModel::Whisper, state))
        (path_entry("Folder", &state.kokoro.folder.to_string_lossy(), Place::VoiceModels, machine))
    }
}

fn model(which: VoiceModel, voice: &VoiceStatus) -> Markup {
    let (name, purpose, state) = match which {
        VoiceModel::Whisper => {
            ("Whisper", "Turns a spoken reply into text. 292 MB.", &voice.whisper)
        }
        _ => ("Kokoro", "A natural English voice. 340 MB.", &voice.kokoro),
    };
    let request = |action| {
        let mut request = InstallVoice::new(action);
        request.model = Some(which.clone());
        request
    };
    let (tone, words) = match state {
        ModelStatus { busy: true, .. } => (Tone::Accent, "Installing"),
        ModelStatus { installed: true, .. } => (Tone::Good, "Installed"),
        _ if state.phase.state == InstallState::Failed => (Tone::Bad, "Failed"),
        _ => (Tone::Neutral, "Not installed"),
    };
    let is_wanting = !state.busy && !state.installed;
    let controls = html! {
        @if state.busy { (Button::calling("Cancel", &request(InstallAction::Cancel))) }
        @if state.installed && !state.busy && voice.last_error.is_some() {
            (Button::calling("Repair", &request(InstallAction::Install)))
        }
        @if is_wanting && state.existing_installation_available {
            (Button::calling("Use ~/.claude/tts", &request(InstallAction::UseExisting)).look(Look::Quiet))
        }
        @if is_wanting { (Button::calling("Download", &request(InstallAction::Install)).icon("download")) }
    };
    let detail = html! { (purpose) @if is_wanting { " Missing: " (state.missing.join(", ")) "." } };
    let folder = html! { input name="folder" placeholder="~/Downloads/model" required; };
    html! {
        div role="group" aria-label=(name) data-key=(name) {
            (entry(html! { (name) " " (status(tone, words)) }, detail, controls))
            div.entry-more { (progress(state)) }
            @if is_wanting {
                details.entry-more {
                    summary.soft { "Install from a folder" }
                    form.row data-call=(route::<InstallVoice>()) data-body=(json!(request(InstallAction::Install))) {
                        (field("A copy of its repository, on Herald's machine", "", folder))
                        button.button { "Install" }
                    }
                }
            }
        }
    }
}

fn progress(ModelStatus { busy, phase, log, .. }: &ModelStatus) -> Markup {
    // An error is the log's last line too.
    let lines: Vec<_> = log.iter().filter(|it| Some(*it) != phase.error.as_ref()).collect();
    html! {
        @if *busy {
            progress value=[phase.fraction] aria-label="Progress" {}
            p.field-help { (phase.file.as_deref().or(phase.step.as_deref()).unwrap_or_default()) }
        }
        @if let Some(error) = &phase.error { p.error { (error) } }
        @if !lines.is_empty() { pre.code { @for line in lines { (line) "\n" } } }
    }
}

fn app_row(app: &AppSettings, list: &AppSettingsList, voices: &[Choice]) -> Markup {
    let values = json!(app.voice);
    let control = |schema: &SettingSchema| match schema.key.as_str() {
        "voice" => form::among(schema, &values, voices.to_vec()),
        _ => form::control(schema, &values),
    };
    html! {
        form.app-voice aria-label=(app.app_name) data-key=(app.app) data-call=(route::<SetAppSettings>())
            data-body=(json!({"app": app.app})) data-instant novalidate
        {
            bdi.entry-title.clipped { (app.app_name) }
            div.row {
                @for schema in list.schema.iter().filter(|it| it.group == "Voice") {
                    (field(&form::label(schema), "", control(schema)))
                }
            }
        }
    }
}
