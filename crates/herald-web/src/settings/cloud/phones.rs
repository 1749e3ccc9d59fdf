//! Pairing a phone, and shutting one out.

use herald_api::person::{
    AskingPhone, CancelPhoneLink, DecidePhone, GetPhonePairing, InvitePhone, PhoneLink,
};
use herald_api::relay::Decision;
use herald_api::template::spelled_out;
use herald_api::{Error, ListPhones, Phone, RevokePhone};
use maud::{Markup, PreEscaped, html};
use qrcode::QrCode;
use qrcode::render::svg;

use crate::button::{Button, Look};
use crate::controls::{Tone, entry, section, status};
use crate::settings::href;
use crate::visit::Visit;

pub(super) async fn view(is_online: bool, visit: &Visit<'_>) -> Result<Markup, Error> {
    let phones = visit.call(ListPhones::default()).await?.phones;
    let pairing = visit.call(GetPhonePairing {}).await?;
    let start = Button::calling("Pair a phone", &InvitePhone {}).icon("smartphone");
    let detail = html! {
        "Answer from wherever you are. " a href=(href("forwarding", None)) { "Forwarding" } " says what goes there."
    };
    let rows = html! {
        @for it in &phones { div data-key=(it.id) role="group" aria-label=(it.name) { (phone(it, visit)) } }
        @if let Some(it) = &pairing.asking { div data-key={ "asking-" (it.id) } role="group" aria-label=(it.name) { (asking(it)) } }
        @else if let Some(link) = &pairing.invited { (invitation(link, visit)) }
        @else { (entry(html! {}, detail, html! { (start.disabled_if(!is_online)) })) }
    };
    Ok(section("Phones", rows))
}

fn phone(phone: &Phone, visit: &Visit<'_>) -> Markup {
    let is_silent = phone.push == Some(false);
    let revoke = Button::calling("Revoke", &RevokePhone::new(&phone.id))
        .look(Look::Danger)
        .confirming(format!("Revoke {}?", phone.name), "It is shut out at once, and for good.");
    entry(
        html! { bdi { (phone.name) } @if is_silent { " " (status(Tone::Warning, "Will not buzz")) } },
        html! {
            "Paired " (visit.moment(phone.paired_at))
            @if is_silent { " · Turn on notifications in Herald on the phone." }
        },
        html! { (revoke) },
    )
}

fn invitation(PhoneLink { link, expires_at, .. }: &PhoneLink, visit: &Visit<'_>) -> Markup {
    let picture = QrCode::new(link).map(|code| code.render::<svg::Color>().build());
    // It is drawn within the page, where an XML declaration has no place.
    let picture = picture.ok().and_then(|it| Some(it[it.find("<svg")?..].to_owned()));
    html! {
        div.entry.phone-invitation {
            @if let Some(picture) = picture { div.qr-code role="img" aria-label="QR code of the link" { (PreEscaped(picture)) } }
            div.entry-words {
                div.entry-title { "Scan this with your phone" }
                p.field-help { "It works once, until " (visit.moment(*expires_at)) ". You then confirm the phone here." }
                code data-phone-link { (link) }
                div.row { (Button::copying("Copy the link", link)) (Button::calling("Cancel", &CancelPhoneLink {})) }
            }
        }
    }
}

fn asking(AskingPhone { id, name, code }: &AskingPhone) -> Markup {
    let deciding =
        |label, decision| Button::calling(label, &DecidePhone { id: id.clone(), decision });
    entry(
        html! { (spelled_out(name)) " " (status(Tone::Accent, "Asking")) },
        html! {
            "Your phone must be showing " code.approval-code { (code) }
            ". Once paired, it can answer your agents and allow what they ask to run."
        },
        html! { (deciding("Pair", Decision::Approve).look(Look::Primary).guarded()) (deciding("Deny", Decision::Deny)) },
    )
}
