use std::fs;
use std::io::{Read, Write};
use std::os::unix::net::UnixListener;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use herald_api::places::{Place, Places};
use nix::sys::signal::Signal;

use super::under;
use crate::places::Window;
use crate::rig::{Rig, eventually, signal};

#[test]
fn a_minimised_window_is_raised_on_its_own_desktop() {
    let mut rig = Rig::new();
    rig.start_openbox();
    let (pid, window) = rig.start_xterm("agent", "cat");
    rig.run(&format!("xdotool windowminimize --sync {window} set_desktop_for_window {window} 2"));
    let (other_pid, other) = rig.start_xterm("other", "cat");
    rig.await_focus_on(&other);
    assert!(!rig.is_at(&under(pid)));

    assert_eq!(rig.windows().go_to(&under(pid)), Ok(()));
    rig.await_focus_on(&window);
    assert_eq!(rig.run("xdotool get_desktop"), "2");
    eventually("focus", || rig.windows().has_focus(&under(pid)));
    assert!(!rig.is_at(&under(other_pid)));
    assert_eq!(rig.windows().go_to(&Place::default()).unwrap_err(), Window::NOT_FOUND);
}

#[test]
fn a_window_is_raised_by_its_id_with_no_window_manager() {
    let mut rig = Rig::new();
    let server = rig.start_xvfb();
    let (_, window) = rig.start_xterm("agent", "cat");
    rig.start_xterm("other", "cat");
    let mut place = Place::default();
    place.terminal.window = window.parse().ok();
    assert!(!rig.is_at(&place));

    assert_eq!(rig.windows().go_to(&place), Ok(()));
    rig.await_focus_on(&window);
    let top_first = rig.run("xwininfo -root -children");
    assert!(top_first.find("agent").unwrap() < top_first.find("other").unwrap());
    assert!(rig.is_at(&place));

    signal(server, Signal::SIGSTOP);
    let began = Instant::now();
    let has_focus = rig.windows().has_focus(&place);
    signal(server, Signal::SIGCONT);
    assert!(!has_focus && began.elapsed() < Duration::from_millis(1500));
}

#[test]
fn sway_raises_a_guess_among_one_servers_terminals_even_without_swaysock() {
    let mut rig = Rig::new();
    rig.start_sway();
    let server = rig.start("foot --server=foot.sock");
    eventually("foot", || rig.path("foot.sock").exists());
    let mut place = under(server);
    place.project = Some("shop".into());
    for (title, order) in [("a - shop - Editor", "move scratchpad"), ("shop-api", "focus")] {
        let id = title.len();
        rig.spawn(rig.command(&format!("footclient -s foot.sock -a {id} -T")).args([title, "cat"]));
        eventually("a window", || rig.attempt(&format!("swaymsg [app_id={id}] {order}")).is_some());
    }
    assert!(!rig.is_at(&place));

    let socket = rig.get("SWAYSOCK").to_owned();
    rig.set("SWAYSOCK", "");
    assert!(rig.windows().go_to(&place).unwrap_err().contains("guess"));
    rig.set("SWAYSOCK", socket);
    rig.run("swaymsg [con_id=__focused__ title=Editor] nop");
    assert!(!rig.is_at(&place), "any program in a terminal can set that title");
}

#[test]
fn an_editors_window_is_known_by_its_project_but_watched_only_with_one_terminal() {
    let mut rig = Rig::new();
    rig.start_openbox();
    // An editor leaves its terminals to a process that has no window.
    let terminals = rig.start("tmux -S tabs -f /dev/null -D");
    let (editor, shop) = rig.start_xterm("shop", "cat");
    let (_, blog) = rig.start_xterm("blog", "cat");
    rig.run(&format!("xprop -id {blog} -f _NET_WM_PID 32c -set _NET_WM_PID {editor}"));
    let mut rename = rig.command(&format!("xprop -id {shop} -f _NET_WM_NAME 8u -set _NET_WM_NAME"));
    assert!(rename.arg("a.rs - shop - Editor").status().unwrap().success());
    let mut place = under(terminals);
    place.terminal.pids.push(editor);
    assert!(rig.windows().go_to(&place).unwrap_err().contains("guess"));

    place.project = Some("shop".into());
    assert_eq!(rig.windows().go_to(&place), Ok(()));
    rig.await_focus_on(&shop);
    eventually("tmux", || rig.path("tabs").exists());
    rig.run("tmux -S tabs new -d cat");
    eventually("focus with one terminal", || rig.is_at(&place));
    rig.run("tmux -S tabs new -d cat");
    eventually("doubt with two", || !rig.is_at(&place));
}

#[test]
fn a_window_has_no_focus_under_a_lock_but_keeps_it_under_a_banner() {
    let mut rig = Rig::new();
    rig.start_openbox();
    let (pid, window) = rig.start_xterm("agent", "cat");
    rig.await_focus_on(&window);
    let _banner = rig.show_overlay(400, 300);
    eventually("focus", || rig.is_at(&under(pid)));

    let locker = rig.start("i3lock --nofork");
    eventually("the lock", || !rig.is_at(&under(pid)));
    signal(locker, Signal::SIGTERM);
    eventually("focus", || rig.is_at(&under(pid)));
    let _nameless_locker = rig.show_overlay(800, 600);
    assert!(!rig.is_at(&under(pid)));
}

#[test]
fn a_window_with_tabs_is_never_taken_to_have_focus() {
    let mut rig = Rig::new();
    rig.start_openbox();
    // A server that holds terminals, as the process behind a window with tabs does.
    let tabs = rig.start("tmux -S tabs -f /dev/null -D");
    let (pid, _) = rig.start_xterm("agent", "cat");
    eventually("tmux", || rig.path("tabs").exists());
    let mut place = under(tabs);
    place.terminal.pids.push(pid);

    rig.run("tmux -S tabs new -d cat");
    eventually("focus with one tab", || rig.is_at(&place));
    rig.run("tmux -S tabs new -d cat");
    eventually("doubt with two", || !rig.is_at(&place));
}

#[test]
fn hyprland_is_asked_in_lua_once_it_refuses_the_older_form() {
    let mut rig = Rig::new();
    rig.set("HYPRLAND_INSTANCE_SIGNATURE", "mock");
    fs::create_dir_all(rig.path("hypr/mock")).unwrap();
    let listener = UnixListener::bind(rig.path("hypr/mock/.socket.sock")).unwrap();
    let (heard, dispatches) = mpsc::channel();
    thread::spawn(move || {
        let mut active = "{}";
        for mut stream in listener.incoming().flatten() {
            let mut request = [0; 256];
            let length = stream.read(&mut request).unwrap();
            let answer = match str::from_utf8(&request[..length]).unwrap() {
                "j/activewindow" => active,
                "j/clients" => {
                    r#"[{"address": "0x5a1", "mapped": true, "pid": 4000001, "title": "agent"},
                        {"address": "0x5a2", "mapped": false, "pid": 4000001, "title": ""},
                        {"address": "0x5a3", "mapped": true, "pid": -1, "title": "other"}]"#
                }
                dispatch if heard.send(dispatch.to_owned()).is_ok() && dispatch.contains("hl.") => {
                    active = r#"{"address": "0x5a1"}"#;
                    "ok"
                }
                _ => "error: ')' expected near 'address'",
            };
            stream.write_all(answer.as_bytes()).unwrap();
        }
    });

    assert!(!rig.is_at(&under(4_000_001)));
    assert_eq!(rig.windows().go_to(&under(4_000_001)), Ok(()));
    let lua = r#"dispatch hl.dsp.focus({ window = "address:0x5a1" })"#;
    assert_eq!(Vec::from_iter(dispatches.try_iter()), ["dispatch focuswindow address:0x5a1", lua]);
    assert!(rig.is_at(&under(4_000_001)));
}
