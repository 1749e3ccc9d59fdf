//! The text of a settings file, of which an edit changes nothing but the value that it means to.

mod commented_list;
mod json;
mod pointer;
mod toml;

use std::path::{Path, PathBuf};

use serde_json::Value;

pub(crate) use self::pointer::Pointer;
use crate::Error;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// With comments and trailing commas.
    Json,
    StrictJson,
    Toml,
}

pub(crate) struct Document {
    path: PathBuf,
    syntax: Syntax,
    has_byte_order_mark: bool,
    text: String,
    /// What the text says, in either syntax. Always an object.
    value: Value,
}

/// What is wrong with a text, and at which offset.
struct Flaw(usize, String);

impl Document {
    /// A file that is absent or blank has no settings.
    pub(crate) fn parse(
        path: &Path,
        contents: Option<&str>,
        syntax: Syntax,
    ) -> Result<Self, Error> {
        let contents = contents.unwrap_or_default();
        let text = contents.strip_prefix(BYTE_ORDER_MARK);
        let mut document = Self {
            path: path.to_owned(),
            syntax,
            has_byte_order_mark: text.is_some(),
            text: text.unwrap_or(contents).to_owned(),
            value: Value::Null,
        };
        document.read()?;
        document.expect_table(&Pointer::default())?;
        Ok(document)
    }

    fn read(&mut self) -> Result<(), Error> {
        let value = match self.syntax {
            Syntax::Toml => toml::read(&self.text),
            syntax => json::read(&self.text, syntax),
        };
        self.value = value.map_err(|flaw| self.error(flaw))?;
        Ok(())
    }

    pub(crate) fn contents(&self) -> String {
        let mark = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        format!("{mark}{}", self.text)
    }

    /// Whether it has neither a setting nor a comment.
    pub(crate) fn is_blank(&self) -> bool {
        self.text.chars().all(|it| it.is_whitespace() || "{}".contains(it))
    }

    pub(crate) fn get(&self, pointer: &Pointer) -> Option<&Value> {
        pointer.within(&self.value)
    }

    /// Nothing if there is no list.
    pub(crate) fn list(&self, pointer: &Pointer) -> &[Value] {
        self.get(pointer).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// Makes the tables and the list on the way, if need be.
    pub(crate) fn set(&mut self, pointer: &Pointer, value: &Value) -> Result<(), Error> {
        if self.get(pointer) == Some(value) {
            return Ok(());
        }
        let around_comments = value.as_array().and_then(|it| self.with_commented_list(pointer, it));
        let edited = around_comments.or_else(|| match self.syntax {
            Syntax::Toml => toml::set(&self.text, pointer, value),
            _ => json::set(&self.text, pointer, value),
        });
        self.adopt(edited, pointer)
    }

    pub(crate) fn remove(&mut self, pointer: &Pointer) -> Result<(), Error> {
        let Some(value) = self.get(pointer) else { return Ok(()) };
        let word = pointer.in_list().filter(|_| value.is_string());
        let around_comments = word.and_then(|(list, index)| {
            let mut items = self.list(&list).to_vec();
            items.remove(index);
            self.with_commented_list(&list, &items)
        });
        self.adopt(around_comments.or_else(|| self.without(pointer)), pointer)
    }

    /// Removes an empty table or list that `earlier` did not have, unless a comment would go too.
    pub(crate) fn prune(&mut self, pointer: &Pointer, earlier: &Self) -> Result<(), Error> {
        let is_empty = match self.get(pointer) {
            Some(Value::Object(table)) => table.is_empty(),
            Some(Value::Array(list)) => list.is_empty(),
            _ => false,
        };
        if !is_empty || earlier.get(pointer).is_some() {
            return Ok(());
        }
        // An empty value has no string in which these could be anything else.
        let comment_marks = |text: &str| text.matches(['/', '#']).count();
        match self.without(pointer) {
            Some(edited) if comment_marks(&edited) < comment_marks(&self.text) => Ok(()),
            edited => self.adopt(edited, pointer),
        }
    }

    fn without(&self, pointer: &Pointer) -> Option<String> {
        match self.syntax {
            Syntax::Toml => toml::remove(&self.text, pointer),
            _ => json::remove(&self.text, pointer),
        }
    }

    /// `None` unless there is a list with comments, which the parsers' own edits would drop.
    fn with_commented_list(&self, pointer: &Pointer, items: &[Value]) -> Option<String> {
        let old = self.get(pointer)?.as_array()?;
        let spans = match self.syntax {
            Syntax::Toml => toml::list_spans(&self.text, pointer),
            _ => json::list_spans(&self.text, pointer),
        };
        commented_list::set(&self.text, &spans?, old, items)
    }

    /// Reads the result again, so that no edit can leave a text that does not parse.
    fn adopt(&mut self, edited: Option<String>, pointer: &Pointer) -> Result<(), Error> {
        let misplaced =
            || self.refuse(pointer, format!("there is no place for {}", pointer.name()));
        self.text = with_line_endings_of(&self.text, &edited.ok_or_else(misplaced)?);
        self.read()
    }

    /// Accepts an absent value too, as does [`Self::expect_list`].
    pub(crate) fn expect_table(&self, pointer: &Pointer) -> Result<(), Error> {
        let kind = if self.syntax == Syntax::Toml { "a table" } else { "an object" };
        self.expect(pointer, Value::is_object, kind)
    }

    pub(crate) fn expect_list(&self, pointer: &Pointer) -> Result<(), Error> {
        self.expect(pointer, Value::is_array, "an array")
    }

    fn expect(&self, pointer: &Pointer, fits: fn(&Value) -> bool, kind: &str) -> Result<(), Error> {
        if self.get(pointer).is_none_or(fits) {
            return Ok(());
        }
        Err(self.refuse(pointer, format!("{} must be {kind}", pointer.name())))
    }

    /// The error that blames the line of this value.
    pub(crate) fn refuse(&self, pointer: &Pointer, problem: String) -> Error {
        let offset = match self.syntax {
            Syntax::Toml => toml::offset(&self.text, pointer),
            _ => json::offset(&self.text, pointer),
        };
        self.error(Flaw(offset.unwrap_or_default(), problem))
    }

    fn error(&self, Flaw(offset, problem): Flaw) -> Error {
        Error::unparsable(&self.path, self.text.as_bytes(), offset, problem)
    }
}

/// `edited`, in which the lines before and after the edit end as they did in `original`, and
/// the edited ones as its first line does.
fn with_line_endings_of(original: &str, edited: &str) -> String {
    let old: Vec<_> = original.split_inclusive('\n').collect();
    let new: Vec<_> = edited.split_inclusive('\n').collect();
    let is_kept = |(old, new): &(&&str, &&str)| old.ends_with('\n') && old.lines().eq(new.lines());
    let before = old.iter().zip(&new).take_while(is_kept).count();
    let from_the_end = old[before..].iter().rev().zip(new[before..].iter().rev());
    let after = from_the_end.take_while(|(old, new)| old.lines().eq(new.lines())).count();

    let mut changed = new[before..new.len() - after].concat().replace("\r\n", "\n");
    if old.first().is_some_and(|line| line.ends_with("\r\n")) {
        changed = changed.replace('\n', "\r\n");
    }
    old[..before].concat() + &changed + &old[old.len() - after..].concat()
}
