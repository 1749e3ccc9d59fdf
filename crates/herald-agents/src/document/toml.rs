//! Reads and edits TOML.
//!
//! Writing a whole document back regroups its dotted keys, so an edit splices the text wherever
//! the way that a table is written allows it.

use std::ops::Range;

use serde::Serialize;
use serde_json::Value;
use toml_edit::ser::ValueSerializer;
use toml_edit::{Array, Document, DocumentMut, Item, Table, TableLike};

use super::Flaw;
use super::commented_list::ListSpans;
use super::pointer::{Pointer, Segment};

pub(super) fn read(text: &str) -> Result<Value, Flaw> {
    toml_edit::de::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        Flaw(offset, format!("not valid TOML ({})", error.message()))
    })
}

pub(super) fn offset(text: &str, pointer: &Pointer) -> Option<usize> {
    let (document, keys) = (Document::parse(text).ok()?, keys_of(pointer));
    let (key, way) = keys.split_last()?;
    Some(find(document.as_item(), way)?.as_table_like()?.key(key)?.span()?.start)
}

pub(super) fn list_spans(text: &str, pointer: &Pointer) -> Option<ListSpans> {
    let document = Document::parse(text).ok()?;
    let list = find(document.as_item(), &keys_of(pointer))?.as_array()?;
    let items = list.iter().map(toml_edit::Value::span).collect::<Option<_>>()?;
    Some(ListSpans { whole: list.span()?, items })
}

pub(super) fn set(text: &str, pointer: &Pointer, value: &Value) -> Option<String> {
    let value = value.serialize(ValueSerializer::new()).ok()?;
    let keys = keys_of(pointer);
    match pointer.0.last()? {
        Segment::Key(_) => set_key(text, &keys, value),
        Segment::Index(_) => edit_list(text, &keys, |list| list.push(value)),
    }
}

pub(super) fn remove(text: &str, pointer: &Pointer) -> Option<String> {
    let keys = keys_of(pointer);
    if let Segment::Index(index) = *pointer.0.last()? {
        return edit_list(text, &keys, |list| _ = list.remove(index));
    }
    let document = Document::parse(text).ok()?;
    let (key, way) = keys.split_last()?;
    let Some(table) = find(document.as_item(), way)?.as_table() else {
        return rewritten(text, way, |table| _ = table.remove(key));
    };
    let mut lines = Vec::new();
    add_lines(text, table, key, &mut lines);
    lines.sort_by_key(|lines| lines.start);
    let mut text = text.to_owned();
    lines.into_iter().rev().for_each(|lines| text.replace_range(lines, ""));
    Some(text)
}

/// Herald edits nothing inside a list's items.
fn keys_of(pointer: &Pointer) -> Vec<&str> {
    pointer.0.iter().map_while(Segment::as_key).collect()
}

fn find<'a>(top: &'a Item, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(top, |item, key| item.get(key))
}

fn set_key(text: &str, keys: &[&str], value: toml_edit::Value) -> Option<String> {
    let document = Document::parse(text).ok()?;
    let (top, (key, way)) = (document.as_item(), keys.split_last()?);
    let spliced = |span: Range<usize>, new: String| {
        Some(format!("{}{new}{}", &text[..span.start], &text[span.end..]))
    };
    if let Some(old) = find(top, keys) {
        return spliced(old.as_value()?.span()?, value.to_string());
    }
    let is_inline = |depth| find(top, &way[..depth]).is_some_and(Item::is_value);
    let insert = |table: &mut dyn TableLike| _ = table.insert(key, value.clone().into());
    match find(top, way).and_then(Item::as_table) {
        Some(table) if has_header(table) => {
            let values = table.get_values();
            let spans = values.iter().filter_map(|(_, value)| value.span());
            let last = spans.max_by_key(|span| span.end).or_else(|| table.span())?;
            let line = &text[whole_lines(text, last.clone())];
            let indent = &line[..line.len() - line.trim_start().len()];
            let end = last.end + text[last.end..].lines().next().map_or(0, str::len);
            spliced(end..end, format!("\n{indent}{key} = {value}"))
        }
        Some(table) if table.is_dotted() => rewritten(text, way, insert),
        _ if (1..=way.len()).any(is_inline) => rewritten(text, way, insert),
        _ => Some(format!("{text}{}{}", gap_after(text), rewritten("", way, insert)?)),
    }
}

fn edit_list(text: &str, keys: &[&str], edit: impl FnOnce(&mut Array)) -> Option<String> {
    let document: DocumentMut = text.parse().ok()?;
    let mut list = match find(document.as_item(), keys) {
        Some(list) => list.as_array()?.clone(),
        None => Array::new(),
    };
    edit(&mut list);
    list.decor_mut().clear();
    set_key(text, keys, list.into())
}

fn has_header(table: &Table) -> bool {
    !table.is_implicit() && !table.is_dotted()
}

fn gap_after(text: &str) -> &'static str {
    match text.lines().next_back() {
        Some(_) if !text.ends_with('\n') => "\n\n",
        Some(last) if !last.trim().is_empty() => "\n",
        _ => "",
    }
}

/// The lines that make up a key and all that is under it. Comments between them are not among them.
fn add_lines(text: &str, parent: &Table, key: &str, lines: &mut Vec<Range<usize>>) {
    let tables = match parent.get(key) {
        Some(Item::Table(table)) => vec![table],
        Some(Item::ArrayOfTables(tables)) => tables.iter().collect(),
        value => {
            lines.extend(value.and_then(Item::span).map(|span| whole_lines(text, span)));
            return;
        }
    };
    for table in tables {
        if let Some(span) = table.span().filter(|_| has_header(table)) {
            let mut header = whole_lines(text, span.start..span.start);
            // The blank line that sets a table apart goes with it.
            let before = &text[..header.start];
            let blank = ["\n\n", "\n\r\n"].into_iter().find(|blank| before.ends_with(blank));
            header.start -= blank.map_or(0, |blank| blank.len() - 1);
            lines.push(header);
        }
        table.iter().for_each(|(key, _)| add_lines(text, table, key, lines));
    }
}

fn whole_lines(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1)
}

/// Makes the tables on the way.
fn rewritten(text: &str, way: &[&str], edit: impl FnOnce(&mut dyn TableLike)) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for key in way {
        if !table.contains_key(key) {
            let mut new = Table::new();
            new.set_implicit(true);
            table.insert(key, new.into());
        }
        table = table.get_mut(key)?.as_table_like_mut()?;
    }
    edit(table);
    Some(document.to_string())
}
