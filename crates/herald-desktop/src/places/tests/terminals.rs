//! WezTerm and kitty need OpenGL, so scripts stand in for their commands.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener};
use std::{fs, process};

use herald_api::Pane;
use herald_api::places::Places;

use super::under;
use crate::rig::{Rig, eventually};

impl Rig {
    /// The program records each call, and then runs `script`.
    fn stand_in(&mut self, name: &str, script: &str) {
        let script = format!("#!/bin/sh\necho $WEZTERM_UNIX_SOCKET \"$@\" >>~/calls\n{script}\n");
        fs::write(self.path("script"), script).unwrap();
        // A file that this process had open for writing could be too busy to run.
        self.run(&format!("install script {name}"));
        self.set("PATH", format!("{}:{}", self.get("HOME"), self.get("PATH")));
    }

    fn calls(&self) -> String {
        fs::read_to_string(self.path("calls")).unwrap_or_default()
    }
}

#[test]
fn kitty_selects_its_pane_and_a_hidden_tab_has_no_focus() {
    let mut rig = Rig::new();
    let name = format!("{}/kitty", rig.get("HOME"));
    let _kitty = UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();
    let listing = r#"[{"is_focused": true, "tabs": [
        {"is_focused": false, "windows": [{"id": 1, "is_focused": true}]},
        {"is_focused": true, "windows": [{"id": 2, "is_focused": true},
                                         {"id": 3, "is_focused": false}]}]}]"#;
    rig.stand_in("kitten", &format!("echo '{listing}'"));
    let pane = |ancestor, id| {
        let mut place = under(ancestor);
        place.terminal.kitty = Some(Pane::new(format!("@{name}"), id));
        place
    };

    assert!(rig.windows().go_to(&pane(1, 1)).is_err(), "this kitty is not among its ancestors");
    assert_eq!(rig.windows().go_to(&pane(process::id(), 1)), Ok(()));
    assert_eq!(rig.calls(), format!("@ --to unix:@{name} focus-window --match id:1\n"));
    assert_eq!([1, 2, 3].map(|id| rig.is_at(&pane(process::id(), id))), [false, true, false]);

    rig.start_openbox();
    let (child, _) = rig.start_xterm("child", "cat");
    let (gui, window) = rig.start_xterm("gui", "cat");
    rig.await_focus_on(&window);
    let mut started_from_it = pane(process::id(), 2);
    started_from_it.terminal.pids.insert(0, child);
    assert!(!rig.is_at(&started_from_it));

    let mut with_window = pane(process::id(), 2);
    with_window.terminal.pids.push(gui);
    eventually("focus", || rig.is_at(&with_window));
    let _locker = rig.show_overlay(800, 600);
    assert!(!rig.is_at(&with_window));
}

#[test]
fn wezterm_selects_its_pane_and_the_window_of_its_client_is_raised() {
    let mut rig = Rig::new();
    rig.start_openbox();
    let (gui, window) = rig.start_xterm("gui", "cat");
    let (_, other) = rig.start_xterm("other", "cat");
    rig.await_focus_on(&other);
    let socket = rig.path("wezterm.sock").display().to_string();
    let _server = UnixListener::bind(&socket).unwrap();
    let script = format!(
        r#"case $3 in
           list) echo '[{{"pane_id": 7, "title": "claude", "window_title": "zsh"}}]' ;;
           list-clients) echo '[{{"pid": {gui}, "focused_pane_id": 7}}]' ;;
           esac"#
    );
    rig.stand_in("wezterm", &script);
    let pane = |id| {
        let mut place = under(process::id());
        place.terminal.wezterm = Some(Pane::new(&socket, id));
        place
    };

    assert!(!rig.is_at(&pane(7)));
    assert_eq!(rig.windows().go_to(&pane(7)), Ok(()));
    assert!(
        rig.calls().contains(&format!("{socket} cli --no-auto-start activate-pane --pane-id 7"))
    );
    rig.await_focus_on(&window);
    eventually("focus", || rig.is_at(&pane(7)));
    assert!(!rig.is_at(&pane(8)));
    let mut closed = pane(8);
    closed.terminal.pids.push(gui);
    assert_eq!(rig.windows().go_to(&closed).unwrap_err(), "The session's WezTerm pane has closed.");
}
