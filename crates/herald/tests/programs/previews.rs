//! Pictures of banners, and of the Designer.

use std::io::{Cursor, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::designs::{LOTTIE, decoded, designed, file, template, template_of, upload};
use crate::support::Herald;

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);

/// Of the template `run`, unless `body` says otherwise.
#[track_caller]
fn preview(herald: &Herald, body: Value) -> RgbaImage {
    let mut request = json!({"app": "ci", "template": "run", "scale": 1});
    request.as_object_mut().unwrap().extend(body.as_object().unwrap().clone());
    decoded(&herald.api().png("POST", "/v1/preview", &request))
}

fn has_red(picture: &RgbaImage) -> bool {
    picture.pixels().filter(|pixel| **pixel == RED).count() > 400
}

fn red_square(herald: &Herald) -> String {
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_pixel(64, 64, RED).write_to(&mut png, ImageFormat::Png).unwrap();
    file(herald, "red.png", png.into_inner())
}

#[test]
fn a_preview_has_the_templates_width_and_leaves_no_trace() {
    let herald = designed();
    let apps = herald.get("/v1/apps");
    let by_get = decoded(&herald.api().png("GET", "/v1/preview?app=ci&template=run", &Value::Null));
    assert!(by_get.width() == 600 && by_get == preview(&herald, json!({"scale": null})));
    assert_eq!(preview(&herald, json!({"scale": 1.5})).width(), 450);
    assert_eq!(preview(&herald, json!({"app": "stranger", "template": null})).width(), 380);

    let (light, dark) =
        (preview(&herald, json!({})), preview(&herald, json!({"appearance": "dark"})));
    assert_eq!(light.dimensions(), dark.dimensions());
    assert!(light[(290, 30)][0] > 200 && dark[(290, 30)][0] < 80);
    assert!(light == preview(&herald, json!({"app": null, "template": template("draft")})));
    herald.put("/v1/templates/default", json!({"app": "ci", "name": "run"}));
    assert!(light == preview(&herald, json!({"template": null})));
    assert_eq!((herald.get("/v1/apps"), &herald.get("/v1/history")["items"]), (apps, &json!([])));
}

#[test]
fn the_data_is_the_samples_an_object_or_the_last_notification() {
    let herald = designed();
    let sent = json!({"app": "ci", "title": "Deployed", "branch": "main"});
    let given = preview(&herald, json!({"data": sent}));
    herald.post("/v1/notify", sent);
    assert!(given == preview(&herald, json!({"data": "last"})));

    let shorter = preview(&herald, json!({"data": "last", "overrides": {"branch": null}}));
    assert!(shorter == preview(&herald, json!({"data": {"title": "Deployed"}})));
    assert!(shorter.height() < given.height());
    let samples = json!({"title": "Nightly failed", "logs": "https://example.com", "actionIds": ["rerun", "open-logs", "clean"]});
    assert!(preview(&herald, json!({})) == preview(&herald, json!({"data": samples})));
}

#[test]
fn the_last_notification_is_drawn_without_what_its_template_gave_it() {
    let mut herald = designed();
    let old = json!({"app": "ci", "name": "run", "title": "Old {n}", "accentColor": "#f00",
                     "layout": "hero", "image": red_square(&herald)});
    herald.put("/v1/templates", old);
    herald.post("/v1/notify", json!({"app": "ci", "id": "a", "template": "run", "n": 1}));
    herald.post("/v1/history/reshow", json!({"app": "ci", "id": "a"}));
    herald.kill();
    herald.start();

    let new = json!({"app": "ci", "name": "run", "title": "New {n}", "showTimestamp": false});
    herald.put("/v1/templates", new);
    let as_sent = preview(&herald, json!({"data": {"n": 1}}));
    assert!(as_sent == preview(&herald, json!({"data": "last"})));
}

#[test]
fn a_notifications_own_look_beats_a_grids_and_shapes_a_builtin() {
    let herald = designed();
    let cells =
        [json!({"type": "text", "binding": "{body}"}), json!({"type": "badge", "binding": "b"})];
    let grid = |accent: &str, lines: u32| {
        let mut grid = template_of("draft", &cells);
        (grid["accentColor"], grid["maxBodyLines"]) = (accent.into(), lines.into());
        grid
    };
    let plain = json!({"title": "t", "body": "word ".repeat(80), "showTimestamp": false});
    let mut own = plain.clone();
    (own["accentColor"], own["maxBodyLines"]) = ("#f00".into(), 3.into());
    let drawn = |template, data| preview(&herald, json!({"template": template, "data": data}));
    assert!(drawn(grid("#00f", 1), &own) == drawn(grid("#f00", 3), &plain));
    assert!(drawn(grid("#00f", 1), &own) != drawn(grid("#00f", 1), &plain));
    assert!(drawn("builtin.imageLeft".into(), &own) == drawn(Value::Null, &own));
}

#[test]
fn an_override_reaches_a_field_whether_flat_or_nested() {
    let herald = designed();
    let text = json!({"type": "text", "binding": "{repo.name} of {repo.owner}"});
    let drawn = |data: &Value, overrides: Value| {
        let template = template_of("draft", std::slice::from_ref(&text));
        preview(&herald, json!({"template": template, "data": data, "overrides": overrides}))
    };
    let renamed = drawn(&json!({"repo.name": "new", "repo.owner": "acme"}), json!({}));
    let unnamed = drawn(&json!({"repo.owner": "acme"}), json!({}));
    let flat = json!({"repo.name": "old", "repo.owner": "acme"});
    let nested = json!({"repo": {"name": "old", "owner": "acme"}});
    assert!(renamed == drawn(&flat, json!({"repo": {"name": "new"}})));
    assert!(renamed == drawn(&nested, json!({"repo.name": "new"})));
    assert!(unnamed == drawn(&flat, json!({"repo": {"name": null}})));
    assert!(unnamed == drawn(&nested, json!({"repo.name": null})));
}

#[test]
fn stacks_replies_and_questions_each_look_different() {
    let herald = designed();
    let mut poses = vec![
        json!({}),
        json!({"stackCount": 3}),
        json!({"stackCount": 3, "stackExpanded": true}),
        json!({"replying": true}),
        json!({"replying": true, "replySample": "On it"}),
        json!({"confirmation": {"kind": "command", "command": "make test"}}),
    ];
    let kinds = "command script shortcut templateCommand callbackHost connectorConsent \
                 destructiveAction remindersError remindersDenied";
    poses.extend(kinds.split(' ').map(|kind| json!({"confirmation": kind})));
    let pictures: Vec<_> = poses.iter().map(|pose| preview(&herald, pose.clone())).collect();
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "{}", poses[index]);
    }
}

#[test]
fn files_on_this_machine_are_drawn_and_the_web_is_left_alone() {
    let herald = designed();
    let red = red_square(&herald);
    upload(&herald, "wave.json", LOTTIE);
    let shows_red = |component: Value, data: Value| {
        has_red(&preview(
            &herald,
            json!({"template": template_of("draft", &[component]), "data": data}),
        ))
    };
    assert!(shows_red(json!({"type": "image", "binding": red}), json!({})));
    assert!(shows_red(json!({"type": "image"}), json!({"image": red})));
    assert!(shows_red(json!({"type": "lottie", "asset": "wave", "height": 64}), json!({})));

    let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    server.set_nonblocking(true).unwrap();
    let address = format!("http://{}/red.png", server.local_addr().unwrap());
    assert!(!shows_red(
        json!({"type": "image", "binding": "{chart}"}),
        json!({"chart": address, "image": address})
    ));
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_bad_value_is_named() {
    let herald = designed();
    for (mut body, status, field) in [
        (json!({"app": null}), 400, "app"),
        (json!({"template": "nothing"}), 404, "template"),
        (json!({"template": 4}), 400, "template"),
        (json!({"template": {"grid": {"gap": -1}}}), 400, "grid.gap"),
        (json!({"template": {"app": "other"}}), 400, "app"),
        (json!({"data": "first"}), 400, "data"),
        (json!({"data": "last"}), 400, "data"),
        (json!({"data": {"timeout": "soon"}}), 400, "timeout"),
        (json!({"appearance": "sepia"}), 400, "appearance"),
        (json!({"scale": 3.5}), 400, "scale"),
        (json!({"stackCount": 100}), 400, "stackCount"),
        (json!({"confirmation": "really"}), 400, "confirmation.kind"),
    ] {
        body.as_object_mut().unwrap().entry("app").or_insert("ci".into());
        let refused = herald.api().post("/v1/preview", body);
        assert_eq!(
            (refused.status, &refused.json["field"]),
            (status, &json!(field)),
            "{refused:?}"
        );
    }
    assert_eq!(herald.api().get("/v1/preview?app=ci&scale=NaN").status, 400);
}

#[test]
fn the_designer_is_drawn_at_twice_the_size_with_its_selection() {
    let herald = designed();
    let target = "/v1/designer/snapshot?app=ci&template=run&width=600&height=400";
    let snapshot = |method, body| decoded(&herald.api().png(method, target, &body));
    let plain = snapshot("GET", Value::Null);
    assert_eq!(plain.dimensions(), (1200, 800));
    assert_eq!(snapshot("POST", json!({"width": 610})).dimensions(), (1220, 800));
    assert!(plain != snapshot("POST", json!({"select": "r0c0"})));
    let too_wide = herald.api().post(target, json!({"width": 4001}));
    assert_eq!(too_wide.refusal(), (400, "width must be 600-4000 and height 400-3000"));
    assert_eq!(herald.api().post(target, json!({"template": "nothing"})).status, 404);
}
