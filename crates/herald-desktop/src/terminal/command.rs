//! What a typed line means. A line always names its banner, so a stray key answers nothing.

use herald_api::action::{Action, ActionKind};
use herald_api::scene::{Card, Press, Prompt};

#[derive(Debug, PartialEq)]
pub(super) enum Command<'a> {
    Answer { number: u64, words: &'a str },
    Press { number: u64, action: &'a str },
    Dismiss { number: u64 },
    DismissAll,
    ShowHeld,
}

impl<'a> Command<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        if line.eq_ignore_ascii_case("show") {
            Some(Self::ShowHeld)
        } else if first.eq_ignore_ascii_case("press") {
            let (number, action) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            Some(Self::Press { number: number.parse().ok()?, action: action.trim() })
        } else if !first.eq_ignore_ascii_case("dismiss") {
            Some(Self::Answer { number: first.parse().ok()?, words: rest })
        } else if rest.eq_ignore_ascii_case("all") {
            Some(Self::DismissAll)
        } else {
            Some(Self::Dismiss { number: rest.parse().ok()? })
        }
    }
}

/// The actions that `press` takes. A reply has its own way in.
pub(super) fn pressable(card: &Card) -> impl Iterator<Item = &Action> {
    let has_buttons = !card.is_asking();
    card.actions.iter().filter(move |action| has_buttons && action.kind != ActionKind::Reply)
}

/// The press of the action that has this id or label.
pub(super) fn press(card: &Card, name: &str) -> Result<Press, &'static str> {
    if card.running.is_some() {
        return Err("That banner's last action is still running.");
    }
    let by_label = || pressable(card).find(|it| it.label.to_lowercase() == name.to_lowercase());
    let action = pressable(card).find(|action| action.id == name).or_else(by_label);
    Ok(Press::Action(action.ok_or("That banner has no such button.")?.id.clone()))
}

/// The press that `words` stand for on this card, or what is wrong with them.
pub(super) fn answer(card: &Card, words: &str) -> Result<Press, &'static str> {
    if let Some(consent) = &card.consent {
        return super::consent::answer(consent, words);
    }
    let quoted = words.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let text = quoted.filter(|inner| !inner.contains('"')).unwrap_or(words).trim().to_owned();
    if text.is_empty() {
        return Err("The answer is missing.");
    }
    let Some(prompt) = &card.prompt else {
        let action = card.reply_action().ok_or("That banner takes no reply.")?;
        return Ok(Press::Reply { action: action.id.clone(), text });
    };
    match choices(prompt, words) {
        Some(choices) if choices.len() > 1 && !prompt.multiple => Err("Choose only one."),
        Some(choices) => Ok(Press::Answer { choices, text: None }),
        None if !prompt.allow_text => Err("That is not one of the choices."),
        None if looks_like_positions(prompt, words) => {
            Err("There is no such choice; to send a number as text, put it in double quotes.")
        }
        None => Ok(Press::Answer { choices: Vec::new(), text: Some(text) }),
    }
}

fn choices(prompt: &Prompt, words: &str) -> Option<Vec<usize>> {
    // A label may itself hold a comma.
    if let Some(only) = choice(prompt, words) {
        return Some(vec![only]);
    }
    let mut several: Vec<_> =
        words.split(',').map(|word| choice(prompt, word.trim())).collect::<Option<_>>()?;
    several.sort_unstable();
    several.dedup();
    Some(several)
}

fn choice(prompt: &Prompt, word: &str) -> Option<usize> {
    let labels = || prompt.choices.iter().map(|label| label.trim());
    labels()
        .position(|label| label == word)
        .or_else(|| labels().position(|label| label.to_lowercase() == word.to_lowercase()))
        .or_else(|| prompt.choice_at(word))
}

fn looks_like_positions(prompt: &Prompt, words: &str) -> bool {
    !prompt.choices.is_empty()
        && prompt.is_numbered()
        && words.split(',').all(|word| word.trim().parse::<usize>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{card, question};

    fn chose(choices: &[usize]) -> Result<Press, &'static str> {
        Ok(Press::Answer { choices: choices.to_vec(), text: None })
    }

    fn wrote(text: &str) -> Result<Press, &'static str> {
        Ok(Press::Answer { choices: Vec::new(), text: Some(text.into()) })
    }

    #[test]
    fn a_line_must_name_its_banner() {
        assert_eq!(Command::parse("3  a b"), Some(Command::Answer { number: 3, words: "a b" }));
        assert_eq!(Command::parse("dismiss 3"), Some(Command::Dismiss { number: 3 }));
        assert_eq!(Command::parse("Dismiss all"), Some(Command::DismissAll));
        assert_eq!(Command::parse("yes"), None);
        assert_eq!(Command::parse("dismiss"), None);
    }

    #[test]
    fn a_choice_goes_by_label_or_position_and_the_rest_is_text() {
        let card = question(1, &["Yes", "No, wait"]);
        assert_eq!(answer(&card, "yes"), chose(&[0]));
        assert_eq!(answer(&card, "no, wait"), chose(&[1]));
        assert_eq!(answer(&card, "2"), chose(&[1]));
        assert_eq!(answer(&card, "yes, but later"), wrote("yes, but later"));
        assert_eq!(answer(&card, "\"2\""), wrote("2"));
        for mistake in ["", "0", "3", "1,2", "\"\""] {
            assert!(answer(&card, mistake).is_err(), "{mistake:?} was accepted");
        }
    }

    #[test]
    fn several_choices_and_no_text() {
        let mut card = question(1, &[]);
        let choices = ["a", "b", "c"].map(String::from).to_vec();
        card.prompt = Some(Prompt { choices, multiple: true, allow_text: false });
        assert_eq!(answer(&card, "3, a,1"), chose(&[0, 2]));
        assert!(answer(&card, "something else").is_err());
    }

    #[test]
    fn labels_that_are_numbers_are_never_positions() {
        let card = question(1, &["2", "4"]);
        assert_eq!(answer(&card, "2"), chose(&[0]));
        assert_eq!(answer(&card, "1"), wrote("1"));
    }

    #[test]
    fn a_button_goes_by_id_or_label() {
        let card =
            Card { actions: vec![Action::new("go", "Ship It", ActionKind::Command)], ..card(1) };
        assert_eq!(
            Command::parse("press 3 ship it"),
            Some(Command::Press { number: 3, action: "ship it" })
        );
        for name in ["go", "ship it"] {
            assert_eq!(press(&card, name), Ok(Press::Action("go".into())));
        }
        assert!(press(&card, "").is_err());
        assert!(press(&Card { running: Some("go".into()), ..card }, "go").is_err());
    }

    #[test]
    fn only_a_banner_with_a_reply_action_takes_a_reply() {
        let mut card = card(1);
        assert!(answer(&card, "ok").is_err());
        card.actions.push(Action::new("reply", "Reply", ActionKind::Reply));
        assert_eq!(
            answer(&card, "ok"),
            Ok(Press::Reply { action: "reply".into(), text: "ok".into() })
        );
    }
}
