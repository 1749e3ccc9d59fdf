//! Each field of a payload, declared once for its check and its schema.

use super::rules::Rule::{self, *};
use crate::limits;

pub(super) struct Field {
    pub(super) name: &'static str,
    pub(super) rule: Rule,
    pub(super) description: &'static str,
}

const fn field(name: &'static str, rule: Rule, description: &'static str) -> Field {
    Field { name, rule, description }
}

pub(super) const SPOKEN_TEXT: Rule = Text(limits::SPOKEN_TEXT);
const VOICE: Field = field("voice", Word(40, "_"), "Such as af_heart. Implies speech.");
const SPEED: Field = field("speed", Number(0.5, 2.0), "Of the speech, which it implies.");

#[rustfmt::skip]
pub(super) const FIELDS: &[Field] = &[
    field("notificationId", Word(128, "._:-"), "Your id for it. A repeat within 24 hours shows nothing, so retries are safe. Default: a new one."),
    field("title", Text(200), "One line."),
    field("subtitle", Text(200), "A second line."),
    field("body", Text(8000), "Markdown links and emphasis are drawn."),
    field("status", Badge, "One word for the badge, such as done, failed or question."),
    field("project", Text(100), "What you are working on."),
    field("session", Text(100), "Which of your sessions this is."),
    field("task", Text(100), "The task in hand."),
    field("tool", Text(100), "The tool concerned."),
    field("duration", TextOrNumber(40), "How long it took, such as 4m 12s."),
    field("link", Https, "Adds an Open link button."),
    field("group", Text(100), "Notifications of one group stack."),
    field("priority", Among(&["low", "normal", "high", "urgent"]), "urgent breaks quiet hours, if the person lets you."),
    field("speak", Speak, "true says the title and body aloud; or give other text, or the details."),
    field("expectReply", Switch, "Says that you will wait for a reply. Every banner takes one."),
    field("allowVoiceReply", Switch, "false removes the Record button."),
    field("persistent", Switch, "true keeps the banner up whatever timeoutSeconds says."),
    field("timeoutSeconds", Number(1.0, 3600.0), "Closes the banner after so long. Default: it stays."),
    field("sound", Word(40, " ._-"), "A name such as Glass, or default, or none."),
    VOICE,
    SPEED,
    field("presentation", Among(&["banner", "voice", "both"]), "voice and both imply speech."),
    field("icon", Icon, "The picture beside your banners: an https URL, or a base64 data:image URI of at most 256 KB."),
    field("imageURL", Https, "A picture to show."),
    field("tags", Tags, "Short labels."),
    field("choices", Choices, "Makes it a question that one press answers."),
];

pub(super) const SPEAK_FIELDS: &[Field] = &[
    field("text", SPOKEN_TEXT, "Default: the title, then the body."),
    VOICE,
    SPEED,
    field("lang", Language, "Such as de-de."),
];
