//! The manual's page on hosting a relay, for whoever has the program and not its repository.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Options, Parser};

use crate::shell;

const TEXT: &str = include_str!("../../../docs/hosting-a-relay.md");

pub(crate) fn page() -> Markup {
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, Parser::new_ext(TEXT, Options::ENABLE_TABLES));
    shell::document("Hosting a relay", None, html! { body { main.guide { (PreEscaped(body)) } } })
}
