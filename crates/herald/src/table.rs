//! Lists as a person reads them.

use std::io::Write;

use herald_api::Time;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::Value;
use tabwriter::TabWriter;

use crate::output::harmless;

const WIDEST_CELL: usize = 48;

/// Columns under their headings or, with no rows, `if_empty`.
pub(crate) fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
    if_empty: &str,
) -> String {
    let mut rows = rows.into_iter().peekable();
    if rows.peek().is_none() {
        return if_empty.to_owned();
    }
    let mut aligned = TabWriter::new(Vec::new()).padding(2);
    for row in [headings.map(str::to_owned)].into_iter().chain(rows) {
        // The last cell pushes no other aside, and may be an id that is to be copied.
        let widest = |column| if column + 1 == N { usize::MAX } else { WIDEST_CELL };
        let cells: Vec<_> =
            row.iter().enumerate().map(|(column, text)| cell(text, widest(column))).collect();
        _ = writeln!(aligned, "{}", cells.join("\t"));
    }
    let aligned = aligned.into_inner().unwrap_or_default();
    String::from_utf8_lossy(&aligned).lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn cell(text: &str, widest: usize) -> String {
    let text = harmless(text);
    let mut shown = text.chars();
    let mut cell: String = shown.by_ref().take(widest).collect();
    cell.extend(shown.next().map(|_| '…'));
    cell
}

pub(crate) fn local(time: Time) -> String {
    Timestamp::from(time).to_zoned_datetime(TimeZone::system()).strftime("%b %e %H:%M").to_string()
}

/// A table of JSON objects, with a heading and a key for each column. A list shows its length.
pub(crate) fn documents<const N: usize>(
    columns: [(&str, &str); N],
    documents: &[Value],
    if_empty: &str,
) -> String {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.len().to_string(),
        other => other.to_string(),
    };
    let rows = documents.iter().map(|document| columns.map(|(_, key)| cell(&document[key])));
    table(columns.map(|(heading, _)| heading), rows, if_empty)
}
