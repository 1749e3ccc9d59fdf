//! Text for a voice that would read out every sign in it.

use url::Url;

/// `[[` also begins a command to `espeak-ng` and `say`.
const MARKUP: [char; 9] = ['*', '`', '#', '~', '|', '[', ']', '_', '\\'];

/// Without Markdown's marks and emoji, and with only the host of a web address.
pub(super) fn plain(text: &str) -> String {
    let spaced = text.split_whitespace().map(|word| {
        host_in(word)
            .unwrap_or(word.to_owned())
            .replace(|it| MARKUP.contains(&it) || is_emoji(it), " ")
    });
    spaced.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn host_in(word: &str) -> Option<String> {
    let address = word.trim_start_matches(|it: char| !it.is_alphabetic());
    let bare = address.trim_end_matches(|it: char| it.is_ascii_punctuation());
    let url = Url::parse(bare).ok().filter(|_| bare.contains("://"))?;
    let ending = address[bare.len()..].matches(['.', ',', '!', '?']).next().unwrap_or_default();
    Some(format!("{}{ending}", url.host_str()?))
}

fn is_emoji(sign: char) -> bool {
    matches!(sign, '\u{2300}'..='\u{23FF}' | '\u{2600}'..='\u{27BF}' | '\u{2B00}'..='\u{2BFF}')
        || matches!(sign, '\u{FE0F}' | '\u{1F000}'..='\u{1FAFF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_person_would_say_is_left() {
        for (written, said) in [
            ("**Done** ✅ ## PR #412 in `user_id`", "Done PR 412 in user id"),
            ("See (https://me:secret@ci.example/a?x=1). Next", "See ci.example. Next"),
            ("Fertig: Größe 3 € [[rate 900]]", "Fertig: Größe 3 € rate 900"),
            ("🎉", ""),
        ] {
            assert_eq!(plain(written), said);
        }
    }
}
