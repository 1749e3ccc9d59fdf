//! The fields of a tool that is made from an alert template.

use herald_api::{AlertSetting, AlertTemplate, CustomTool, ToolDefinition};
use maud::{Markup, html};

use super::parts::{code_input, secret_input};
use super::{Scope, builder, editor};
use crate::controls::{card, field};

pub(super) fn fields(
    template: &AlertTemplate,
    tool: Option<&CustomTool>,
    scope: &Scope<'_>,
) -> Markup {
    let mut blank = ToolDefinition::default();
    (blank.label, blank.description) = (template.label.clone(), template.description.clone());
    let definition = tool.map_or(&blank, |it| &it.definition);
    let name = tool.map_or_else(|| free_name(&template.id, scope), |it| it.name.clone());
    let service = html! {
        input type="hidden" name="template" value=(template.id);
        @for setting in &template.secrets { (secret(setting, tool)) }
        @for setting in &template.config {
            @let value = definition.config.get(&setting.name).map_or("", String::as_str);
            @let example = setting.default.as_deref().unwrap_or_default();
            (labelled(setting, code_input(&format!("config.{}", setting.name), value, example)))
        }
    };
    html! {
        (card(&template.label, "Secrets are encrypted, and never shown again.", service))
        (card("Basic info", "", editor::names(&name, tool.is_some(), definition)))
        (card("Safeguards", "", builder::safeguards(definition)))
    }
}

fn secret(setting: &AlertSetting, tool: Option<&CustomTool>) -> Markup {
    let mut slots = tool.into_iter().flat_map(|it| &it.secrets);
    let is_stored = slots.any(|it| it.set && it.name == setting.name);
    html! {
        (labelled(setting, secret_input(&format!("secrets.{}", setting.name), is_stored)))
        @if is_stored && !setting.required {
            label.tick {
                input type="checkbox" name="erased[]" value=(setting.name);
                "Erase the stored " (setting.label.to_lowercase())
            }
        }
    }
}

fn labelled(setting: &AlertSetting, control: Markup) -> Markup {
    let label = format!("{}{}", setting.label, if setting.required { "" } else { " (optional)" });
    field(&label, &setting.description, control)
}

fn free_name(template: &str, scope: &Scope<'_>) -> String {
    let first = format!("alert_{template}");
    let later = (2..=scope.tools.len() + 1).map(|number| format!("{first}_{number}"));
    let mut names = [first.clone()].into_iter().chain(later);
    names.find(|name| scope.tool(name).is_none()).unwrap_or_default()
}
