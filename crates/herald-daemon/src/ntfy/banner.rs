//! From ntfy's message to Herald's notification.

use herald_api::limits::{self, excerpt};
use herald_api::link::Link;
use herald_api::template::switches::PLAIN_TEXT;
use herald_api::{AppId, Button, Callback, Notification, sound};
use serde_json::{Map, json};

use super::actions::Action;
use super::message::{Attachment, Message, file_name_in};

const PICTURE_EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff"];
const NO_LINK: &str = "Herald opens only http, https and mailto links";

/// Also says what it left out, and why.
pub(super) fn of(message: &Message, app: AppId, is_confined: bool) -> (Notification, Vec<String>) {
    let mut warnings = Vec::new();
    let mut leave_out =
        |what: &str, why: &str| warnings.push(format!("{what} was left out: {why}"));

    let emoji: String = message.tags.iter().filter_map(|tag| emoji_for(tag)).collect();
    let title = format!("{emoji} {}", message.title.as_ref().unwrap_or(&message.topic));
    let mut fitted = |what: &str, text: &str, most: usize| {
        if text.len() > most {
            leave_out(&format!("the end of the {what}"), &format!("Herald keeps {most} bytes"));
        }
        limits::cut(text, most)
    };
    let mut notification =
        Notification::new(app, fitted("title", title.trim_start(), limits::TITLE));
    // With a title of its own, nothing else on the banner would say where it came from.
    let topic = message.title.as_ref().map(|_| message.topic.as_str());
    let words = message.tags.iter().map(String::as_str).filter(|tag| emoji_for(tag).is_none());
    let tags = Some(Vec::from_iter(words).join(", ")).filter(|tags| !tags.is_empty());
    let subtitle = Vec::from_iter(topic.into_iter().chain(tags.as_deref())).join(" · ");
    notification.subtitle = Some(subtitle).filter(|it| !it.is_empty());
    notification.body =
        message.message.as_deref().map(|text| fitted("message", text, limits::BODY));
    notification.metadata = Some(Map::from_iter([
        ("topic".to_owned(), json!(message.topic)),
        ("tags".to_owned(), json!(message.tags)),
        (PLAIN_TEXT.to_owned(), json!(!message.is_markdown())),
    ]));
    set_priority(&mut notification, message.priority_name());

    notification.url = message.click.clone();
    if notification.url.take_if(|url| Link::parse(url).is_none()).is_some() {
        leave_out("click", NO_LINK);
    }
    let attached = message.attachment.as_ref();
    notification.image = match attached {
        Some(Attachment { url: None, .. }) => None,
        _ => attached.and_then(picture_in).or(message.icon.clone()),
    };
    if notification.image.take_if(|_| is_confined).is_some() {
        leave_out("the picture", "a sender token cannot have Herald fetch one; upload it");
    }

    let mut buttons = Vec::new();
    for action in &message.actions {
        match button_for(action, is_confined) {
            Ok(button) => buttons.push(button),
            Err(reason) => leave_out(&format!("the action {:?}", excerpt(&action.label)), reason),
        }
    }
    if let Some(Attachment { name, url: Some(url) }) = attached {
        let mut button = Button::link(format!("Open {}", excerpt(name)), url);
        button.keep_open = Some(true);
        buttons.push(button);
    }
    notification.buttons = Some(buttons).filter(|buttons| !buttons.is_empty());
    (notification, warnings)
}

fn emoji_for(tag: &str) -> Option<&'static str> {
    emojis::get_by_shortcode(tag).map(emojis::Emoji::as_str)
}

/// The usual priority leaves everything to the app's settings.
fn set_priority(notification: &mut Notification, name: Option<&str>) {
    notification.priority = name.map(str::to_owned);
    if let Some("min" | "low") = name {
        notification.sound = Some(sound::NONE.to_owned());
    }
    match name {
        Some("min") => notification.persistent = Some(false),
        Some("high" | "urgent") => {
            (notification.persistent, notification.timeout) = (Some(true), Some(0.0))
        }
        _ => {}
    }
}

/// Judged by its name, so that an archive is not downloaded only to be thrown away.
fn picture_in(Attachment { name, url }: &Attachment) -> Option<String> {
    let is_picture = |name: &str| {
        let extension = name.rsplit_once('.').unwrap_or_default().1;
        PICTURE_EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(extension))
    };
    url.clone()
        .filter(|url| is_picture(name) || file_name_in(url).is_some_and(|it| is_picture(&it)))
}

fn button_for(action: &Action, is_confined: bool) -> Result<Button, &'static str> {
    let mut button = Button::new(&action.label);
    button.keep_open = (!action.clear).then_some(true);
    match action.action.as_str() {
        "view" if Link::parse(&action.url).is_none() => return Err(NO_LINK),
        "view" => button.url = Some(action.url.clone()),
        "http" if is_confined => return Err("a sender token cannot have Herald send requests"),
        "http" => {
            let mut callback = Callback::default();
            (callback.url, callback.method) =
                (Some(action.url.clone()), Some(action.method.clone()));
            callback.headers = Some(action.headers.clone()).filter(|it| !it.is_empty());
            callback.body = Some(action.body.clone()).filter(|it| !it.is_empty());
            button.callback = Some(callback);
        }
        _ => return Err("Herald has only view and http actions"),
    }
    Ok(button)
}
