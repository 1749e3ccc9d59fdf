//! Settings > Browsers: who is signed in.

use herald_api::Error;
use herald_api::person::{Browser, ListBrowsers, RevokeBrowser};
use maud::{Markup, html};

use super::entry;
use crate::button::{Button, Look};
use crate::controls::{Tone, status};
use crate::visit::Visit;

pub(super) async fn view(visit: &Visit<'_>) -> Result<Markup, Error> {
    let signed_in = visit.call(ListBrowsers {}).await?;
    Ok(html! {
        h1 { "Browsers" }
        p.soft {
            "Each of these can answer questions and grant approvals as you. "
            code { "herald open" } " signs in another."
        }
        ul.plain-list.rows {
            @for browser in &signed_in.browsers {
                li data-key=(browser.id) { (row(browser, signed_in.caller == Some(browser.id), visit)) }
            }
        }
    })
}

fn row(
    Browser { id, name, signed_in_at }: &Browser,
    is_this_one: bool,
    visit: &Visit<'_>,
) -> Markup {
    let request = RevokeBrowser { id: *id };
    let button = match is_this_one {
        true => Button::calling("Sign out", &request)
            .confirming("Sign this browser out?", "It will need a new link from herald open."),
        false => Button::calling("Revoke", &request).look(Look::Danger),
    };
    entry(
        html! { (name) @if is_this_one { " " (status(Tone::Accent, "This browser")) } },
        html! { "Signed in " (visit.moment(*signed_in_at)) },
        html! { (button) },
    )
}
