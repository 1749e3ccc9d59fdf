//! Cuts phonemes into runs of tokens that the model can take.

/// Each symbol stands at the index of its token.
const VOCABULARY: &str = concat!(
    "_;:,.!?__—…\"()“” \u{303}ʣʥʦʨᵝꭧAI_____O_Q_ST__W_Yᵊabcdef_hijklmnopq",
    "rstuvwxyzɑɐɒæ__βɔɕç_ɖðʤə_ɚɛɜ__ɟ_ɡ______ɥ_ɨɪʝ______ɯɰŋɳɲɴø_ɸθ",
    "œ__ɹ_ɾɻ_ʁɽʂʃʈʧ_ʊʋ_ʌɣɤ_χʎ___ʒʔ_______ˈˌː___ʰ_ʲ____↓_→↗↘___ᵻ",
);
/// Fills the places in the vocabulary that have no symbol.
const UNUSED: char = '_';
const PADDING: i32 = 0;
pub(super) const MOST_TOKENS: usize = 510;

/// Between one and 510 tokens, which the model speaks in one go.
#[derive(Debug, PartialEq)]
pub struct Phrase(Vec<i32>);

impl Phrase {
    /// One phrase, or several if the sentence is too long. Symbols that the model does not know are
    /// left out.
    pub fn split(sentence: &str) -> Vec<Self> {
        let symbols: Vec<char> = sentence.chars().filter(|&s| token(s).is_some()).collect();
        let mut rest = &symbols[..];
        let mut phrases = Vec::new();
        while let Some(start) = rest.iter().position(|&symbol| symbol != ' ') {
            let phrase;
            (phrase, rest) = rest[start..].split_at(first_break(&rest[start..]));
            let end = phrase.iter().rposition(|&symbol| symbol != ' ').unwrap_or(0);
            phrases.push(Self(phrase[..=end].iter().copied().filter_map(token).collect()));
        }
        phrases
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn padded_tokens(&self) -> Vec<i32> {
        [&[PADDING], &self.0[..], &[PADDING]].concat()
    }
}

fn token(symbol: char) -> Option<i32> {
    let index = VOCABULARY.chars().position(|known| known == symbol && known != UNUSED)?;
    Some(index as i32)
}

/// How many of the symbols go into the first phrase.
fn first_break(symbols: &[char]) -> usize {
    if symbols.len() <= MOST_TOKENS {
        return symbols.len();
    }
    // Equal shares, so that the last phrase is not a stray word.
    let share = symbols.len().div_ceil(symbols.len().div_ceil(MOST_TOKENS));
    let after_nearest = |marks: &str| {
        let breaks = (share / 2..=MOST_TOKENS).filter(|&at| marks.contains(symbols[at - 1]));
        breaks.min_by_key(|at| at.abs_diff(share))
    };
    after_nearest(".!?…;:,—").or_else(|| after_nearest(" ")).unwrap_or(share)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(sentence: &str) -> Vec<usize> {
        Phrase::split(sentence).iter().map(Phrase::len).collect()
    }

    #[test]
    fn symbols_become_the_models_tokens() {
        let phrases = Phrase::split(" hˈI❓_ ᵻ\u{303}! ");
        assert_eq!(phrases.len(), 1);
        assert_eq!(phrases[0].padded_tokens(), [0, 50, 156, 25, 16, 177, 17, 5, 0]);
    }

    #[test]
    fn nothing_known_makes_no_phrase() {
        assert_eq!(Phrase::split(" ❓ "), []);
    }

    #[test]
    fn a_long_sentence_breaks_at_punctuation_then_spaces_then_anywhere() {
        let words = |count| "wɜɹd ".repeat(count);
        assert_eq!(lengths(&"a".repeat(510)), [510]);
        assert_eq!(lengths(&format!("{}ænd, {}", words(40), words(80))), [204, 399]);
        assert_eq!(lengths(&words(120)), [299, 299]);
        assert_eq!(lengths(&"a".repeat(511)), [256, 255]);
    }

    #[test]
    fn splitting_loses_only_spaces() {
        let mut rng = fastrand::Rng::with_seed(1);
        for symbols in ["ab", "abcdef ", "abcdefhijklmnop  ,", "a      "] {
            let symbols: Vec<char> = symbols.chars().collect();
            let sentence: String =
                (0..rng.usize(511..3000)).filter_map(|_| rng.choice(&symbols)).collect();
            let phrases = Phrase::split(&sentence);
            assert!(phrases.iter().all(|phrase| (1..=MOST_TOKENS).contains(&phrase.len())));
            let kept = phrases.into_iter().flat_map(|phrase| phrase.0);
            let all = sentence.replace(' ', "");
            assert!(
                kept.filter(|&kept| Some(kept) != token(' ')).eq(all.chars().filter_map(token))
            );
        }
    }
}
