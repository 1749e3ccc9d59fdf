//! Herald's own questions with made-up subjects, so that an author can see them in a template.

use herald_api::consent::{Consent, Grant, Subject};
use herald_api::operation::decode;
use herald_api::{AppId, Error, limits};
use serde::Deserialize;
use serde_json::{Value, json};

const FIELD: &str = "confirmation";

#[derive(Deserialize)]
struct Confirmation {
    kind: Kind,
    name: Option<String>,
    command: Option<String>,
    template: Option<String>,
    others: Option<Others>,
    replaces: Option<String>,
    host: Option<String>,
    url: Option<String>,
    code: Option<String>,
    label: Option<String>,
    message: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Command,
    Script,
    Shortcut,
    TemplateCommand,
    CallbackHost,
    ConnectorConsent,
    DestructiveAction,
    RemindersError,
    RemindersDenied,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text or a list of text")]
enum Others {
    One(String),
    Many(Vec<String>),
}

/// From a kind, or an object with `kind`.
pub(crate) fn sample_consent(asked: Value, app: &AppId) -> Result<Consent, Error> {
    let asked = if asked.is_string() { json!({"kind": asked}) } else { asked };
    if asked.to_string().len() > limits::STRUCTURE {
        return Err(Error::too_large(FIELD, limits::STRUCTURE));
    }
    let it: Confirmation = decode::from_value(asked, FIELD)?;
    let or = |given: &Option<String>, sample: &str| given.as_deref().unwrap_or(sample).to_owned();
    let (name, host) = (or(&it.name, app.as_str()), or(&it.host, "hooks.example.com"));
    let url = or(&it.url, &format!("https://{host}/herald"));
    let command = Subject::captioned("Command", or(&it.command, "make deploy"));
    let captioned = |caption, sample| Subject::captioned(caption, or(&it.command, sample));
    let notice = |question: &str, sample| Consent {
        question: question.to_owned(),
        notes: vec![or(&it.message, sample)],
        ..Consent::default()
    };
    Ok(match it.kind {
        Kind::Command => Consent::app_code(&name, command),
        Kind::Script => Consent::app_code(&name, captioned("Script", "deploy.sh")),
        Kind::Shortcut => Consent::app_code(&name, captioned("Shortcut", "Log a build")),
        Kind::TemplateCommand => {
            let others = match it.others {
                None => Vec::new(),
                Some(Others::One(code)) => vec![code],
                Some(Others::Many(codes)) => codes,
            };
            let others = others.into_iter().map(|it| Subject::captioned("Command", it)).collect();
            let template = or(&it.template, "example");
            Consent::template_code(&template, command, others, it.replaces.as_deref())
        }
        Kind::CallbackHost => Consent::callback_host(&name, &host, &url),
        Kind::ConnectorConsent => Consent {
            question: format!("Let {name} send notifications from {host}?"),
            subjects: vec![
                Subject::new(url),
                Subject::captioned("Code", or(&it.code, "WXYZ-1234")),
            ],
            offers: vec![(Grant::Once, "Allow".to_owned())],
            ..Consent::default()
        },
        Kind::DestructiveAction => Consent::destructive(&or(&it.label, "Delete")),
        Kind::RemindersError => notice("The reminder was not added", "No program takes to-dos."),
        Kind::RemindersDenied => notice("Reminders are not allowed", "Herald may not add to-dos."),
    })
}
