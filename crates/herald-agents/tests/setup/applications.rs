use herald_agents::{Environment, detected_host, icon_for_product, icon_of};

use crate::home::Home;

#[test]
fn the_innermost_host_wins() {
    let host = |variables: &[(&str, &str)]| {
        let bare = Environment::new("/home/me");
        detected_host(&variables.iter().fold(bare, |all, (name, value)| all.with(name, value)))
    };
    let konsole = ("KONSOLE_VERSION", "230804");
    assert_eq!(host(&[("TERM", "xterm-256color")]), None);
    assert_eq!(host(&[konsole, ("TERM_PROGRAM", "tmux")]).unwrap(), "org.kde.konsole");
    assert_eq!(host(&[konsole, ("TERM_PROGRAM", "vscode")]).unwrap(), "code");
    assert_eq!(host(&[("TERM_PROGRAM", "vscode"), ("CURSOR_TRACE_ID", "1")]).unwrap(), "cursor");
}

#[test]
fn icons_are_found_through_desktop_entries() {
    let home = Home::new();
    let icon = |id| icon_of(&home.environment, id);
    let entry = "[Desktop Action new]\nIcon=no\n[Desktop Entry]\r\nIcon[de]=no\nIcon = acme\r\n";
    home.write("usr/share/applications/com.acme.App.desktop", entry);
    assert_eq!(icon("com.acme.App"), None);

    for place in ["pixmaps", "icons/hicolor/32x32/apps", "icons/hicolor/128x128/apps"] {
        let better = home.write(format!("usr/share/{place}/acme.png"), "");
        assert_eq!(icon("com.acme.App"), Some(better));
    }

    let own = home.write("own.png", "");
    let entry = format!("[Desktop Entry]\nIcon={}", own.display());
    home.write(".local/share/applications/com.acme.App.desktop", entry);
    assert_eq!(icon("com.acme.App.desktop"), Some(own));
}

#[test]
fn an_id_never_climbs_out() {
    let home = Home::new();
    home.write("usr/share/pixmaps/acme.png", "");
    let secret = home.write("usr/share/secret.png", "").with_extension("");
    for id in ["../secret", "a/../../secret", secret.to_str().unwrap(), "..", ""] {
        assert_eq!(icon_of(&home.environment, id), None, "{id}");
    }
}

#[test]
fn a_name_that_mentions_a_product_gets_its_icon() {
    let home = Home::new();
    let claude = home.write("usr/share/pixmaps/claude-desktop.png", "");
    assert_eq!(icon_for_product(&home.environment, "Claude Code"), Some(claude));
    assert_eq!(icon_for_product(&home.environment, "Claudette"), None);
    assert_eq!(icon_for_product(&home.environment, "Codex"), None);
}
