//! What the person is shown before they allow something.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use herald_api::consent::{Consent, Grant, Subject};
use herald_api::person::{ReviewTool, ToolReview};
use herald_api::{
    Actor, ActorKind, BodyType, Error, ToolDefinition, ToolParam, Verification, WorkspaceId,
};
use serde_json::json;

use crate::inbound::Weakening;
use crate::secrets::Sealed;
use crate::tool::Edition;
use crate::{Arguments, Hook, Tool, Workspace, digest};

impl Workspace {
    /// The ids of the requests that wait for the person.
    pub fn requests(&self) -> BTreeSet<&str> {
        let of_tools = self.tools.values().filter_map(|it| Some(&*it.proposal.as_ref()?.id));
        let of_hooks = self.hooks.values().filter_map(|it| Some(&*it.weakening.as_ref()?.id));
        of_tools.chain(of_hooks).collect()
    }

    /// For one of [`Self::requests`].
    pub fn prompt(&self, id: &str) -> Consent {
        let hook = self.hook_asking(id);
        match hook.as_deref().and_then(|hook| Some((hook, hook.weakening.as_ref()?))) {
            Some((hook, weakening)) => weakening_of(hook, weakening),
            None => approval_of(&self.tools_asking(id), false),
        }
    }

    pub fn review(&self, request: &ReviewTool) -> Result<ToolReview, Error> {
        let tools = self.chosen(&request.name, request.batch)?;
        Ok(ToolReview { consent: approval_of(&tools, request.batch), terms: terms(&tools) })
    }

    pub(crate) fn tools_asking(&self, id: &str) -> Vec<Arc<Tool>> {
        let asks = |tool: &&Arc<Tool>| tool.proposal.as_ref().is_some_and(|it| it.id == id);
        self.tools.values().filter(asks).cloned().collect()
    }

    pub(crate) fn hook_asking(&self, id: &str) -> Option<Arc<Hook>> {
        let asks = |hook: &&Arc<Hook>| hook.weakening.as_ref().is_some_and(|it| it.id == id);
        self.hooks.values().find(asks).cloned()
    }
}

impl Tool {
    /// Whether a yes enables it, rather than only approves a change.
    pub(crate) fn would_be_enabled(&self) -> bool {
        self.proposal.as_ref().is_none_or(|proposal| proposal.request.enables)
    }
}

pub(crate) fn terms(tools: &[Arc<Tool>]) -> String {
    digest::sha256(json!(tools).to_string())
}

pub(crate) fn who(actor: &Actor) -> String {
    match (&actor.kind, &actor.name) {
        (ActorKind::Person, _) => "you".to_owned(),
        (ActorKind::Key, Some(name)) => format!("the gateway key {}", json!(name)),
        (_, Some(name)) => format!("{}, with the API token", json!(name)),
        (_, None) => "a program with the API token".to_owned(),
    }
}

fn asked_by(actor: &Actor, workspace: &WorkspaceId) -> String {
    format!("Asked by {}, in the workspace {workspace}.", who(actor))
}

/// The template is shown too unless the person has approved it already.
pub(crate) fn confirmation_of(tool: &Tool, actor: &Actor, arguments: &Arguments) -> Consent {
    let lines: Vec<_> = arguments.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    let mut subjects = vec![Subject::captioned("Goes to", destination(&tool.edition))];
    if !tool.is_enabled() {
        subjects.extend(changes_to(tool, &tool.edition));
        subjects.extend(request_and_secrets(&tool.edition));
    }
    subjects.extend(section("Arguments", &lines));
    let mut notes = vec![asked_by(actor, &tool.workspace)];
    notes.extend((!tool.is_enabled()).then(|| "This is a test. The tool is not enabled.".into()));
    consent(format!("Call \"{}\"?", tool.name), subjects, notes, "Allow once")
}

fn approval_of(tools: &[Arc<Tool>], is_batch: bool) -> Consent {
    let asker =
        |tool: &Arc<Tool>| Some(asked_by(&tool.proposal.as_ref()?.request.by, &tool.workspace));
    let notes = tools.iter().find_map(asker).into_iter().collect();
    match tools {
        [tool] if is_batch || tool.would_be_enabled() => {
            consent(format!("Let agents use \"{}\"?", tool.name), whole(tool), notes, "Enable")
        }
        [tool] => consent(format!("Change \"{}\"?", tool.name), whole(tool), notes, "Approve"),
        _ => {
            let question = format!("Let agents use these {} tools?", tools.len());
            consent(question, tools.iter().map(|it| in_one(it)).collect(), notes, "Enable all")
        }
    }
}

fn weakening_of(hook: &Hook, weakening: &Weakening) -> Consent {
    let (view, Weakening { verify, by, .. }) = (&hook.view, weakening);
    let effect = match verify {
        Verification::None => "Anyone who knows its address could then post to the Inbox.",
        _ => "A delivery would no longer have to be recent.",
    };
    let subjects = vec![
        Subject::captioned("Webhook", &view.name),
        Subject::captioned("Changes", format!("- verify: {}\n+ verify: {verify}", view.verify)),
    ];
    let asker = asked_by(by, &view.workspace);
    consent("Weaken a webhook's check?".into(), subjects, vec![effect.into(), asker], "Approve")
}

fn consent(question: String, subjects: Vec<Subject>, notes: Vec<String>, yes: &str) -> Consent {
    let (offers, refusal) = (vec![(Grant::Once, yes.to_owned())], Some("Deny".to_owned()));
    Consent { question, subjects, notes, offers, refusal, ..Consent::default() }
}

fn whole(tool: &Tool) -> Vec<Subject> {
    let edition = tool.proposed().unwrap_or(&tool.edition);
    let ToolDefinition { description, params, calls_per_minute, confirm, .. } = &edition.definition;
    let mut subjects = Vec::from_iter(changes_to(tool, edition));
    subjects.push(Subject::captioned("Goes to", destination(edition)));
    subjects.extend(request_and_secrets(edition));
    // An alert template's parameters are Herald's own.
    if !edition.definition.is_alert() {
        subjects
            .extend(section("The agent supplies", &params.iter().map(param).collect::<Vec<_>>()));
    }
    subjects.push(Subject::captioned("The agent is told", description));
    let asking = if *confirm { "asking you each time" } else { "without asking you" };
    let pace = format!("up to {calls_per_minute} calls a minute, {asking}");
    subjects.push(Subject::captioned("It may make", pace));
    subjects
}

fn changes_to(tool: &Tool, edition: &Edition) -> Option<Subject> {
    section("Changes", &changes(tool.before_edits.as_ref().unwrap_or(&tool.edition), edition))
}

/// Its text is indented, and so cannot pass for a caption.
fn in_one(tool: &Tool) -> Subject {
    let part = |Subject { caption, text }| {
        format!("{}:\n  {}", caption.unwrap_or_default(), text.replace('\n', "\n  "))
    };
    Subject::captioned(&tool.name, whole(tool).into_iter().map(part).collect::<Vec<_>>().join("\n"))
}

fn section(caption: &str, lines: &[String]) -> Option<Subject> {
    (!lines.is_empty()).then(|| Subject::captioned(caption, lines.join("\n")))
}

fn request_and_secrets(edition: &Edition) -> impl Iterator<Item = Subject> {
    let slot = |(name, sealed): (&String, &Option<Sealed>)| match sealed {
        None => format!("{name} (not set)"),
        Some(sealed) if sealed.entered.by_person => name.clone(),
        Some(_) => format!("{name} (entered with the API token)"),
    };
    let secrets: Vec<_> = edition.secrets.iter().map(slot).collect();
    let definition = &edition.definition;
    let caption = match definition.body.as_ref().map(|_| &definition.body_type) {
        None => "Request",
        Some(BodyType::Json) => "Request, with a JSON body",
        Some(BodyType::Form) => "Request, with a form",
        Some(_) => "Request, with a text body in which arguments are not escaped",
    };
    section(caption, &request(definition)).into_iter().chain(section("Secrets", &secrets))
}

fn destination(edition: &Edition) -> String {
    let ToolDefinition { method, allow_private, .. } = &edition.definition;
    let origin = edition.origin.as_deref().unwrap_or("an address that is not set yet");
    format!("{method} {origin}{}", if *allow_private { "\nprivate addresses allowed" } else { "" })
}

fn request(definition: &ToolDefinition) -> Vec<String> {
    let ToolDefinition { method, url, headers, body, .. } = definition;
    let headers = headers.iter().map(|header| format!("{}: {}", header.name, header.value));
    let body = body.iter().flat_map(|body| [""].into_iter().chain(body.lines())).map(str::to_owned);
    [format!("{method} {url}")].into_iter().chain(headers).chain(body).collect()
}

fn param(param: &ToolParam) -> String {
    let ToolParam { name, kind, description, required, choices, default, schema, .. } = param;
    let facts = [
        Some(format!("{name}{}: {kind}", if *required { "" } else { "?" })),
        choices.as_ref().map(|choices| format!("one of {}", json!(choices))),
        default.as_ref().map(|default| format!("default {default}")),
        schema.as_ref().map(|schema| json!(schema).to_string()),
        (!description.is_empty()).then(|| json!(description).to_string()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Lines that only one of the two has.
fn changes(old: &Edition, new: &Edition) -> Vec<String> {
    let lines = |edition: &Edition| {
        let it = &edition.definition;
        let settings = [
            format!("origin: {}", edition.origin.as_deref().unwrap_or("not set")),
            format!("description: {}", json!(it.description)),
            format!("kind: {}", it.kind),
            format!("bodyType: {}", it.body_type),
            format!("timeoutSeconds: {}", it.timeout_seconds),
            format!("callsPerMinute: {}", it.calls_per_minute),
            format!("ask before each call: {}", it.confirm),
            format!("private addresses allowed: {}", it.allow_private),
        ];
        settings
            .into_iter()
            .chain(request(it))
            .chain(it.params.iter().map(param))
            .collect::<Vec<_>>()
    };
    let only_in = |sign: char, these: &[String], those: &[String]| {
        let those: HashSet<_> = those.iter().collect();
        let own = these.iter().filter(|line| !those.contains(line));
        own.map(|line| format!("{sign} {line}")).collect::<Vec<_>>()
    };
    let (before, after) = (lines(old), lines(new));
    [only_in('-', &before, &after), only_in('+', &after, &before), secret_changes(old, new)]
        .concat()
}

pub(crate) fn secret_changes(old: &Edition, new: &Edition) -> Vec<String> {
    let names: BTreeSet<_> = old.secrets.keys().chain(new.secrets.keys()).collect();
    let change = |name: &String| {
        let [before, after] = [old, new].map(|it| it.secrets.get(name).and_then(Option::as_ref));
        let is_same_value = before.map(|it| it.entered) == after.map(|it| it.entered);
        let deed = match (before, after) {
            (None, None) => return None,
            (Some(before), Some(after)) if before.is_same_as(after) => return None,
            (_, None) => "erased",
            (None, _) => "set",
            _ if is_same_value && old.origin != new.origin => "moved to the new origin",
            _ => "replaced",
        };
        Some(format!("secret {name} {deed}"))
    };
    names.into_iter().filter_map(change).collect()
}
