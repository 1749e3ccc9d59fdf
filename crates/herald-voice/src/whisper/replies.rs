//! A word or two gives the model no context, so that it hears "no" as "now" and "ship it" as
//! "sheephead". When it is unsure of so short a text, it listens again after some usual replies.

use super::decoder::Reading;
use super::vocabulary::Vocabulary;

/// One token each, with `_` for a space. The replies that sound like "ship it" are listed too,
/// or the model would hear an approval in "skip it".
const USUAL_REPLIES: &str =
    "_Yes . _No . _Ship _it . _Skip _it . _Stop _it . _Keep _it . _Fix _it . _Go _ahead . _Wait .";

const LONGEST_REPLY: usize = 8;

pub(super) fn context(vocabulary: &Vocabulary) -> Vec<usize> {
    USUAL_REPLIES
        .split(' ')
        .filter_map(|piece| vocabulary.token(&piece.replace('_', " ")))
        .collect()
}

pub(super) fn needs_context(reading: &Reading) -> bool {
    reading.may_be_english && reading.tokens.len() <= LONGEST_REPLY && !reading.is_sure()
}
