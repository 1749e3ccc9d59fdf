//! Turns English, as agents and scripts write it, into the phonemes Kokoro was trained on.
//!
//! `markdown` finds the text, `language` checks that it is English, `spoken` writes it out as
//! the words a person would say, and `phrase` gives those words their sounds.

mod accent;
mod dictionary;
mod fallback;
mod language;
mod letter_to_sound;
mod markdown;
mod phrase;
mod spoken;
mod table;
#[cfg(test)]
mod tests;

use misaki_rs::spacy_tagger::Tagger;

pub(crate) use accent::Accent;
use dictionary::Dictionary;

/// Holds the dictionary of one accent. Build it once and keep it.
pub(crate) struct Pronouncer {
    dictionary: Dictionary,
    tagger: Tagger,
}

/// Why a text cannot be read aloud.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unspeakable {
    #[error("The text has no words or numbers to say. Send some in `speak`.")]
    NothingToSay,
    #[error(
        "The text is mostly not in the Latin alphabet, and Kokoro speaks only English here. \
         Send English text, or choose the system voice."
    )]
    OtherScript,
    #[error(
        "The text does not look like English, and Kokoro speaks only English here. \
         Send English text, or choose the system voice."
    )]
    OtherLanguage,
}

impl Pronouncer {
    pub(crate) fn new(accent: Accent) -> Self {
        // Not misaki's `G2P`, which also loads a second tagger that it never consults. The tagger
        // goes first so that the dictionary reuses the memory its loading frees.
        let tagger = Tagger::load();
        Self { dictionary: Dictionary::load(accent), tagger }
    }

    /// The phonemes of each sentence, with its punctuation. The list is never empty.
    pub(crate) fn sentences(&self, text: &str) -> Result<Vec<String>, Unspeakable> {
        let passages = markdown::passages(text);
        language::check(&passages.join(" "), &self.dictionary)?;
        let sentences = spoken::sentences(&passages, self.dictionary.accent());
        if sentences.is_empty() {
            return Err(Unspeakable::NothingToSay);
        }
        let pronounce = |words: &String| phrase::phonemes(words, &self.tagger, &self.dictionary);
        Ok(sentences.iter().map(pronounce).collect())
    }
}
