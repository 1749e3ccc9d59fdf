//! An app's animations and images.

use std::fs;

use serde_json::json;

use crate::designs::{LOTTIE, RIVE, designed, file, png, template_of, upload};
use crate::support::Herald;
use crate::values::each;

#[test]
fn assets_are_listed_with_the_templates_that_use_them() {
    let herald = designed();
    let folder = herald.support().join("assets/ci");
    assert_eq!(
        upload(&herald, "spin.riv", RIVE),
        json!({"ok": true, "kind": "rive", "app": "ci", "file": "spin.riv", "path": folder.join("spin.riv"),
               "bytes": RIVE.len(), "replaced": false, "id": "spin", "component": {"type": "rive", "path": "spin.riv"}})
    );
    let again = herald.post(
        "/v1/assets",
        json!({"app": "ci", "name": "spin", "kind": "rive", "base64": "UklW\nRQ=="}),
    );
    assert_eq!(
        (&again["replaced"], fs::read(folder.join("spin.riv")).unwrap()),
        (&json!(true), b"RIVE".to_vec())
    );
    let wave = upload(&herald, "wave.json", LOTTIE);
    let logo = upload(&herald, "logo.png", png());
    assert_eq!(
        json!([logo["format"], logo["path"]]),
        json!(["png", folder.join("images/logo.png")])
    );
    let components = [
        json!({"type": "rive", "asset": "spin"}),
        wave["component"].clone(),
        json!({"type": "image", "binding": logo["path"]}),
    ];
    herald.put("/v1/templates", template_of("show", &components));

    let listing = herald.get("/v1/assets?app=ci");
    assert_eq!(listing["limits"], json!({"bytes": 10_485_760, "riveFiles": 32}));
    assert_eq!(each(&listing["assets"], "kind"), ["rive", "lottie", "image"]);
    assert_eq!(each(&listing["assets"], "usedBy"), [json!(["show"]), json!(["show"]), json!(null)]);
    for name in ["spin.riv", "wave.json", "logo.png"] {
        let target = format!("/v1/assets?app=ci&file={name}");
        let deleted = json!({"ok": true, "deleted": name, "stillReferencedBy": ["show"]});
        assert_eq!(herald.api().delete(&target).ok(), deleted);
        assert_eq!(herald.api().delete(&target).status, 404);
    }
}

#[test]
fn a_name_without_an_ending_takes_the_files_kind() {
    let herald = Herald::started();
    let request = json!({"app": "ci", "name": "hero", "path": file(&herald, "x.riv", RIVE)});
    assert_eq!(herald.post("/v1/assets", request)["file"], "hero.riv");
}

#[test]
fn what_is_not_an_asset_is_refused() {
    let herald = Herald::started();
    let path = |name, bytes: &[u8]| file(&herald, name, bytes);
    // A header that claims 32767 by 32767 pixels.
    let gigabytes = b"GIF89a\xff\x7f\xff\x7f\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    for (mut body, status, words) in [
        (json!({}), 400, "exactly one of path and base64"),
        (json!({"path": "/a.riv", "base64": "AA=="}), 400, "exactly one of path and base64"),
        (json!({"base64": "AA=="}), 400, "name is required"),
        (json!({"base64": "!", "name": "a.riv"}), 400, "invalid field: base64"),
        (json!({"base64": "AA==", "name": "../a.riv"}), 400, "with no folder"),
        (json!({"base64": "AA==", "name": "a.txt"}), 400, "what kind of asset"),
        (
            json!({"base64": "AA==", "name": "a", "kind": "sound"}),
            400,
            "one of rive, lottie, image",
        ),
        (json!({"path": "~/nothing.riv"}), 400, "file not found"),
        (json!({"path": path("empty.riv", b"")}), 400, "is empty"),
        (json!({"path": path("text.png", b"hello")}), 400, "not an image"),
        (json!({"path": path("huge.gif", gigabytes)}), 400, "not an image"),
        (json!({"path": path("package.json", b"{}")}), 400, "cannot be played"),
        (json!({"path": path("big.riv", &vec![1; (10 << 20) + 1])}), 413, "too large"),
        (
            json!({"path": herald.support().join("token"), "kind": "rive"}),
            400,
            "Herald's own files",
        ),
    ] {
        body["app"] = "ci".into();
        let refused = herald.api().post("/v1/assets", body);
        assert!(refused.status == status && refused.refusal().1.contains(words), "{refused:?}");
    }
    for name in ["..%2F..%2Ftoken", "..%2Fa.riv", "notes.txt"] {
        assert_eq!(herald.api().delete(&format!("/v1/assets?app=ci&file={name}")).status, 400);
    }
    assert_eq!(herald.get("/v1/assets?app=ci")["assets"], json!([]));
}

#[test]
fn no_app_id_leads_out_of_the_assets_folder() {
    let herald = Herald::started();
    for app in ["..", "../..", "a/b", "a_b", "/tmp"] {
        herald.post("/v1/assets", json!({"app": app, "name": ".x y.riv", "base64": "UklWRQ=="}));
    }
    let folders: Vec<_> =
        fs::read_dir(herald.support().join("assets")).unwrap().flatten().collect();
    assert_eq!(folders.len(), 5);
    assert!(folders.iter().all(|folder| fs::read_dir(folder.path()).unwrap().count() == 1));
}

#[test]
fn rive_and_lottie_share_one_limit_and_go_with_their_app() {
    let herald = designed();
    (0..31).for_each(|number| _ = upload(&herald, &format!("{number}.riv"), RIVE));
    upload(&herald, "wave.json", LOTTIE);
    let one_more =
        herald.api().post("/v1/assets", json!({"app": "ci", "path": file(&herald, "x.riv", RIVE)}));
    assert_eq!(one_more.refusal(), (429, "an app can have at most 32 animation assets"));
    assert_eq!(upload(&herald, "0.riv", b"RIVE 2")["replaced"], true);
    upload(&herald, "logo.png", png());

    herald.api().delete("/v1/apps/ci").ok();
    assert!(!herald.support().join("assets/ci").exists());
}
