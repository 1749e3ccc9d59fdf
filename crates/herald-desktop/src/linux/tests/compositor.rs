//! A stand-in compositor, for the protocols that Debian's sway is too old for, or never had.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::{IDLE, LOCKED, PRESENT, Post, SOON};
use crate::rig::{PATIENCE, Rig};

const DISPLAY: u32 = 1;

/// A request's interface, number and arguments, and the connection that it came on.
type Request = (&'static str, u32, Vec<u32>, UnixStream);

fn send(mut client: &UnixStream, object: u32, event: u32, arguments: &[u8]) {
    let header = [object, (8 + arguments.len() as u32) << 16 | event].map(u32::to_ne_bytes);
    client.write_all(&[header.as_flattened(), arguments].concat()).unwrap();
}

/// Offers `globals`, answers round trips, and passes on what is asked of the globals.
fn serve(mut client: UnixStream, globals: &[(&'static str, u32)], asked: &Sender<Request>) {
    let (mut registry, mut bound, mut header) = (0, HashMap::new(), [0; 8]);
    let words = |bytes: &[u8]| -> Vec<u32> {
        bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect()
    };
    while client.read_exact(&mut header).is_ok() {
        let (object, size_and_request) = (words(&header)[0], words(&header)[1]);
        let mut body = vec![0; (size_and_request >> 16) as usize - 8];
        client.read_exact(&mut body).unwrap();
        match (object, size_and_request & 0xffff, words(&body)) {
            (DISPLAY, 0, callback) => send(&client, callback[0], 0, &[0; 4]),
            (DISPLAY, _, id) => {
                registry = id[0];
                for (number, (name, version)) in (0..).zip(globals) {
                    let mut event = [number, name.len() as u32 + 1].map(u32::to_ne_bytes).concat();
                    event.extend(name.bytes().chain([0; 4]).take(name.len() / 4 * 4 + 4));
                    event.extend(version.to_ne_bytes());
                    send(&client, registry, 0, &event);
                }
            }
            (_, _, bind) if object == registry => {
                bound.insert(bind[bind.len() - 1], globals[bind[0] as usize].0);
            }
            (_, request, arguments) => {
                if let Some(interface) = bound.get(&object) {
                    _ = asked.send((interface, request, arguments, client.try_clone().unwrap()));
                }
            }
        }
    }
}

#[test]
fn the_standard_idle_protocol_is_preferred_and_hyprland_tells_of_its_lock() {
    const IDLENESS: &str = "ext_idle_notifier_v1";
    const LOCK: &str = "hyprland_lock_notifier_v1";
    for version in [1, 2] {
        let rig = Rig::new();
        let listener = UnixListener::bind(rig.path("wayland-1")).unwrap();
        let (asked, requests) = mpsc::channel();
        let names = [
            "wl_compositor",
            "wl_shm",
            "wl_seat",
            "zwlr_layer_shell_v1",
            "org_kde_kwin_idle",
            LOCK,
        ];
        let globals = [&names.map(|name| (name, 1))[..], &[(IDLENESS, version)]].concat();
        thread::spawn(move || serve(listener.accept().unwrap().0, &globals, &asked));
        let request_to = |interface| {
            let next = || requests.recv_timeout(PATIENCE).ok();
            std::iter::from_fn(next).find(|request| request.0 == interface).unwrap()
        };

        let mut post = Post::on_wayland(&rig);
        post.idle_after = SOON;
        post.watch();
        post.display.commit().unwrap();
        let (_, _, lock, client) = request_to(LOCK);
        let (_, request, timer, _) = request_to(IDLENESS);
        // The request that version 2 adds is the one that ignores inhibitors.
        assert_eq!((request, timer[1]), (version, 400));

        for (object, begun) in [(timer[0], IDLE), (lock[0], LOCKED)] {
            for (event, expected) in [(0, begun), (1, PRESENT)] {
                send(&client, object, event, &[]);
                assert_eq!(post.next(), expected);
            }
        }
    }
}
