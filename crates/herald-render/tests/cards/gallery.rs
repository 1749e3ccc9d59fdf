//! The templates that the manual shows.

use std::collections::BTreeSet;
use std::fs;

use herald_api::template::{review, schema};
use serde_json::{Map, Value};

use crate::support::gallery_file;

fn read(name: &str) -> Value {
    serde_json::from_slice(&fs::read(gallery_file(name).with_extension("json")).unwrap()).unwrap()
}

#[test]
fn they_are_valid_and_show_every_component() {
    let samples: Map<_, _> = serde_json::from_value(read("samples")).unwrap();
    let mut shown = BTreeSet::new();
    for template in samples.keys().map(|name| read(name)) {
        let review = review(&template, None);
        assert_eq!((review.errors, review.warnings), (Vec::new(), Vec::new()));
        let cells = template["cells"].as_array().unwrap().iter();
        shown.extend(cells.map(|cell| cell["component"]["type"].as_str().unwrap().to_owned()));
    }
    assert_eq!(shown, schema()["components"].as_object().unwrap().keys().cloned().collect());
}
