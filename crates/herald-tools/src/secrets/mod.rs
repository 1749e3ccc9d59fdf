//! Secrets: sealed at rest, open only for the length of a call, and kept out of what comes back.

mod redaction;
mod sealing;

use std::collections::BTreeMap;

pub(crate) use self::redaction::Redactor;
pub(crate) use self::sealing::{Binding, Entered, Sealed};
pub use self::sealing::{Keeper, MasterKey};

/// In the clear, by name. It can be neither printed nor serialised.
#[derive(Default)]
pub(crate) struct Secrets(BTreeMap<String, String>);

impl Secrets {
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

impl FromIterator<(String, String)> for Secrets {
    fn from_iter<T: IntoIterator<Item = (String, String)>>(secrets: T) -> Self {
        Self(secrets.into_iter().collect())
    }
}

/// What stands in a secret's place.
pub(crate) fn mask(name: &str) -> String {
    format!("[redacted:{name}]")
}
