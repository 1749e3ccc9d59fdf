use std::fs;
use std::os::unix::net::UnixListener;
use std::path::Path;

use herald_keyring::{FILE, load, load_or_make};

use crate::home::in_scratch_home;

const PASSWORD: Option<&str> = Some("kettle");

fn record(folder: &Path) -> String {
    fs::read_to_string(folder.join(FILE)).unwrap()
}

#[track_caller]
fn assert_refused(folder: &Path, trouble: &str) {
    let before = record(folder);
    let message = load_or_make(folder).unwrap_err().to_string();
    assert!(message.contains(trouble) && message.contains("Unlock the keyring"), "{message}");
    assert_eq!(record(folder), before);
}

#[test]
fn each_folder_has_its_own_key_in_the_store_and_keeps_it_when_moved() {
    in_scratch_home(|home| {
        let (_bus, _keyring) = (home.start_bus(), home.start_keyring(PASSWORD));
        let (first, moved) = (home.folder("herald"), home.folder("moved"));
        let key = load_or_make(&first).unwrap();
        assert!(record(&first).starts_with("keyring:"));
        assert!(!record(&first).contains(&hex::encode(&key[..8])));

        fs::rename(&first, &moved).unwrap();
        assert_ne!(load_or_make(&home.folder("herald")).unwrap(), key);
        assert_eq!(load_or_make(&moved).unwrap(), key);
    });
}

#[test]
fn a_store_that_is_gone_or_locked_is_an_error_until_it_is_back() {
    in_scratch_home(|home| {
        let (_bus, keyring) = (home.start_bus(), home.start_keyring(PASSWORD));
        let folder = home.folder("herald");
        let key = load_or_make(&folder).unwrap();
        drop(keyring);
        assert_refused(&folder, "cannot be reached");

        let locked = home.start_keyring(None);
        assert_refused(&folder, "is locked");
        drop(locked);

        let _keyring = home.start_keyring(PASSWORD);
        assert_eq!(load(&folder).unwrap(), Some(key));
    });
}

#[test]
fn a_silent_store_is_given_up_on() {
    in_scratch_home(|home| {
        let _silent = UnixListener::bind(home.bus_socket()).unwrap();
        let folder = home.folder("herald");
        fs::write(folder.join(FILE), format!("keyring:{}", "ab".repeat(16))).unwrap();
        assert_refused(&folder, "did not answer");
    });
}

#[test]
fn a_key_that_the_store_lost_is_made_anew() {
    in_scratch_home(|home| {
        let (_bus, keyring) = (home.start_bus(), home.start_keyring(PASSWORD));
        let folder = home.folder("herald");
        let lost = load_or_make(&folder).unwrap();
        drop(keyring);
        home.delete_keyrings();

        let _keyring = home.start_keyring(PASSWORD);
        assert_eq!(load(&folder).unwrap(), None);
        let key = load_or_make(&folder).unwrap();
        assert_ne!(key, lost);
        assert_eq!(load(&folder).unwrap(), Some(key));
    });
}
