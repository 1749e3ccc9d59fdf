//! The rows of one page, with those that share an app and a `group` folded together.

use herald_api::person::HistoryRow;
use herald_api::{AppId, DismissAll};
use maud::{Markup, html};
use serde_json::json;

use super::row::Row;
use crate::button::{Button, Look};
use crate::controls::menu;
use crate::faces::Faces;
use crate::icon::icon;
use crate::visit::Visit;
use crate::words::counted;

pub(super) fn list(rows: &[HistoryRow], faces: &Faces, visit: &Visit<'_>) -> Markup {
    html! {
        ul.plain-list.records {
            @for members in fold(rows) {
                @let drawn = html! { @for row in &members { (Row { row, faces, visit }) } };
                @match group_of(members[0]).filter(|_| members.len() > 1) {
                    Some(name) => (group(name, &members, drawn, faces)),
                    None => (drawn),
                }
            }
        }
    }
}

fn group_of(HistoryRow { record, .. }: &HistoryRow) -> Option<(&AppId, &str)> {
    Some((&record.app, record.notification.group.as_deref().filter(|it| !it.is_empty())?))
}

/// A group stands where its newest member would.
fn fold(rows: &[HistoryRow]) -> Vec<Vec<&HistoryRow>> {
    let mut folded: Vec<Vec<_>> = Vec::new();
    for row in rows {
        let is_its_group = |members: &&mut Vec<&HistoryRow>| {
            group_of(row).is_some_and(|group| group_of(members[0]) == Some(group))
        };
        match folded.iter_mut().find(is_its_group) {
            Some(members) => members.push(row),
            None => folded.push(vec![row]),
        }
    }
    folded
}

fn group(
    (app, name): (&AppId, &str),
    members: &[&HistoryRow],
    rows: Markup,
    faces: &Faces,
) -> Markup {
    let unread = members.iter().filter(|row| row.record.dismissed_at.is_none()).count();
    let mut dismissal = DismissAll::default();
    (dismissal.app, dismissal.group) = (Some(app.clone()), Some(name.to_owned()));
    let entries = html! {
        (Button::calling("Dismiss unread", &dismissal).icon("check").disabled_if(unread == 0))
        (Button::commanding("Delete group", "delete-group").icon("trash").look(Look::Danger))
    };
    html! {
        li.record-group data-key=(json!({"app": app, "group": name})) data-has-menu {
            (menu(&format!("More for the group {name}"), entries))
            details {
                summary {
                    (icon("chevron-right"))
                    (faces.icon(app))
                    bdi.clipped { b { (name) } }
                    span.count { (counted(members.len() as u64, "notification", "notifications")) }
                    @if unread > 0 { span.count.is-unread { (unread) span.unseen { " unread" } } }
                }
                ul.plain-list { (rows) }
            }
        }
    }
}
