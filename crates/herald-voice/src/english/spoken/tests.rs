use crate::english::{Accent, markdown};

fn spoken(written: &str, accent: Accent) -> String {
    super::sentences(&markdown::passages(written), accent).join(" | ")
}

/// Each line of `examples` is `written ⇒ spoken`, with `⏎` for a line break and `|` between
/// sentences.
#[track_caller]
fn check(accent: Accent, examples: &str) {
    let mut wrong = String::new();
    for example in examples.lines().filter(|line| !line.starts_with("# ") && !line.is_empty()) {
        let (written, expected) = example.split_once(" ⇒ ").expect("an arrow in each example");
        let said = spoken(&written.replace('⏎', "\n"), accent);
        if said != expected {
            wrong += &format!("{written} ⇒ {said}\n");
        }
    }
    assert!(wrong.is_empty(), "said otherwise than expected:\n{wrong}");
}

#[test]
fn says_the_examples() {
    check(Accent::American, include_str!("examples.txt"));
}

#[test]
fn british_dates_put_the_day_first() {
    check(Accent::British, "3/4/2026 ⇒ the third of April, twenty twenty six.");
    check(Accent::British, "12/30/2026 ⇒ the thirtieth of December, twenty twenty six.");
    check(Accent::British, "on the 5th May ⇒ on the fifth of May.");
}

#[test]
fn terminal_colours_are_silent() {
    assert_eq!(spoken("\x1b[1;31mFailed\x1b[0m twice", Accent::American), "Failed twice.");
}

#[test]
fn a_url_of_any_length_is_only_its_host() {
    for length in [100, 185, 190, 900] {
        let written = format!("Get https://example.com/?key={} today", "x.".repeat(length) + "x");
        assert_eq!(spoken(&written, Accent::American), "Get example dot com today.");
    }
}
