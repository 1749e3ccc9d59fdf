//! What a template's banners can do: `add_action_rule` and `list_shortcuts`.

use herald_api::operation::{Impact, Tool};
use herald_api::template::ActionRule;
use herald_api::{
    ActionSummary, AppId, Document, ListShortcuts, TemplateIssue, TemplateValidation,
    ValidateTemplate,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::drafts::{existing, refuse_builtin, save, validate};
use super::{Composite, Outcome, items, object};
use crate::call::Call;

#[derive(Deserialize, JsonSchema)]
pub(super) struct AddRule {
    app: AppId,
    /// The name of a saved template.
    template: String,
    /// {match, hide?, relabel?, style?, symbol?, position?} changes the actions with that id or
    /// label. {add: {label, url | command | script | shortcut | …}, position?} adds one.
    rule: Document,
}

impl Composite for AddRule {
    const TOOL: Tool = Tool::design(
        "add_action_rule",
        "Add an action rule",
        Impact::Displaces,
        "Add a button to a saved template, or hide, relabel, restyle or move one that the app \
         offers, and save the template. An add replaces an earlier add of the same id. A command, \
         script or Shortcut waits for the person's approval.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let Self { app, template: name, rule } = self;
        refuse_builtin(&name)?;
        let mut template = existing(&app, &name, call).await?;
        let mut rules = items(&template["actionRules"]).to_vec();
        // A rule that cannot be read is added all the same, for validation to say what is wrong.
        let read = ActionRule::deserialize(&rule).unwrap_or_default();
        let added = read.add.as_ref().map(|action| &action.id);
        let earlier = rules.iter().position(|it| added.is_some_and(|id| it["add"]["id"] == *id));
        let index = earlier.unwrap_or(rules.len());

        let mut before = template.clone();
        before["actionRules"] = rules[..index].into();
        let offered = actions(&validate(ValidateTemplate::draft(object(before)), call).await?);
        rules.splice(index..earlier.map_or(index, |it| it + 1), [rule.into()]);
        let count = rules.len();
        template["actionRules"] = rules.into();
        let mut verdict = save(object(template), call).await?;
        let has_hit = offered.iter().any(|action| read.selects(&action.id, &action.label));
        if let Some(selector) = read.selector.filter(|it| !has_hit && it.trim() != "*") {
            let message = format!("'{selector}' matches no action of the manifest or the template");
            verdict
                .warnings
                .push(TemplateIssue::warning(format!("actionRules[{index}].match"), message));
        }
        Ok(json!({
            "saved": true,
            "app": app,
            "template": name,
            "ruleIndex": index,
            "replacedExistingRule": earlier.is_some(),
            "actionRules": count,
            "resultingActions": actions(&verdict),
            "warnings": verdict.warnings,
        }))
    }
}

fn actions(verdict: &TemplateValidation) -> Vec<ActionSummary> {
    verdict.with_sample_data.iter().flat_map(|outcome| outcome.actions.clone()).collect()
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ShowShortcuts {}

impl Composite for ShowShortcuts {
    const TOOL: Tool = Tool::design(
        "list_shortcuts",
        "List Shortcuts",
        Impact::ReadOnly,
        "List the Shortcuts that a button or follow-up can run: Apple's on macOS, and elsewhere \
         the programs in Herald's shortcuts folder. Call it to get a name exactly right.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let listing = call.send(ListShortcuts::default()).await?;
        let usage = r#"Give add_action_rule {"add": {"label": "…", "shortcut": "<name>"}}."#;
        let shortcuts = items(&listing["items"]);
        Ok(json!({"count": shortcuts.len(), "shortcuts": shortcuts, "use": usage}))
    }
}
