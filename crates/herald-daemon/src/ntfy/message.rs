//! A message as ntfy describes one, which is also the reply to its sender.

use herald_api::Time;
use herald_api::limits::excerpt;
use herald_api::link::Endpoint;
use herald_core::Now;
use herald_render::picture;
use serde::Serialize;
use url::Url;

use super::actions::{self, Action};
use super::delay;
use super::fields::{self, Field, Fields};
use super::refusal::{self, Refusal};

const LONGEST_NAME: usize = 64;
const PRIORITIES: [&str; 5] = ["min", "low", "default", "high", "urgent"];
const MARKDOWN: &str = "text/markdown";
/// What an ntfy server says unless it is told otherwise. History goes by its own cap.
const CACHED_SECONDS: i64 = 12 * 3600;

#[derive(Debug, Default, Serialize)]
pub(super) struct Message {
    pub(super) id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sequence_id: Option<String>,
    /// In Unix seconds: when it is due.
    pub(super) time: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) expires: Option<i64>,
    pub(super) event: &'static str,
    pub(super) topic: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) priority: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) tags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) click: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) icon: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) actions: Vec<Action>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) attachment: Option<Attachment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) content_type: Option<&'static str>,
    /// Herald's own: what it left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(super) struct Attachment {
    pub(super) name: String,
    /// An upload has none, since Herald serves no files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) url: Option<String>,
}

impl Message {
    /// Gives the time that it is delayed until.
    pub(super) fn read(&mut self, fields: &Fields, now: &Now) -> Result<Option<Time>, Refusal> {
        refuse_what_herald_lacks(fields)?;
        let text = |field| fields.get(field).map(str::to_owned);
        if let (None, Some(id)) = (&self.sequence_id, text(fields::SEQUENCE_ID)) {
            check_name("sequence_id", &id, refusal::SEQUENCE_ID)?;
            self.sequence_id = Some(id);
        }
        (self.title, self.message) = (text(fields::TITLE), text(fields::MESSAGE));
        self.priority = fields.get(fields::PRIORITY).map(priority).transpose()?;
        let tags = fields.get(fields::TAGS).unwrap_or_default().split(',').map(str::trim);
        self.tags = tags.filter(|tag| !tag.is_empty()).map(str::to_owned).collect();
        self.click = text(fields::CLICK);
        self.icon = web_address(fields, fields::ICON, refusal::ICON)?;
        self.attachment = web_address(fields, fields::ATTACH, refusal::ATTACH)?.map(|url| {
            let name = text(fields::FILENAME).or_else(|| file_name_in(&url));
            Attachment { name: name.unwrap_or_else(|| "attachment".to_owned()), url: Some(url) }
        });
        let actions = fields.get(fields::ACTIONS).map_or(Ok(Vec::new()), actions::parse);
        self.actions = actions.map_err(|it| Refusal::new(refusal::ACTIONS, "actions", it))?;
        let is_markdown = fields.get(fields::MARKDOWN).and_then(fields::boolean) == Some(true);
        self.content_type = is_markdown.then_some(MARKDOWN);

        let due = fields.get(fields::DELAY).map(|delay| delay::due(delay, now)).transpose()?;
        self.time = due.unwrap_or(now.wall).epoch_millis() / 1000;
        (self.event, self.expires) = ("message", Some(self.time + CACHED_SECONDS));
        Ok(due)
    }

    /// Takes the body as the message, or as an upload. True if it is a picture.
    pub(super) fn read_body(&mut self, body: &[u8], name: Option<&str>) -> Result<bool, Refusal> {
        let is_upload = self.attachment.is_none();
        let text = str::from_utf8(body).ok().filter(|text| !text.contains('\0')).map(str::trim);
        let mut is_picture = false;
        match (text, name.filter(|_| is_upload)) {
            (Some(""), _) => {}
            (Some(text), None) => self.message = Some(text.to_owned()),
            // Herald keeps no files, but it can show what this one says.
            (Some(text), Some(name)) => {
                let said = self.message.take().map(|it| it + "\n\n").unwrap_or_default();
                self.message = Some(format!("{said}{name}:\n{text}"));
            }
            (None, _) if !is_upload => {
                return Err(Refusal::new(refusal::NOT_TEXT, "message", "send UTF-8 text"));
            }
            (None, name) => {
                let remedy = "Herald keeps no files; send UTF-8 text or a picture, or put the \
                              file on a server and name it with Attach";
                let header = picture::inspect(body);
                let header = header.ok_or_else(|| Refusal::new(refusal::UPLOAD, "body", remedy))?;
                let name =
                    name.map_or_else(|| format!("attachment.{}", header.extension), From::from);
                (self.attachment, is_picture) = (Some(Attachment { name, url: None }), true);
            }
        }
        self.message.get_or_insert_with(|| match &self.attachment {
            Some(attachment) => attachment.name.clone(),
            None => "triggered".to_owned(),
        });
        Ok(is_picture)
    }

    /// `None` for the usual one.
    pub(super) fn priority_name(&self) -> Option<&'static str> {
        PRIORITIES.get(self.priority?.checked_sub(1)?).copied().filter(|name| *name != "default")
    }

    pub(super) fn is_markdown(&self) -> bool {
        self.content_type == Some(MARKDOWN)
    }
}

/// For a topic or a sequence id.
pub(super) fn check_name(field: &str, name: &str, code: u32) -> Result<(), Refusal> {
    let is_allowed = |it: u8| it.is_ascii_alphanumeric() || matches!(it, b'-' | b'_');
    if (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(is_allowed) {
        return Ok(());
    }
    Err(Refusal::new(code, field, format!("use 1 to {LONGEST_NAME} of A-Z, a-z, 0-9, - and _")))
}

fn refuse_what_herald_lacks(fields: &Fields) -> Result<(), Refusal> {
    for (field, code, remedy) in [
        (fields::EMAIL, refusal::EMAIL, "Herald sends no e-mail; leave it out"),
        (fields::CALL, refusal::CALL, "Herald makes no calls; leave it out"),
        (
            fields::TEMPLATE,
            refusal::TEMPLATE,
            "Herald runs no Go templates; send the finished text",
        ),
    ] {
        if fields.get(field).is_some_and(|value| fields::boolean(value) != Some(false)) {
            return Err(Refusal::new(code, field.0, remedy));
        }
    }
    Ok(())
}

fn priority(text: &str) -> Result<usize, Refusal> {
    let name = if text.eq_ignore_ascii_case("max") { "urgent" } else { text };
    let named = PRIORITIES.iter().position(|it| it.eq_ignore_ascii_case(name)).map(|it| it + 1);
    named.or(text.parse().ok().filter(|it| (1..=PRIORITIES.len()).contains(it))).ok_or_else(|| {
        let remedy =
            format!("{:?} is not 1 to 5, or one of {}", excerpt(text), PRIORITIES.join(", "));
        Refusal::new(refusal::PRIORITY, "priority", remedy)
    })
}

/// Anything else would be taken for a file on this machine.
fn web_address(fields: &Fields, field: Field, code: u32) -> Result<Option<String>, Refusal> {
    let Some(address) = fields.get(field) else { return Ok(None) };
    match Endpoint::parse(address) {
        Some(address) => Ok(Some(address.as_str().to_owned())),
        None => Err(Refusal::new(code, field.0, "give an http or https address")),
    }
}

pub(super) fn file_name_in(address: &str) -> Option<String> {
    let url = Url::parse(address).ok()?;
    url.path_segments()?.next_back().filter(|name| !name.is_empty()).map(str::to_owned)
}
