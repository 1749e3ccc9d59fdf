//! The one sentence that follows quiet hours.

use std::mem;

use super::wording;
use crate::{Center, Erasure, Key};

const MOST_NAMED: usize = 4;

/// The messages that were held back.
#[derive(Debug, Default)]
pub(super) struct Unsaid {
    count: usize,
    /// The first few, with their titles.
    named: Vec<(Key, String)>,
}

impl Unsaid {
    fn sentence(&self) -> String {
        let title = |(_, title): &(_, String)| {
            wording::line(title).trim_end_matches(['.', '!', '?']).to_owned()
        };
        let mut items: Vec<_> = self.named.iter().map(title).collect();
        let rest = self.count - items.len();
        items.extend((rest > 0 && !items.is_empty()).then(|| format!("and {rest} more")));
        let messages = if self.count == 1 { "message" } else { "messages" };
        let colon = if items.is_empty() { "" } else { ": " };
        format!("{} {messages} came during quiet hours{colon}{}.", self.count, items.join("; "))
    }
}

impl Center {
    pub(super) fn note_unsaid(&mut self, key: Key, title: String) {
        if !self.quiet.wants_summary() {
            return;
        }
        let Unsaid { count, named } = &mut self.unstored.speech.unsaid;
        if let Some(earlier) = named.iter_mut().find(|(earlier, _)| *earlier == key) {
            earlier.1 = title;
            return;
        }
        *count += 1;
        named.extend((named.len() < MOST_NAMED).then_some((key, title)));
    }

    /// A title that has been deleted must not be read out.
    pub(crate) fn forget_unsaid(&mut self, erasure: &Erasure) {
        let Unsaid { count, named } = &mut self.unstored.speech.unsaid;
        let erased = named.extract_if(.., |(key, _)| erasure.covers(key)).count();
        *count = if *erasure == Erasure::All { 0 } else { *count - erased };
    }

    pub(super) fn sum_up(&mut self) {
        if self.unstored.speech.unsaid.count == 0 || self.quiet.status().speech {
            return;
        }
        let unsaid = mem::take(&mut self.unstored.speech.unsaid);
        if !self.settings.mute_all_sounds {
            _ = self.say(unsaid.sentence(), false);
        }
    }
}
