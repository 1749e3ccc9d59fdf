//! Sending many notifications, and reading lists.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Herald, repository};

/// Each is titled with its id.
pub(crate) fn send(herald: &Herald, app: &str, ids: impl IntoIterator<Item = impl ToString>) {
    for id in ids.into_iter().map(|id| id.to_string()) {
        herald.post("/v1/notify", json!({"app": app, "id": id, "title": id}));
    }
}

/// One key of each item of a list.
#[track_caller]
pub(crate) fn each(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// The ids of the records that a route lists.
#[track_caller]
pub(crate) fn ids(herald: &Herald, target: &str) -> Vec<Value> {
    each(&herald.get(target)["items"], "id")
}

/// Puts a picture in the home folder, and gives its path.
pub(crate) fn picture(herald: &Herald) -> String {
    let path = herald.home().join("picture.png");
    fs::copy(repository().join("docs/images/banners.png"), &path).unwrap();
    path.to_str().unwrap().to_owned()
}

pub(crate) fn has_kept_pictures(herald: &Herald) -> bool {
    fs::read_dir(herald.support().join("history/images")).unwrap().next().is_some()
}
