//! Addresses, paths, ids, versions and flags.

use std::sync::LazyLock;

use super::numbers::{decimal, in_pairs, spelled};
use super::rule::{Match, Rule};
use super::words::name;

/// As many characters as Git shows of a hash: enough to recognise an id by.
const SPOKEN_OF_ID: usize = 7;

pub(super) static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let url_tail = r#"(?:[/?#](?:[^ <>"]*[^ <>".,;:!?)\]'])?)?"#;
    let host = r"([\w-]+(?:\.[\w-]+)*)(?::(\d{1,5}))?";
    vec![
        Rule::new(
            &format!(r"(?:[a-z]{{2,12}}://(?:[^ /@]+@)?(?:www\.)?|www\.){host}{url_tail}"),
            url,
        ),
        Rule::new(r"file://", |_| Some(String::new())),
        Rule::new(r"(localhost|\d{1,3}(?:\.\d{1,3}){3})(?::(\d{1,5}))?\b", url),
        Rule::new(r"(?:[A-Z]:|~)?[/\\]?(?:[\w.@-]+[/\\]){4,}", long_path),
        Rule::new(r"([A-Z]):\\", |found| Some(format!("{} drive,", found.group(1)))),
        Rule::new(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b", |found| {
            Some(shortened(found.group(0)))
        }),
        Rule::new(r"0x([0-9a-fA-F]+)\b", |found| {
            Some(format!("hex {}", shortened(found.group(1))))
        }),
        Rule::new(r"#?([0-9A-Za-z]{6,})", id),
        Rule::new(r"[vV](\d+(?:\.\d+)*)\b", |found| {
            let is_announced = found.previous_word().eq_ignore_ascii_case("version");
            Some(format!(
                "{} {}",
                if is_announced { "" } else { "version" },
                dotted(found.group(1))
            ))
        }),
        Rule::new(r"\d+(?:\.\d+){2,}", version),
        Rule::new(r"(\.[a-z]{1,5}):(\d+)(?::\d+)?\b", |found| {
            Some(format!("{} line {}", name(found.group(1)), decimal(found.group(2))))
        }),
        Rule::new(r"(?:#|No\. ?)(\d+)\b", |found| {
            Some(format!("number {}", decimal(found.group(1))))
        }),
        Rule::new(r"-([A-Za-z]{1,3})\b", |found| {
            found.starts_word().then(|| format!("dash {}", spelled(found.group(1))))
        }),
        Rule::new(r"(?:[A-Z]\.){2,}", |found| Some(spelled(found.group(0)))),
        // An emoji's short code, a ticked or empty box, or a smiley.
        Rule::new(r":[a-z][a-z0-9_+-]*:|\[[ xX]\]|[:;]-?[()DP]|<3", |found| {
            let stands_alone =
                found.starts_word() && !found.after().starts_with(char::is_alphanumeric);
            stands_alone.then(String::new)
        }),
    ]
});

/// Only the host: nobody follows a path and a query by ear, and they may hold a secret.
fn url(found: &Match) -> Option<String> {
    let port = match found.number(2) {
        Some(port @ ..10_000) => format!("port {}", in_pairs(port)),
        Some(_) => format!("port {}", spelled(found.group(2))),
        None => String::new(),
    };
    Some(format!("{} {port}", name(found.group(1))))
}

/// Keeps the last folder; the file's name is read next.
fn long_path(found: &Match) -> Option<String> {
    let folder = found.group(0).rsplit(['/', '\\']).nth(1)?;
    found.starts_word().then(|| format!("path ending in {} slash", name(folder)))
}

/// A hash or a random key, which keeps switching between letters and digits.
fn id(found: &Match) -> Option<String> {
    let id = found.group(1);
    let digits: Vec<bool> = id.bytes().map(|byte| byte.is_ascii_digit()).collect();
    let switches = digits.windows(2).filter(|pair| pair[0] != pair[1]).count();
    let is_hex = id.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_hash = is_hex && switches >= 1 && id != "ed25519";
    (is_hash || (id.len() >= 16 && switches >= 5)).then(|| shortened(id))
}

fn shortened(id: &str) -> String {
    spelled(id.get(..SPOKEN_OF_ID).filter(|_| id.len() > SPOKEN_OF_ID + 1).unwrap_or(id))
}

fn version(found: &Match) -> Option<String> {
    let last = found.group(0).rsplit('.').next()?;
    let is_date = found.group(0).len() <= 10 && last.len() == 4 && last.starts_with("20");
    (!is_date || found.group(0).contains(".0.")).then(|| dotted(found.group(0)))
}

fn dotted(version: &str) -> String {
    version.split('.').map(decimal).collect::<Vec<_>>().join(" point ")
}
