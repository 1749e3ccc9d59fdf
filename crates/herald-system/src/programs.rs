//! Which files the system would run by itself.

use std::path::Path;

/// In the usual order of `PATHEXT`.
pub const WINDOWS_EXTENSIONS: [&str; 4] = ["com", "exe", "bat", "cmd"];

#[cfg(unix)]
pub fn is_program(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_program(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    path.is_file() && WINDOWS_EXTENSIONS.iter().any(|it| extension == *it)
}
