//! The reminder button: an iCalendar to-do (RFC 5545), handed to the desktop's calendar.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use herald_api::link::Link;
use herald_api::scene::Slot;
use herald_core::{Input, ToDo};
use jiff::Timestamp;
use jiff::civil::DateTime;
use sha2::{Digest, Sha256};

use crate::actions::opener;
use crate::engine::Engine;
use crate::folder::{self, ReadableBy};

/// An opener that is still running by then has found a program.
const TIME_TO_FAIL: Duration = Duration::from_secs(2);
const LONGEST_LINE: usize = 75;
const UTC: &str = "%Y%m%dT%H%M%SZ";

pub(crate) struct Reminders {
    folder: PathBuf,
}

impl Reminders {
    pub(crate) fn new(support: &Path) -> Self {
        let reminders = Self { folder: support.join("reminders") };
        reminders.clear();
        reminders
    }

    /// Calendars keep their own copies, and another press writes the file again.
    pub(crate) fn clear(&self) {
        _ = fs::remove_dir_all(&self.folder);
    }

    pub(crate) fn file(&self, to_do: ToDo, slot: Slot, engine: &Engine) {
        let folder = self.folder.clone();
        opener::in_background(slot, engine, move || {
            let path = folder.join(uid(&to_do)).with_extension("ics");
            let text = calendar(&to_do, Timestamp::now());
            folder::create_private_folder(&folder)
                .and_then(|()| folder::write_whole(&path, text.as_bytes(), ReadableBy::Owner))
                .map_err(|error| format!("could not save the reminder: {error}"))?;
            let is_open = opener::open_file(path.as_os_str(), TIME_TO_FAIL);
            is_open
                .then_some(Input::Filed(slot))
                .ok_or("no program opens calendar (.ics) files".to_owned())
        });
    }
}

/// The same for a second press, so that the calendar does not file it twice.
fn uid(ToDo { key, title, due, .. }: &ToDo) -> String {
    let identity = serde_json::json!([key.app, key.id, title, due]).to_string();
    hex::encode(&Sha256::digest(identity)[..16])
}

fn calendar(to_do: &ToDo, now: Timestamp) -> String {
    let due = to_do.due.as_deref().map(|text| due_line(text.trim()).ok_or(text));
    // A date that cannot be read is still worth showing to the person.
    let unread_due =
        due.as_ref().and_then(|it| it.as_ref().err()).map(|text| format!("Due: {text}"));
    let notes: Vec<_> = unread_due.into_iter().chain(to_do.notes.clone()).collect();
    let lines = [
        Some("BEGIN:VCALENDAR".to_owned()),
        Some("VERSION:2.0".to_owned()),
        Some("PRODID:-//Herald//EN".to_owned()),
        Some("BEGIN:VTODO".to_owned()),
        Some(format!("UID:{}", uid(to_do))),
        Some(format!("DTSTAMP:{}", now.strftime(UTC))),
        Some(format!("SUMMARY:{}", escape(&to_do.title))),
        (!notes.is_empty()).then(|| format!("DESCRIPTION:{}", escape(&notes.join("\n")))),
        to_do.url.as_deref().and_then(Link::parse).map(|link| format!("URL:{}", link.as_str())),
        due.and_then(Result::ok),
        Some("END:VTODO".to_owned()),
        Some("END:VCALENDAR".to_owned()),
    ];
    lines.into_iter().flatten().map(|line| fold(&line)).collect()
}

fn due_line(text: &str) -> Option<String> {
    if let Ok(moment) = text.parse::<Timestamp>() {
        return Some(format!("DUE:{}", moment.strftime(UTC)));
    }
    let local: DateTime = text.parse().ok()?;
    let has_time = text.contains(['T', 't', ' ']);
    Some(
        local
            .strftime(if has_time { "DUE:%Y%m%dT%H%M%S" } else { "DUE;VALUE=DATE:%Y%m%d" })
            .to_string(),
    )
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '\n' => escaped.push_str("\\n"),
            '\\' | ';' | ',' => escaped.extend(['\\', character]),
            _ if character.is_control() => {}
            _ => escaped.push(character),
        }
    }
    escaped
}

fn fold(mut line: &str) -> String {
    let mut folded = String::new();
    // A continuation spends one byte on its space.
    while line.len() >= LONGEST_LINE {
        let (head, rest) = line.split_at(line.floor_char_boundary(LONGEST_LINE - 1));
        folded.extend([head, "\r\n "]);
        line = rest;
    }
    folded + line + "\r\n"
}

#[cfg(test)]
mod tests {
    use herald_core::Key;

    use super::*;

    fn lines(title: &str, due: &str) -> Vec<String> {
        let key = Key { app: "ci".into(), id: "1".into() };
        let to_do =
            ToDo { key, title: title.into(), due: Some(due.into()), notes: None, url: None };
        let text = calendar(&to_do, Timestamp::UNIX_EPOCH);
        assert!(text.split("\r\n").all(|line| line.len() <= LONGEST_LINE));
        text.replace("\r\n ", "").lines().map(str::to_owned).collect()
    }

    #[test]
    fn a_due_date_keeps_its_kind() {
        for (due, line) in [
            ("2027-03-14T09:05:00+01:00", "DUE:20270314T080500Z"),
            ("2027-03-14T09:05", "DUE:20270314T090500"),
            ("2027-03-14", "DUE;VALUE=DATE:20270314"),
            ("after lunch", "DESCRIPTION:Due: after lunch"),
        ] {
            assert_eq!(lines("Pay", due)[7], line);
        }
    }

    #[test]
    fn a_senders_text_stays_text() {
        let title = format!("{}\r\nEND:VTODO; a, b\\", "é".repeat(90));
        let expected = format!(r"SUMMARY:{}\nEND:VTODO\; a\, b\\", "é".repeat(90));
        assert_eq!(lines(&title, "2027-03-14")[6], expected);
    }
}
