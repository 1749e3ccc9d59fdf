//! The keys of actions, and of what holds or changes them.

use super::Range::{Any, AtLeast};
use super::Shape::{Anything, Bool, Delay, Object, OneOf, Shorthand, Text, Tokens, Whole};
use super::components::SYMBOL;
use super::{Record, Shape, key};
use crate::ButtonStyle;
use crate::action::ActionKind;

pub const STYLE: Shape = OneOf(ButtonStyle::WORDS);

#[rustfmt::skip]
pub static ACTION: Record = Record {
    name: "action",
    about: "What a press does. It needs an id or a label. Code runs only once the person allows it.",
    keys: &[
        key("id", Text, "Default: the label in lower case, with hyphens."),
        key("label", Tokens, "Default: the id."),
        key("kind", OneOf(ActionKind::WORDS), "Default: implied by reply, shortcut, script, command, callback, url, bundleId or path, in that order."),
        key("style", STYLE, "A destructive action asks before it runs.").or(r#""normal""#),
        key("symbol", Shorthand(&SYMBOL), "Beats the component's."),
        key("url", Tokens, "An http, https or mailto link. Values are percent-encoded."),
        key("callback", Object(&CALLBACK), "Where to report the press."),
        key("command", Text, "For the person's shell. Tokens are never filled: read $HERALD_FIELD_<KEY> or the JSON on stdin."),
        key("script", Text, "The name of a file in Herald's scripts folder."),
        key("shortcut", Text, "The name of a Shortcut."),
        key("input", Tokens, "Given to a script or Shortcut in place of the JSON."),
        key("bundleId", Text, "The application to open. Default: the app's own."),
        key("path", Text, "The application to open, by its path."),
        key("reply", Object(&REPLY), "How a reply is taken."),
        key("snoozeMinutes", Whole(Any), "1 to 10080. Without it, a menu of times."),
    ],
};

#[rustfmt::skip]
pub static RULE: Record = Record {
    name: "actionRule",
    about: "Changes the actions that match selects, or adds one.",
    keys: &[
        key("match", Text, "An id or a label in any case, or * for all."),
        key("hide", Bool, "Removes them."),
        key("relabel", Tokens, "Their new label."),
        key("style", Text, "normal, prominent, destructive or cancel; empty for none."),
        key("symbol", Shorthand(&SYMBOL), "Their new symbol; an empty name for none."),
        key("position", Whole(AtLeast(0.0)), "Where they go among the others, from 0."),
        key("add", Object(&ACTION), "An action of the template's own. It replaces one with the same id."),
    ],
};

#[rustfmt::skip]
pub static FOLLOW_UP: Record = Record {
    name: "followUp",
    about: "Runs one command, script, Shortcut or callback if the banner goes unanswered.",
    keys: &[
        key("after", Delay, "From when the banner is on screen: 5 to 604800 seconds."),
        key("actionRef", Text, "The id or label of an action. Give this or action."),
        key("action", Object(&ACTION), "An action of its own."),
        key("enabled", Bool, "False also turns off the notification's and the manifest's.").or("true"),
    ],
};

#[rustfmt::skip]
pub static BUTTON: Record = Record {
    name: "defaultButton",
    about: "A button as a notification writes it. With no effect, it closes the banner.",
    keys: &[
        key("label", Tokens, "What it says.").required(),
        key("kind", Text, "Optional: the other keys decide."),
        key("style", STYLE, "How it looks."),
        key("reply", Object(&REPLY), "Opens a text field."),
        key("callback", Object(&CALLBACK), "Reports the press."),
        key("url", Tokens, "Opens a link."),
        key("command", Text, "Runs a command."),
        key("script", Text, "Runs a script."),
        key("shortcut", Text, "Runs a Shortcut."),
        key("input", Tokens, "Given to the script or Shortcut."),
        key("openApp", Object(&OPEN_APP), "Opens an application."),
    ],
};

static CALLBACK: Record = Record {
    name: "callback",
    about: "A POST to the app's server.",
    keys: &[
        key("url", Text, "Default: the app's registered callbackURL."),
        key("payload", Anything, "Sent as it is."),
    ],
};

static REPLY: Record = Record {
    name: "reply",
    about: "A one-line field in place of the buttons.",
    keys: &[
        key("placeholder", Text, "The hint in the empty field."),
        key("callback", Object(&CALLBACK), "Also sends the text there."),
        key("voice", Bool, "Records the reply through the microphone instead."),
    ],
};

static OPEN_APP: Record = Record {
    name: "openApp",
    about: "With neither key, the app's own application.",
    keys: &[key("bundleId", Text, "Its id."), key("path", Text, "Its path.")],
};
