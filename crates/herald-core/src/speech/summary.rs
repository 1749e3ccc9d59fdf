//! The one sentence that follows quiet hours.

use std::collections::BTreeSet;
use std::mem;

use super::wording;
use crate::{Center, Erasure, Key};

const MOST_NAMED: usize = 4;
/// So that a flood in the night takes little memory.
const MOST_COUNTED: usize = 10_000;

/// The messages that were held back.
#[derive(Debug, Default)]
pub(super) struct Unsaid {
    all: BTreeSet<Key>,
    /// The first few, with their titles.
    named: Vec<(Key, String)>,
}

impl Unsaid {
    fn sentence(&self) -> String {
        let title = |(_, title): &(_, String)| {
            wording::line(title).trim_end_matches(['.', '!', '?']).to_owned()
        };
        let mut items: Vec<_> = self.named.iter().map(title).collect();
        let count = self.all.len();
        let rest = count - items.len();
        items.extend((rest > 0 && !items.is_empty()).then(|| format!("and {rest} more")));
        let messages = if count == 1 { "message" } else { "messages" };
        let colon = if items.is_empty() { "" } else { ": " };
        format!("{count} {messages} came during quiet hours{colon}{}.", items.join("; "))
    }
}

impl Center {
    pub(super) fn note_unsaid(&mut self, key: Key, title: String) {
        if !self.quiet.wants_summary() {
            return;
        }
        let Unsaid { all, named } = &mut self.unstored.speech.unsaid;
        if let Some(earlier) = named.iter_mut().find(|(earlier, _)| *earlier == key) {
            earlier.1 = title;
        } else if all.len() < MOST_COUNTED && all.insert(key.clone()) && named.len() < MOST_NAMED {
            named.push((key, title));
        }
    }

    /// A title that has been deleted must not be read out.
    pub(crate) fn forget_unsaid(&mut self, erasure: &Erasure) {
        let Unsaid { all, named } = &mut self.unstored.speech.unsaid;
        all.retain(|key| !erasure.covers(key));
        named.retain(|(key, _)| all.contains(key));
    }

    pub(super) fn sum_up(&mut self) {
        if self.unstored.speech.unsaid.all.is_empty() || self.quiet.status().speech {
            return;
        }
        let unsaid = mem::take(&mut self.unstored.speech.unsaid);
        if !self.settings.mute_all_sounds {
            _ = self.say(unsaid.sentence(), false);
        }
    }
}
