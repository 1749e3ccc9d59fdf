//! Addresses, paths, ids, versions and flags.

use std::sync::LazyLock;

use super::numbers::{decimal, in_pairs, spelled};
use super::rule::{Match, Rule};
use super::words::name;
use crate::english::table::is_among;

/// As many characters as Git shows of a hash: enough to recognise an id by.
const SPOKEN_OF_ID: usize = 7;
const VERSIONED: &str = "version release python rust go node ruby kubernetes linux macos ios";

pub(super) static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let url_tail = r#"(?:[/?#](?:[^ <>"]*[^ <>".,;:!?)\]'])?)?"#;
    let host = r"([\w-]+(?:\.[\w-]+)*)(?::(\d{1,5}))?";
    vec![
        Rule::new(
            &format!(r"(?:[a-z][a-z0-9+]{{1,11}}://(?:[^ /@]+@)?(?:www\.)?|www\.){host}{url_tail}"),
            url,
        ),
        Rule::new(r"file://", |_| Some(String::new())),
        Rule::new(r"(localhost|\d{1,3}(?:\.\d{1,3}){3})(?::(\d{1,5}))?\b", url),
        Rule::new(r"(?:[A-Z]:|~)?[/\\]?(?:[\w.@-]+[/\\]){4,}", long_path),
        Rule::new(r"([A-Z]):\\", |found| Some(format!("{} drive,", found.group(1)))),
        Rule::new(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b", |found| {
            Some(shortened(found.group(0)))
        }),
        Rule::new(r"(?:[0-9a-fA-F]{1,4}::?){3,}([0-9a-fA-F]{1,4})\b", |found| {
            Some(format!("address ending in {}", spelled(found.group(1))))
        }),
        Rule::new(r"\[::1\](?: ?:(\d{1,5}))?", |found| {
            Some(format!("localhost {}", port(found.group(1))))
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
        Rule::new(r"\d+(?:\.\d+)+", version),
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
    Some(format!("{} {}", name(found.group(1)), port(found.group(2))))
}

fn port(digits: &str) -> String {
    match digits.parse() {
        Ok(number @ ..10_000) => format!("port {}", in_pairs(number)),
        Ok(_) => format!("port {}", spelled(digits)),
        Err(_) => String::new(),
    }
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

/// Python 3.12 is three point twelve; any other 3.12 is a decimal, and 30.12.2026 is a date.
fn version(found: &Match) -> Option<String> {
    let is_version = match found.group(0).split('.').collect::<Vec<_>>()[..] {
        [_, _] => is_among(found.previous_word(), VERSIONED),
        [day, month, year] => {
            day == "0" || month == "0" || year.len() != 4 || !year.starts_with("20")
        }
        _ => true,
    };
    is_version.then(|| dotted(found.group(0)))
}

fn dotted(version: &str) -> String {
    version.split('.').map(decimal).collect::<Vec<_>>().join(" point ")
}
