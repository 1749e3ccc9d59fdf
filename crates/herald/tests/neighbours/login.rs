//! `launchAtLogin`, with GLib reading the entry as a desktop session does.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::put;
use crate::support::{HERALD, Herald, eventually};

fn entries(herald: &Herald) -> Vec<PathBuf> {
    let entries = fs::read_dir(herald.home().join(".config/autostart")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn the_setting_is_the_entry() {
    let herald = Herald::started();
    let setting = || herald.get("/v1/settings")["settings"]["launchAtLogin"].clone();
    assert_eq!((setting(), entries(&herald).len()), (json!(false), 0));
    for is_on in [true, false, true] {
        put(&herald, "/v1/settings", json!({"launchAtLogin": is_on}));
        assert_eq!((setting(), entries(&herald).len()), (json!(is_on), is_on.into()));
    }
    fs::remove_file(&entries(&herald)[0]).unwrap();
    assert_eq!(setting(), false);
}

#[test]
fn a_refused_change_installs_nothing() {
    let herald = Herald::started();
    let body = json!({"launchAtLogin": true, "stacking": "sideways"}).to_string();
    let response = herald.api().send("PUT", "/v1/settings", &[], body.as_bytes()).unwrap();
    assert_eq!((response.status, entries(&herald).len()), (400, 0));
}

#[test]
fn the_entry_names_an_awkward_folder_exactly() {
    let mut herald = Herald::new();
    let folder = herald.home().join(r#"Ann's "data" \ $HOME `100%` é"#);
    let _daemon =
        herald.spawn(&["serve", "--port", "0", "--support-dir", folder.to_str().unwrap()]);
    eventually("the port file", || folder.join("port").exists().then_some(()));
    herald.set_env("HERALD_SUPPORT_DIR", &folder);
    let mut mcp = herald.mcp(&[]);
    mcp.call("set_settings", json!({"settings": {"launchAtLogin": true}}));

    // `printf` stands in for Herald, to show the arguments as they arrive.
    let [entry] = &entries(&herald)[..] else { panic!("no entry") };
    let text = fs::read_to_string(entry).unwrap();
    let exec = text.lines().find(|line| line.starts_with("Exec=")).unwrap();
    let (program, arguments) = exec.split_once(" serve").unwrap();
    assert!(program.contains(HERALD), "{exec}");
    fs::write(entry, text.replace(exec, &format!("Exec=printf [%%s]{arguments}"))).unwrap();
    let printed = herald.command("gio").arg("launch").arg(entry).output().expect("gio to run");
    let printed = String::from_utf8_lossy(&printed.stdout);
    assert!(printed.contains(&format!("[--support-dir][{}]", folder.display())), "{printed}");
}
