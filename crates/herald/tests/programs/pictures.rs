//! A notification's `image`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;

use serde_json::{Value, json};

use crate::designs::png;
use crate::support::Herald;
use crate::values::has_kept_pictures;
use crate::wire::Wire;

fn kept(herald: &Herald, image: &str) -> Option<Vec<u8>> {
    herald.post("/v1/notify", json!({"app": "ci", "id": "a", "title": "t", "image": image}));
    herald.record("a").get("imagePath").and_then(Value::as_str).map(|path| {
        assert!(path.ends_with(".png"), "{path}");
        fs::read(path).unwrap()
    })
}

/// A web server that has taken a request, and answers when the test says so.
fn next_request(server: &TcpListener) -> TcpStream {
    let (stream, _) = server.accept().unwrap();
    BufReader::new(&stream)
        .lines()
        .map(Result::unwrap)
        .take_while(|line| !line.is_empty())
        .for_each(drop);
    stream
}

fn serve(mut stream: TcpStream, body: &[u8]) {
    // Herald hangs up on a body that is too large.
    _ = stream.write_all(&[b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n", body].concat());
}

fn web_server() -> (TcpListener, String) {
    let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let url = format!("http://{}/picture", server.local_addr().unwrap());
    (server, url)
}

#[test]
fn a_picture_is_copied_from_wherever_it_is_and_named_by_its_content() {
    let herald = Herald::started();
    fs::write(herald.home().join("shot.txt"), png()).unwrap();
    assert!(kept(&herald, "~/shot.txt") == Some(png()));
    let one_pixel = "data:image/gif;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGPgqlsCAAHCAS2a1eNzAAAAAElFTkSuQmCC";
    assert!(kept(&herald, one_pixel).is_some_and(|bytes| bytes.starts_with(b"\x89PNG")));
    let (server, url) = web_server();
    thread::spawn(move || serve(next_request(&server), &png()));
    assert!(kept(&herald, &url) == Some(png()));
}

#[test]
fn an_unusable_picture_is_left_out_and_the_notification_arrives() {
    let herald = Herald::started();
    let oversize = [png(), vec![0; 10 << 20]].concat();
    fs::write(herald.home().join("broken.png"), &png()[..100]).unwrap();
    fs::write(herald.home().join("oversize.png"), &oversize).unwrap();
    assert!(herald.command("mkfifo").arg("pipe.png").status().unwrap().success());
    let (server, url) = web_server();
    thread::spawn(move || serve(next_request(&server), &oversize));
    for image in [
        "~/broken.png",
        "~/oversize.png",
        "~/pipe.png",
        "~/absent.png",
        "~/",
        "data:image/png;base64,!",
        &url,
    ] {
        assert_eq!(kept(&herald, image), None, "{image}");
    }
}

#[test]
fn a_slow_picture_holds_up_nobody_and_loses_to_a_newer_notification() {
    let herald = Herald::started();
    let ((server, url), api) = (web_server(), herald.api());
    let slow = thread::spawn(move || {
        api.post("/v1/notify", json!({"app": "ci", "id": "a", "title": "older", "image": url}))
    });
    let download = next_request(&server);
    herald.post("/v1/notify", json!({"app": "ci", "id": "a", "title": "newer"}));
    serve(download, &png());
    assert_eq!(slow.join().unwrap().ok()["id"], "a");
    assert_eq!(herald.record("a")["notification"]["title"], "newer");
}

#[test]
fn one_apps_hanging_pictures_do_not_hold_up_anothers() {
    let herald = Herald::started();
    let (server, url) = web_server();
    let body = json!({"app": "slow", "title": "t", "image": url}).to_string();
    let rest = format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let _senders: Vec<_> =
        (0..50).map(|_| Wire::authorized(&herald, "POST /v1/notify HTTP/1.1", &rest)).collect();
    let _hanging: Vec<_> = (0..8).map(|_| next_request(&server)).collect();

    let (server, url) = web_server();
    thread::spawn(move || serve(next_request(&server), &png()));
    assert!(kept(&herald, &url) == Some(png()));
    assert_eq!(herald.get("/v1/history?app=slow"), json!({"items": []}));
}

#[test]
fn a_cells_picture_is_kept_for_as_long_as_its_banner() {
    let mut herald = Herald::started();
    let cell = json!({"row": 0, "col": 0, "component": {"type": "image", "binding": "{chart}"}});
    herald.put("/v1/templates", json!({"app": "ci", "name": "t", "grid": {}, "cells": [cell]}));
    let (server, url) = web_server();
    thread::spawn(move || serve(next_request(&server), &png()));
    herald.post(
        "/v1/notify",
        json!({"app": "ci", "id": "a", "title": "t", "template": "t", "chart": url}),
    );
    herald.kill();
    herald.start();
    assert!(has_kept_pictures(&herald));
    herald.post("/v1/dismiss", json!({"app": "ci", "id": "a"}));
    assert!(!has_kept_pictures(&herald));
}
