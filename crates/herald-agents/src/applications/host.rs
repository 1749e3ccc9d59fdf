//! Tells which terminal or editor a program was started in, by the variables that each one sets.

use herald_api::manifest::Opens;

use crate::environment::System;
use crate::{Client, Environment};

/// By `TERM_PROGRAM`: the desktop-entry id, and the bundle id.
const BY_NAME: [(&str, Option<&str>, &str); 6] = [
    ("Apple_Terminal", None, "com.apple.Terminal"),
    ("iTerm.app", None, "com.googlecode.iterm2"),
    ("ghostty", Some("com.mitchellh.ghostty"), "com.mitchellh.ghostty"),
    ("WarpTerminal", Some("dev.warp.Warp"), "dev.warp.Warp-Stable"),
    ("WezTerm", Some("org.wezfurlong.wezterm"), "com.github.wez.wezterm"),
    ("zed", Some("dev.zed.Zed"), "dev.zed.Zed"),
];

/// Linux terminals that are known by a variable of their own, which also survives tmux.
const BY_VARIABLE: [(&str, &str); 8] = [
    ("KITTY_WINDOW_ID", "kitty"),
    ("ALACRITTY_WINDOW_ID", "Alacritty"),
    ("KONSOLE_VERSION", "org.kde.konsole"),
    ("PTYXIS_VERSION", "org.gnome.Ptyxis"),
    ("TILIX_ID", "com.gexperts.Tilix"),
    ("TERMINATOR_UUID", "terminator"),
    ("GNOME_TERMINAL_SCREEN", "org.gnome.Terminal"),
    ("XTERM_VERSION", "xterm"),
];

/// The application id of the terminal or editor that gave a program this environment.
pub fn detected_host(environment: &Environment) -> Option<String> {
    let text = |name| environment.variable(name).and_then(|value| value.to_str());
    let is_set = |name| environment.variable(name).is_some();
    let name = text("TERM_PROGRAM");
    let named = BY_NAME.iter().find(|(known, ..)| name == Some(known));
    // Cursor is built on VS Code and goes by its name.
    let editor = if is_set("CURSOR_TRACE_ID") { Client::Cursor } else { Client::VsCode };
    let editor = editor.application(environment).filter(|_| name == Some("vscode"));

    let id = match environment.system {
        System::MacOs => text("__CFBundleIdentifier").or(editor).or(named.map(|(.., id)| *id)),
        System::Windows => editor.or_else(|| {
            is_set("WT_SESSION").then_some("Microsoft.WindowsTerminal_8wekyb3d8bbwe!App")
        }),
        System::Linux => editor
            .or(named.and_then(|(_, id, _)| *id))
            .or_else(|| BY_VARIABLE.iter().find(|(name, _)| is_set(name)).map(|(_, id)| *id))
            .or_else(|| text("TERM")?.starts_with("foot").then_some("foot")),
    };
    id.filter(|id| Opens::is_id(id)).map(str::to_owned)
}
