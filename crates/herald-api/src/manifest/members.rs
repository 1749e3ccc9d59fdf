//! Reads a JSON object key by key, and carries on past each problem.

use std::mem;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Document;
use crate::limits::excerpt;
use crate::operation::decode::{self, Misfit};

const MOST_WARNINGS: usize = 100;

pub(super) struct Problem {
    pub(super) path: String,
    /// Begins with the path.
    pub(super) sentence: String,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) problems: Vec<Problem>,
    /// What can be saved, but is probably a slip.
    pub(super) warnings: Vec<String>,
}

pub(super) struct Members<'a> {
    object: Document,
    /// The path of the object, with its dot.
    prefix: String,
    findings: &'a mut Findings,
}

impl<'a> Members<'a> {
    /// Warns of each key that `read` leaves.
    pub(super) fn read<T>(
        object: Document,
        prefix: String,
        findings: &'a mut Findings,
        read: impl FnOnce(&mut Members) -> T,
    ) -> T {
        let mut members = Self { object, prefix, findings };
        let result = read(&mut members);
        for key in mem::take(&mut members.object).keys() {
            members.warn(excerpt(key), "unknown key, which is ignored");
        }
        result
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.object.contains_key(key)
    }

    /// `None` if the key is absent, null or of another type.
    pub(super) fn typed<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        let value = self.object.remove(key).filter(|value| !value.is_null())?;
        let (path, predicate) = match decode::from_value(value, key) {
            Ok(typed) => return Some(typed),
            Err(Misfit::Missing(path)) => (path, "is required".to_owned()),
            Err(Misfit::Mistyped { field, expected }) => (field, format!("must be {expected}")),
            Err(Misfit::Invalid { field, reason }) => (field, format!("is not valid: {reason}")),
        };
        self.demand(false, &path, &predicate);
        None
    }

    /// Blank text counts as absent.
    pub(super) fn text(&mut self, key: &str, longest: usize) -> Option<String> {
        let text = self.typed::<String>(key).filter(|text| !text.trim().is_empty())?;
        let fits = text.len() <= longest;
        self.demand(fits, key, &format!("is too large (at most {longest} bytes)"));
        fits.then_some(text)
    }

    pub(super) fn required_text(&mut self, key: &str, longest: usize) -> String {
        let known = self.findings.problems.len();
        let text = self.text(key, longest);
        self.demand(text.is_some() || self.findings.problems.len() > known, key, "is required");
        text.unwrap_or_default()
    }

    /// A list of objects. One that is too long is not read.
    pub(super) fn list<T>(
        &mut self,
        key: &str,
        most: usize,
        mut read: impl FnMut(&mut Members) -> T,
    ) -> Vec<T> {
        let items: Vec<Value> = self.typed(key).unwrap_or_default();
        if items.len() > most {
            self.report(key, &format!("too many {key} (at most {most})"));
            return Vec::new();
        }
        let read_item = |(index, item)| {
            let path = format!("{key}[{index}]");
            let Value::Object(object) = item else {
                self.demand(false, &path, "must be an object");
                return None;
            };
            let prefix = format!("{}{path}.", self.prefix);
            Some(Members::read(object, prefix, self.findings, &mut read))
        };
        items.into_iter().enumerate().filter_map(read_item).collect()
    }

    /// Unless the rule `holds`, notes a sentence whose subject is the key.
    pub(super) fn demand(&mut self, holds: bool, key: &str, predicate: &str) {
        if !holds {
            self.note(key, " ", predicate);
        }
    }

    /// Notes a whole sentence about the key.
    pub(super) fn report(&mut self, key: &str, sentence: &str) {
        self.note(key, ": ", sentence);
    }

    pub(super) fn warn(&mut self, key: &str, sentence: &str) {
        if self.findings.warnings.len() < MOST_WARNINGS {
            self.findings.warnings.push(format!("{}{key}: {sentence}", self.prefix));
        }
    }

    fn note(&mut self, key: &str, joint: &str, words: &str) {
        let path = format!("{}{key}", self.prefix);
        self.findings.problems.push(Problem { sentence: format!("{path}{joint}{words}"), path });
    }
}
