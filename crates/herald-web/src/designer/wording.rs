//! What people call the format's keys and words, where that is not just the key spelled out.

use crate::words::in_words;

#[rustfmt::skip]
const KEYS: [(&str, &str); 25] = [
    ("accentColor", "Accent"), ("binding", "Value"), ("bundleId", "Application id"),
    ("col", "Column"), ("colSpan", "Column span"), ("collapseEmpty", "Empty fields"),
    ("color", "Colour"), ("colors", "Colour"), ("emptyBehavior", "When empty"),
    ("inputBindings", "Inputs"), ("lines", "Line"), ("maxBodyLines", "Body lines"),
    ("maxVisible", "Max"), ("onClick", "A click opens"), ("placement", "Place"),
    ("relabel", "Label"), ("relative", "Format"), ("renderingMode", "Mode"), ("runs", "Run"),
    ("snoozeMinutes", "Minutes"), ("source", "Shows"), ("textColor", "Text colour"),
    ("url", "Address"), ("variableValue", "Variable value"), ("aspectRatio", "Ratio"),
];

/// Each after its key.
#[rustfmt::skip]
const WORDS: [(&str, &str, &str); 17] = [
    ("collapseEmpty", "true", "Collapse"), ("collapseEmpty", "false", "Leave in place"),
    ("relative", "true", "Relative"), ("relative", "false", "Clock"),
    ("emptyBehavior", "keep", "Keep space"),
    ("source", "merged", "Both"), ("source", "template", "Mine"),
    ("style", "cancel", "Quiet"),
    ("onClick", "url", "The link"), ("onClick", "openApp", "The application"),
    ("placement", "leading", "Before the label"), ("placement", "trailing", "After the label"),
    ("placement", "only", "Without the label"),
    ("kind", "url", "Link"), ("kind", "command", "Shell command"),
    ("kind", "openApp", "Open application"), ("kind", "variableColor", "Variable colour"),
];

pub(super) fn label(key: &str) -> String {
    KEYS.iter().find(|it| it.0 == key).map_or_else(|| in_words(key), |it| it.1.to_owned())
}

pub(super) fn word(key: &str, word: &str) -> String {
    special(key, word).map_or_else(|| in_words(word), str::to_owned)
}

pub(super) fn special(key: &str, word: &str) -> Option<&'static str> {
    WORDS.iter().find(|it| (it.0, it.1) == (key, word)).map(|it| it.2)
}
