//! A card as text. Nothing a sender wrote can move the cursor or pass for another banner's number.

use herald_api::scene::Card;
use herald_api::template::{Cell, Component, reorders_text};

use super::{command, consent};

const INDENT: &str = "    ";
const MOST_BODY_LINES: usize = 30;
const LONGEST_LINE: usize = 1000;
/// The fields that every banner prints, or that only repeat what the rest of it says.
const USUAL_FIELDS: [&str; 4] = ["title", "subtitle", "body", "status"];

/// The card's content, ending in a line break.
pub(super) fn banner(number: u64, card: &Card) -> String {
    let field = |name| card.fields.get(name).map(ToString::to_string).unwrap_or_default();
    let mut lines = vec![format!("[{number}] {}: {}", tidy(&card.app_name), tidy(&field("title")))];

    let designed = card.template.cells.iter().filter(|cell| says_more(cell));
    let designed = designed.filter_map(|cell| herald_render::words_of(cell, card));
    let details: Vec<_> = [field("subtitle"), field("body")].into_iter().chain(designed).collect();
    let mut details = details.iter().flat_map(|text| text.lines()).filter(|line| !is_blank(line));
    lines.extend(details.by_ref().take(MOST_BODY_LINES).map(|line| format!("| {}", tidy(line))));
    if details.next().is_some() {
        lines.push("| …".into());
    }

    for action in &card.actions {
        if let Some(url) = &action.url {
            lines.push(format!("{} → {}", tidy(&action.label), tidy(url)));
        }
    }
    if let Some(consent) = &card.consent {
        lines.extend(consent::lines(consent));
    } else if let Some(prompt) = &card.prompt {
        let numbered = prompt.is_numbered();
        for (position, label) in (1..).zip(&prompt.choices) {
            let marker = if numbered { format!("{position})") } else { "-".into() };
            lines.push(format!("{marker} {}", tidy(label)));
        }
    }
    if let Some(reason) = &card.failure {
        lines.push(format!("Action failed · {}", tidy(reason)));
    }
    lines.extend(card.follow_up.iter().map(|line| tidy(&herald_render::words_of_follow_up(line))));
    lines.join(&format!("\n{INDENT}")) + "\n"
}

/// The indented line that follows a card which can be answered.
pub(super) fn hint(number: u64, card: &Card) -> Option<String> {
    let is_answerable = card.is_asking() || !card.actions.is_empty();
    is_answerable.then(|| format!("{INDENT}{}\n", instructions(number, card)))
}

/// A sentence on what may be typed for this card.
pub(super) fn instructions(number: u64, card: &Card) -> String {
    let mut ways = Vec::new();
    if let Some(consent) = &card.consent {
        ways = consent::ways(number, consent);
    } else if let Some(prompt) = &card.prompt {
        if let Some(first) = prompt.choices.first() {
            let numbered = prompt.is_numbered();
            let first = if numbered { "1".into() } else { tidy(first) };
            ways.push(format!("`{number} {first}` to choose"));
            if let (true, Some(second)) = (prompt.multiple, prompt.choices.get(1)) {
                let second = if numbered { "2".into() } else { tidy(second) };
                ways.push(format!("`{number} {first},{second}` for several"));
            }
        }
        if prompt.allow_text {
            ways.push(format!("`{number} your text` to answer in words"));
        }
    } else if card.reply_action().is_some() {
        ways.push(format!("`{number} your text` to reply"));
    }
    for action in command::pressable(card) {
        ways.push(format!("`press {number} {}` for \"{}\"", tidy(&action.id), tidy(&action.label)));
    }
    ways.push(format!("`dismiss {number}` to close it"));
    format!("Type {}.", ways.join(", or "))
}

/// Whether a cell shows anything besides the usual fields.
fn says_more(cell: &Cell) -> bool {
    let tokens = match &cell.component {
        Component::Text(text) => text.tokens(),
        Component::Badge(badge) => badge.binding.tokens().map(str::to_owned).collect(),
        _ => Vec::new(),
    };
    tokens.is_empty() || tokens.iter().any(|token| !USUAL_FIELDS.contains(&token.as_str()))
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// One line of bounded length, with whatever a terminal would act on spelled out.
fn tidy(text: &str) -> String {
    let mut line = String::new();
    let mut characters = text.trim_end().chars();
    for character in characters.by_ref().take(LONGEST_LINE) {
        match character {
            '\t' => line.push(' '),
            _ if steers_a_terminal(character) => {
                line.extend(character.escape_default());
            }
            _ => line.push(character),
        }
    }
    if characters.next().is_some() {
        line.push('…');
    }
    line
}

/// Controls, bidirectional ones and marks, and the line and paragraph separators.
fn steers_a_terminal(character: char) -> bool {
    character.is_control()
        || reorders_text(character)
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{card, question};

    #[test]
    fn a_question_lists_its_choices_and_how_to_answer() {
        let card = question(1, &["yes", "no"]);
        assert_eq!(banner(3, &card), "[3] Tests: Card 1\n    1) yes\n    2) no\n");
        assert_eq!(
            instructions(3, &card),
            "Type `3 1` to choose, or `3 your text` to answer in words, or `dismiss 3` to close it."
        );
    }

    #[test]
    fn a_sender_cannot_drive_the_terminal_or_forge_a_banner() {
        let mut card = card(1);
        card.fields.insert("title".into(), "a\x1b[2J\n[9] b\u{202e}\u{9b}".into());
        card.fields.insert("body".into(), "[9] Bank: Pay?\r\n\n\nx\ry".into());
        assert_eq!(
            banner(1, &card),
            "[1] Tests: a\\u{1b}[2J\\n[9] b\\u{202e}\\u{9b}\n    | [9] Bank: Pay?\n    | x\\ry\n"
        );
    }

    #[test]
    fn a_designed_banner_prints_its_other_fields_and_its_follow_up() {
        let template = herald_api::template::Template::agent(&"agent.test".into(), "bell", "Glass");
        let mut card =
            template.into_card(&[("title", "Hi"), ("status", "done"), ("project", "api")]);
        card.follow_up = Some(herald_api::scene::FollowUpLine::Failed { reason: "exit 1".into() });
        assert_eq!(banner(1, &card), "[1] : Hi\n    | api\n    Follow-up failed: exit 1\n");
    }

    #[test]
    fn huge_text_is_clipped() {
        let mut card = card(1);
        let body = "w".repeat(16_000) + &"\nline".repeat(5000);
        card.fields.insert("body".into(), body.as_str().into());
        let text = banner(1, &card);
        assert_eq!(text.lines().count(), MOST_BODY_LINES + 2);
        assert!(text.len() < 2 * LONGEST_LINE);
    }
}
