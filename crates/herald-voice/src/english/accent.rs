//! The two accents, and how one is derived from the other.

/// Every vowel of misaki's notation, in which a capital is a diphthong.
const VOWELS: &str = "AIOQWYaiuæɐɑɒɔəɛɜɪʊʌᵊᵻ";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Accent {
    American,
    British,
}

impl Accent {
    /// Says American phonemes in this accent, so that our own words need only one entry.
    pub(super) fn adapt(self, american: &str) -> String {
        match self {
            Self::American => american.to_owned(),
            Self::British => british(american),
        }
    }
}

pub(super) fn is_vowel(phoneme: char) -> bool {
    VOWELS.contains(phoneme)
}

fn is_stress(mark: char) -> bool {
    matches!(mark, 'ˈ' | 'ˌ')
}

pub(super) fn starts_with_vowel(phonemes: &str) -> bool {
    phonemes.trim_start_matches(is_stress).starts_with(is_vowel)
}

fn british(american: &str) -> String {
    let mut british = String::new();
    for (at, phoneme) in american.char_indices() {
        let after = &american[at + phoneme.len_utf8()..];
        let stressed = british.ends_with(is_stress);
        match phoneme {
            'O' => british.push('Q'),
            'æ' => british.push('a'),
            'ᵻ' => british.push('ɪ'),
            'ɑ' if !after.starts_with('ɹ') => british.push('ɒ'),
            'i' if !stressed => british.push('i'),
            'ɑ' | 'ɔ' | 'ɜ' | 'i' | 'u' => british.extend([phoneme, 'ː']),
            'ɹ' if !starts_with_vowel(after) => match british.chars().next_back() {
                Some('ɛ') => british.push('ː'),
                Some('ɪ' | 'ʊ' | 'I') => british.push('ə'),
                _ => {}
            },
            _ => british.push(phoneme),
        }
    }
    british
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn british_drops_r_and_lengthens_vowels() {
        for (american, expected) in
            [("dˈɑkəɹ", "dˈɒkə"), ("kˈɑɹɡO", "kˈɑːɡQ"), ("skwˈɛɹ", "skwˈɛː"), ("ɹˈipO", "ɹˈiːpQ")]
        {
            assert_eq!(Accent::British.adapt(american), expected);
        }
    }
}
