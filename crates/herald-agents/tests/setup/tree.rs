//! Everything in a folder, to compare with what is there later.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// The mode of each file, folder and link, and its contents or its target.
pub(crate) fn tree(folder: &Path) -> BTreeMap<PathBuf, (u32, String)> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let metadata = path.symlink_metadata().unwrap();
        let contents = if metadata.is_symlink() {
            fs::read_link(&path).unwrap().display().to_string()
        } else if metadata.is_dir() {
            found.extend(tree(&path));
            String::new()
        } else {
            fs::read(&path).unwrap().escape_ascii().to_string()
        };
        found.insert(path, (metadata.mode(), contents));
    }
    found
}
