//! Settings > Quiet hours.

use herald_api::{
    Error, GetQuietHours, QuietStatus, QuietWindow, SetQuietHours, StartSilence, limits,
};
use jiff::civil::Weekday;
use maud::{Markup, html};
use serde_json::json;

use super::{entry, form, section};
use crate::button::{Button, route};
use crate::controls::{field, switch};
use crate::icon::icon;
use crate::visit::Visit;

const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

pub(super) async fn view(visit: &Visit<'_>) -> Result<Markup, Error> {
    let quiet = visit.call(GetQuietHours::default()).await?;
    let (mut hour, mut request) = (StartSilence::default(), SetQuietHours::default());
    hour.minutes = Some(60.0);
    request.ad_hoc = Some(hour);
    let start =
        Button::calling("Quiet for 1 hour", &request).icon("moon").disabled_if(quiet.status.active);
    let now = entry(
        html! { "Silence" },
        html! { "Speech and sounds stop. Banners still appear." },
        html! { (start) },
    );
    Ok(html! {
        h1 { "Quiet hours" }
        @if quiet.status.active { (silence(&quiet.status, visit)) }
        (section("Right now", now))
        (section("Every week", schedule(&quiet.windows)))
    })
}

/// Says that one is running, and offers to end it.
pub(crate) fn silence(status: &QuietStatus, visit: &Visit<'_>) -> Markup {
    let mut resumption = SetQuietHours::default();
    resumption.resume = Some(true);
    html! {
        div.notice {
            (icon("moon"))
            p {
                b { "Quiet" @if let Some(until) = status.until { " until " (visit.moment(until)) } "." }
                @if status.speech { " Nothing is spoken." }
                @if status.sounds { " Sounds are off." }
                @if status.banners { " Banners are held back." }
            }
            span.pushed { (Button::calling("Resume now", &resumption)) }
        }
    }
}

fn schedule(windows: &[QuietWindow]) -> Markup {
    let mut night = QuietWindow::new("22:00", "07:00");
    night.sounds = Some(true);
    let add = replacing("Add window", [windows, &[night]].concat()).icon("plus");
    let detail = match windows {
        [] => "Add a window to keep nights or meetings quiet.",
        _ => {
            "By the clock of Herald's machine. A window that ends before it starts runs overnight."
        }
    };
    html! {
        // The controls' values go over these, so a window keeps what has no control.
        form #schedule novalidate data-call=(route::<SetQuietHours>()) data-body=(json!({"windows": kept(windows)})) {
            @for index in 0..windows.len() { (window(index, windows)) }
        }
        (entry(html! {}, html! { (detail) }, html! { (add.disabled_if(windows.len() >= limits::QUIET_WINDOWS)) }))
    }
}

fn kept(windows: &[QuietWindow]) -> Vec<QuietWindow> {
    let mut windows = windows.to_vec();
    windows.iter_mut().for_each(|window| window.days = None);
    windows
}

fn window(index: usize, windows: &[QuietWindow]) -> Markup {
    let window = &windows[index];
    let name = |key| format!("windows[{index}].{key}");
    let time = |key, value| html! { input type="time" name=(name(key)) value=(value); };
    let flag = |label, key, value| field(label, "", switch(&name(key), value == Some(true)));
    let delete = replacing("Delete window", [&windows[..index], &windows[index + 1..]].concat());
    html! {
        fieldset.quiet-window data-key=[&window.id] aria-label={ "Window " (index + 1) } {
            div.row {
                (field("From", "", time("start", &window.start)))
                (field("Until", "", time("end", &window.end)))
                span.pushed { (delete.only_icon("trash", "Takes it out of the schedule")) }
            }
            div.row {
                (flag("Silence speech", "speech", window.speech))
                (flag("Silence sounds", "sounds", window.sounds))
                (flag("Hold banners", "banners", window.banners))
                (flag("Speak a summary afterwards", "speakSummary", window.speak_summary))
            }
            div.field {
                div.row.quiet-days {
                    @for (day, weekday) in DAYS.into_iter().zip(Weekday::Monday.cycle_forward()) {
                        label.chip {
                            input.unseen type="checkbox" name=(name("days[]")) value=(day) checked[window.starts_on(weekday)];
                            (form::in_words(day))
                        }
                    }
                }
            }
        }
    }
}

fn replacing(label: &str, windows: Vec<QuietWindow>) -> Button {
    let mut request = SetQuietHours::default();
    request.windows = Some(windows);
    Button::calling(label, &request)
}
