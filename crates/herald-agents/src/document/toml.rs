//! Herald's entry in Codex's `config.toml`.

use toml_edit::{Array, Document, DocumentMut, Item, Table, TableLike, Value};

use super::config_file::ConfigFile;
use super::{Config, ENTRY, IS_REMOTE};
use crate::{Error, ServerCommand};

const SERVERS: &str = "mcp_servers";
const TIMEOUT: &str = "tool_timeout_sec";
/// As long as a tool may be told to wait for the person. Codex's own limit is a few minutes.
const TIMEOUT_SECONDS: i64 = 24 * 60 * 60;

type Keys = [(&'static str, Value)];

pub(super) struct TomlConfig(Document<String>);

impl TomlConfig {
    pub(super) fn parse(file: &ConfigFile) -> Result<Self, Error> {
        let document = Document::parse(file.text().to_owned()).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            file.unparsable(offset, format!("not valid TOML ({})", error.message()))
        })?;
        let mut table: &dyn TableLike = document.as_table();
        for name in [SERVERS, ENTRY] {
            let Some((key, item)) = table.get_key_value(name) else { break };
            let offset = key.span().map_or(0, |span| span.start);
            let misshapen = || file.unparsable(offset, format!("{name} must be a table"));
            table = item.as_table_like().ok_or_else(misshapen)?;
        }
        let entry = document.get(SERVERS).and_then(|servers| servers.get(ENTRY));
        if let Some(url) = entry.and_then(|entry| entry.get("url")) {
            return Err(
                file.unparsable(url.span().map_or(0, |span| span.start), IS_REMOTE.to_owned())
            );
        }
        Ok(Self(document))
    }
}

impl Config for TomlConfig {
    fn has_entry(&self) -> bool {
        self.0.get(SERVERS).is_some_and(|servers| servers.get(ENTRY).is_some())
    }

    fn with_entry(self: Box<Self>, server: &ServerCommand) -> String {
        let (text, servers) = (self.0.raw(), self.0.get(SERVERS));
        let entry = servers.and_then(|servers| servers.get(ENTRY));
        let mut keys = vec![
            ("command", server.program().into()),
            ("args", Array::from_iter(server.arguments()).into()),
        ];
        if entry.and_then(|entry| entry.get(TIMEOUT)).is_none() {
            keys.push((TIMEOUT, TIMEOUT_SECONDS.into()));
        }
        // Writing a whole document back regroups its dotted keys, so that is the last resort.
        let in_place = match entry {
            Some(entry) => spliced(text, entry, &keys),
            None if servers.is_some_and(Item::is_inline_table) => None,
            None => Some(appended(text, &keys)),
        };
        in_place.unwrap_or_else(|| rewritten(self.0.into_mut(), &keys))
    }
}

fn appended(text: &str, keys: &Keys) -> String {
    let gap = match text.lines().next_back() {
        Some(_) if !text.ends_with('\n') => "\n\n",
        Some(last) if !last.trim().is_empty() => "\n",
        _ => "",
    };
    format!("{text}{gap}{}", rewritten(DocumentMut::new(), keys))
}

/// For an entry with a header of its own and a `command`, after whose line new keys go.
fn spliced(text: &str, entry: &Item, keys: &Keys) -> Option<String> {
    let entry = entry.as_table().filter(|entry| !entry.is_dotted())?;
    let command = entry.get("command")?.as_value()?.span()?;
    let line_end = command.end + text[command.end..].lines().next().map_or(0, str::len);
    let indent = &text[entry.key("command")?.leaf_decor().prefix()?.span().unwrap_or(0..0)];
    let indent = indent.rsplit('\n').next()?;

    let mut edits = Vec::new();
    for (key, value) in keys {
        edits.push(match entry.get(key) {
            Some(old) => (old.as_value()?.span()?, value.to_string()),
            None => (line_end..line_end, format!("\n{indent}{key} = {value}")),
        });
    }
    edits.sort_by_key(|(span, _)| span.start);
    let mut text = text.to_owned();
    for (span, replacement) in edits.into_iter().rev() {
        text.replace_range(span, &replacement);
    }
    Some(text)
}

fn rewritten(mut document: DocumentMut, keys: &Keys) -> String {
    let entry = table_in(document.as_table_mut(), SERVERS).and_then(|all| table_in(all, ENTRY));
    if let Some(entry) = entry {
        for (key, value) in keys {
            set(entry, key, value.clone());
        }
    }
    document.to_string()
}

fn table_in<'a>(parent: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    if !parent.contains_key(key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(key, table.into());
    }
    parent.get_mut(key)?.as_table_like_mut()
}

/// Keeps the spaces and the comment around a value that is replaced.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(key, value.into()),
    }
}
