//! From a client's event to what Herald is told.

use herald_api::operation::Request;
use herald_api::operation::decode::nests_deeper;
use herald_api::{Hold, PutSession, ReportEvent, SessionEvent, ToolUse, limits};
use serde_json::Value;

use super::Expectation;
use super::payload::{LAST_WORDS, PLAN_TOOL, Payload, QUESTION_TOOL};
use crate::Client;

/// Of what an agent last said, in bytes. A banner shows less.
const LONGEST_MESSAGE: usize = 600;
/// Leaves room for what a report wraps it in.
const DEEPEST_INPUT: usize = limits::JSON_DEPTH - 4;

pub(super) fn of(payload: &Payload, client: Client) -> Option<(Vec<ReportEvent>, Expectation)> {
    let mut report = ReportEvent::new(PutSession::new(payload.session()?), SessionEvent::Started);
    report.session.cwd = payload.folder().map(str::to_owned);
    report.call = payload.call();
    report.subagent = payload.text(&["agent_id"]).map(str::to_owned);
    let said = |keys: &[&str]| payload.text(keys).map(beginning_of);
    let last_words = |keys: &[&str]| payload.text(keys).map(|it| beginning_of(&condensed(it)));
    let mut expects = Expectation::Nothing;

    (report.event, report.message) = match (payload.event()?, payload.tool()) {
        ("SessionStart" | "sessionStart", _) => (SessionEvent::Started, None),
        ("SessionEnd" | "sessionEnd", _) => (SessionEvent::Ended, None),
        ("UserPromptSubmit" | "BeforeAgent" | "beforeSubmitPrompt", _) => {
            (SessionEvent::Prompted, None)
        }
        ("PostToolUse" | "PostToolUseFailure" | "AfterTool" | "postToolUse", _) => {
            (SessionEvent::Ran, None)
        }
        ("afterAgentResponse", _) => (SessionEvent::Said, last_words(&["text"])),
        ("Notification", _) => (notified_of(payload)?, said(&["message"])),
        ("Stop" | "StopFailure", _) if report.subagent.is_some() => return None,
        ("Interrupt", _) => (SessionEvent::Interrupted, None),
        ("StopFailure", _) => (SessionEvent::Failed, Some(cause_of_failure(payload))),
        ("stop", _) if payload.0["status"] == "aborted" => (SessionEvent::Interrupted, None),
        ("stop", _) if payload.0["status"] == "error" => {
            (SessionEvent::Failed, Some(cause_of_failure(payload)))
        }
        ("Stop", _) if has_work_left(payload) => (SessionEvent::Paused, None),
        ("Stop" | "stop" | "AfterAgent", _) => {
            (report.hold, expects) = (Some(Hold::Away), Expectation::Prompt);
            (SessionEvent::Finished, last_words(LAST_WORDS))
        }
        // From Codex's `notify`, whose output is not read.
        ("agent-turn-complete", _) => (SessionEvent::Finished, last_words(LAST_WORDS)),
        ("PreToolUse" | "PermissionRequest", Some(tool @ (QUESTION_TOOL | PLAN_TOOL))) => {
            return dialog(report, tool, payload, client);
        }
        ("PermissionRequest", Some(tool)) => {
            // Codex shows its own prompt only once the hook has returned.
            let hold = if client == Client::ClaudeCode { Hold::Always } else { Hold::Away };
            let alert = format!("It asks to use {}.", beginning_of(tool));
            let asking = permission(&report, tool, payload, hold);
            return Some(or_alert(vec![asking], Expectation::Permission, report, alert));
        }
        _ => return None,
    };
    if matches!(report.event, SessionEvent::Finished | SessionEvent::Failed) {
        report.turn = payload.turn();
    }
    Some((vec![report], expects))
}

fn notified_of(payload: &Payload) -> Option<SessionEvent> {
    match payload.text(&["notification_type"])? {
        "permission_prompt" => Some(SessionEvent::Reminder),
        "idle_prompt" => Some(SessionEvent::Idle),
        "elicitation_dialog"
        | "elicitation_url_dialog"
        | "agent_needs_input"
        | "ToolPermission" => Some(SessionEvent::Waiting),
        "elicitation_complete" | "elicitation_response" => Some(SessionEvent::Ran),
        _ => None,
    }
}

fn has_work_left(payload: &Payload) -> bool {
    ["background_tasks", "session_crons"].iter().any(|key| payload.0[key].get(0).is_some())
}

fn cause_of_failure(payload: &Payload) -> String {
    let cause = match payload.text(&["error"]).unwrap_or("unknown") {
        "rate_limit" => "Rate limit reached".to_owned(),
        "billing_error" => "Billing error".to_owned(),
        "overloaded" => "The service is overloaded".to_owned(),
        "unknown" => "The turn ended with an error".to_owned(),
        other => other.replace('_', " "),
    };
    let details = payload.text(&["last_assistant_message", "error_details"]);
    beginning_of(&details.map_or(cause.clone(), |details| format!("{cause}: {details}")))
}

fn permission(blank: &ReportEvent, tool: &str, payload: &Payload, hold: Hold) -> ReportEvent {
    let mut report = blank.clone();
    (report.event, report.hold) = (SessionEvent::Permission, Some(hold));
    report.tool = Some(ToolUse::new(tool, payload.0["tool_input"].clone()));
    report
}

/// Claude Code's own question or plan. It can be answered only before its dialog is up.
fn dialog(
    blank: ReportEvent,
    tool: &str,
    payload: &Payload,
    client: Client,
) -> Option<(Vec<ReportEvent>, Expectation)> {
    let input = &payload.0["tool_input"];
    let (mut asking, expects, alert) = if tool == PLAN_TOOL {
        let mut report = permission(&blank, tool, payload, Hold::Away);
        report.message = Some("Approve this plan?".to_owned());
        (vec![report], Expectation::Plan(input.clone()), "Its plan is ready for your approval.")
    } else {
        let questions = input["questions"].as_array().into_iter().flatten();
        let first = input["questions"][0]["question"].as_str().unwrap_or("It has a question.");
        (
            questions.map(|it| question(&blank, it)).collect(),
            Expectation::Answers(input.clone()),
            first,
        )
    };
    if client != Client::ClaudeCode || payload.event()? != "PreToolUse" {
        asking.clear();
    }
    Some(or_alert(asking, expects, blank, beginning_of(alert)))
}

fn question(blank: &ReportEvent, asked: &Value) -> ReportEvent {
    let options = || asked["options"].as_array().into_iter().flatten();
    let label = |option: &Value| option["label"].as_str().unwrap_or_default().to_owned();
    let meaning = |it: &Value| Some(format!("{}: {}", label(it), it["description"].as_str()?));
    let mut report = blank.clone();
    (report.event, report.hold) = (SessionEvent::Question, Some(Hold::Away));
    report.message = asked["question"].as_str().map(str::to_owned);
    report.choices = options().map(label).collect();
    report.details = Some(options().filter_map(meaning).collect::<Vec<_>>().join("\n"));
    report.details.take_if(|details| details.is_empty());
    report.multiple = asked["multiSelect"] == true;
    report
}

/// What Herald could not show whole is left to the client, and the person is only told of it.
fn or_alert(
    asking: Vec<ReportEvent>,
    expects: Expectation,
    mut blank: ReportEvent,
    alert: String,
) -> (Vec<ReportEvent>, Expectation) {
    let fits = |report: &ReportEvent| {
        // An input that is absent may be one that could not be read.
        let is_whole = |input: &Value| !input.is_null() && !nests_deeper(input, DEEPEST_INPUT);
        report.tool.iter().all(|tool| is_whole(&tool.input)) && report.clone().admit().is_ok()
    };
    if !asking.is_empty() && asking.iter().all(fits) {
        return (asking, expects);
    }
    (blank.event, blank.message) = (SessionEvent::Waiting, Some(alert));
    (vec![blank], Expectation::Nothing)
}

/// A banner has three lines, and none to spare for blank ones or for Markdown's blocks.
fn condensed(text: &str) -> String {
    let lines = text
        .lines()
        .map(|line| line.trim_start_matches('#').strip_prefix(' ').unwrap_or(line).trim());
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with("```"));
    lines.collect::<Vec<_>>().join("\n")
}

fn beginning_of(text: &str) -> String {
    let text = text.trim();
    let cut = &text[..text.floor_char_boundary(LONGEST_MESSAGE)];
    format!("{cut}{}", if cut.len() < text.len() { "…" } else { "" })
}
