//! The files that anyone may have: shells, scripts, the stylesheet and fonts.

use std::borrow::Cow;

use herald_api::person::{File, HOSTING_GUIDE, Page};
use herald_api::relay::phone::COMMON_STYLES;
use include_dir::{Dir, include_dir};
use maud::Markup;

use crate::{guide, shell, templates};

pub(crate) type Fonts = &'static [(&'static str, &'static [u8])];

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static STYLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/styles");

pub(crate) fn find(path: &str, fonts: Fonts) -> Option<File> {
    let path = path.trim_matches('/');
    let (media_type, bytes) = match path.split_once('/') {
        Some(("assets", name)) => (media_type(name)?, ASSETS.get_file(name)?.contents().into()),
        Some(("fonts", name)) => {
            (media_type(name)?, fonts.iter().find(|(it, _)| *it == name)?.1.into())
        }
        _ if path == "style.css" => ("text/css; charset=utf-8", stylesheet()),
        _ if path == HOSTING_GUIDE => html(guide::page()),
        _ if path == templates::NAME => html(shell::within(Page::Settings, path, "Templates")),
        _ => {
            let is_named = |page: &Page| page.as_str() == path || path.is_empty();
            html(shell::of(Page::ALL.into_iter().find(is_named)?))
        }
    };
    Some(File { media_type, bytes })
}

fn html(shell: Markup) -> (&'static str, Cow<'static, [u8]>) {
    ("text/html; charset=utf-8", shell.into_string().into_bytes().into())
}

/// Its parts in the order of their names.
fn stylesheet() -> Cow<'static, [u8]> {
    COMMON_STYLES.bytes().chain(STYLES.files().flat_map(|part| part.contents()).copied()).collect()
}

fn media_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "otf" => Some("font/otf"),
        "ttf" => Some("font/ttf"),
        _ => None,
    }
}
