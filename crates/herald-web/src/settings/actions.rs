//! Settings > Actions: the code that templates carry, and the scripts that may run.

use herald_api::consent::Subject;
use herald_api::person::{
    Approval, Approve, DescribeMachine, ListCode, Place, ScriptStanding, Standing, TemplateCode,
};
use herald_api::{
    AppId, ApprovalState, DeclaredFollowUp, Error, ListApprovals, RevokeApproval, TemplateApproval,
};
use maud::{Markup, html};
use serde_json::json;

use super::{entry, href, path_entry, section};
use crate::button::{Button, Look};
use crate::consent::subject;
use crate::controls::{Tone, status};
use crate::faces::Faces;
use crate::visit::Visit;

pub(super) async fn view(visit: &Visit<'_>) -> Result<Markup, Error> {
    let (code, approvals) =
        (visit.call(ListCode {}).await?, visit.call(ListApprovals::default()).await?);
    let (machine, faces) = (visit.call(DescribeMachine {}).await?, Faces::load(visit).await?);
    let is_removed = |it: &&TemplateApproval| {
        !code.templates.iter().any(|code| code.app == it.app && code.template == it.template)
    };
    let templates = html! {
        @for template in &code.templates { (carrying(template, &faces)) }
        @for approval in approvals.items.iter().filter(is_removed) { (removed(approval, &faces)) }
        @if code.templates.is_empty() && approvals.items.is_empty() {
            p.entry.soft { "No template carries code. Add a command or a script to one in the Designer." }
        }
    };
    let refresh = Button::commanding("Refresh", "refresh").icon("refresh-cw");
    let advice = if code.scripts.is_empty() {
        "Put a script in the folder, and actions can run it by name."
    } else {
        "Actions run these by name."
    };
    let scripts = html! {
        (path_entry("Scripts folder", &machine.scripts_folder.to_string_lossy(), Place::Scripts, &machine))
        @for standing in &code.scripts { (script(standing)) }
        (entry(html! {}, html! { (advice) }, html! { (refresh) }))
    };
    Ok(html! {
        h1 { "Actions" }
        p.soft {
            "Code runs only once you have allowed it. What an app sends for itself is allowed under "
            a href=(href("apps", None)) { "Apps" } "."
        }
        (section("Templates that carry code", templates))
        @if !approvals.follow_ups.is_empty() {
            (section("Follow-ups", html! { @for it in &approvals.follow_ups { (follow_up(it, &faces)) } }))
        }
        (section("Scripts", scripts))
        (section("Log", path_entry("Action log", &machine.action_log.to_string_lossy(), Place::ActionLog, &machine)))
    })
}

fn carrying(
    TemplateCode { app, template, code, terms, standing }: &TemplateCode,
    faces: &Faces,
) -> Markup {
    let what = Approval::Template { name: template.clone(), terms: terms.clone() };
    let controls = html! {
        @if *standing != Standing::Unapproved { (revoking(app, template)) }
        @if *standing != Standing::Approved {
            (Button::calling("Confirm", &Approve { app: app.clone(), what }).guarded())
        }
    };
    let standing = match standing {
        Standing::Approved => status(Tone::Good, "Confirmed"),
        Standing::Changed => status(Tone::Warning, "Changed since confirmed"),
        Standing::Unapproved => status(Tone::Neutral, "Not confirmed yet"),
    };
    row((app, template), standing, controls, code, faces)
}

/// An approval goes with its template, but outlasts the code in one.
fn removed(
    TemplateApproval { app, template, commands, .. }: &TemplateApproval,
    faces: &Faces,
) -> Markup {
    let code: Vec<_> = commands.iter().map(Subject::new).collect();
    let controls = html! { (revoking(app, template)) };
    row((app, template), status(Tone::Neutral, "Code removed"), controls, &code, faces)
}

fn row(
    (app, template): (&AppId, &str),
    standing: Markup,
    controls: Markup,
    code: &[Subject],
    faces: &Faces,
) -> Markup {
    html! {
        div role="group" aria-label=(template) data-key=(json!([app, template])) {
            (entry(html! { bdi { (template) } " " (standing) }, html! { (faces.name(app)) }, controls))
            div.entry-more { @for piece in code { (subject(piece)) } }
        }
    }
}

fn revoking(app: &AppId, template: &str) -> Button {
    Button::calling("Revoke", &RevokeApproval::new(app.clone(), template)).look(Look::Danger)
}

fn follow_up(declared: &DeclaredFollowUp, faces: &Faces) -> Markup {
    let DeclaredFollowUp { app, template, action, approval, .. } = declared;
    let standing = match approval {
        ApprovalState::None => status(Tone::Neutral, "Runs no code"),
        ApprovalState::Approved => status(Tone::Good, "Runs unattended"),
        ApprovalState::AppNotAllowed => status(Tone::Bad, "The app has not asked to run code"),
        _ => status(Tone::Warning, "Asks first"),
    };
    let origin = html! {
        a href=(href("apps", Some(app))) { (faces.name(app)) }
        @if let Some(name) = template { ", in the template " bdi { (name) } } @else { ", in its manifest" }
    };
    entry(html! { bdi { (action) } }, origin, standing)
}

fn script(ScriptStanding { name, interpreter, problem }: &ScriptStanding) -> Markup {
    let standing = match (problem, interpreter) {
        (Some(_), _) => status(Tone::Bad, "Not runnable"),
        (None, Some(interpreter)) => status(Tone::Good, &format!("Run by {interpreter}")),
        (None, None) => status(Tone::Good, "Executable"),
    };
    entry(
        html! { code { (name) } },
        html! { @if let Some(problem) = problem { (problem) } },
        standing,
    )
}
