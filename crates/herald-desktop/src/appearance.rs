//! Settles theme, scale and motion among the person's variables, the desktop and the window system.

use std::env;
use std::sync::{Arc, Mutex};

use herald_render::Theme;
use herald_system::locking::lock;

use crate::display::Screen;

const LEAST_SCALE: f32 = 0.5;
const GREATEST_SCALE: f32 = 8.0;

/// What the person has set for their whole desktop.
#[derive(Clone, Copy, Default)]
pub(crate) struct Preferences {
    pub(crate) theme: Option<Theme>,
    pub(crate) is_still: bool,
    /// Whether a screen reader or other assistive technology is on.
    pub(crate) is_assisted: bool,
}

/// Clones share the desktop's preferences.
#[derive(Clone, Default)]
pub(crate) struct Appearance {
    forced_theme: Option<Theme>,
    forced_scale: Option<f32>,
    preferences: Arc<Mutex<Preferences>>,
}

impl Appearance {
    pub(crate) fn from_environment() -> Self {
        let theme = variable("HERALD_THEME", "light or dark", |value| match value {
            "light" => Some(Theme::Light),
            "dark" => Some(Theme::Dark),
            _ => None,
        });
        let gtk_theme = variable("GTK_THEME", "a name", |name| Some(theme_named(name)));
        let forced_scale = variable("HERALD_SCALE", "a number from 0.5 to 8", |value| {
            value.parse().ok().filter(|scale| (LEAST_SCALE..=GREATEST_SCALE).contains(scale))
        });
        Self { forced_theme: theme.or(gtk_theme), forced_scale, ..Self::default() }
    }

    pub(crate) fn prefer(&self, preferences: Preferences) {
        *lock(&self.preferences) = preferences;
    }

    /// The screen as banners should be drawn for it.
    pub(crate) fn adjust(&self, screen: Screen) -> Screen {
        let preferences = *lock(&self.preferences);
        Screen {
            theme: self.forced_theme.or(preferences.theme).or(screen.theme),
            is_still: preferences.is_still || screen.is_still,
            scale: self.forced_scale.unwrap_or(screen.scale).clamp(LEAST_SCALE, GREATEST_SCALE),
            ..screen
        }
    }
}

/// Judges a widget theme by its name, such as `Adwaita:dark` or `Breeze-Dark`.
pub(crate) fn theme_named(name: &str) -> Theme {
    if name.to_lowercase().contains("dark") { Theme::Dark } else { Theme::Light }
}

fn variable<T>(name: &str, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
    let value = env::var(name).ok().filter(|value| !value.is_empty())?;
    let parsed = parse(&value);
    if parsed.is_none() {
        tracing::warn!("ignoring {name}={value}: it must be {expected}");
    }
    parsed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::screen;

    #[test]
    fn a_variable_outranks_the_desktop_which_outranks_the_window_system() {
        let dark_screen = Screen { theme: Some(Theme::Dark), ..screen() };
        let mut appearance = Appearance::default();
        assert_eq!(appearance.adjust(dark_screen.clone()).theme, Some(Theme::Dark));
        appearance.prefer(Preferences { theme: Some(Theme::Light), ..Preferences::default() });
        assert_eq!(appearance.adjust(dark_screen.clone()).theme, Some(Theme::Light));
        appearance.forced_theme = Some(theme_named("Adwaita:dark"));
        assert_eq!(appearance.adjust(dark_screen).theme, Some(Theme::Dark));
    }
}
