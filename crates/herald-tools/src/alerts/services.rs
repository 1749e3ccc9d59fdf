//! What each service takes, how much of it, and how often.

use std::time::Duration;

use herald_api::{BodyType, ToolDefinition, ToolHeader};
use serde_json::{Value, json};
use url::Url;

use super::Need::{Default, Optional, Required};
use super::delivery::{Retries, SIGNING_SECRET};
use super::text::{Cost, JSON_BYTES, UNITS, cut, lines, measure};
use super::{Alert, Need, Setting, Template, choice_param, text_of, text_param};
use crate::pace::Rate;
use crate::recipe::json_literal;
use crate::{Refusal, random};

pub(super) static TEMPLATES: [Template; 8] =
    [SLACK, DISCORD, TELEGRAM, TEAMS, NTFY, PUSHOVER, PAGERDUTY, WEBHOOK];

/// A service with nothing to set up, no rate, and no way to tell a repeated message from a new one.
const PLAIN: Template = Template {
    id: "",
    label: "",
    description: "",
    config: &[],
    secrets: &[],
    params: Vec::new,
    request: |_, _| (),
    values: |_| Ok(Value::Null),
    amend_url: |_| (),
    rate: |_| rate(0, 1),
    retries: Retries::Unsent,
    proof: None,
};

const SLACK: Template = Template {
    id: "slack",
    label: "Slack",
    description: "Post an alert to the person's Slack channel.",
    secrets: &[webhook_url("From Incoming Webhooks, in the settings of a Slack app.")],
    request: |tool, _| post(tool, "{{webhook_url}}", r#"{"text":"{{text}}"}"#),
    values: |alert| {
        let cost: Cost = |letter| entity(letter).map_or(letter.len_utf16(), str::len);
        let escape = |letter| entity(letter).map_or_else(|| String::from(letter), str::to_owned);
        Ok(json!({"text": alert.lines(4000, cost).chars().map(escape).collect::<String>()}))
    },
    rate: |_| rate(1000, 3),
    ..PLAIN
};

/// Slack reads `<!channel>` and `<address|words>` as markup.
fn entity(letter: char) -> Option<&'static str> {
    match letter {
        '&' => Some("&amp;"),
        '<' => Some("&lt;"),
        '>' => Some("&gt;"),
        _ => None,
    }
}

const DISCORD: Template = Template {
    id: "discord",
    label: "Discord",
    description: "Post an alert to the person's Discord channel.",
    secrets: &[webhook_url("From Integrations, in the settings of the channel.")],
    request: |tool, _| {
        // Without `wait` a failure is silent, and with no `parse` list `@everyone` would ring.
        let body = r#"{"content":"{{text}}","allowed_mentions":{"parse":[]}}"#;
        post(tool, "{{webhook_url}}?wait=true", body);
        tool.headers.push(ToolHeader::new("User-Agent", "DiscordBot (herald, 1)"));
    },
    values: |alert| Ok(json!({"text": alert.lines(2000, UNITS)})),
    amend_url: pin_discord_version,
    rate: |_| rate(400, 5),
    ..PLAIN
};

/// The address that Discord gives people has no version, and its oldest tells waits in milliseconds.
fn pin_discord_version(url: &mut Url) {
    let is_discord = matches!(url.domain(), Some("discord.com" | "discordapp.com"));
    if let Some(rest) = url.path().strip_prefix("/api/webhooks/").filter(|_| is_discord) {
        url.set_path(&format!("/api/v10/webhooks/{rest}"));
    }
}

const TELEGRAM: Template = Template {
    id: "telegram",
    label: "Telegram",
    description: "Send an alert to the person's Telegram chat.",
    config: &[
        setting("chat_id", "Chat", "The chat's number, or a channel's @name.", Required),
        server("https://api.telegram.org", "Another only if you run a Bot API server."),
    ],
    secrets: &[setting("bot_token", "Bot token", "From @BotFather.", Required)],
    request: |tool, _| {
        let chat = json_literal(&tool.config["chat_id"]);
        let body = r#"{"chat_id":CHAT,"text":"{{text}}"}"#.replace("CHAT", &chat);
        post(tool, &at_server(tool, "/bot{{bot_token}}/sendMessage"), &body);
    },
    values: |alert| Ok(json!({"text": alert.lines(4096, UNITS)})),
    rate: |tool| {
        let is_group = tool.config.get("chat_id").is_some_and(|id| id.starts_with(['-', '@']));
        rate(if is_group { 3000 } else { 1000 }, 1)
    },
    proof: Some(("ok", "true")),
    ..PLAIN
};

const TEAMS: Template = Template {
    id: "teams",
    label: "Microsoft Teams",
    description: "Post an alert to the person's Teams channel.",
    secrets: &[webhook_url("From a workflow that posts when a webhook request is received.")],
    request: |tool, _| {
        let body = concat!(
            r#"{"type":"message","attachments":[{"#,
            r#""contentType":"application/vnd.microsoft.card.adaptive","contentUrl":null,"#,
            r#""content":{"type":"AdaptiveCard","version":"1.2","#,
            r#""body":[{"type":"TextBlock","text":"{{text}}","wrap":true}]}}]}"#,
        );
        post(tool, "{{webhook_url}}", body);
    },
    values: |alert| Ok(json!({"text": alert.lines(28_000 - ENVELOPE, JSON_BYTES)})),
    rate: |_| rate(250, 1),
    ..PLAIN
};

const NTFY: Template = Template {
    id: "ntfy",
    label: "ntfy",
    description: "Push an alert to the person's phone through ntfy.",
    config: &[server("https://ntfy.sh", "Your own, if you run one.")],
    secrets: &[
        setting("topic", "Topic", "Whoever knows it can read your alerts.", Required),
        setting("token", "Access token", "For a topic that is protected.", Optional),
    ],
    request: |tool, is_set| {
        let body = concat!(
            r#"{"topic":"{{topic}}","message":"{{message}}","title":"{{title}}","#,
            r#""click":"{{link}}","priority":{{priority}}}"#,
        );
        post(tool, &at_server(tool, "/"), body);
        let bearer = ToolHeader::new("Authorization", "Bearer {{token}}");
        tool.headers.extend(is_set("token").then_some(bearer));
    },
    values: |alert| {
        let priority = match alert.severity {
            "info" => 3,
            "critical" => 5,
            _ => 4,
        };
        let mut values = alert.within_bytes(4096);
        values["priority"] = priority.into();
        Ok(values)
    },
    rate: |_| rate(5000, 60),
    ..PLAIN
};

const PUSHOVER: Template = Template {
    id: "pushover",
    label: "Pushover",
    description: "Push an alert to the person's phone through Pushover.",
    secrets: &[
        setting("token", "Application token", "Of an application that you register.", Required),
        setting("user", "User key", "From your Pushover dashboard.", Required),
    ],
    request: |tool, _| {
        let body = "token={{token}}&user={{user}}&message={{message}}&title={{title}}\
                    &url={{link}}&priority={{priority}}";
        post(tool, "https://api.pushover.net/1/messages.json", body);
        tool.body_type = BodyType::Form;
    },
    values: |alert| {
        let link = alert.link.filter(|link| measure(link, UNITS) <= 512);
        let long_link = alert.link.filter(|_| link.is_none());
        Ok(json!({
            "message": lines([None, Some(alert.message), long_link], 1024, UNITS),
            "title": alert.title.map(|title| cut(title, 250, UNITS)),
            "link": link,
            "priority": u8::from(alert.severity == "critical"),
        }))
    },
    retries: Retries::Pushover,
    proof: Some(("status", "1")),
    ..PLAIN
};

const PAGERDUTY: Template = Template {
    id: "pagerduty",
    label: "PagerDuty",
    description: "Trigger, acknowledge or resolve an alert in PagerDuty. Triggering may wake \
                  whoever is on call.",
    config: &[
        setting("source", "Source", "The system that the alerts are about.", Default("herald")),
        server("https://events.pagerduty.com", "In the EU, https://events.eu.pagerduty.com."),
    ],
    secrets: &[setting(
        "routing_key",
        "Integration key",
        "Of an Events API v2 integration.",
        Required,
    )],
    params: || {
        let key =
            "Names the alert. To acknowledge or resolve, give the one that triggering returned.";
        let actions = ["trigger", "acknowledge", "resolve"];
        vec![choice_param("action", "What to do.", &actions), text_param("dedup_key", key)]
    },
    request: |tool, _| {
        let body = concat!(
            r#"{"routing_key":"{{routing_key}}","event_action":"{{action}}","#,
            r#""dedup_key":"{{dedup_key}}","payload":{"summary":"{{summary}}","source":SOURCE,"#,
            r#""severity":"{{severity}}","custom_details":{"message":"{{message}}"}},"#,
            r#""links":{{links}}}"#,
        );
        let body = body.replace("SOURCE", &json_literal(&tool.config["source"]));
        post(tool, &at_server(tool, "/v2/enqueue"), &body);
    },
    values: |alert| {
        let action = text_of(alert.arguments, "action").unwrap_or("trigger");
        let dedup_key = match text_of(alert.arguments, "dedup_key") {
            Some(key) if key.len() <= 255 => key.to_owned(),
            // With a key, an attempt that is made again raises no second alert.
            None if action == "trigger" => random::hex::<16>()?,
            _ => {
                let reason = format!("to {action}, give a 'dedup_key' of up to 255 bytes");
                return Err(Refusal::arguments(reason));
            }
        };
        Ok(json!({
            "action": action,
            "dedup_key": dedup_key,
            "summary": cut(alert.title.unwrap_or(alert.message), 1024, char::len_utf8),
            "severity": alert.severity,
            // No limit is needed: a call's arguments are at most half of the 512 KB allowed.
            "message": alert.message,
            "links": alert.link.map(|link| json!([{"href": link}])),
        }))
    },
    rate: |_| rate(500, 10),
    retries: Retries::Unsure,
    ..PLAIN
};

const WEBHOOK: Template = Template {
    id: "webhook",
    label: "Webhook",
    description: "Post an alert to the person's own service.",
    secrets: &[
        setting("url", "URL", "Where to post each alert, as JSON.", Required),
        setting(SIGNING_SECRET, "Signing secret", "For Standard Webhooks: whsec_…", Optional),
    ],
    request: |tool, _| {
        let body = concat!(
            r#"{"title":"{{title}}","message":"{{message}}","severity":"{{severity}}","#,
            r#""link":"{{link}}","source":"herald","sentAt":"{{sent_at}}"}"#,
        );
        post(tool, "{{url}}", body);
    },
    values: |alert| {
        let mut values = alert.within_bytes(64_000);
        (values["severity"], values["sent_at"]) = (alert.severity.into(), json!(alert.at));
        Ok(values)
    },
    retries: Retries::Unsure,
    ..PLAIN
};

/// More bytes than any body has around its text.
const ENVELOPE: usize = 256;

impl Alert<'_> {
    fn lines(&self, most: usize, cost: Cost) -> String {
        lines([self.title, Some(self.message), self.link], most, cost)
    }

    /// Title, message and link, for a JSON body of at most this size.
    fn within_bytes(&self, most: usize) -> Value {
        let title = self.title.map(|title| cut(title, 1000, JSON_BYTES));
        let others = [title.as_deref(), self.link].into_iter().flatten();
        let spent = ENVELOPE + others.map(|text| measure(text, JSON_BYTES)).sum::<usize>();
        let message = cut(self.message, most.saturating_sub(spent), JSON_BYTES);
        json!({"title": title, "message": message, "link": self.link})
    }
}

fn post(tool: &mut ToolDefinition, url: &str, body: &str) {
    (tool.url, tool.body) = (url.to_owned(), Some(body.to_owned()));
}

fn at_server(tool: &ToolDefinition, path: &str) -> String {
    format!("{}{path}", tool.config["server"].trim_end_matches('/'))
}

fn rate(interval_millis: u64, burst: u32) -> Rate {
    Rate { interval: Duration::from_millis(interval_millis), burst }
}

const fn setting(
    name: &'static str,
    label: &'static str,
    description: &'static str,
    need: Need,
) -> Setting {
    Setting { name, label, description, need }
}

const fn webhook_url(description: &'static str) -> Setting {
    setting("webhook_url", "Webhook URL", description, Required)
}

const fn server(default: &'static str, description: &'static str) -> Setting {
    setting("server", "Server", description, Default(default))
}
