//! Removes from the model's output what nobody said.

/// People repeat a word or a digit; only a model repeats one this much.
const LOOP_TOKENS: usize = 24;
const LOOP_ROUNDS: usize = 4;

/// If the tokens end in a loop, how many to keep so that its phrase is said once.
pub(super) fn length_before_loop(tokens: &[usize]) -> Option<usize> {
    (1..=tokens.len() / LOOP_ROUNDS).find_map(|period| {
        let backwards = tokens.iter().rev();
        let repeated = backwards.clone().zip(backwards.skip(period)).take_while(|(a, b)| a == b);
        let repeated = repeated.count();
        let is_loop = repeated + period >= LOOP_TOKENS.max(period * LOOP_ROUNDS);
        is_loop.then_some(tokens.len() - repeated)
    })
}

/// Drops captions such as `[BLANK_AUDIO]` and `(door closes)`. The decoder is left free to write
/// them, since a model that may not call a sound noise calls it words.
pub(super) fn spoken_words(text: &str) -> String {
    let mut words = String::new();
    let mut closing = None;
    for character in text.chars() {
        match (closing, character) {
            (Some(awaited), _) if awaited == character => closing = None,
            (Some(_), _) | (None, '\u{fffd}') => {}
            (None, '[') => closing = Some(']'),
            (None, '(') => closing = Some(')'),
            (None, '*' | '♪') => closing = Some(character),
            (None, _) => words.push(character),
        }
    }
    if !words.contains(char::is_alphanumeric) {
        return String::new();
    }
    // Subtitles mark a new speaker with `>>` or a dash.
    let words = words.split_whitespace().filter(|word| *word != ">>");
    words.skip_while(|word| *word == "-").collect::<Vec<_>>().join(" ")
}
