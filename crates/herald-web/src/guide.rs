//! The manual's page on hosting a relay, for whoever has the program and not its repository.

use herald_api::person::ROOT;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use pulldown_cmark::{Options, Parser};

const TEXT: &str = include_str!("../../../docs/hosting-a-relay.md");

pub(crate) fn page() -> Markup {
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, Parser::new_ext(TEXT, Options::ENABLE_TABLES));
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Hosting a relay · Herald" }
                link rel="icon" href={ (ROOT) "/assets/icon.svg" };
                link rel="stylesheet" href={ (ROOT) "/style.css" };
            }
            body { main.guide { (PreEscaped(body)) } }
        }
    }
}
