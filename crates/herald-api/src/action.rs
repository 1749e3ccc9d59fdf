//! What a banner's buttons do.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::template::Symbol;
use crate::{Button, ButtonStyle, Callback, FollowUpAction, ReplyOptions};

/// The `cell` of an action that a click on the banner presses. No real cell has a blank id.
const WHOLE_BANNER: &str = "";

/// A button with its id and kind settled. The keys of other kinds than its own mean nothing.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", try_from = "WrittenAction")]
pub struct Action {
    pub id: String,
    pub label: String,
    pub kind: ActionKind,
    pub style: ActionStyle,
    /// Beats the symbol of the component that draws it.
    pub symbol: Option<Box<Symbol>>,
    pub url: Option<String>,
    pub callback: Option<Box<Callback>>,
    pub command: Option<String>,
    pub script: Option<String>,
    pub shortcut: Option<String>,
    /// For a script or a Shortcut.
    pub input: Option<String>,
    pub bundle_id: Option<String>,
    pub path: Option<String>,
    pub reply: Option<Box<ReplyOptions>>,
    /// Without it, a snooze action is a menu wherever one can be drawn.
    pub snooze_minutes: Option<u32>,

    #[serde(skip)]
    pub keeps_open: bool,
    /// The sender's own name for it.
    #[serde(skip)]
    pub key: Option<String>,
    #[serde(skip)]
    pub origin: Origin,
    /// The cell that declares it. No other cell draws it.
    #[serde(skip)]
    pub cell: Option<String>,
}

keywords! {
    #[derive(Default)]
    ActionKind {
        Url = "url",
        Callback = "callback",
        Command = "command",
        Script = "script",
        Shortcut = "shortcut",
        OpenApp = "openApp",
        Reply = "reply",
        #[default]
        Dismiss = "dismiss",
        Snooze = "snooze",
    }
}

keywords! {
    #[derive(Default)]
    ActionStyle {
        #[default]
        #[serde(alias = "default")]
        Normal = "normal",
        Prominent = "prominent",
        Destructive = "destructive",
        Cancel = "cancel",
    }
}

keywords! {
    /// Who wrote an action, which decides whose approval it needs.
    #[derive(Default)]
    Origin {
        #[default]
        Issuer = "issuer",
        Template = "template",
    }
}

impl ActionKind {
    pub fn runs_code(self) -> bool {
        matches!(self, Self::Command | Self::Script | Self::Shortcut)
    }

    /// Whether it can run with nobody present.
    pub fn can_follow_up(self) -> bool {
        self.runs_code() || self == Self::Callback
    }

    /// The first kind whose key is present.
    pub(crate) fn first_of(keys: &[(bool, Self)]) -> Option<Self> {
        keys.iter().find_map(|&(is_present, kind)| is_present.then_some(kind))
    }
}

impl Action {
    pub fn new(id: impl Into<String>, label: impl Into<String>, kind: ActionKind) -> Self {
        Self { id: id.into(), label: label.into(), kind, ..Self::default() }
    }

    /// The hint in a `reply` action's field.
    pub fn placeholder(&self) -> Option<&str> {
        self.reply.as_ref()?.placeholder.as_deref()
    }

    /// Whether it takes a reply through the microphone.
    pub fn records(&self) -> bool {
        self.kind == ActionKind::Reply
            && self.reply.as_ref().is_some_and(|it| it.voice == Some(true))
    }

    pub fn is_on_click(&self) -> bool {
        self.cell.as_deref() == Some(WHOLE_BANNER)
    }

    /// Whether it offers a choice of times, where there is room for a menu.
    pub fn is_snooze_menu(&self) -> bool {
        self.kind == ActionKind::Snooze && self.snooze_minutes.is_none()
    }
}

impl From<&Button> for Action {
    fn from(button: &Button) -> Self {
        let kind = ActionKind::first_of(&[
            (button.reply.is_some(), ActionKind::Reply),
            (button.callback.is_some(), ActionKind::Callback),
            (button.url.is_some(), ActionKind::Url),
            (button.command.is_some(), ActionKind::Command),
            (button.script.is_some(), ActionKind::Script),
            (button.shortcut.is_some(), ActionKind::Shortcut),
            (button.open_app.is_some(), ActionKind::OpenApp),
        ]);
        let Button { label, url, reply, callback, command, script, shortcut, input, .. } =
            button.clone();
        let application = button.open_app.clone().unwrap_or_default();
        Self {
            style: match button.style {
                Some(ButtonStyle::Prominent) => ActionStyle::Prominent,
                Some(ButtonStyle::Destructive) => ActionStyle::Destructive,
                Some(ButtonStyle::Cancel) => ActionStyle::Cancel,
                _ => ActionStyle::Normal,
            },
            url,
            callback: callback.map(Box::new),
            command,
            script,
            shortcut,
            input,
            bundle_id: application.bundle_id,
            path: application.path,
            reply: reply.map(Box::new),
            keeps_open: button.keep_open == Some(true),
            key: button.key.clone(),
            // What is not drawn must set nothing off.
            cell: (button.on_click == Some(true) && matches!(kind, None | Some(ActionKind::Url)))
                .then(|| WHOLE_BANNER.to_owned()),
            ..Self::new(id_from(&label), label, kind.unwrap_or_default())
        }
    }
}

impl FollowUpAction {
    /// `None` unless it is of a kind that can follow up, and has what that kind needs.
    #[doc(hidden)]
    pub fn to_action(&self) -> Option<Action> {
        let mut written: WrittenAction =
            serde_json::from_value(serde_json::to_value(self).ok()?).ok()?;
        written.id.get_or_insert_with(|| "follow-up".to_owned());
        let name = self.shortcut.as_deref().or(self.script.as_deref());
        written.label.get_or_insert_with(|| name.unwrap_or("Follow-up").to_owned());
        let action = Action::try_from(written).ok()?;
        let is_whole = match action.kind {
            ActionKind::Command => action.command.is_some(),
            ActionKind::Script => action.script.is_some(),
            ActionKind::Shortcut => action.shortcut.is_some(),
            other => other == ActionKind::Callback,
        };
        is_whole.then_some(action)
    }
}

/// An action as authors write it, where the id, the label and the kind imply one another.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WrittenAction {
    id: Option<String>,
    label: Option<String>,
    kind: Option<ActionKind>,
    style: Option<ActionStyle>,
    symbol: Option<Box<Symbol>>,
    url: Option<String>,
    callback: Option<Box<Callback>>,
    command: Option<String>,
    script: Option<String>,
    shortcut: Option<String>,
    input: Option<String>,
    bundle_id: Option<String>,
    path: Option<String>,
    reply: Option<Box<ReplyOptions>>,
    snooze_minutes: Option<u32>,
}

impl TryFrom<WrittenAction> for Action {
    type Error = &'static str;

    fn try_from(it: WrittenAction) -> Result<Self, Self::Error> {
        let implied = ActionKind::first_of(&[
            (it.reply.is_some(), ActionKind::Reply),
            (it.shortcut.is_some(), ActionKind::Shortcut),
            (it.script.is_some(), ActionKind::Script),
            (it.command.is_some(), ActionKind::Command),
            (it.callback.is_some(), ActionKind::Callback),
            (it.url.is_some(), ActionKind::Url),
            (it.bundle_id.is_some() || it.path.is_some(), ActionKind::OpenApp),
        ]);
        let [id, label] = [it.id, it.label].map(|text| text.filter(|it| !it.trim().is_empty()));
        let label = label.or(id.clone()).ok_or("an action needs an 'id' or a 'label'")?;
        Ok(Self {
            id: id.unwrap_or_else(|| id_from(&label)),
            label,
            kind: it.kind.or(implied).ok_or("an action needs a 'kind'")?,
            style: it.style.unwrap_or_default(),
            symbol: it.symbol,
            url: it.url,
            callback: it.callback,
            command: it.command,
            script: it.script,
            shortcut: it.shortcut,
            input: it.input,
            bundle_id: it.bundle_id,
            path: it.path,
            reply: it.reply,
            snooze_minutes: it.snooze_minutes,
            origin: Origin::Template,
            ..Self::default()
        })
    }
}

/// The first action with this id, or else with this label, in any case.
pub fn named<'a>(
    name: &str,
    mut actions: impl Iterator<Item = &'a Action> + Clone,
) -> Option<&'a Action> {
    let name = name.trim().to_lowercase();
    let by_id = actions.clone().find(|action| action.id.to_lowercase() == name);
    by_id.or_else(|| actions.find(|action| action.label.to_lowercase() == name))
}

/// The id of an action that has only a label.
pub fn id_from(label: &str) -> String {
    slug(label).unwrap_or_else(|| "action".to_owned())
}

/// Lower-case ASCII letters and digits, with one hyphen for each run of anything else between them.
pub fn slug(text: &str) -> Option<String> {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Some(words.collect::<Vec<_>>().join("-").to_ascii_lowercase()).filter(|slug| !slug.is_empty())
}

/// Whether `name` can only mean a file directly inside the scripts folder.
pub fn is_script_name(name: &str) -> bool {
    !matches!(name.trim(), "" | "." | "..")
        && !name.starts_with('~')
        && !name.contains(|it: char| matches!(it, '/' | '\\') || it.is_control())
}

/// Whether `name` is safe as the argument that names a Shortcut.
pub fn is_shortcut_name(name: &str) -> bool {
    !name.trim().is_empty()
        && name.len() <= 512
        && !name.starts_with('-')
        && !name.contains(char::is_control)
}
