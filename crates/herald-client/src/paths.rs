//! Paths in a request are opened by the daemon, which has a working folder of its own.

use std::path::{self, Path};

use herald_api::Notification;

/// Rewrites the notification's relative file paths so that they mean what they mean here.
pub fn make_paths_absolute(notification: &mut Notification) {
    // A bare word in `sound` names a system sound.
    let sound = notification.sound.as_mut().filter(|sound| sound.contains(['/', '\\', '.']));
    for name in
        [notification.image.as_mut(), notification.audio.as_mut(), sound].into_iter().flatten()
    {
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
