//! Finds an application's icon through its desktop entry.

use std::path::{Path, PathBuf};

use herald_api::manifest::Opens;

use super::entry::{DesktopEntry, data_folders};
use crate::Environment;

/// Best first: sharp on a banner at twice the scale, and quick to decode.
const SIZES: [u32; 9] = [128, 256, 96, 192, 512, 64, 1024, 48, 32];

/// A word in an app's name, and the ids that the product of that name goes by.
const PRODUCTS: [(&str, &[&str]); 3] = [
    ("claude", &["claude-desktop", "com.anthropic.Claude", "claude"]),
    ("codex", &["codex-desktop", "codex"]),
    ("chatgpt", &["chatgpt", "chatgpt-desktop"]),
];

/// A PNG file with the icon of the application that has this id, which may be any text.
pub fn icon_of(environment: &Environment, id: &str) -> Option<PathBuf> {
    if !Opens::is_id(id) {
        return None;
    }
    let folders = data_folders(environment);
    let entry = DesktopEntry::all(environment).into_iter().find(|entry| entry.has_id(id));
    let named = entry.map(|entry| entry.get("Icon").to_owned()).filter(|icon| !icon.is_empty());
    let icon = named.unwrap_or_else(|| id.to_owned());

    if Path::new(&icon).is_absolute() {
        return Some(PathBuf::from(&icon)).filter(|file| icon.ends_with(".png") && file.is_file());
    }
    let name = icon.strip_suffix(".png").unwrap_or(&icon);
    if name.contains(['/', '\\']) {
        return None;
    }
    let themed = SIZES.map(|size| format!("icons/hicolor/{size}x{size}/apps"));
    let places = themed.iter().map(String::as_str).chain(["pixmaps"]);
    places
        .flat_map(|place| folders.iter().map(move |it| it.join(place).join(format!("{name}.png"))))
        .find(|file| file.is_file())
}

/// The icon of the installed Claude, Codex or ChatGPT, if the app's name mentions that product.
pub fn icon_for_product(environment: &Environment, app_name: &str) -> Option<PathBuf> {
    let words = || app_name.split(|it: char| !it.is_alphanumeric());
    PRODUCTS
        .iter()
        .filter(|(product, _)| words().any(|word| word.eq_ignore_ascii_case(product)))
        .flat_map(|(_, ids)| *ids)
        .find_map(|id| icon_of(environment, id))
}
