//! `herald notify`: flags, over an optional JSON body, become a notification.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{ArgGroup, Args};
use herald_api::agent::Agent;
use herald_api::{AppId, Layout, Notification, Presentation, SessionState};
use herald_client::Client;
use serde_json::{Map, Value, json};

use super::body::{self, given, switch};
use super::speak::{Manner, SPEECH};
use super::{call, runtime, shorthand};
use crate::failure::Failure;
use crate::session::CommandSession;

const LOOK: &str = "Look";
const FOLLOW_UP: &str = "If it goes unanswered";

#[derive(Args)]
#[command(group = ArgGroup::new("follow_up").requires("follow_up_after"))]
pub(super) struct Notify {
    /// Who is sending, such as acme.ci (required, unless a sender token names it)
    #[arg(long)]
    app: Option<String>,
    /// The first line (required)
    #[arg(long)]
    title: Option<String>,
    #[arg(long)]
    subtitle: Option<String>,
    /// Markdown links are drawn
    #[arg(long)]
    body: Option<String>,
    /// Sending an id again replaces its banner
    #[arg(long)]
    id: Option<String>,
    /// A path, web address or data: URI
    #[arg(long)]
    image: Option<String>,
    /// Opened by a click on the banner
    #[arg(long)]
    url: Option<String>,
    /// Up to 8. A target is a URL, cmd:COMMAND, script:FILE, shortcut:NAME or cb:JSON
    #[arg(long = "button", value_name = "LABEL=TARGET", value_parser = shorthand::button)]
    buttons: Vec<Value>,
    /// Banners of one group stack, and can be dismissed, together
    #[arg(long)]
    group: Option<String>,
    /// Close after this long
    #[arg(long, value_name = "SECONDS", value_parser = shorthand::number)]
    timeout: Option<f64>,
    /// Stay until closed (the default)
    #[arg(long, overrides_with = "no_persistent")]
    persistent: bool,
    /// Close after 8 seconds
    #[arg(long)]
    no_persistent: bool,
    /// none, a name such as Glass or Ping, or a file
    #[arg(long)]
    sound: Option<String>,
    /// urgent breaks quiet hours, if the app is allowed to
    #[arg(long)]
    priority: Option<String>,
    /// Add the snooze menu
    #[arg(long, overrides_with = "no_snooze")]
    snooze: bool,
    #[arg(long)]
    no_snooze: bool,
    /// Add a button that files a to-do, such as 'Pay rent|2027-03-01'
    #[arg(long, value_name = "TITLE|DUE", value_parser = shorthand::reminder)]
    reminder: Option<Value>,
    /// Values for the template, as a JSON object
    #[arg(long, value_name = "JSON", value_parser = shorthand::object)]
    metadata: Option<Value>,
    /// Read the notification from a file, or - for standard input; flags override it
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// One of the app's templates
    #[arg(long, value_name = "NAME", help_heading = LOOK)]
    template: Option<String>,
    #[arg(long, value_parser = PossibleValuesParser::new(Layout::WORDS), help_heading = LOOK)]
    layout: Option<String>,
    /// The colour of the title and buttons, such as '#0A7EA4'
    #[arg(long, value_name = "HEX", help_heading = LOOK)]
    accent: Option<String>,
    #[arg(long, help_heading = LOOK)]
    no_subtitle: bool,
    #[arg(long, help_heading = LOOK)]
    no_body: bool,
    #[arg(long, help_heading = LOOK)]
    no_time: bool,
    #[arg(long, value_name = "N", help_heading = LOOK)]
    max_body_lines: Option<NonZeroU32>,

    /// How long to wait, such as 90, 45s, 10m or 1h
    #[arg(long, value_name = "DURATION", requires = "follow_up", help_heading = FOLLOW_UP)]
    follow_up_after: Option<String>,
    /// Then run this Shortcut
    #[arg(long, value_name = "NAME", group = "follow_up", help_heading = FOLLOW_UP)]
    follow_up_shortcut: Option<String>,
    /// Or this file of Herald's scripts folder
    #[arg(long, value_name = "FILE", group = "follow_up", help_heading = FOLLOW_UP)]
    follow_up_script: Option<String>,
    /// Or this shell command
    #[arg(long, value_name = "COMMAND", group = "follow_up", help_heading = FOLLOW_UP)]
    follow_up_command: Option<String>,
    /// Or one of the buttons, by id or label
    #[arg(long, value_name = "ID", group = "follow_up", help_heading = FOLLOW_UP)]
    follow_up_ref: Option<String>,
    /// The input of the Shortcut or script
    #[arg(long, value_name = "TEXT", requires = "follow_up", help_heading = FOLLOW_UP)]
    #[arg(conflicts_with_all = ["follow_up_command", "follow_up_ref"])]
    follow_up_input: Option<String>,

    /// Say the title and body aloud; so does any of the next four
    #[arg(long, help_heading = SPEECH)]
    speak: bool,
    /// Say this instead
    #[arg(long, value_name = "TEXT", help_heading = SPEECH)]
    speak_text: Option<String>,
    #[command(flatten)]
    manner: Manner,
    /// Play a WAV, MP3, M4A, AIFF or CAF recording: a path, https address or data: URI
    #[arg(long, help_heading = SPEECH)]
    audio: Option<String>,
    /// voice shows no banner, and both speaks as well
    #[arg(long, help_heading = SPEECH)]
    #[arg(value_parser = PossibleValuesParser::new(Presentation::WORDS))]
    presentation: Option<String>,
}

impl Notify {
    pub(super) fn run(self, client: &Client) -> Result<(), Failure> {
        let notification = self.into_notification(client.location().sender_app())?;
        // Only an agent's banner has a project and an Open to gain from a session.
        if Agent::of_app(&notification.app).is_none() {
            return call(client, notification);
        }
        let joining = CommandSession::enter(client, &notification.app, SessionState::Ended);
        let session = runtime()?.block_on(joining);
        call(&session.client, notification)
    }

    fn into_notification(mut self, own_app: Option<AppId>) -> Result<Notification, Failure> {
        let mut body = body::read(self.json.as_deref())?;
        if !self.buttons.is_empty() {
            let has_only_actions =
                !body.contains_key("buttons") && body.get("actions").is_some_and(Value::is_array);
            let buttons = body
                .entry(if has_only_actions { "actions" } else { "buttons" })
                .or_insert_with(|| json!([]));
            buttons
                .as_array_mut()
                .into_iter()
                .for_each(|buttons| buttons.append(&mut self.buttons));
        }
        body.extend(self.fields());
        own_app.into_iter().for_each(|app| _ = body.entry("app").or_insert(json!(app)));
        if !body.contains_key("app") {
            return Err(Failure::usage("notify needs --app"));
        }
        if !body.contains_key("title") && !body.contains_key("template") {
            return Err(Failure::usage("notify needs --title (or --template)"));
        }
        body::typed(body)
    }

    fn fields(&self) -> Map<String, Value> {
        given(json!({
            "app": self.app,
            "id": self.id,
            "title": self.title,
            "subtitle": self.subtitle,
            "body": self.body,
            "image": self.image,
            "url": self.url,
            "group": self.group,
            "timeout": self.timeout,
            "persistent": switch(self.persistent, self.no_persistent),
            "metadata": self.metadata,
            "template": self.template,
            "layout": self.layout,
            "accentColor": self.accent,
            "showSubtitle": switch(false, self.no_subtitle),
            "showBody": switch(false, self.no_body),
            "showTimestamp": switch(false, self.no_time),
            "maxBodyLines": self.max_body_lines,
            "priority": self.priority,
            "sound": self.sound,
            "snooze": switch(self.snooze, self.no_snooze),
            "reminder": self.reminder,
            "audio": self.audio,
            "presentation": self.presentation,
            "speak": self.speech(),
            "followUp": self.follow_up(),
        }))
    }

    fn speech(&self) -> Option<Value> {
        let Self { speak_text, manner: Manner { voice, speed, lang }, .. } = self;
        let options =
            given(json!({"text": speak_text, "voice": voice, "speed": speed, "lang": lang}));
        if options.is_empty() { self.speak.then_some(true.into()) } else { Some(options.into()) }
    }

    fn follow_up(&self) -> Option<Value> {
        let after = self.follow_up_after.as_ref()?;
        let name = self.follow_up_shortcut.as_deref().or(self.follow_up_script.as_deref());
        let action = given(json!({
            "id": "follow-up",
            "label": name.unwrap_or("Follow-up"),
            "shortcut": self.follow_up_shortcut,
            "script": self.follow_up_script,
            "command": self.follow_up_command,
            "input": self.follow_up_input,
        }));
        Some(match &self.follow_up_ref {
            Some(id) => json!({"after": after, "actionRef": id}),
            None => json!({"after": after, "action": action}),
        })
    }
}
