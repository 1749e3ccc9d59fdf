//! Paths in a request are opened by the daemon, which has a working folder of its own.

use std::path::{self, Path};

use herald_api::{Notification, Operation};

/// Rewrites the notification's relative file paths so that they mean what they mean here.
pub fn make_paths_absolute(notification: &mut Notification) {
    resolve_paths(notification);
}

/// [`make_paths_absolute`] for any request.
pub fn resolve_paths(request: &mut impl Operation) {
    for name in request.paths().into_iter().filter(|name| !name.is_empty()) {
        let lower = name.trim_start().chars().take(6).collect::<String>().to_ascii_lowercase();
        let is_path = !["~/", "data:", "file:", "http:", "https:"]
            .iter()
            .any(|start| lower.starts_with(start));
        if is_path
            && Path::new(name).is_relative()
            && let Ok(absolute) = path::absolute(&*name)
        {
            *name = absolute.to_string_lossy().into_owned();
        }
    }
}
