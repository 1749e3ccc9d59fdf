use std::fs;

use herald_agents::LoginItem;

use crate::home::Home;

#[test]
fn each_support_folder_has_its_own() {
    let home = Home::new();
    let first = LoginItem::new(&home.environment, &home.path(".local/share/herald"));
    let second = LoginItem::new(&home.environment, "/srv/second".as_ref());
    assert_eq!(first.file(), home.path(".config/autostart/herald.desktop"));

    first.install("/opt/herald".as_ref(), &["serve"]).unwrap();
    assert!(first.is_installed() && !second.is_installed());
    second.install("/opt/herald".as_ref(), &["serve", "--support-dir", "/srv/second"]).unwrap();
    second.remove().unwrap();
    second.remove().unwrap();
    assert!(first.is_installed() && !second.is_installed());
    assert!(home.read(first.file()).contains("\nExec=/opt/herald serve\n"));
}

#[test]
fn one_that_the_desktop_switched_off_is_not_installed() {
    let home = Home::new();
    let item = LoginItem::new(&home.environment, "/srv/herald".as_ref());
    item.install("/opt/herald".as_ref(), &["serve"]).unwrap();
    fs::write(item.file(), home.read(item.file()) + "Hidden=true\n").unwrap();
    assert!(!item.is_installed());
}

#[test]
fn a_line_break_cannot_add_a_key() {
    let home = Home::new();
    let item = LoginItem::new(&home.environment, "/srv/herald".as_ref());
    assert!(item.install("/opt/herald".as_ref(), &["a\nExec=other"]).is_err());
    assert!(!item.file().exists());
}
