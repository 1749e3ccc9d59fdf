//! What is sent on of a banner: its words and what it asks. No picture, button or metadata goes.

use herald_api::action::{Action, ActionKind};
use herald_api::limits;
use herald_api::link::Link;
use herald_api::markdown::{GUARD, blocks};
use herald_api::relay::phone::{Asks, Content, LARGEST_CONTENT};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::json;

use crate::banner::Banner;

pub(super) fn of(banner: &Banner) -> Content {
    let card = &banner.card;
    let question = banner.question.as_deref();
    let body = match question {
        Some(question) => question.body.clone(),
        None if card.is_literal() || card.is_plain_text() => banner.text("body"),
        None => banner.text("body").as_deref().map(without_markdown),
    };
    let link = banner.text("url").as_deref().and_then(Link::parse).map(|it| it.as_str().to_owned());
    let mut content = Content {
        id: card.id.clone(),
        sender: card.app_name.clone(),
        project: banner.text("project").filter(|it| *it != card.app_name).map(one_line),
        title: question.map_or_else(|| banner.title(), |it| it.title.clone()),
        subtitle: banner.text("subtitle"),
        body: body.map(without_controls),
        link: link.filter(|it| it.starts_with("http")),
        at: card.delivered_at.into(),
        expires_at: question.and_then(|it| it.expires_at),
        is_waiting: super::is_waited_on(banner),
        asks: asks(banner),
    };
    if matches!(content.asks, Some(Asks::Permission { .. }))
        && json!(content).to_string().len() > LARGEST_CONTENT
    {
        content.asks =
            Some(Asks::Permission { subjects: Vec::new(), notes: Vec::new(), can_allow: false });
    }
    content
}

fn asks(banner: &Banner) -> Option<Asks> {
    if let Some(consent) = banner.card.consent.as_deref().filter(|_| banner.is_permission()) {
        let (subjects, notes) = (consent.subjects.clone(), consent.notes.clone());
        return Some(Asks::Permission { subjects, notes, can_allow: true });
    }
    match banner.card.prompt.clone() {
        Some(it) => Some(Asks::Question {
            choices: it.choices,
            multiple: it.multiple,
            allow_text: it.allow_text,
        }),
        None => takes_plain_reply(banner).then(|| Asks::Question {
            choices: Vec::new(),
            multiple: false,
            allow_text: true,
        }),
    }
}

/// One that sets nothing off, and so needs no consent at the desk.
fn takes_plain_reply(banner: &Banner) -> bool {
    let calls_back = |it: &Action| it.reply.as_ref().is_some_and(|reply| reply.callback.is_some());
    banner.card.actions.iter().any(|it| it.kind == ActionKind::Reply && !calls_back(it))
}

/// A project comes from the metadata, where it may be of any length.
fn one_line(text: String) -> String {
    limits::excerpt(&text).to_owned()
}

/// A banner draws none, and in JSON each takes six bytes.
fn without_controls(text: String) -> String {
    text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "")
}

/// As a banner reads it: inline marks alone count, and none inside a fence.
fn without_markdown(markdown: &str) -> String {
    let lines = blocks(markdown).into_iter().flat_map(|(is_code, lines)| {
        lines.into_iter().map(if is_code { str::to_owned } else { without_inline_marks })
    });
    Vec::from_iter(lines).join("\n")
}

fn without_inline_marks(line: &str) -> String {
    let (mut text, mut address) = (String::new(), None);
    for event in Parser::new_ext(&format!("{GUARD}{line}"), Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(words) | Event::Code(words) | Event::InlineHtml(words) => text += &words,
            Event::Start(Tag::Link { dest_url, .. }) => address = Some(dest_url),
            Event::End(TagEnd::Link) => {
                let unsaid = address.take().filter(|it| !text.ends_with(&**it));
                text.extend(unsaid.map(|it| format!(" ({it})")));
            }
            _ => {}
        }
    }
    text.strip_prefix(GUARD).unwrap_or(&text).to_owned()
}
