//! Remembers what has been printed, and under which number.

use std::collections::BTreeMap;
use std::sync::Arc;

use herald_api::scene::{Card, Press, Report, Scene, Slot};

use super::command::{self, Command};
use super::text;

/// Plain banners that are remembered while out of the scene, lest they be printed twice.
const MOST_REMEMBERED: usize = 500;

const USAGE: &str = "Start with a banner's number, as in `3 yes`, or type `dismiss 3` or \
                     `dismiss all`.";

#[derive(Default)]
pub(super) struct Transcript {
    entries: BTreeMap<Slot, Entry>,
    /// Numbers are never reused, so a late line cannot answer a different question.
    last_number: u64,
    has_told_of_held: bool,
}

struct Entry {
    number: u64,
    /// What it was called before its prompts.
    former_numbers: Vec<u64>,
    card: Arc<Card>,
}

impl Entry {
    fn numbers_before(mut self, next: u64) -> Vec<u64> {
        self.former_numbers.extend(Some(self.number).filter(|&number| number != next));
        self.former_numbers
    }
}

impl Transcript {
    /// What to print for a new scene.
    pub(super) fn follow(&mut self, scene: &Scene, takes_answers: bool) -> String {
        let mut output = self.forget_closed(scene);
        let mut cards: Vec<_> = scene.cards.iter().collect();
        cards.sort_by_key(|card| card.slot);
        for card in cards {
            let known = self.entries.get(&card.slot);
            if known.is_some_and(|entry| entry.card.revision == card.revision) {
                continue;
            }
            // Each prompt has a number of its own, so a line meant for one cannot answer the next.
            let known =
                known.filter(|it| card.consent.is_none() || it.card.consent == card.consent);
            let number = known.map_or(self.last_number + 1, |entry| entry.number);
            let banner = text::banner(number, card);
            if known.is_none_or(|entry| text::banner(number, &entry.card) != banner) {
                output += &banner;
                output.extend(text::hint(number, card).filter(|_| takes_answers));
            }
            self.last_number = self.last_number.max(number);
            let earlier = self.entries.remove(&card.slot);
            let former_numbers = earlier.map(|it| it.numbers_before(number)).unwrap_or_default();
            self.entries
                .insert(card.slot, Entry { number, former_numbers, card: Arc::clone(card) });
        }
        if scene.held > 0 && !self.has_told_of_held {
            output += "Quiet hours have held banners back. ";
            output +=
                if takes_answers { "Type `show` to print them.\n" } else { "History has them.\n" };
        }
        self.has_told_of_held = scene.held > 0;
        output
    }

    /// The unanswered questions again, for a person who has just come back to them.
    pub(super) fn open_questions(&self) -> String {
        let questions = self.entries.values().filter(|it| it.card.is_asking());
        questions
            .flat_map(|Entry { number, card, .. }| {
                [Some(text::banner(*number, card)), text::hint(*number, card)]
            })
            .flatten()
            .collect()
    }

    /// What a typed line does, or advice on mending it.
    pub(super) fn interpret(&self, line: &str) -> Result<Option<Report>, String> {
        let line = line.trim();
        if line.is_empty() {
            return Ok(None);
        }
        let (card, press) = match Command::parse(line).ok_or(USAGE)? {
            Command::DismissAll => return Ok(Some(Report::DismissAll)),
            Command::ShowHeld => return Ok(Some(Report::ShowHeld)),
            Command::Dismiss { number } => (self.card(number)?, Press::Close),
            Command::Answer { number, words } => self.read(number, words, command::answer)?,
            Command::Press { number, action } => self.read(number, action, command::press)?,
        };
        Ok(Some(Report::Pressed { slot: card.slot, revision: card.revision, press }))
    }

    fn read(
        &self,
        number: u64,
        words: &str,
        meaning: fn(&Card, &str) -> Result<Press, &'static str>,
    ) -> Result<(&Card, Press), String> {
        let card = self.card(number)?;
        let advise = |problem| format!("{problem} {}", text::instructions(number, card));
        Ok((card, meaning(card, words).map_err(advise)?))
    }

    fn card(&self, number: u64) -> Result<&Card, String> {
        let is_meant = |it: &&Entry| it.number == number || it.former_numbers.contains(&number);
        match self.entries.values().find(is_meant) {
            Some(entry) if entry.number == number => Ok(&entry.card),
            Some(entry) => Err(format!("[{number}] is now [{}].", entry.number)),
            None if (1..=self.last_number).contains(&number) => {
                Err(format!("[{number}] is already closed."))
            }
            None => Err(format!("There is no [{number}]. {USAGE}")),
        }
    }

    /// A card that left the scene has closed, unless it may be among the unlisted ones.
    fn forget_closed(&mut self, scene: &Scene) -> String {
        let lists_everything = scene.unlisted == 0;
        // Questions rank above all other banners.
        let lists_every_question =
            lists_everything || scene.cards.last().is_some_and(|card| card.prompt.is_none());
        let mut excess = self.entries.len().saturating_sub(MOST_REMEMBERED);
        let mut output = String::new();
        self.entries.retain(|slot, entry| {
            if scene.cards.iter().any(|card| card.slot == *slot) {
                true
            } else if entry.card.prompt.is_some() {
                if lists_every_question {
                    output += &format!("[{}] is settled.\n", entry.number);
                }
                !lists_every_question
            } else if excess > 0 {
                excess -= 1;
                false
            } else {
                !lists_everything
            }
        });
        output
    }
}

#[cfg(test)]
mod tests {
    use herald_api::consent::{Consent, Grant};

    use super::*;
    use crate::samples::{card, question, scene};

    #[test]
    fn a_banner_is_printed_once_unless_its_text_changes() {
        let mut transcript = Transcript::default();
        assert_eq!(transcript.follow(&scene([card(7)]), true), "[1] Tests: Card 7\n");

        let pushed_off = Scene { unlisted: 1, ..scene([card(8)]) };
        assert_eq!(transcript.follow(&pushed_off, true), "[2] Tests: Card 8\n");
        let mut resent = Card { revision: 2, ..card(7) };
        assert_eq!(transcript.follow(&scene([resent.clone()]), true), "");

        resent.revision = 3;
        resent.fields.insert("title".into(), "Done".into());
        assert_eq!(transcript.follow(&scene([resent]), true), "[1] Tests: Done\n");
    }

    #[test]
    fn a_late_line_cannot_answer_the_next_question() {
        let mut transcript = Transcript::default();
        transcript.follow(&scene([question(1, &["yes"])]), true);
        let output = transcript.follow(&scene([question(2, &["yes"])]), true);
        assert!(output.starts_with("[1] is settled.\n[2] Tests: Card 2\n"), "{output}");

        assert_eq!(transcript.interpret("1 yes"), Err("[1] is already closed.".into()));
        let press = Press::Answer { choices: vec![0], text: None };
        let answered = Report::Pressed { slot: Slot(2), revision: 1, press };
        assert_eq!(transcript.interpret("2 yes\n"), Ok(Some(answered)));
    }

    #[test]
    fn a_yes_to_one_prompt_cannot_answer_the_one_that_follows_it() {
        let mut transcript = Transcript::default();
        for (revision, label) in [(1, "Wipe"), (2, "Wipe all")] {
            let consent = Some(Consent::destructive(label).into());
            let output = transcript.follow(&scene([Card { revision, consent, ..card(7) }]), true);
            assert!(output.contains(&format!("`{revision} approve` for \"{label}\"")), "{output}");
        }
        assert_eq!(transcript.interpret("1 approve"), Err("[1] is now [2].".into()));
        let press = Press::Consent(Some(Grant::Once));
        let approved = Report::Pressed { slot: Slot(7), revision: 2, press };
        assert_eq!(transcript.interpret("2 approve"), Ok(Some(approved)));
    }

    #[test]
    fn a_log_does_not_invite_typing() {
        let output = Transcript::default().follow(&scene([question(1, &["yes"])]), false);
        assert_eq!(output, "[1] Tests: Card 1\n    1) yes\n");
    }
}
