//! Gives the words of one sentence their sounds, which depend on grammar and on the next word.

use misaki_rs::lexicon::TokenContext;
use misaki_rs::norms::norm_of;
use misaki_rs::spacy_tagger::{Tagger, hash_string};

use super::accent::starts_with_vowel;
use super::dictionary::Dictionary;
use super::fallback;
use super::spoken::MARKS;

/// `sentence` is one that `spoken` wrote.
pub(super) fn phonemes(sentence: &str, tagger: &Tagger, dictionary: &Dictionary) -> String {
    let tokens = tokens(sentence);
    let mut context = TokenContext::default();
    let mut backwards = Vec::new();
    for ((token, _, spaced), tag) in tokens.iter().zip(tagger.tag(&tokens)).rev() {
        let is_mark = token.starts_with(MARKS);
        let sound = if is_mark { token.clone() } else { word(token, tag, &context, dictionary) };
        context = TokenContext {
            future_vowel: (!is_mark).then(|| starts_with_vowel(&sound)),
            future_to: token == "to",
        };
        backwards.push(if *spaced { sound + " " } else { sound });
    }
    // Kokoro v1.0 learned the flap as `T` and the glottal stop as `t`.
    backwards.into_iter().rev().collect::<String>().replace('ɾ', "T").replace('ʔ', "t")
}

/// What the tagger takes: each word or mark, its normal form, and whether a space follows.
fn tokens(sentence: &str) -> Vec<(String, String, bool)> {
    let token = |text: &str, spaced| (text.to_owned(), norm_of(text, hash_string), spaced);
    let mut tokens = Vec::new();
    let mut words = sentence.split(' ').peekable();
    while let Some(marked) = words.next() {
        let (word, mark) = marked.split_at(marked.find(MARKS).unwrap_or(marked.len()));
        let spaced = words.peek().is_some();
        tokens.push(token(word, spaced && mark.is_empty()));
        if !mark.is_empty() {
            tokens.push(token(mark, spaced));
        }
    }
    tokens
}

fn word(word: &str, tag: &str, context: &TokenContext, dictionary: &Dictionary) -> String {
    let tag = match word {
        // `spoken` has already told the article from the letter.
        "a" => "DT",
        "A" => "NN",
        // Misaki says "they read" in the past tense, which agents seldom mean.
        "read" | "Read" if matches!(tag, "VBP" | "JJ") => "VB",
        _ => tag,
    };
    dictionary.look_up(word, tag, context).unwrap_or_else(|| fallback::guess(word, dictionary))
}
