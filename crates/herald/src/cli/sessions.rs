//! `herald status`, `herald away` and `herald back`.

use herald_api::{
    GetPresence, ListSessions, Presence, PresenceMode, Session, SessionState, SetPresence, Time,
    spell_duration,
};
use herald_client::Client;
use jiff::Timestamp;
use serde_json::json;

use super::{list, reply_to};
use crate::failure::Failure;
use crate::output::{print, print_json_line};
use crate::table::table;

pub(super) fn status(client: &Client, as_json: bool) -> Result<(), Failure> {
    let sessions = reply_to(client, &ListSessions::default())?.sessions;
    let presence = reply_to(client, &GetPresence::default())?;
    if as_json {
        let count = |state| sessions.iter().filter(|session| session.state == state).count();
        return print_json_line(&json!({
            "waiting": count(SessionState::Waiting),
            "working": count(SessionState::Working),
            "presence": presence,
            "sessions": sessions,
        }));
    }
    let headings = ["STATE", "FOR", "AGENT", "PROJECT", "ASKS"];
    let if_none = "No agent is running. 'herald setup' connects your clients.";
    print(table(headings, sessions.into_iter().map(row), if_none))?;
    presence.reason.iter().try_for_each(|_| print(format!("\n{}", in_words(&presence))))
}

fn row(session: Session) -> [String; 5] {
    let project = session.whereabouts().unwrap_or_default();
    let asks = session.question.map(|question| question.title).unwrap_or_default();
    [session.state.to_string(), age(session.since), session.agent, project, asks]
}

fn age(since: Time) -> String {
    spell_duration(Timestamp::now().duration_since(since.into()).try_into().unwrap_or_default())
}

pub(super) fn set_presence(client: &Client, mode: PresenceMode) -> Result<(), Failure> {
    list(client, SetPresence::new(mode), |presence| in_words(&presence))
}

fn in_words(presence: &Presence) -> String {
    let Some(reason) = &presence.reason else { return "You are present.".to_owned() };
    format!("You count as away: {}.", reason.in_words())
}
