//! Reads an unknown word by the common rules of English spelling.

use std::sync::LazyLock;

use super::accent::is_vowel;
use super::table::{self, Table, is_among};

static SPELLINGS: LazyLock<Table> =
    LazyLock::new(|| table::parse(include_str!("data/spellings.txt")));
const LONGEST_SPELLING: usize = 5;

/// The runs of consonants that an English word can begin with.
const ONSETS: &str = "bl br ch chr cl cr dr dw fl fr gh gl gn gr kh kl kn kr ph phr pl pr ps rh \
    sc sch scr sh shr sk sl sm sn sp spl spr sq st str sv sw th thr tr tw vl wh wr zh";
/// The pairs of consonants that an English word can end with, before any `s`.
const CODAS: &str = "bb ch ck ct dd ff ft gg gh ht lb ld lf lk ll lm lp lt mb mp nc nd ng nk nn nt \
    nx nz ph pp pt rb rc rd rf rg rk rl rm rn rp rr rt rv rz sc sh sk sm sp st th tt tz wd wk wl \
    wn xt zz";

/// American phonemes for lower-case ASCII letters, or `None` if nobody could say them as a word.
pub(super) fn american(word: &str) -> Option<String> {
    if !is_pronounceable(word) {
        return None;
    }
    let mut sounds = Vec::new();
    let mut at = 0;
    while at < word.len() {
        let (sound, letters) = next_sound(&word[..at], &word[at..]);
        sounds.extend(sound.chars());
        at += letters;
    }
    sounds.dedup_by(|next, previous| next == previous && !is_vowel(*next));
    stressed(word, &sounds)
}

fn is_vowel_letter(letter: char) -> bool {
    "aeiouy".contains(letter)
}

fn is_pronounceable(word: &str) -> bool {
    let clusters: Vec<&str> = word.split(is_vowel_letter).collect();
    let [onset, .., coda] = clusters[..] else { return false };
    // `aws` and `eks` are acronyms; `zod` and `nix` are words.
    let is_short_acronym = word.len() <= 3 && (onset.is_empty() || coda.len() > 1);
    let coda = coda.trim_end_matches('s');
    (coda.len() < 2 || is_among(&coda[coda.len() - 2..], CODAS))
        && (onset.len() < 2 || is_among(onset, ONSETS))
        && clusters.iter().all(|cluster| cluster.len() <= 4)
        && !is_short_acronym
}

/// The sound that `rest` starts with, and how many letters make it.
fn next_sound(before: &str, rest: &str) -> (&'static str, usize) {
    for length in (1..=rest.len().min(LONGEST_SPELLING)).rev() {
        let (letters, after) = rest.split_at(length);
        let conditions = [
            (after.is_empty() && before.contains(is_vowel_letter), format!("{letters}$")),
            (before.is_empty(), format!("^{letters}")),
            (after.starts_with(['e', 'i', 'y']), format!("{letters}+E")),
            (after.starts_with(is_vowel_letter), format!("{letters}+V")),
            (is_lengthening(before, after), format!("{letters}:")),
            (true, letters.to_owned()),
        ];
        let mut keys = conditions.iter().filter(|(holds, _)| *holds);
        if let Some(sound) = keys.find_map(|(_, key)| SPELLINGS.get(key.as_str())) {
            return (sound.trim_matches('-'), length);
        }
    }
    ("", 1)
}

/// A vowel is long before one consonant and a silent `e`, and in words shaped like `kona`.
fn is_lengthening(before: &str, after: &str) -> bool {
    let Some(ending) = after.strip_prefix(|c| !is_vowel_letter(c) && c != 'x') else {
        return false;
    };
    is_among(ending, "e es ed er ing")
        || (is_among(ending, "a o i") && !before.ends_with(is_vowel_letter))
}

/// Marks the stressed vowel and weakens the short ones next to it.
fn stressed(word: &str, sounds: &[char]) -> Option<String> {
    let vowels: Vec<usize> = (0..sounds.len()).filter(|&at| is_vowel(sounds[at])).collect();
    let stresses_penult = ["a", "o", "i", "ic", "ics", "ion", "ions"].iter().any(|ending| {
        word.strip_suffix(ending).is_some_and(|stem| !stem.ends_with(is_vowel_letter))
    });
    let syllable = vowels.len().saturating_sub(if stresses_penult { 2 } else { 3 });
    let stress = *vowels.get(syllable)?;
    let mut phonemes = String::new();
    for (at, &sound) in sounds.iter().enumerate() {
        let is_weak = at != stress && vowels.last() != Some(&at) && "æɛɑʌ".contains(sound);
        if at == stress {
            phonemes.push('ˈ');
        }
        phonemes.push(if is_weak || (at != stress && sound == 'ɜ') { 'ə' } else { sound });
    }
    Some(phonemes)
}
