//! Exporting and importing `.heraldtemplate` files. Python's `zipfile` is the other party.

use std::fs;

use serde_json::{Value, json};

use crate::designs::{LOTTIE, RIVE, designed, file, template, template_of, upload};
use crate::support::{Herald, Response, python};
use crate::values::each;

/// Runs `lines` with `z`, a new zip file, and `T`, a template's JSON; then `damage` with `b`, that
/// file's bytes, and `d`, where its first directory entry starts. Imports the result.
pub(crate) fn import_made(herald: &Herald, lines: &str, damage: &str) -> Response {
    let script = format!(
        "import sys, zipfile\nT = sys.argv[1]\n\
         z = zipfile.ZipFile('made.zip', 'w', zipfile.ZIP_DEFLATED)\n{lines}\nz.close()\n\
         b = bytearray(open('made.zip', 'rb').read())\nd = b.find(b'PK\\1\\2')\n{damage}\n\
         open('made.zip', 'wb').write(b)"
    );
    run_python(herald, &script, &template("made").to_string());
    herald.api().post("/v1/templates/import", json!({"path": "~/made.zip"}))
}

fn run_python(herald: &Herald, script: &str, argument: &str) -> Vec<u8> {
    let output = herald.command(python()).args(["-c", script, argument]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

/// Saves `show`, which plays an asset, a file elsewhere and one that is missing, and exports it.
fn exported(herald: &Herald) -> Value {
    upload(herald, "spin.riv", RIVE);
    let components = [
        json!({"type": "lottie", "path": file(herald, "art/wave.json", LOTTIE)}),
        json!({"type": "rive", "path": file(herald, "art/spin.riv", b"RIVE other")}),
        json!({"type": "rive", "asset": "spin"}),
        json!({"type": "rive", "asset": "lost"}),
        json!({"type": "button", "action": {"label": "Page", "script": "page.py"}}),
    ];
    herald.put("/v1/templates", template_of("show", &components));
    herald.get("/v1/templates/export?app=ci&name=show&path=~/show.heraldtemplate")
}

#[test]
fn a_bundle_is_a_zip_of_the_template_and_its_animations() {
    let herald = designed();
    let export = exported(&herald);
    let assets = json!(["spin-2.riv", "spin.riv", "wave.json"]);
    assert_eq!(json!([export["file"], export["assets"]]), json!(["show.heraldtemplate", assets]));
    let warnings = export["warnings"].to_string();
    assert!(warnings.contains("“lost”") && warnings.contains("“page.py”"), "{warnings}");

    let script = "import json, sys, zipfile\nz = zipfile.ZipFile(sys.argv[1])\n\
        print(json.dumps({name: z.read(name).decode() for name in z.namelist()}))";
    let files: Value =
        serde_json::from_slice(&run_python(&herald, script, export["path"].as_str().unwrap()))
            .unwrap();
    let document = |name: &str| files[name].as_str().unwrap().parse::<Value>().unwrap();
    let label = document("bundle.json");
    assert_eq!(
        json!([label["format"], label["version"], label["assets"]]),
        json!(["heraldtemplate", 1, assets])
    );
    assert_eq!(document("template.json")["cells"][1]["component"]["path"], "spin-2.riv");
    assert_eq!(files["assets/spin-2.riv"], "RIVE other");
}

#[test]
fn an_import_reuses_or_renames_and_overwrites_only_when_told() {
    let (source, herald) = (designed(), Herald::started());
    exported(&source);
    let base64 = &source.get("/v1/templates/export?app=ci&name=show")["base64"];
    let import = |policy: &str| {
        herald.api().post("/v1/templates/import", json!({"base64": base64, "onConflict": policy}))
    };
    upload(&herald, "spin.riv", b"RIVE mine");
    upload(&herald, "wave.json", LOTTIE);

    let first = import("fail").ok();
    assert_eq!(
        json!([
            first["name"],
            first["installedAssets"],
            first["reusedAssets"],
            first["missingAssets"]
        ]),
        json!(["show", ["spin-2.riv", "spin-3.riv"], ["wave.json"], ["lost.riv"]])
    );
    let saved = herald.get("/v1/templates/item?app=ci&name=show");
    assert_eq!(saved["cells"][2]["component"]["asset"], "spin-3");
    let stored = |name| fs::read(herald.support().join("assets/ci").join(name)).unwrap();
    assert_eq!([stored("spin.riv"), stored("spin-3.riv")], [b"RIVE mine", RIVE]);

    let second = import("keepBoth").ok();
    assert_eq!(
        json!([second["name"], second["renamedFrom"], second["installedAssets"]]),
        json!(["show 2", "show", []])
    );
    assert_eq!(import("replace").ok()["replaced"], true);
    herald.api().delete("/v1/assets?app=ci&file=wave.json").ok();
    let assets = herald.get("/v1/assets?app=ci");
    assert_eq!([import("fail").status, import("merge").status], [409, 400]);
    assert_eq!(herald.get("/v1/assets?app=ci"), assets);

    let moved = herald.post("/v1/templates/import", json!({"base64": base64, "app": "cd"}));
    assert_eq!(moved["installedAssets"], json!(["spin-2.riv", "spin.riv", "wave.json"]));
}

#[test]
fn an_export_replaces_only_an_earlier_bundle_or_an_empty_file() {
    let herald = designed();
    let export = |path: &str| {
        herald.api().get(&format!("/v1/templates/export?app=ci&name=builtin.hero&path={path}"))
    };
    let (empty, notes) =
        (file(&herald, "a.heraldtemplate", ""), file(&herald, "b.heraldtemplate", "notes"));
    let statuses = [&empty, &empty, &notes, "~/a.zip", "~/no/a.heraldtemplate"]
        .map(|path| export(path).status);
    assert_eq!(statuses, [200, 200, 409, 400, 400]);
    assert_eq!(fs::read(notes).unwrap(), b"notes");
    assert_eq!(herald.post("/v1/templates/import", json!({"path": empty}))["name"], "hero");
}

#[test]
fn a_folder_zipped_by_hand_is_read() {
    let herald = Herald::started();
    let lines = "z.writestr('__MACOSX/template.json', 'junk')\nz.writestr('made/', '')\n\
        z.writestr('made/template.json', '\\ufeff' + T + '\\r\\n', zipfile.ZIP_STORED)\n\
        z.writestr('made/assets/a b.riv', 'RIVE')\nz.writestr('made/assets/run.sh', 'true')";
    assert_eq!(import_made(&herald, lines, "").ok()["name"], "made");
    let files = each(&herald.get("/v1/assets?app=ci")["assets"], "file");
    assert!(
        matches!(&files[..], [only] if only.as_str().unwrap().starts_with("a_b-")),
        "{files:?}"
    );
}

#[test]
fn unsafe_and_damaged_bundles_leave_nothing_behind() {
    let herald = Herald::started();
    let many = |count, name, size| {
        format!("for n in range({count}): z.writestr(f'{name}', bytes({size}))")
    };
    for (more, damage, status, words) in [
        ("z.writestr('../out.riv', 'x')", "", 400, "not a safe name"),
        ("z.writestr('/etc/out.riv', 'x')", "", 400, "not a safe name"),
        ("z.writestr('assets\\\\out.riv', 'x')", "", 400, "not a safe name"),
        ("z.writestr('template.json', T)", "", 400, "twice"),
        ("z.writestr('x', 'x', zipfile.ZIP_BZIP2)", "", 400, "neither stored nor deflated"),
        ("z.writestr('bundle.json', '{\"version\": 2}')", "", 400, "version"),
        ("z.writestr('bundle.json', '{\"format\": \"x\"}')", "", 400, "format"),
        ("zipfile.ZIP_FILECOUNT_LIMIT = 0", "", 400, "zip64"),
        ("", "b[d + 8] |= 1", 400, "encrypted"),
        ("", "b[-18] = 1", 400, "several parts"),
        ("", "b[d + 16] ^= 1", 400, "checksum"),
        ("", "b = b[:-30]", 400, "not a zip file"),
        ("", "b = b.replace(b'template.json', b'tempiate.json')", 400, "no template.json"),
        (&many(80, "{n}", 1), "", 413, "more than 80 entries"),
        (&many(33, "assets/{n}.riv", 1), "", 413, "more than 32 animations"),
        (&many(7, "{n}", 10 << 20), "", 413, "more than 64 MB"),
        (&many(1, "assets/bomb.riv", 11 << 20), "", 413, "more than 10 MB"),
        // The same, with a directory that says it is one byte long.
        (
            &many(1, "assets/bomb.riv", 11 << 20),
            "d = b.rfind(b'PK\\1\\2'); b[d + 24:d + 28] = b'\\1\\0\\0\\0'",
            400,
            "its size",
        ),
    ] {
        let refused =
            import_made(&herald, &format!("z.writestr('template.json', T)\n{more}"), damage);
        assert!(
            refused.status == status && refused.refusal().1.contains(words),
            "{more}{damage}: {refused:?}"
        );
    }
    let invalid = import_made(
        &herald,
        "z.writestr('template.json', '{}')\nz.writestr('assets/a.riv', 'x')",
        "",
    );
    assert!(invalid.refusal().1.starts_with("invalid template: "), "{invalid:?}");
    assert_eq!(herald.get("/v1/templates")["items"], json!([]));
    assert!(!herald.support().join("assets").exists());
}
