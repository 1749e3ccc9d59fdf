//! A manifest, a template and files to design with.

use std::fs;

use image::RgbaImage;
use serde_json::{Value, json};

use crate::support::{Herald, repository};

pub(crate) const RIVE: &[u8] = b"RIVE\x07\x00 a spinner";
/// A red square.
pub(crate) const LOTTIE: &[u8] = br#"{"v": "5.7.0", "fr": 30, "ip": 0, "op": 30, "w": 64, "h": 64,
    "layers": [{"ty": 4, "ip": 0, "op": 30, "st": 0,
      "ks": {"p": {"a": 0, "k": [32, 32]}, "r": {"a": 0, "k": 0}}, "shapes": [
        {"ty": "rc", "p": {"a": 0, "k": [0, 0]}, "s": {"a": 0, "k": [64, 64]}, "r": {"a": 0, "k": 0}},
        {"ty": "fl", "c": {"a": 0, "k": [1, 0, 0, 1]}, "o": {"a": 0, "k": 100}}]}]}"#;

pub(crate) fn png() -> Vec<u8> {
    fs::read(repository().join("docs/images/banners.png")).unwrap()
}

pub(crate) fn manifest() -> Value {
    json!({
        "app": "ci",
        "appName": "Builds",
        "fields": [
            {"key": "title", "required": true, "sample": "Nightly failed"},
            {"key": "done", "type": "number", "sample": 0.7},
            {"key": "logs", "type": "url"},
        ],
        "actions": [
            {"id": "rerun", "label": "Run again", "kind": "callback"},
            {"label": "Open logs", "url": "{logs}"},
            {"label": "Clean", "command": "make clean"},
        ],
    })
}

/// One row for each component.
pub(crate) fn template_of(name: &str, components: &[Value]) -> Value {
    let cell = |(row, component)| json!({"row": row, "col": 0, "component": component});
    let cells: Value = components.iter().enumerate().map(cell).collect();
    json!({"app": "ci", "name": name, "grid": {"rows": components.len(), "cols": 1, "width": 300}, "cells": cells})
}

pub(crate) fn template(name: &str) -> Value {
    let text = |binding| json!({"type": "text", "binding": binding});
    template_of(name, &[text("{title}"), text("{branch}"), json!({"type": "actions"})])
}

/// A daemon that has [`manifest`] and the [`template`] named `run`.
pub(crate) fn designed() -> Herald {
    let herald = Herald::started();
    herald.put("/v1/manifest", manifest());
    herald.put("/v1/templates", template("run"));
    herald
}

/// Writes a file in the home folder, and gives its path.
pub(crate) fn file(herald: &Herald, name: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = herald.home().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().to_owned()
}

/// Adds an asset to the app `ci`.
pub(crate) fn upload(herald: &Herald, name: &str, bytes: impl AsRef<[u8]>) -> Value {
    herald.post("/v1/assets", json!({"app": "ci", "path": file(herald, name, bytes)}))
}

pub(crate) fn decoded(png: &[u8]) -> RgbaImage {
    image::load_from_memory(png).unwrap().into_rgba8()
}
