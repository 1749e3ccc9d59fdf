//! Settings > Forwarding.

use herald_api::person::Page;
use herald_api::template::spelled_out;
use herald_api::{
    Destination, Error, Forward, ForwardState, Forwarding, ForwardingRule, GetForwarding,
    GetPresence, ListTools, ListWorkspaces, SetForwarding, limits,
};
use maud::{Markup, html};
use serde_json::json;

use super::{entry, href, section};
use crate::button::{Button, Look};
use crate::controls::{Tone, field, status};
use crate::icon::icon;
use crate::visit::Visit;
use crate::words::in_words;

pub(super) async fn view(visit: &Visit<'_>) -> Result<Markup, Error> {
    let forwarding = visit.call(GetForwarding::default()).await?;
    let away = visit.call(GetPresence::default()).await?.reason;
    let Forwarding { rules, pending, recent, .. } = &forwarding;
    let listed = html! {
        @for index in 0..rules.len() { (rule(index, &forwarding)) }
        @if rules.is_empty() { p.entry.soft { "Nothing leaves this computer. Add a rule to hear of a blocked agent while you are away." } }
    };
    Ok(html! {
        h1 { "Forwarding" }
        p.soft {
            "Rules send notifications on to " a href=(href("cloud", None)) { "your phone" } " or to an "
            a href=(Page::Alerts.path()) { "alert" } ", once, and only while they are open. "
            @match away { Some(reason) => { "You count as away: " (reason.in_words()) "." } None => "You count as present." }
        }
        @if let Some(pending) = pending { (section("Proposed by a program", proposal(pending, rules))) }
        (section("Rules", listed))
        @if rules.len() < limits::FORWARDING_RULES { (section("New rule", new_rule(rules, &tools(visit).await?))) }
        @if !recent.is_empty() { (section("Last forwarded", html! { @for it in recent { (forward(it, visit)) } })) }
    })
}

fn rule(index: usize, Forwarding { rules, problems, .. }: &Forwarding) -> Markup {
    let rule = &rules[index];
    let others = SetForwarding::new([&rules[..index], &rules[index + 1..]].concat());
    let delete =
        Button::calling("Delete rule", &others).only_icon("trash", "Stops forwarding these");
    let problem = html! {
        @if let Some(problem) = problems.get(&rule.to) { (status(Tone::Warning, "Not working")) " " (problem) }
    };
    html! {
        div data-key=(json!(rule)) role="group" aria-label=(rule.in_words()) {
            (entry(words(rule), problem, html! { (delete) }))
        }
    }
}

fn words(rule: &ForwardingRule) -> Markup {
    html! { (spelled_out(&rule.in_words())) }
}

fn proposal(pending: &[ForwardingRule], rules: &[ForwardingRule]) -> Markup {
    let setting = |label, rules: &[_]| Button::calling(label, &SetForwarding::new(rules));
    let row = |rule, tone, change| entry(words(rule), html! {}, status(tone, change));
    html! {
        div data-key=(json!(pending)) {
            @for rule in pending.iter().filter(|it| !rules.contains(it)) { (row(rule, Tone::Accent, "New")) }
            @for rule in rules.iter().filter(|it| !pending.contains(it)) { (row(rule, Tone::Warning, "No longer")) }
            (entry(
                html! {},
                html! { "The text of these notifications will leave this computer." },
                html! { (setting("Allow", pending).look(Look::Primary).guarded()) (setting("Deny", rules)) },
            ))
        }
    }
}

/// The alert tools that a rule could name.
async fn tools(visit: &Visit<'_>) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for workspace in visit.call(ListWorkspaces::default()).await?.workspaces {
        let tools = visit.call(ListTools::new(workspace.id)).await?.tools.into_iter();
        let fit = tools.filter(|it| Destination::check_tool(&it.definition, &it.state).is_ok());
        names.extend(fit.map(|it| Destination::Tool(it.workspace, it.name).to_string()));
    }
    Ok(names)
}

fn new_rule(rules: &[ForwardingRule], tools: &[String]) -> Markup {
    let choice = |name, options: &[(&str, &str)]| {
        html! { select name=(name) { @for (value, label) in options { option value=(value) { (label) } } } }
    };
    let what = choice("what", &[("questions", "Questions"), ("all", "All notifications")]);
    let when = choice(
        "when",
        &[("away", "I am away"), ("unanswered", "It goes unanswered"), ("always", "Always")],
    );
    let tools = tools.iter().map(|name| (name.as_str(), name.as_str()));
    let to =
        choice("to", &Vec::from_iter([(Destination::PHONE, "My phone")].into_iter().chain(tools)));
    let after = html! { input name="afterSeconds" type="number" min="0" max=(limits::LONGEST_FORWARDING_SECONDS) data-optional; };
    let apps = html! { input name="apps" placeholder="Every app" autocomplete="off" spellcheck="false" data-optional; };
    html! {
        form #new-rule novalidate data-rules=(json!(rules)) {
            (field("Forward", "Questions include permission requests and blocked agents.", what))
            (field("When", "", when))
            (field("To", "", to))
            (field("After", "Seconds for you to answer here first. Empty is 60 for unanswered, else 0.", after))
            (field("Only from", "App ids, with commas between. agent.* is every local agent.", apps))
            div.entry { div.entry-words {} button.button.is-primary { (icon("plus")) span { "Add rule" } } }
        }
    }
}

fn forward(forward: &Forward, visit: &Visit<'_>) -> Markup {
    let Forward { app, to, state, at, title, error, .. } = forward;
    let tone = match state {
        ForwardState::Sent => Tone::Good,
        ForwardState::Failed => Tone::Bad,
        _ => Tone::Neutral,
    };
    entry(
        html! { @if let Some(title) = title { div.clipped { bdi { (title) } } } @else { span.soft { "Deleted" } } },
        html! {
            bdi { (app) } " · To " (to) " · " (visit.moment(*at))
            @if let Some(error) = error { " · " (error) }
        },
        status(tone, &in_words(state.as_str())),
    )
}
