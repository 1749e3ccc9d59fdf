use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::spoken::MARKS;
use super::*;

static AMERICAN: LazyLock<Pronouncer> = LazyLock::new(|| Pronouncer::new(Accent::American));
static BRITISH: LazyLock<Pronouncer> = LazyLock::new(|| Pronouncer::new(Accent::British));

/// The part of Kokoro's alphabet that English uses, apart from punctuation.
const PHONEMES: &str = "AIOQTWYabdfhijklmnpstuvwzæðŋɐɑɒɔəɛɜɡɪɹʃʊʌʒʤʧθᵊᵻˈˌː";

fn american(text: &str) -> String {
    AMERICAN.sentences(text).expect("speakable text").join(" | ")
}

fn is_in_alphabet(phonemes: &str) -> bool {
    phonemes.chars().all(|c| PHONEMES.contains(c) || MARKS.contains(&c) || c == ' ')
}

#[test]
fn sentences_keep_their_punctuation() {
    assert_eq!(american("Hello, world! Is it thirty?"), "həlˈO, wˈɜɹld! | ˌɪz ɪt θˈɜɹTi?");
}

#[test]
fn grammar_and_the_next_word_choose_the_sound() {
    assert_eq!(american("we record the record"), "wi ɹəkˈɔɹd ðə ɹˈɛkəɹd.");
    assert_eq!(american("the end of a plan A"), "ði ˈɛnd ʌv ɐ plˈæn ˈA.");
}

#[test]
fn read_is_in_the_past_only_where_grammar_says_so() {
    for text in [
        "Cannot read properties of undefined",
        "It is read-only",
        "Both jobs now read from the cache",
    ] {
        assert!(american(text).contains("ɹˈid") || american(text).contains("ɹˌid"), "{text}");
    }
    assert!(american("I have read the logs").contains("ɹˈɛd"));
}

#[test]
fn developers_words_win_in_any_case() {
    assert_eq!(american("Re-run"), "ɹˈi ɹˈʌn.");
}

#[test]
fn british_has_its_own_sounds() {
    let sentences = BRITISH.sentences("docker middleware Z");
    assert_eq!(sentences.unwrap(), ["dˈɒkə mˈɪdᵊlwˌɛː zˈɛd."]);
}

#[test]
fn capitals_are_spelled_unless_they_make_a_word() {
    for (written, sounds) in [
        ("PRs", "pˌiˈɑɹz."),
        ("AWS", "ˌAdˌʌbᵊljuˈɛs."),
        ("US", "jˌuˈɛs."),
        ("JSON", "ʤˈAsᵊn."),
        ("FAILED", "fˈAld."),
        ("NEW", "nˈu."),
    ] {
        assert_eq!(american(written), sounds, "{written}");
    }
}

#[test]
fn unknown_words_are_guessed() {
    for (written, sounds) in [
        ("healthcheck", "hˈɛlθʧˌɛk."),
        ("grepped", "ɡɹˈɛpt."),
        ("mergeable", "mˈɜɹʤəbᵊl."),
        ("kustomize", "kˈʌstəmIz."),
        ("nuxt's", "nˈʌksts."),
        ("dockerized", "dˈɑkəɹˌIzd."),
        ("tailwindcss", "tˈAlwˌɪnd sˌiˌɛsˈɛs."),
        ("rabbitmq", "ɹˈæbət ˌɛmkjˈu."),
        ("rs", "ˌɑɹˈɛs."),
        ("npm", "ˌɛnpˌiˈɛm."),
    ] {
        assert_eq!(american(written), sounds, "{written}");
    }
}

#[test]
fn text_without_words_is_refused() {
    for text in ["", " \n", "🎉 ✅", "... --- !", "<br>"] {
        assert_eq!(AMERICAN.sentences(text), Err(Unspeakable::NothingToSay), "{text}");
    }
}

#[test]
fn other_scripts_are_refused() {
    for text in ["Сборка завершена", "PR 412 のビルドが失敗しました", "构建失败 main", "فشل البناء"]
    {
        assert_eq!(AMERICAN.sentences(text), Err(Unspeakable::OtherScript), "{text}");
    }
}

#[test]
fn other_languages_are_refused() {
    for text in [
        "Der Build ist fehlgeschlagen, bitte prüfen.",
        "La compilation a échoué sur le serveur.",
        "El despliegue ha terminado con éxito.",
        "A implantação foi concluída com sucesso.",
        "Il rilascio non è andato a buon fine.",
        "Build erfolgreich abgeschlossen",
        "De uitrol is niet gelukt.",
        "Wdrożenie zakończyło się błędem.",
        "Rakennus epäonnistui palvelimella tänään.",
    ] {
        assert_eq!(AMERICAN.sentences(text), Err(Unspeakable::OtherLanguage), "{text}");
    }
}

#[test]
fn technical_english_and_names_are_not_refused() {
    for text in [
        "kubectl nginx etcd istio grafana",
        "zustand, pinia, nuxt, tsup, turborepo, kustomize",
        "Installing zustand pinia nuxt tsup turborepo kustomize",
        "José Müller approved",
        "Miguel de Icaza",
        "Ludwig von Neumann",
        "Nakamura Kowalski Priya Siobhan Okonkwo",
        "os: linux, de: kde",
        "Deployed to 東京",
        "42",
    ] {
        assert!(AMERICAN.sentences(text).is_ok(), "{text}");
    }
}

#[test]
fn the_tables_hold_only_kokoro_phonemes() {
    for file in [include_str!("data/developer_words.txt"), include_str!("data/spellings.txt")] {
        for (word, sounds) in table::parse(file) {
            assert!(sounds == "-" || is_in_alphabet(sounds), "{word} = {sounds}");
        }
    }
}

#[test]
fn the_tables_respell_only_with_known_words() {
    for file in [include_str!("data/written_forms.txt"), include_str!("data/units.txt")] {
        let values = table::parse(file).into_values();
        let words = values.flat_map(|words| words.trim_end_matches('.').split([' ', '/']));
        let unknown: Vec<_> = words
            .filter(|word| word.starts_with(char::is_lowercase) && !AMERICAN.dictionary.knows(word))
            .collect();
        assert_eq!(unknown, [""; 0]);
    }
}

/// Pieces of the shapes that have rules, so that they meet in odd orders.
fn text() -> impl Strategy<Value = String> {
    let pieces = "v 0 1 12 00 2026 .5 99999999999999999999999 : . , - / ' 's $ % # ms h st pm Dec T \
        Z a A e.g. the ing http:// @ ``` ** ~~ [ ]( ) <b> | \\ 0x é … – ° ½ 🎉 (s)";
    let piece = prop_oneof![
        6 => prop::sample::select(pieces.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned),
        2 => prop::sample::select(&[" ", " ", "\n"]).prop_map(str::to_owned),
        1 => "[a-z]{1,12}|[a-zA-Z]{1,40}",
        1 => "[ -~]",
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_becomes_plain_words_with_sounds(text in text(), british in any::<bool>()) {
        let Pronouncer { dictionary, .. } = if british { &*BRITISH } else { &*AMERICAN };
        for sentence in spoken::sentences(&markdown::passages(&text), dictionary.accent()) {
            for marked in sentence.split(' ') {
                let word = marked.strip_suffix(MARKS).unwrap_or(marked);
                prop_assert!(word.starts_with(|c: char| c.is_ascii_alphabetic()), "{sentence}");
                prop_assert!(word.chars().all(|c| c.is_ascii_alphabetic() || c == '\''), "{word}");
                let guess = fallback::guess(word, dictionary);
                prop_assert!(guess.contains(accent::is_vowel), "{word} as {guess}");
            }
        }
    }
}

proptest! {
    // Fewer cases, because the tagger is slow in a debug build.
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases / 16,
        rng_seed: RngSeed::Fixed(2),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_stays_in_the_alphabet(text in text(), british in any::<bool>()) {
        let pronouncer = if british { &BRITISH } else { &AMERICAN };
        for sentence in pronouncer.sentences(&format!("It is {text}")).iter().flatten() {
            prop_assert!(is_in_alphabet(sentence) && sentence.ends_with(MARKS), "{sentence}");
        }
    }
}
