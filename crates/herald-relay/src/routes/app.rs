//! The files of the phone's app, which anyone may have.

use std::sync::LazyLock;

use herald_api::relay::phone::COMMON_STYLES;
use hyper::header::LOCATION;
use include_dir::{Dir, include_dir};
use ring::digest::{Context, SHA256};

use super::only;
use crate::Result;
use crate::error::not_found;
use crate::http::response::{self, Headed};
use crate::http::{Call, Response};
use crate::options::Fonts;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/phone");

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";
const WORKER: &str = "worker.js";

/// A browser fetches the app again when its worker's bytes change, so they must whenever any do.
static STAMPED_WORKER: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut all = Context::new(&SHA256);
    files().for_each(|(_, bytes)| all.update(bytes));
    let worker = embedded(WORKER).unwrap_or_default();
    [worker, format!("// {}\n", hex::encode(all.finish())).as_bytes()].concat()
});

pub(super) fn respond(call: &Call, path: &[&str]) -> Result<Response> {
    only(call, "GET")?;
    let fonts = call.node.fonts;
    let response = match path {
        [] => response::empty(308).with(LOCATION, "/phone/"),
        [""] => file("index.html", embedded("index.html"))?,
        ["files.json"] => response::ok(names(fonts)),
        [WORKER] => file(WORKER, Some(&STAMPED_WORKER))?,
        ["fonts", name] => file(name, fonts.iter().find(|(it, _)| it == name).map(|it| it.1))?,
        [name] => file(name, embedded(name))?,
        _ => return Err(not_found("file")),
    };
    Ok(response::confined(response, POLICY))
}

fn files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let own = FILES.files().filter_map(|file| Some((file.path().to_str()?, file.contents())));
    own.chain([("common.css", COMMON_STYLES.as_bytes())])
}

fn embedded(name: &str) -> Option<&'static [u8]> {
    files().find(|(it, _)| *it == name).map(|(_, bytes)| bytes)
}

/// What the worker keeps, for the app to open with no network.
fn names(fonts: Fonts) -> Vec<String> {
    let fonts = fonts.iter().map(|(name, _)| format!("fonts/{name}"));
    files().map(|(name, _)| name.replace("index.html", "./")).chain(fonts).collect()
}

fn file(name: &str, bytes: Option<&'static [u8]>) -> Result<Response> {
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("webmanifest") => "application/manifest+json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("otf") => "font/otf",
        Some("ttf") => "font/ttf",
        _ => "application/octet-stream",
    };
    bytes.map(|bytes| response::file(200, media_type, bytes)).ok_or_else(|| not_found("file"))
}
