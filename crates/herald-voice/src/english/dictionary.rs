//! The words whose sounds are known: misaki's dictionary, and developers' words on top of it.

use misaki_rs::lexicon::{PhonemeEntry, TokenContext};
use misaki_rs::{Language, Lexicon};

use super::Accent;
use super::table::{self, is_among};

/// Short words that in capitals are shouted. Any other of their length is an acronym.
const SHOUTED: &str = "a am an as at be by do go if in is me my no of on or so to up we add all \
    and any are bad big bug but can did due end fix for get got has hot how its job key let log \
    low map max new not now off old one out put red run see set tag the tip too top try two use \
    was way who why yes yet you";

pub(super) struct Dictionary {
    accent: Accent,
    lexicon: Lexicon,
}

impl Dictionary {
    pub(super) fn load(accent: Accent) -> Self {
        let mut lexicon = Lexicon::new(match accent {
            Accent::American => Language::EnglishUS,
            Accent::British => Language::EnglishGB,
        });
        // The second-rate list reads `vs` or `ms` as the plural of a letter.
        lexicon.silvers.retain(|word, _| word.len() > 2);
        for (word, american) in table::parse(include_str!("data/developer_words.txt")) {
            let (initial, rest) = word.split_at(1);
            lexicon.golds.remove(&(initial.to_uppercase() + rest));
            lexicon.golds.remove(&word.to_uppercase());
            lexicon.golds.insert(word.to_owned(), PhonemeEntry::Simple(accent.adapt(american)));
        }
        if accent == Accent::British {
            lexicon.golds.insert("Z".to_owned(), PhonemeEntry::Simple("zˈɛd".to_owned()));
        }
        Self { accent, lexicon }
    }

    pub(super) fn accent(&self) -> Accent {
        self.accent
    }

    pub(super) fn knows(&self, word: &str) -> bool {
        self.noun(word).is_some()
    }

    /// Whether the word is in the curated list, which has fewer oddities than the whole.
    pub(super) fn is_headword(&self, word: &str) -> bool {
        self.lexicon.in_gold(word)
    }

    pub(super) fn noun(&self, word: &str) -> Option<String> {
        self.look_up(word, "NN", &TokenContext::default())
    }

    /// The sounds of `word` as the part of speech `tag`, before what `context` describes.
    pub(super) fn look_up(&self, word: &str, tag: &str, context: &TokenContext) -> Option<String> {
        let lower = word.to_lowercase();
        let is_capitals = word.len() > 1 && !word.contains(char::is_lowercase);
        let word = match word {
            _ if !is_capitals => word,
            _ if is_among(word, SHOUTED) => &lower,
            "US" | "IT" | "ID" | "OS" => return None,
            _ if self.lexicon.golds.contains_key(word) => word,
            _ if word.len() > 3 => &lower,
            _ => return None,
        };
        // Misaki would take `rs` for the plural of `r`.
        if word.len() == 2 && !self.is_headword(word) {
            return None;
        }
        let stress = word.starts_with(char::is_uppercase).then_some(self.lexicon.cap_stresses.0);
        let find = |word| self.lexicon.get_word(word, tag, stress, Some(context));
        find(word).or_else(|| find(&lower)).map(|(phonemes, _rating)| phonemes)
    }

    /// The names of the letters, with the stress on the last, as in an acronym.
    pub(super) fn spell(&self, word: &str) -> String {
        let name = |letter: char| match self.lexicon.golds.get(&letter.to_uppercase().to_string()) {
            Some(PhonemeEntry::Simple(name)) => Some(name.as_str()),
            _ => None,
        };
        let mut names: Vec<&str> = word.chars().filter_map(name).collect();
        let last = names.pop().unwrap_or_default();
        names.concat().replace('ˈ', "ˌ") + last
    }

    /// Adds the sound of a regular ending to a stem's.
    pub(super) fn inflect(&self, stem: &str, ending: &str) -> String {
        match ending {
            "ed" => self.lexicon.append_ed(stem),
            "ing" => format!("{stem}ɪŋ"),
            "er" => format!("{stem}{}", self.accent.adapt("əɹ")),
            "ize" => format!("{stem}ˌIz"),
            "ized" => format!("{stem}ˌIzd"),
            "izing" => format!("{stem}ˌIzɪŋ"),
            "ization" => format!("{}ɪzˈAʃən", stem.replace('ˈ', "ˌ")),
            "able" => format!("{stem}əbᵊl"),
            _ => self.lexicon.append_s(stem),
        }
    }
}
