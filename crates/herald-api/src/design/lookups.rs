//! What a template can be made of: components, symbols, scripts and Shortcuts.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::limits::{self, excerpt, fit};
use crate::operation::Request;
use crate::{Error, symbols};

const DEFAULT_SYMBOLS: usize = 100;
const MOST_SYMBOLS: usize = 1000;

/// Describes the template format, in JSON Schema with examples.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetComponents {}

impl Request for GetComponents {}

/// Finds the names of symbols.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListSymbols {
    /// Each word must match a name or what the symbol shows.
    pub q: Option<String>,
    /// The key of one of the categories that the reply lists.
    pub category: Option<String>,
    /// At most 1000. Default: 100.
    pub limit: Option<usize>,
    /// How many to skip.
    pub offset: Option<usize>,
}

impl Request for ListSymbols {
    fn admit(self) -> Result<Self, Error> {
        fit("q", self.q.as_deref(), limits::SHORT_TEXT).map(|()| self)
    }
}

impl ListSymbols {
    #[doc(hidden)]
    pub fn search(&self) -> Result<Symbols, Error> {
        let category = |it: symbols::Category| SymbolCategory {
            key: it.key.to_owned(),
            title: it.title.to_owned(),
            icon: it.icon.to_owned(),
            count: it.count,
        };
        let categories: Vec<_> = symbols::categories().into_iter().map(category).collect();
        let (words, wanted) = (self.q.as_deref().unwrap_or_default(), self.category.as_deref());
        let found = symbols::search(words, wanted).ok_or_else(|| {
            let known: Vec<_> = categories.iter().map(|it| it.key.as_str()).collect();
            let (wanted, known) = (excerpt(wanted.unwrap_or_default()), known.join(", "));
            Error::worded("category", format!("unknown category: {wanted} (known: {known})"))
        })?;
        let offset = self.offset.unwrap_or_default();
        let limit = self.limit.unwrap_or(DEFAULT_SYMBOLS).min(MOST_SYMBOLS);
        let symbols = found.iter().skip(offset).take(limit).map(|entry| SymbolName {
            name: entry.name.to_owned(),
            categories: entry.categories.iter().map(|&key| key.to_owned()).collect(),
        });
        Ok(Symbols { total: found.len(), offset, limit, symbols: symbols.collect(), categories })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Symbols {
    /// How many match, on this page or not.
    pub total: usize,
    pub offset: usize,
    pub limit: usize,
    pub symbols: Vec<SymbolName>,
    pub categories: Vec<SymbolCategory>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SymbolName {
    pub name: String,
    pub categories: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SymbolCategory {
    pub key: String,
    pub title: String,
    /// The name of a symbol.
    pub icon: String,
    pub count: usize,
}

/// Lists the Shortcuts that a `shortcut` action can run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListShortcuts {}

impl Request for ListShortcuts {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Shortcuts {
    pub items: Vec<String>,
}

impl Shortcuts {
    pub fn new(items: Vec<String>) -> Self {
        Self { items }
    }
}

/// Lists the files that a `script` action can name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListScripts {}

impl Request for ListScripts {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Scripts {
    pub folder: PathBuf,
    pub items: Vec<String>,
}

impl Scripts {
    pub fn new(folder: PathBuf, items: Vec<String>) -> Self {
        Self { folder, items }
    }
}
