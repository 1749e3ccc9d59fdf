//! Notices text in another language, which English rules would turn into gibberish.

use super::Unspeakable;
use super::dictionary::Dictionary;
use super::spoken::{latin_letters, written_form};
use super::table::is_among;

const COMMON_ENGLISH: &str = "the and is are was were to of for with on at from not has have it \
    this that you your by be will failed passed done";

/// Frequent in the larger Latin-script languages. The English dictionary lists some of them too.
const COMMON_ELSEWHERE: &str = "der das dem den und ist sind nicht ein eine mit auf wurde bitte \
    ich sie wir zu von bei le la les des du est et une un pas vous nous je sur avec dans pour au \
    votre merci bonjour el los las del es una por para con que se ha su en de hola gracias il di \
    che non sono della da em um uma foi com os het een niet van zijn och att inte ikke og er det \
    jest nie na ve bir bu yang dan tidak ei ja erfolgreich fehlgeschlagen abgeschlossen fertig \
    terminee echec echoue completado fallido terminado concluido falhou completato";

pub(super) fn check(text: &str, dictionary: &Dictionary) -> Result<(), Unspeakable> {
    if is_mostly_another_script(text) {
        Err(Unspeakable::OtherScript)
    } else if is_another_language(text, dictionary) {
        Err(Unspeakable::OtherLanguage)
    } else {
        Ok(())
    }
}

fn is_mostly_another_script(text: &str) -> bool {
    let (mut latin, mut other) = (0, 0);
    for letter in text.chars().filter(|c| c.is_alphabetic()) {
        match latin_letters(letter) {
            Some(_) => latin += 1,
            // From here on a character is a syllable or a word.
            None if letter >= '\u{3040}' => other += 2,
            None => other += 1,
        }
    }
    other > latin
}

/// Unknown words alone prove little, since a list of package names has nothing else.
fn is_another_language(text: &str, dictionary: &Dictionary) -> bool {
    let (mut words, mut unknown, mut english, mut foreign) = (0, 0, 0, 0);
    let mut has_unknown_in_lower_case = false;
    for written in prose_words(text) {
        let word: String = written.chars().filter_map(latin_letters).collect();
        let word = word.to_lowercase();
        words += 1;
        if is_among(&word, COMMON_ELSEWHERE) {
            foreign += 1;
            unknown += 1;
        } else if is_among(&word, COMMON_ENGLISH) {
            english += 1;
        } else if !dictionary.knows(&word) && written_form(&word).is_none() {
            unknown += 1;
            has_unknown_in_lower_case |= written.starts_with(char::is_lowercase);
            // An accent in a capitalised word is most likely someone's name.
            foreign += usize::from(!written.is_ascii() && written.starts_with(char::is_lowercase));
        }
    }
    // As in `Miguel de Icaza`.
    let may_be_name = foreign == 1 && !has_unknown_in_lower_case;
    let sounds_foreign = !may_be_name && foreign > english && unknown >= 2 && unknown * 2 > words;
    let is_list = text.matches(',').count() * 2 >= words;
    let is_prose = words >= 5 && has_unknown_in_lower_case && !is_list;
    let nothing_familiar = is_prose && english == 0 && unknown * 8 > words * 7;
    sounds_foreign || nothing_familiar
}

/// Leaves out identifiers, paths, acronyms and labels such as `os:`, which belong to no language.
fn prose_words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace()
        .filter(|word| word.len() > 4 || !word.ends_with(':'))
        .map(|word| word.trim_matches(|c| ".,:;!?¿¡()\"“”«»".contains(c)))
        .filter(|word| word.chars().count() > 1 && word.starts_with(char::is_alphabetic))
        .filter(|word| word.chars().skip(1).all(|c| c.is_lowercase() || c == '\''))
}
