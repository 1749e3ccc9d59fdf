use std::os::unix::fs::{PermissionsExt, symlink};
use std::{fs, thread};

use herald_keyring::{Error, FILE, load, load_or_make};

use crate::home::in_scratch_home;

#[test]
fn without_a_store_the_key_is_in_a_file_that_only_its_owner_reads() {
    in_scratch_home(|home| {
        let folder = home.folder("herald");
        assert_eq!(load(&folder).unwrap(), None);
        let key = load_or_make(&folder).unwrap();

        let file = folder.join(FILE);
        assert_eq!(fs::read_to_string(&file).unwrap(), hex::encode(key) + "\n");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(load(&folder).unwrap(), Some(key));

        fs::remove_file(&file).unwrap();
        assert_eq!(load(&folder).unwrap(), None);
        assert_ne!(load_or_make(&folder).unwrap(), key);
    });
}

#[test]
fn a_store_that_cannot_take_the_key_leaves_it_to_the_file() {
    in_scratch_home(|home| {
        let check = |name| {
            let folder = home.folder(name);
            let key = load_or_make(&folder).unwrap();
            assert_eq!(fs::read_to_string(folder.join(FILE)).unwrap().trim(), hex::encode(key));
        };
        let _bus = home.start_bus();
        check("no service");
        let keyring = home.start_keyring(None);
        check("no login keyring");
        drop(keyring);
        drop(home.start_keyring(Some("kettle")));
        let _keyring = home.start_keyring(None);
        check("locked");
    });
}

#[test]
fn threads_that_ask_at_once_get_one_key() {
    in_scratch_home(|home| {
        let folder = home.folder("herald");
        let keys = thread::scope(|scope| {
            let threads = [(); 8].map(|()| scope.spawn(|| load_or_make(&folder).unwrap()));
            threads.map(|thread| thread.join().unwrap())
        });
        assert_eq!(keys, [load(&folder).unwrap().unwrap(); 8]);
    });
}

#[test]
fn an_editors_marks_do_no_harm() {
    in_scratch_home(|home| {
        let folder = home.folder("herald");
        for (before, after) in [("", ""), ("\u{feff}", "\r\n"), (" ", "\n\n")] {
            fs::write(folder.join(FILE), format!("{before}{}{after}", "aB".repeat(32))).unwrap();
            assert_eq!(load(&folder).unwrap(), Some([0xab; 32]));
        }
    });
}

#[test]
fn a_damaged_file_is_named_and_left_alone() {
    in_scratch_home(|home| {
        let folder = home.folder("herald");
        let file = folder.join(FILE);
        let damages: [&[u8]; _] =
            [b"", &[b'a'; 63], &[b'a'; 66], &[b'z'; 64], &[0xff; 64], b"keyring:", b"keyring:ab"];
        for damage in damages {
            fs::write(&file, damage).unwrap();
            let message = load_or_make(&folder).unwrap_err().to_string();
            assert!(message.contains(file.to_str().unwrap()), "{message}");
            assert!(message.contains("is damaged. Restore it"), "{message}");
            assert_eq!(fs::read(&file).unwrap(), damage);
        }
    });
}

#[test]
fn a_file_out_of_reach_is_not_replaced() {
    in_scratch_home(|home| {
        let folder = home.folder("herald");
        symlink("unmounted/key", folder.join(FILE)).unwrap();
        assert!(matches!(load_or_make(&folder), Err(Error::Unreadable(..))));
        assert!(folder.join(FILE).is_symlink());
        assert!(matches!(load_or_make(&folder.join("missing")), Err(Error::Unmade(..))));
    });
}
