//! `actions.log`: what ran, how it ended and what it printed.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use herald_api::template::reorders_text;
use herald_core::Key;
use herald_system::locking::lock;
use herald_system::{children, files};

use crate::clock;

/// Past this the file becomes the one backup.
const LARGEST: u64 = 1 << 20;

pub(super) struct Log(Mutex<PathBuf>);

pub(crate) fn file(support: &Path) -> PathBuf {
    support.join("actions.log")
}

impl Log {
    pub(super) fn new(support: &Path) -> Self {
        Self(Mutex::new(file(support)))
    }

    /// An entry is one line and its output is indented, so neither can pass for another entry.
    pub(super) fn write(&self, Key { app, id }: &Key, entry: &str, output: &[u8]) {
        let mut text =
            format!("{} {}\n", clock::now().wall, printable(&format!("{app} {id}: {entry}")));
        for line in children::text_of(output).lines() {
            _ = writeln!(text, "    {}", printable(line));
        }
        let path = lock(&self.0);
        if let Err(error) = append(&path, &text) {
            tracing::warn!("could not write {}: {error}", path.display());
        }
    }
}

fn append(path: &Path, text: &str) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|file| file.len() > LARGEST) {
        fs::rename(path, path.with_extension("log.1"))?;
    }
    files::append_private(path, text.as_bytes())
}

/// Tabs and runs of spaces stay, so that a program's columns still line up.
fn printable(text: &str) -> String {
    let escape = |it: char| match it {
        _ if it.is_control() && it != '\t' || reorders_text(it) => it.escape_default().collect(),
        _ => it.to_string(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_keeps_one_backup_and_no_forged_lines() {
        let support = tempfile::tempdir().unwrap();
        let (log, key) = (Log::new(support.path()), Key { app: "ci".into(), id: "a".into() });
        for entry in ["first", "second", "third\n\u{202e}forged"] {
            log.write(&key, entry, &b"x\n".repeat(if entry.contains('\n') { 1 } else { 200_000 }));
        }
        let read = |name| fs::read_to_string(support.path().join(name)).unwrap();
        assert!(read("actions.log").ends_with(" ci a: third\\n\\u{202e}forged\n    x\n"));
        assert!(read("actions.log.1").lines().next().unwrap().ends_with(" ci a: second"));
        assert_eq!(fs::read_dir(support.path()).unwrap().count(), 2);
    }
}
