//! Collects words into sentences, with no stray or doubled punctuation.

/// The punctuation that shapes Kokoro's prosody.
pub(in crate::english) const MARKS: [char; 8] = [',', ';', ':', '—', '…', '.', '!', '?'];

#[derive(Default)]
pub(super) struct Script {
    finished: Vec<String>,
    current: String,
}

impl Script {
    pub(super) fn say(&mut self, words: &str) {
        for marked in words.split_whitespace() {
            let word = marked.trim_end_matches(MARKS);
            if !word.is_empty() {
                if !self.current.is_empty() {
                    self.current.push(' ');
                }
                self.current.push_str(word);
            }
            marked[word.len()..].chars().for_each(|mark| self.punctuate(mark));
        }
    }

    fn punctuate(&mut self, mark: char) {
        let ends_sentence = matches!(mark, '.' | '!' | '?');
        if self.current.ends_with(',') || (ends_sentence && self.current.ends_with([';', '—'])) {
            self.current.pop();
        }
        if self.current.is_empty() {
            return;
        }
        if !self.current.ends_with(MARKS) {
            self.current.push(mark);
        }
        if ends_sentence {
            self.finished.push(std::mem::take(&mut self.current));
        }
    }

    pub(super) fn into_sentences(self) -> Vec<String> {
        self.finished
    }
}
