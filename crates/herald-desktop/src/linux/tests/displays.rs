use std::cell::Cell;
use std::thread;
use std::time::{Duration, Instant};

use herald_api::scene::Report;
use nix::sys::signal::Signal;
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, GrabMode, GrabStatus};

use super::{IDLE, LATE, LOCKED, PRESENT, Post, SOON};
use crate::rig::{Rig, eventually, signal};

fn check_idleness(mut post: Post, touch: impl Fn() + Sync) {
    // Meanwhile, or on a busy machine the person could be idle again before anyone looked.
    let after_a_touch = |post: &mut Post| {
        thread::scope(|scope| {
            scope.spawn(&touch);
            post.next()
        })
    };
    post.idle_after = SOON;
    for _ in 0..2 {
        assert_eq!(post.next(), IDLE);
        assert_eq!(after_a_touch(&mut post), PRESENT);
    }

    assert_eq!(post.next(), IDLE);
    post.idle_after = Some(Duration::from_millis(399));
    assert_eq!(post.watch(), None);
    post.display.commit().unwrap();
    post.display.wait(Some(Duration::ZERO)).unwrap();
    assert_eq!(post.watch(), None, "a shorter limit brings nobody back");
    assert_eq!(after_a_touch(&mut post), PRESENT);

    for limit in [LATE, Some(Duration::MAX), None] {
        post.idle_after = SOON;
        assert_eq!(post.next(), IDLE);
        post.idle_after = limit;
        assert_eq!(post.next(), PRESENT);
    }

    post.idle_after = Some(Duration::ZERO);
    assert_eq!(post.next(), IDLE);
    let nap = Duration::from_millis(200);
    eventually("a sleep that nothing interrupts", || {
        let began = Instant::now();
        post.display.wait(Some(nap)).unwrap();
        post.watch().is_none() && began.elapsed() >= nap
    });

    let last = Cell::new(None);
    post.lookout.abandon(&|report| last.set(Some(report)));
    assert!(matches!(last.take(), Some(Report::Attention(PRESENT))));
}

#[test]
fn idleness_on_x11() {
    let mut rig = Rig::new();
    rig.start_xvfb();
    check_idleness(Post::on_x11(&rig), || _ = rig.run("xdotool mousemove_relative 1 1"));
}

#[test]
fn idleness_on_sway() {
    let mut rig = Rig::new();
    rig.start_sway();
    check_idleness(Post::on_wayland(&rig), || _ = rig.run("wtype a"));
}

#[test]
fn the_screen_saver_of_x11_counts_as_a_lock_even_if_it_came_first() {
    let mut rig = Rig::new();
    rig.start_xvfb();
    rig.run("xset s activate");
    let mut post = Post::on_x11(&rig);
    for (order, expected) in [("q", LOCKED), ("s reset", PRESENT), ("s activate", LOCKED)] {
        rig.run(&format!("xset {order}"));
        assert_eq!(post.next(), expected);
    }
}

#[test]
fn i3lock_counts_as_a_lock_even_if_it_came_first() {
    let mut rig = Rig::new();
    rig.start_openbox();
    let mut post = Post::on_x11(&rig);
    for has_window in [false, true] {
        if has_window {
            rig.start("xterm -e cat");
            eventually("xterm", || rig.attempt("xdotool getactivewindow").is_some());
        }
        let locker = rig.start("i3lock --nofork");
        assert_eq!(post.next(), LOCKED);
        let mut latecomer = Post::on_x11(&rig);
        assert_eq!(latecomer.watch(), Some(LOCKED));
        signal(locker, Signal::SIGTERM);
        assert_eq!([post.next(), latecomer.next()], [PRESENT; 2]);
    }
}

#[test]
fn a_game_that_fills_the_screen_and_grabs_the_keyboard_is_no_lock() {
    let mut rig = Rig::new();
    rig.start_xvfb();
    let mut post = Post::on_x11(&rig);
    let game = rig.show_overlay(800, 600);
    let (root, mode) = (game.setup().roots[0].root, GrabMode::ASYNC);
    let grab = game.grab_keyboard(false, root, CURRENT_TIME, mode, mode).unwrap();
    assert_eq!(grab.reply().unwrap().status, GrabStatus::SUCCESS);
    post.display.commit().unwrap();
    post.display.wait(Some(Duration::ZERO)).unwrap();
    assert_eq!(post.watch(), None);
}

#[test]
fn a_server_without_the_screen_saver_extension_still_tells_of_idleness() {
    let mut rig = Rig::new();
    rig.start_xvfb_with(&["-extension", "MIT-SCREEN-SAVER"]);
    let mut post = Post::on_x11(&rig);
    post.idle_after = SOON;
    assert_eq!(post.next(), IDLE);
}
