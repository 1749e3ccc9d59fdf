//! The one way to open a path that a caller names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Component, Path, PathBuf, Prefix};

use data_url::forgiving_base64;
use herald_api::limits::excerpt;
use herald_api::{Error, ErrorCode};
use herald_system::files::{DRAFT_PREFIX, canonicalize, is_same_file};
use url::Url;

use crate::{backup, folder};

/// Reads the file at a path, `~/` path or `file:` URL, unless it is larger than `limit`.
pub(crate) fn read(name: &str, limit: usize, support: &Path) -> io::Result<Vec<u8>> {
    read_path(&expand(name), limit, support)
}

pub(crate) fn read_path(path: &Path, limit: usize, support: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (open(path, support)?, Vec::new());
    let fits = |length| length <= limit as u64;
    // The file may grow while it is read.
    if fits(file.metadata()?.len())
        && fits(file.take(limit as u64 + 1).read_to_end(&mut bytes)? as u64)
    {
        return Ok(bytes);
    }
    Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it is larger than {limit} bytes")))
}

/// The file of a request that gives its `path`, or else its content as `base64`.
pub(crate) fn read_or_decode(
    path: Option<&str>,
    base64: Option<&str>,
    limit: usize,
    support: &Path,
) -> Result<Vec<u8>, Error> {
    let Some(path) = path else {
        return forgiving_base64::decode_to_vec(base64.unwrap_or_default().as_bytes())
            .map_err(|error| Error::invalid("base64", error));
    };
    read(path, limit, support).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => Error::too_large("path", limit),
        io::ErrorKind::NotFound => {
            Error::worded("path", format!("file not found: {}", excerpt(path)))
        }
        _ => Error::worded("path", format!("cannot read {}: {error}", excerpt(path))),
    })
}

/// Where an export to `path` goes, which is through any symbolic link.
pub(crate) fn destination(
    path: &Path,
    support: &Path,
    is_earlier_export: impl FnOnce(File) -> bool,
) -> Result<PathBuf, Error> {
    check_is_here(path, support).map_err(unwritable)?;
    if !path.parent().is_some_and(Path::is_dir) {
        return Err(Error::worded("path", "the folder does not exist"));
    }
    if fs::symlink_metadata(path).is_err() {
        return Ok(path.to_owned());
    }
    let may_replace =
        |file: File| file.metadata().is_ok_and(|it| it.len() == 0) || is_earlier_export(file);
    canonicalize(path)
        .ok()
        .filter(|target| open(target, support).is_ok_and(may_replace))
        .ok_or_else(|| {
            Error::new(ErrorCode::Conflict, "that file exists, and is not an earlier export")
                .with_field("path")
                .with_hint("Choose another name, or remove the file.")
        })
}

pub(crate) fn unwritable(error: io::Error) -> Error {
    Error::worded("path", format!("cannot write the export: {error}"))
        .with_hint("Choose a folder that has room and that you can write to.")
}

/// Opens a regular file that is not one of Herald's own secrets.
pub(crate) fn open(path: &Path, support: &Path) -> io::Result<File> {
    check_is_here(path, support)?;
    let path = canonicalize(path)?;
    // Judged before opening: a pipe would block, and closing any handle on the database would
    // release SQLite's locks on it.
    if !fs::metadata(&path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let is_this = |private: PathBuf| is_same_file(&private, &path).unwrap_or(false);
    let is_under = |name| canonicalize(support.join(name)).is_ok_and(|it| path.starts_with(it));
    if folder::private_files(support).any(is_this)
        || [backup::REPLACED_FOLDER, backup::STAGE_FOLDER].into_iter().any(is_under)
        || path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT_PREFIX))
    {
        return Err(io::Error::other("it is one of Herald's own files"));
    }
    if backup::is_backup(&path) {
        return Err(io::Error::other("it is a backup, which holds Herald's own files"));
    }
    File::open(path)
}

/// Windows signs the person in to any machine that a path names. Their own folder may be on one.
fn check_is_here(path: &Path, support: &Path) -> io::Result<()> {
    if cfg!(unix) {
        return Ok(());
    }
    let drive_of = |path: &Path| match path::absolute(path).ok()?.components().next()? {
        Component::Prefix(prefix) => {
            let is_disk = matches!(prefix.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_));
            Some((is_disk, prefix.as_os_str().to_owned()))
        }
        _ => None,
    };
    // This too leads out of the drives, though it reads as a folder of the current one.
    let is_of_kernel = path.as_os_str().as_encoded_bytes().starts_with(br"\??\");
    let drive = drive_of(path).filter(|_| !is_of_kernel);
    if drive.as_ref().is_some_and(|(is_disk, _)| *is_disk || drive == drive_of(support)) {
        return Ok(());
    }
    Err(io::Error::other("it is not on a drive of this machine; map its share to a letter"))
}

pub(crate) fn expand(name: &str) -> PathBuf {
    let in_home = name.strip_prefix('~').and_then(|rest| rest.strip_prefix(path::is_separator));
    let under_home = || Some(std::env::home_dir()?.join(in_home?));
    let from_url =
        || Url::parse(name).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok();
    under_home().or_else(from_url).unwrap_or_else(|| name.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(windows)]
    #[test]
    fn only_a_drive_or_the_share_of_the_support_folder_is_here() {
        let is_here = |path| check_is_here(Path::new(path), Path::new(r"\\den\me\Herald")).is_ok();
        assert!([r"C:\a.png", r"\\?\C:\a.png", r"\\den\me\a.png"].into_iter().all(is_here));
        for path in
            [r"\\far\b\a.png", "//far/b/a", r"\\?\UNC\far\b", r"\??\UNC\far\b", r"\\.\pipe\a"]
        {
            assert!(!is_here(path), "{path}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn only_plain_files_that_are_not_heralds_own_are_read() {
        let scratch = tempfile::tempdir().unwrap();
        let at = |name: &str| scratch.path().join(name);
        fs::write(at("token"), "secret").unwrap();
        fs::write(at("a b.png"), "1234").unwrap();
        fs::create_dir(at(".restoring")).unwrap();
        fs::write(at(".restoring/token"), "secret").unwrap();
        fs::write(at(".herald-left"), "secret").unwrap();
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
        for name in ["token", "./token", "soft.png", "hard.png", ".restoring/token", ".herald-left"]
        {
            assert_eq!(read_at(name, 99).unwrap_err(), "it is one of Herald's own files");
        }
    }
}
