//! A to-do in the default list of Apple's Reminders, filed through `osascript`.

use std::collections::HashSet;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use herald_api::link::Link;
use herald_core::ToDo;
use herald_system::locking::lock;
use serde_json::{Value, json};

use super::{Due, due_and_notes, uid};
use crate::actions::opener;
use crate::actions::process::{self, Patience};

/// At the first press, macOS asks the person whether Herald may, and waits for the answer.
const PATIENCE: Patience = Patience { limit: Duration::from_secs(120), grace: Duration::ZERO };
/// `errAEEventNotPermitted`, as `osascript` prints it.
const NOT_PERMITTED: &str = "(-1743)";

/// Its one argument is JSON, so a sender's text is never part of the script.
const SCRIPT: &str = "function run(words) {
    const reminders = Application('com.apple.reminders');
    const revive = (key, value) => (key.endsWith('Date') ? new Date(value) : value);
    reminders.defaultList.reminders.push(reminders.Reminder(JSON.parse(words[0], revive)));
}";

/// The to-dos that have been filed.
#[derive(Default)]
pub(super) struct Reminders(Mutex<HashSet<String>>);

impl Reminders {
    /// A second press opens Reminders. Blocks.
    pub(super) fn file(&self, to_do: &ToDo) -> Result<(), String> {
        if lock(&self.0).contains(&uid(to_do)) {
            let mut open = Command::new("/usr/bin/open");
            open.args(["-b", "com.apple.reminders"]);
            return opener::launch("Reminders", open);
        }
        let (mut command, mut output) = (Command::new("/usr/bin/osascript"), Vec::new());
        command.args(["-l", "JavaScript", "-e", SCRIPT]).arg(properties(to_do).to_string());
        command.stdin(Stdio::null());
        let status = process::run(command, PATIENCE, &mut output)
            .map_err(|error| format!("could not start osascript: {error}"))?
            .ok_or("Reminders did not answer")?;
        if !status.success() {
            return Err(reason_in(&String::from_utf8_lossy(&output)));
        }
        lock(&self.0).insert(uid(to_do));
        Ok(())
    }
}

/// Named as in Reminders' scripting dictionary, which has no place for a link but the notes.
fn properties(to_do: &ToDo) -> Value {
    let (due, mut notes) = due_and_notes(to_do);
    notes.extend(to_do.url.as_deref().and_then(Link::parse).map(|link| link.as_str().to_owned()));
    let mut properties = json!({"name": to_do.title, "body": notes.join("\n")});
    // JavaScript reads a time with no zone as local, but a bare date as UTC.
    let due = due.map(|due| match due {
        Due::Moment(moment) => ("dueDate", moment.strftime("%FT%TZ")),
        Due::LocalTime(time) => ("dueDate", time.strftime("%FT%T")),
        Due::Day(day) => ("alldayDueDate", day.strftime("%FT00:00:00")),
    });
    if let Some((key, date)) = due {
        properties[key] = date.to_string().into();
    }
    properties
}

fn reason_in(complaint: &str) -> String {
    if complaint.contains(NOT_PERMITTED) {
        return "allow Herald to control Reminders in System Settings > Privacy & Security > Automation".to_owned();
    }
    format!("Reminders refused: {}", complaint.rsplit("Error: ").next().unwrap_or_default().trim())
}

#[cfg(test)]
mod tests {
    use herald_core::Key;

    use super::*;

    #[test]
    fn a_due_date_keeps_its_kind() {
        for (due, key, value) in [
            ("2027-03-14T09:05:00+01:00", "dueDate", "2027-03-14T08:05:00Z"),
            ("2027-03-14T09:05", "dueDate", "2027-03-14T09:05:00"),
            ("2027-03-14", "alldayDueDate", "2027-03-14T00:00:00"),
            ("after lunch", "body", "Due: after lunch"),
        ] {
            let to_do = ToDo {
                key: Key { app: "ci".into(), id: "1".into() },
                title: "Pay".into(),
                due: Some(due.into()),
                notes: None,
                url: None,
            };
            assert_eq!(properties(&to_do)[key], value);
        }
    }

    #[test]
    fn a_refusal_says_where_to_allow_it() {
        let reason = |error| reason_in(&format!("execution error: Error: Error: {error}\n"));
        assert!(reason("An error occurred. (-1743)").ends_with("Privacy & Security > Automation"));
        assert_eq!(
            reason("Can't get object. (-1728)"),
            "Reminders refused: Can't get object. (-1728)"
        );
    }
}
