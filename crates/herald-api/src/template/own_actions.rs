//! The actions that a template spells out itself, rather than takes from an app.

use super::{Cell, Template};
use crate::action::{Action, Origin};

pub struct OwnAction {
    /// Where it stands in the template's JSON.
    pub path: String,
    pub cell: Option<String>,
    /// With its tokens as written.
    pub action: Action,
}

impl Template {
    /// None under version 1.
    pub fn drawn_cells(&self) -> &[Cell] {
        if self.version() == 2 { &self.cells } else { &[] }
    }

    pub fn own_actions(&self) -> impl Iterator<Item = OwnAction> {
        fn own(path: String, action: Action) -> OwnAction {
            OwnAction { path, cell: None, action: Action { origin: Origin::Template, ..action } }
        }
        let buttons = self.buttons.iter().enumerate();
        let buttons =
            buttons.map(|(index, button)| own(format!("buttons[{index}]"), button.into()));
        let added = self.action_rules.iter().enumerate().filter_map(|(index, rule)| {
            Some(own(format!("actionRules[{index}].add"), rule.add.clone()?))
        });
        let inline = self.drawn_cells().iter().enumerate().filter_map(|(index, cell)| {
            let action = cell.component.trigger()?.inline()?.clone();
            let path = format!("cells[{index}].component.action");
            Some(OwnAction { cell: Some(cell.id.clone()), ..own(path, action) })
        });
        let follow_up = self.follow_up.iter().filter(|it| it.is_enabled());
        let follow_up = follow_up.filter_map(|it| it.action.as_ref()?.to_action());
        let follow_up = follow_up.map(|action| own("followUp.action".to_owned(), action));
        buttons.chain(added).chain(inline).chain(follow_up)
    }
}
