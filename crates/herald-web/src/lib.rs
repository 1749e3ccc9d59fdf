//! Internal to Herald: the pages of its dashboard.
//!
//! A page is a shell that anyone may load and that holds no data. Its script asks for a view, which
//! is rendered here from operations called as the person, and patches that into the shell.

mod button;
mod chart;
mod compose;
mod consent;
mod controls;
mod designer;
mod faces;
mod files;
mod guide;
mod history;
mod icon;
mod now;
mod paging;
mod send;
mod settings;
mod shell;
mod symbols;
mod templates;
mod visit;
mod words;
mod workspace;

use herald_api::operation::decode::from_value;
use herald_api::person::{File, Pages, Pending, Person};
use herald_api::{Error, ErrorCode};
use maud::Markup;
use serde_json::Value;

use crate::files::Fonts;
use crate::visit::Visit;

pub struct Dashboard {
    fonts: Fonts,
}

impl Dashboard {
    /// Takes the banners' fonts, each with its file name, so that the program holds them once.
    pub fn new(fonts: Fonts) -> Self {
        Self { fonts }
    }
}

impl Pages for Dashboard {
    fn file(&self, path: &str) -> Option<File> {
        files::find(path, self.fonts)
    }

    fn view<'a>(
        &'a self,
        name: &'a str,
        state: Value,
        zone: &'a str,
        person: &'a dyn Person,
    ) -> Pending<'a, String> {
        Box::pin(async move { Ok(render(name, state, &Visit::new(person, zone)).await?.into()) })
    }
}

async fn render(name: &str, state: Value, visit: &Visit<'_>) -> Result<Markup, Error> {
    match name {
        "now" => now::view(visit).await,
        "history" => history::view(visit, from_value(state, "")?).await,
        "send" => send::view(visit, from_value(state, "")?).await,
        "designer" => designer::view(visit, from_value(state, "")?).await,
        "settings" => settings::view(visit, from_value(state, "")?).await,
        "templates" => templates::view(visit, from_value(state, "")?).await,
        "symbols" => Ok(symbols::view(&from_value(state, "")?)),
        "workspace" => workspace::view(visit, from_value(state, "")?).await,
        "tool-review" => workspace::review::view(visit, from_value(state, "")?).await,
        "tool-test" => Ok(workspace::trial::outcome(&from_value(state, "")?)),
        "delivery" => workspace::delivery::view(visit, from_value(state, "")?).await,
        "import-report" => Ok(workspace::import::report(&from_value(state, "")?)),
        _ => Err(Error::new(ErrorCode::UnknownRoute, "there is no such view")),
    }
}
