//! The Designer. The browser holds the draft, and every part of the page is rendered from it here.

mod action_form;
mod canvas;
mod components;
mod desk;
mod dialogs;
mod fields;
mod form;
mod inspector;
mod issues;
mod library;
mod palette;
mod parts;
mod path;
mod preview;
mod property;
mod roster;
mod state;
mod symbol;
mod tracks;
mod wording;

use herald_api::Error;
use herald_api::person::Page;
use maud::{Markup, html};

use self::desk::Desk;
use self::state::State;
use crate::button::Button;
use crate::faces::Faces;
use crate::shell;
use crate::visit::Visit;

pub(crate) async fn view(visit: &Visit<'_>, state: State) -> Result<Markup, Error> {
    let (faces, desk) = (Faces::load(visit).await?, Desk::load(visit, state).await?);
    Ok(html! {
        div.designer {
            (top_bar(&desk))
            aside.designer-left aria-label="Templates and palette" {
                (library::view(&desk, &faces))
                (palette::view(&desk))
            }
            (divider("left", "vertical", "Width of the palette"))
            div.designer-centre {
                (preview::view(&desk))
                (divider("top", "horizontal", "Height of the preview"))
                (canvas::view(&desk))
            }
            (divider("right", "vertical", "Width of the inspector"))
            (inspector::view(&desk))
            (action_form::dialog(&desk))
            (dialogs::import(&desk, &faces))
            (dialogs::unsaved())
        }
    })
}

fn top_bar(desk: &Desk) -> Markup {
    let query = [("app", &desk.app)];
    html! {
        div.designer-bar {
            h1 { "Design template" }
            nav.segments aria-label="Mode" {
                span aria-current="page" { "Design" }
                a href=(shell::href(Page::Send, &query)) { "Quick send" }
            }
            div.row.pushed {
                (Button::commanding("Import…", "import").icon("import"))
                (Button::commanding("Export…", "export").icon("share"))
            }
        }
    }
}

/// `dividers.js` moves it, and says where it is.
fn divider(pane: &str, orientation: &str, label: &str) -> Markup {
    html! {
        div.divider data-key=(pane) data-divides=(pane) role="separator" tabindex="0"
            aria-orientation=(orientation) aria-label=(label) {}
    }
}
