//! The one way to open a path that a caller names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use url::Url;

use crate::folder;

/// Reads the file at a path, `~/` path or `file:` URL, unless it is larger than `limit`.
pub(crate) fn read(name: &str, limit: usize, support: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(&expand(name), support)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::other(format!("it is larger than {limit} bytes")));
    }
    Ok(bytes)
}

/// Opens a regular file that is not one of Herald's own secrets.
pub(crate) fn open(path: &Path, support: &Path) -> io::Result<File> {
    let path = fs::canonicalize(path)?;
    // Judged before opening: a pipe would block, and closing any handle on the database would
    // release SQLite's locks on it.
    if !fs::metadata(&path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if folder::private_files(support)
        .iter()
        .any(|private| is_same_file(private, &path).unwrap_or(false))
    {
        return Err(io::Error::other("it is one of Herald's own files"));
    }
    File::open(path)
}

pub(crate) fn expand(name: &str) -> PathBuf {
    let under_home = || Some(std::env::home_dir()?.join(name.strip_prefix("~/")?));
    let from_url =
        || Url::parse(name).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok();
    under_home().or_else(from_url).unwrap_or_else(|| name.into())
}

#[cfg(unix)]
fn is_same_file(a: &Path, b: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let (a, b) = (fs::metadata(a)?, fs::metadata(b)?);
    Ok((a.dev(), a.ino()) == (b.dev(), b.ino()))
}

#[cfg(not(unix))]
fn is_same_file(a: &Path, b: &Path) -> io::Result<bool> {
    Ok(fs::canonicalize(a)? == fs::canonicalize(b)?)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_plain_files_that_are_not_heralds_own_are_read() {
        let scratch = tempfile::tempdir().unwrap();
        let at = |name: &str| scratch.path().join(name);
        fs::write(at("token"), "secret").unwrap();
        fs::write(at("a b.png"), "1234").unwrap();
        std::os::unix::fs::symlink(at("token"), at("soft.png")).unwrap();
        fs::hard_link(at("token"), at("hard.png")).unwrap();
        let read = |name: &str, limit| {
            read(name, limit, scratch.path()).map_err(|error| error.to_string())
        };
        let read_at = |name: &str, limit| read(at(name).to_str().unwrap(), limit);

        assert_eq!(read_at("a b.png", 4).unwrap(), b"1234");
        assert_eq!(read(Url::from_file_path(at("a b.png")).unwrap().as_str(), 4).unwrap(), b"1234");
        assert_eq!(read_at("a b.png", 3).unwrap_err(), "it is larger than 3 bytes");
        assert_eq!(read_at(".", 99).unwrap_err(), "it is not a regular file");
        for name in ["token", "./token", "soft.png", "hard.png"] {
            assert_eq!(read_at(name, 99).unwrap_err(), "it is one of Herald's own files");
        }
    }
}
