//! A consent prompt as text, and the words that answer it.

use herald_api::consent::{Consent, Grant};
use herald_api::scene::Press;
use herald_api::template::{spell_out, spelled_out};

/// More would scroll the start of the prompt out of a terminal's sight.
const MOST_LINES: usize = 60;
const MOST_BYTES: usize = 4000;
const DENY: &str = "deny";

pub(super) fn lines(consent: &Consent) -> Vec<String> {
    whole(consent).unwrap_or_else(|| {
        vec!["? This is too long to show in full. Read and allow it in the dashboard.".into()]
    })
}

/// What may be typed, each with what it does.
pub(super) fn ways(number: u64, consent: &Consent) -> Vec<String> {
    let way = |word: &str, label: &str| format!("`{number} {word}` for \"{}\"", spelled_out(label));
    let offers = offers(consent).iter().map(|(grant, label)| way(grant.control_id(), label));
    let reason = consent.takes_reason.then(|| format!("`{number} {DENY} REASON` to say why"));
    offers.chain([way(DENY, consent.refusal())]).chain(reason).collect()
}

pub(super) fn answer(consent: &Consent, words: &str) -> Result<Press, &'static str> {
    match offers(consent).iter().find(|(grant, _)| grant.control_id() == words) {
        Some((grant, _)) => Ok(Press::Consent(Some(*grant))),
        None if words == DENY => Ok(Press::Consent(None)),
        None => match words.split_once(' ').filter(|_| consent.takes_reason) {
            Some((DENY, reason)) => Ok(Press::Refuse { reason: reason.to_owned() }),
            _ => Err("That is not one of the answers."),
        },
    }
}

fn offers(consent: &Consent) -> &[(Grant, String)] {
    if whole(consent).is_some() { &consent.offers } else { &[] }
}

fn whole(consent: &Consent) -> Option<Vec<String>> {
    let mut lines = vec![format!("? {}", spelled_out(&consent.question))];
    for subject in &consent.subjects {
        lines.extend(subject.caption.as_deref().map(spelled_out));
        for (index, line) in subject.text.split('\n').take(MOST_LINES).enumerate() {
            lines.push(format!("{} {}", if index == 0 { '$' } else { '>' }, in_ascii(line)));
        }
    }
    lines.extend(consent.notes.iter().map(|note| spelled_out(note)));
    let bytes: usize = lines.iter().map(String::len).sum();
    (lines.len() <= MOST_LINES && bytes <= MOST_BYTES).then_some(lines)
}

/// There is no knowing how a terminal draws or orders anything else.
fn in_ascii(line: &str) -> String {
    spell_out(line, |it| it.is_ascii()).map(|it| it.to_string()).collect()
}

#[cfg(test)]
mod tests {
    use herald_api::consent::Subject;

    use super::*;

    #[test]
    fn code_is_printed_whole_and_harmless() {
        let code = Subject::captioned("Command", "ls\u{1b}[2K\r\n[7] саt\u{202e}");
        let consent = Consent::app_code("CI\n", code);
        let expected = [
            r"? Run this command for CI\n?",
            "Command",
            r"$ ls\u{1b}[2K\r",
            r"> [7] \u{441}\u{430}t\u{202e}",
            r"Allowing CI\n covers any code sent as that app.",
        ];
        assert_eq!(lines(&consent), expected);
        assert_eq!(answer(&consent, "approve-always"), Ok(Press::Consent(Some(Grant::Always))));
        assert!(["", "yes", "1", "approve please"].iter().all(|it| answer(&consent, it).is_err()));
    }

    #[test]
    fn only_a_permission_is_denied_with_a_reason() {
        let tool = herald_api::ToolUse::new("Bash", "rm -r build");
        let (words, reason) = ("deny keep the cache", "keep the cache".to_owned());
        assert_eq!(answer(&Consent::permission("?", &tool), words), Ok(Press::Refuse { reason }));
        assert!(answer(&Consent::destructive("Delete"), words).is_err());
    }

    #[test]
    fn code_that_is_too_long_can_only_be_denied() {
        for code in ["x".repeat(MOST_BYTES), "\n".repeat(MOST_LINES)] {
            let consent = Consent::app_code("CI", Subject::new(code));
            assert_eq!(ways(3, &consent), ["`3 deny` for \"Cancel\""]);
            assert!(answer(&consent, "approve").is_err());
            assert_eq!(answer(&consent, "deny"), Ok(Press::Consent(None)));
        }
    }
}
