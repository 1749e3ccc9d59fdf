use std::fs;
use std::os::unix::fs::{chown, symlink};
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use herald_api::Pane;
use herald_api::places::{Place, Places};
use nix::sys::signal::Signal;
use nix::unistd::geteuid;

use super::under;
use crate::places::Window;
use crate::rig::{Rig, eventually, signal};

impl Rig {
    /// Session `front` has pane 0. Session `back` shows pane 1, and in a hidden window has pane 2
    /// behind pane 3, which is zoomed. Returns the server's process.
    fn start_tmux(&mut self, socket: &str) -> u32 {
        let socket = self.path(socket).display().to_string();
        let server = self.start(&format!("tmux -S {socket} -f /dev/null -D"));
        eventually("tmux", || UnixStream::connect(&socket).is_ok());
        self.run(&format!(
            "tmux -S {socket} new -d -s front cat ; new -d -s back cat ; new-window -d -t back: cat ; \
             split-window -t %2 cat ; resize-pane -Z -t %3"
        ));
        server
    }

    /// Returns the window of the new client.
    fn attach(&mut self, session: &str) -> String {
        let (_, window) = self.start_xterm(session, &format!("tmux -S tmux attach -t {session}"));
        eventually("a client", || self.shown().contains(session));
        window
    }

    /// Each client's session, pane and zoom.
    fn shown(&self) -> String {
        self.run("tmux -S tmux list-clients -F #{session_name}#{pane_id}:#{window_zoomed_flag}")
    }

    fn pane(&self, socket: &str, id: u32) -> Place {
        let mut place = Place::default();
        place.terminal.tmux = Some(Pane::new(self.path(socket).to_str().unwrap(), id));
        place
    }
}

#[test]
fn a_hidden_pane_of_another_session_is_shown_in_the_window_of_the_client() {
    let mut rig = Rig::new();
    rig.start_openbox();
    rig.start_tmux("tmux");
    let client = rig.attach("front");
    let (stale_pid, stale_window) = rig.start_xterm("stale", "cat");
    rig.await_focus_on(&stale_window);
    let mut inherited = rig.pane("tmux", 2);
    let shell = rig.run("tmux -S tmux display -p -t %2 #{pane_pid}").parse().unwrap();
    inherited.terminal.pids = vec![shell, stale_pid];
    inherited.terminal.window = stale_window.parse().ok();
    assert!(!rig.is_at(&rig.pane("tmux", 0)), "its window lacks the keyboard");

    assert_eq!(rig.windows().go_to(&inherited), Ok(()));
    assert_eq!(rig.shown(), "back%2:0");
    rig.await_focus_on(&client);
    eventually("focus", || rig.windows().has_focus(&inherited));
    assert!([0, 1, 3].into_iter().all(|id| !rig.is_at(&rig.pane("tmux", id))));
}

#[test]
fn an_editor_that_was_started_from_a_pane_is_not_in_it() {
    let mut rig = Rig::new();
    rig.start_openbox();
    rig.start_tmux("tmux");
    let (editor, window) = rig.start_xterm("editor", "cat");
    let client = rig.attach("front");
    rig.await_focus_on(&client);
    let mut place = under(editor);
    place.terminal.tmux = rig.pane("tmux", 0).terminal.tmux;
    assert!(!rig.is_at(&place));

    assert_eq!(rig.windows().go_to(&place), Ok(()));
    rig.await_focus_on(&window);
    eventually("focus", || rig.is_at(&place));
}

#[test]
fn a_terminal_that_still_descends_from_a_pane_is_not_in_it() {
    let mut rig = Rig::new();
    rig.start_sway();
    rig.start_tmux("tmux");
    rig.start("foot -a client tmux -S tmux attach -t front");
    let focus = |rig: &Rig, id| rig.attempt(&format!("swaymsg [app_id={id}] focus")).is_some();
    eventually("a client", || rig.shown().contains("front") && focus(&rig, "client"));
    rig.run(&format!("tmux -S tmux respawn-pane -k -t %0 foot -a child {}", rig.agent()));
    let place = rig.place_of_agent();
    eventually("its window", || focus(&rig, "child") && focus(&rig, "client"));
    assert!(rig.is_at(&rig.pane("tmux", 0)) && !rig.is_at(&place));

    assert_eq!(rig.windows().go_to(&place), Ok(()));
    rig.run("swaymsg [con_id=__focused__ app_id=child] nop");
    assert!(rig.is_at(&place));

    rig.set("SWAYSOCK", "");
    rig.set("WAYLAND_DISPLAY", "of-another-desktop");
    assert_eq!(
        rig.windows().go_to(&rig.pane("tmux", 0)),
        Ok(()),
        "the pane is all that can be had"
    );
    assert!(rig.windows().go_to(&place).is_err());
}

#[test]
fn a_terminal_with_no_window_is_reached_through_its_pane_but_never_watched() {
    let mut rig = Rig::new();
    rig.start_openbox();
    rig.start_tmux("tmux");
    let mut respawn = rig.command("tmux -S tmux respawn-pane -k -t %1 script /dev/null -c");
    assert!(respawn.arg(rig.agent()).status().unwrap().success());
    let place = rig.place_of_agent();
    rig.attach("front");

    assert_eq!(rig.windows().go_to(&place), Ok(()));
    eventually("focus", || rig.is_at(&rig.pane("tmux", 1)));
    assert!(!rig.is_at(&place));
}

#[test]
fn a_client_on_the_session_is_preferred_to_a_more_recent_one() {
    let mut rig = Rig::new();
    rig.start_openbox();
    rig.start_tmux("tmux");
    let back = rig.attach("back");
    let front = rig.attach("front");
    rig.await_focus_on(&front);

    assert_eq!(rig.windows().go_to(&rig.pane("tmux", 3)), Ok(()));
    assert_eq!(rig.shown(), "back%3:1\nfront%0:0");
    rig.await_focus_on(&back);
}

#[test]
fn a_client_with_no_window_is_passed_over_and_is_not_enough() {
    let mut rig = Rig::new();
    rig.start_openbox();
    rig.start_tmux("tmux");
    let mut remote = rig.command("script /dev/null -c");
    remote.arg("exec tmux -S tmux attach -t back").env("TERM", "xterm").env("SSH_CONNECTION", "1");
    rig.spawn(remote.stdin(Stdio::piped()));
    eventually("a client", || rig.shown().contains("back"));
    assert_eq!(rig.windows().go_to(&rig.pane("tmux", 1)).unwrap_err(), Window::NOT_FOUND);

    let client = rig.attach("front");
    let (_, other) = rig.start_xterm("other", "cat");
    rig.await_focus_on(&other);
    assert_eq!(rig.windows().go_to(&rig.pane("tmux", 1)), Ok(()));
    assert_eq!(rig.shown(), "back%1:0\nback%1:0");
    rig.await_focus_on(&client);

    let clients = rig.run("tmux -S tmux list-clients -F #{client_name}");
    rig.run(&format!("tmux -S tmux switch-client -t front -c {}", clients.lines().last().unwrap()));
    let before = rig.shown();
    rig.set("DISPLAY", "");
    assert_eq!(rig.windows().go_to(&rig.pane("tmux", 1)), Ok(()));
    assert_eq!([before, rig.shown()], ["back%1:0\nfront%0:0", "back%1:0\nback%1:0"]);
}

#[test]
fn a_pane_is_not_watched_under_a_mode_or_in_a_suspended_client() {
    let mut rig = Rig::new();
    rig.start_openbox();
    rig.start_tmux("tmux");
    rig.attach("front");
    let place = rig.pane("tmux", 0);
    for cover in ["copy-mode -t %0", "choose-tree -t %0", "suspend-client"] {
        rig.run("tmux -S tmux copy-mode -q -t %0");
        eventually("focus", || rig.is_at(&place));
        rig.run(&format!("tmux -S tmux {cover}"));
        assert!(!rig.is_at(&place), "{cover}");
    }
    assert!(rig.windows().go_to(&place).unwrap_err().starts_with("No terminal shows"));
}

#[test]
fn a_tmux_inside_another_is_reached_through_both() {
    let mut rig = Rig::new();
    rig.start_openbox();
    rig.start_tmux("tmux");
    rig.start_tmux("inner");
    rig.run("tmux -S tmux respawn-pane -k -t %1 tmux -S inner attach -t front");
    eventually("the inner client", || !rig.run("tmux -S inner list-clients").is_empty());
    rig.attach("front");

    assert_eq!(rig.windows().go_to(&rig.pane("inner", 2)), Ok(()));
    assert_eq!(rig.shown(), "back%1:0");
    eventually("focus", || rig.is_at(&rig.pane("inner", 2)));
    rig.run("tmux -S tmux select-window -t %2");
    assert!(!rig.is_at(&rig.pane("inner", 2)));
}

#[test]
fn with_no_client_the_person_is_told_how_to_attach_even_without_a_path() {
    let mut rig = Rig::new();
    rig.start_tmux("tmux");
    symlink("tmux", rig.path("it's; odd")).unwrap();
    rig.set("PATH", "/nowhere");
    let error = |socket, id| rig.windows().go_to(&rig.pane(socket, id)).unwrap_err();

    let attach = format!("Run: tmux -S {} attach -t %2", rig.path("tmux").display());
    assert!(error("tmux", 2).ends_with(&attach));
    assert!(error("it's; odd", 2).ends_with(r"/it'\''s; odd' attach -t %2"));
    assert_eq!(error("tmux", 9), "The session's tmux pane has closed.");
}

#[test]
fn only_a_socket_of_this_user_is_given_to_tmux() {
    let mut rig = Rig::new();
    rig.start_tmux("tmux");
    fs::write(rig.path("file"), "").unwrap();
    let mut places = vec![rig.pane("file", 0), rig.pane("missing", 0), rig.pane("nul\0", 0)];
    for socket in ["-V", "", "tmux"] {
        places.push_mut(Place::default()).terminal.tmux = Some(Pane::new(socket, 0));
    }
    if geteuid().is_root() {
        chown(rig.path("tmux"), Some(65534), None).unwrap();
        places.push(rig.pane("tmux", 0));
    }
    for place in places {
        assert_eq!(rig.windows().go_to(&place).unwrap_err(), "The session's tmux server is gone.");
    }
}

#[test]
fn a_frozen_server_holds_nobody_up_and_leaves_no_process_behind() {
    let mut rig = Rig::new();
    signal(rig.start_tmux("tmux"), Signal::SIGSTOP);
    let (windows, began) = (rig.windows(), Instant::now());
    assert!(!windows.has_focus(&rig.pane("tmux", 0)));
    assert!(began.elapsed() < Duration::from_millis(1500));
    assert!(windows.go_to(&rig.pane("tmux", 0)).unwrap_err().ends_with("did not answer."));
    // An errand ends only once its child has been waited for.
    eventually("the errands to end", || Arc::strong_count(&windows.variables) == 1);
}
