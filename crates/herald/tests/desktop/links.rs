//! Buttons and text that lead somewhere.

use serde_json::json;

use crate::rig::{Desk, Session, Xvfb, center};
use crate::support::eventually;

fn opened(desk: &Desk<Xvfb>) -> String {
    eventually("a link to be opened", || desk.opened_links().filter(|it| it.ends_with('\n')))
}

#[test]
fn a_url_button_opens_its_link_and_closes_the_banner() {
    let desk = Desk::<Xvfb>::start();
    let button = json!({"label": "Logs", "url": "https://ci.example/981?a=1&b=$(x)"});
    let banner = desk.notify(json!({"id": "run", "buttons": [button]}));
    desk.click(&banner, "logs");
    assert_eq!(opened(&desk), "https://ci.example/981?a=1&b=$(x)\n");
    desk.wait_for_banners(0);
}

#[test]
fn a_markdown_link_opens_and_the_banner_stays() {
    let desk = Desk::<Xvfb>::start();
    // The link fills the body, and so the middle of the banner.
    let body = format!("[{}](https://docs.example/guide)", "read the guide ".repeat(12).trim());
    let banner = desk.notify(json!({"id": "docs", "body": body}));
    desk.click_at(center(banner.frame));
    assert_eq!(opened(&desk), "https://docs.example/guide\n");
    assert_eq!(desk.banners().len(), 1);
}

#[test]
fn another_kind_of_link_is_refused_on_the_banner() {
    let desk = Desk::<Xvfb>::start();
    let url = format!("file://{}/typed", desk.session.folder().display());
    let banner = desk.notify(json!({"id": "file", "buttons": [{"label": "Show", "url": url}]}));
    desk.click(&banner, "show");
    eventually("the failure to be shown", || {
        (desk.banner("file").frame.height > banner.frame.height).then_some(())
    });
    assert_eq!(desk.opened_links(), None);
}
