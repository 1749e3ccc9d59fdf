//! Where a value is in a document.

use serde_json::Value;

/// The way to a value from the top of its document.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pointer(pub(super) Vec<Segment>);

#[derive(Clone, Debug)]
pub(super) enum Segment {
    Key(String),
    /// To a value that is set, any index past the end of its list means the end.
    Index(usize),
}

impl Pointer {
    pub(crate) fn of(keys: &[&str]) -> Self {
        keys.iter().fold(Self::default(), |pointer, key| pointer.key(key))
    }

    pub(crate) fn key(&self, key: &str) -> Self {
        self.then(Segment::Key(key.to_owned()))
    }

    pub(crate) fn index(&self, index: usize) -> Self {
        self.then(Segment::Index(index))
    }

    /// Where the next item of the list at this pointer would go.
    pub(crate) fn end(&self) -> Self {
        self.index(usize::MAX)
    }

    fn then(&self, segment: Segment) -> Self {
        Self(self.0.iter().cloned().chain([segment]).collect())
    }

    /// The list that has the item at this pointer, and its index there.
    pub(super) fn in_list(&self) -> Option<(Self, usize)> {
        let [way @ .., Segment::Index(index)] = &self.0[..] else { return None };
        Some((Self(way.to_vec()), *index))
    }

    /// The last key on the way, to call the value by.
    pub(super) fn name(&self) -> &str {
        self.0.iter().rev().find_map(Segment::as_key).unwrap_or("the top level")
    }

    pub(super) fn within<'a>(&self, top: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(top, |value, segment| match segment {
            Segment::Key(key) => value.get(key),
            Segment::Index(index) => value.get(index),
        })
    }
}

impl Segment {
    pub(super) fn as_key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }
}
