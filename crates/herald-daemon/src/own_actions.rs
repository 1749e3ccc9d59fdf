//! The actions that a template writes out itself, rather than takes from an app.

use herald_api::action::Action;
use herald_api::template::Template;

pub(crate) struct OwnAction {
    /// Where it stands in the template's JSON.
    pub(crate) path: String,
    pub(crate) cell: Option<String>,
    pub(crate) action: Action,
}

pub(crate) fn of(template: &Template) -> Vec<OwnAction> {
    let own = |path, action| OwnAction { path, cell: None, action };
    let buttons = template.buttons.iter().enumerate();
    let buttons = buttons.map(|(index, button)| own(format!("buttons[{index}]"), button.into()));
    let added = template.action_rules.iter().enumerate().filter_map(|(index, rule)| {
        Some(own(format!("actionRules[{index}].add"), rule.add.clone()?))
    });
    let inline = template.cells.iter().enumerate().filter_map(|(index, cell)| {
        let action = cell.component.trigger()?.inline()?.clone();
        let path = format!("cells[{index}].component.action");
        Some(OwnAction { cell: Some(cell.id.clone()), ..own(path, action) })
    });
    let follow_up = template.follow_up.iter().filter_map(|it| it.action.as_ref()?.to_action());
    let follow_up = follow_up.map(|action| own("followUp.action".to_owned(), action));
    buttons.chain(added).chain(inline).chain(follow_up).collect()
}
