use serde_json::{Value, json};

use super::*;
use crate::agent::Agent;
use crate::template::format::{Shape, components};
use crate::template::{Layout, TrackSize, schema};

fn lines(issues: &[Issue]) -> Vec<String> {
    issues.iter().map(Issue::to_string).collect()
}

fn with(keys: Value) -> Value {
    let mut template = json!({"name": "t", "app": "acme"});
    template.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    template
}

fn holding(component: Value) -> Value {
    with(json!({"grid": {}, "cells": [{"id": "c", "row": 0, "col": 0, "component": component}]}))
}

#[track_caller]
fn assert_errors(template: Value, expected: &[&str]) {
    let review = review(&template, None);
    assert_eq!(lines(&review.errors), expected);
    assert_eq!(review.template.is_some(), expected.is_empty());
}

#[test]
fn every_error_comes_at_once_with_its_path_and_cell() {
    let text =
        json!({"type": "text", "binding": " ", "fontSize": 90, "color": "red", "maxLines": 0});
    assert_errors(
        json!({"name": "", "accentColor": "accent", "collapseEmpty": "yes",
        "grid": {"rows": 2, "colSizes": ["auto", "4001px"], "gap": 65, "width": 100},
        "cells": [
            {"id": "a", "row": 0, "col": 0, "colSpan": 2, "component": text},
            {"id": "a", "row": 0, "col": 1, "component": {"type": "chart"}},
            {"row": 1, "col": 1, "rowSpan": 2, "component": {"type": "button"}},
            {"id": " ", "col": 0.5, "component": {"type": "lottie", "height": 0}},
        ]}),
        &[
            "name: name is required",
            "app: app is required",
            "grid.colSizes[1]: a size in points must be 0 to 4000",
            "grid.gap: gap must be 0 to 64",
            "grid.width: width must be 160 to 800 points",
            "cell a: cells[0].component.maxLines: maxLines must be at least 1",
            "cell a: cells[0].component.fontSize: fontSize must be 6 to 72",
            "cell a: cells[0].component.color: 'red' is not a colour (#RGB, #RGBA, #RRGGBB or #RRGGBBAA, accent, primary or secondary)",
            "cell a: cells[0].component.binding: binding is required (or give lines)",
            "cell a: cells[1].component.type: unknown component type 'chart' (one of text, image, issuerIcon, timestamp, badge, stackBadge, progress, button, iconButton, actions, lottie, rive, spacer)",
            "cell r1c1: cells[2].component: button needs an 'action' or an 'actionRef'",
            "cells[3].row: row is required",
            "cells[3].col: col must be a whole number",
            "cells[3].component.height: height must be greater than 0",
            "cells[3].component: lottie needs an 'asset' or a 'path'",
            "cells[3].id: a cell needs an id",
            "collapseEmpty: collapseEmpty must be true or false",
            "accentColor: 'accent' is not a colour (#RGB, #RGBA, #RRGGBB or #RRGGBBAA)",
            "cell a: cells[1].id: cell id 'a' is used twice",
            "cell a: cells[1]: cell 'a' overlaps cell 'a' at row 0, col 1",
            "cell r1c1: cells[2]: cell 'r1c1' (row 1, col 1, 2 x 1) does not fit the 2 x 2 grid",
        ],
    );
}

#[test]
fn the_version_decides_whether_cells_are_checked() {
    let outside = json!([{"row": 50, "col": 0, "component": {"type": "spacer"}}]);
    let version = |version| with(json!({"layoutVersion": version, "cells": outside}));
    assert_errors(version(1), &[]);
    assert_eq!(review(&version(1), None).warnings[0].path, "layoutVersion");
    assert_errors(version(2), &["grid: layoutVersion 2 needs a grid"]);
    assert_errors(version(3), &["layoutVersion: unsupported layoutVersion 3 (1 or 2)"]);
    assert_errors(
        with(
            json!({"grid": {"rows": 2, "rowSizes": ["auto"], "cols": 4e9}, "cells": vec![0; 101]}),
        ),
        &[
            "grid.cols: cols must be 1 to 12",
            "grid.rowSizes: rowSizes has 1 entries but rows is 2",
            "cells: too many cells (at most 100)",
        ],
    );
}

#[test]
fn actions_need_what_their_kind_needs() {
    let rules = json!([
        {"add": {"label": "A"}},
        {"add": {"kind": "dismiss"}},
        {"add": {"id": "a", "url": "file:///etc/passwd"}},
        {"add": {"id": "a", "script": "../x.sh"}},
        {"add": {"id": "a", "kind": "shortcut"}},
        {"add": {"id": "a", "kind": "snooze", "snoozeMinutes": 0}},
        {"add": {"id": "a", "callback": {"url": "ftp://ci.example"}}},
        {"add": {"id": "a", "url": "{link}", "snoozeMinutes": -1, "symbol": ""}},
        {"match": "a", "style": "loud", "position": -1, "symbol": ""},
        {"hide": true},
        {"add": {"id": "later", "kind": "snooze"}},
    ]);
    assert_errors(
        with(json!({"actionRules": rules, "followUp": {"after": "1s", "actionRef": "LATER"}})),
        &[
            "actionRules[0].add.kind: an action needs a 'kind'",
            "actionRules[1].add.label: an action needs an 'id' or a 'label'",
            "actionRules[2].add.url: url must be an http, https or mailto link",
            "actionRules[3].add.script: script must be a file's name, with no folder",
            "actionRules[4].add.shortcut: a shortcut action needs 'shortcut'",
            "actionRules[5].add.snoozeMinutes: snoozeMinutes must be 1 to 10080",
            "actionRules[6].add.callback.url: url must be an http or https address",
            "actionRules[7].add.symbol.name: name is required",
            "actionRules[8].position: position must be 0 or greater",
            "actionRules[8].style: style must be one of default, normal, prominent, destructive, cancel, or empty",
            "actionRules[9]: a rule needs a 'match' or an 'add'",
            "followUp.after: after must be 5 to 604800 seconds",
            "followUp.actionRef: 'LATER' cannot follow up: name a shortcut, script, command or callback",
        ],
    );
}

#[test]
fn warnings_leave_a_template_fit_to_save() {
    let agent = Agent::named("codex").unwrap();
    let symbol = json!({"name": "{status}", "colors": ["mauve"], "effect": {"kind": "replace"}});
    let template = with(json!({"extra": {"a b": ""}, "timeout": 10,
        "followUp": {"after": 10, "action": {"command": "true"}},
        "grid": {"rows": 1, "colSizes": [10, 100], "width": 200, "padding": 10, "gap": 0},
        "cells": [
            {"row": 0, "col": 1, "rowspan": 2, "component": {"type": "actions", "include": ["open", "x", "x"]}},
            {"row": 0, "col": 0, "component": {"type": "button", "actionId": "open", "symbol": symbol}},
        ],
        "actionRules": [{"match": "open"}, {"add": {"label": "{who}", "kind": "dismiss"}}]}));
    let review = review(&template, Some(&agent.manifest("Codex")));
    assert_eq!(
        lines(&review.warnings),
        [
            "grid.colSizes: column 0 was widened from 10 to 24 points",
            "grid.colSizes: column 1 was changed from 100 to 156 points to fill the width",
            "cell r0c1: cells[0].component.include: neither the manifest nor an add rule defines action 'x'",
            "cell r0c1: cells[0].component.include: action 'x' is listed twice",
            "cell r0c0: cells[1].component.symbol.effect.trigger: replace needs the trigger onChange",
            "cell r0c0: cells[1].component.symbol.colors: 'mauve' is not a colour, and is skipped",
            "actionRules[0]: this rule's match changes nothing",
            "cell r0c1: cells: cells 'r0c0' and 'r0c1' both claim action 'open'; only 'r0c0' draws it",
            "followUp.after: the banner's timeout closes it before this follow-up",
            "extra.a b: 'a b' cannot be read as a token; use letters, digits, '_', '.' and '-'",
        ]
    );
    assert_eq!(
        lines(&review.unknown_keys),
        ["cell r0c1: cells[0].rowspan: unknown key 'rowspan' is ignored; did you mean 'rowSpan'?"]
    );
    assert_eq!(review.tokens, ["status", "who"]);
    let columns = review.template.unwrap().grid.unwrap().col_sizes;
    assert_eq!(columns, [TrackSize::Fixed(24.0), TrackSize::Fixed(156.0)]);
}

#[test]
fn undeclared_tokens_are_warned_of() {
    let manifest = Manifest::new("acme".into());
    let badge = holding(json!({"type": "badge", "binding": "{title} {who} {extra.team}"}));
    assert_eq!(
        lines(&review(&badge, Some(&manifest)).warnings),
        [
            "cell c: cells[0].component: token {extra.team} has no matching key in the template's extra",
            "cell c: cells[0].component: token {who} is not declared in the manifest (it only resolves if the issuer sends it)",
        ]
    );
}

#[test]
fn unknown_symbols_and_unpaired_markup_are_warned_of() {
    let paths = |component| {
        let warnings = review(&holding(component), None).warnings;
        warnings.into_iter().map(|issue| issue.path).collect::<Vec<_>>()
    };
    let icon = json!({"type": "issuerIcon", "symbol": "no.such.thing"});
    assert_eq!(paths(icon), ["cells[0].component.symbol.name"]);
    assert_eq!(paths(json!({"type": "text", "binding": "**{a}"})), ["cells[0].component.binding"]);
}

#[test]
fn heralds_own_templates_and_examples_are_faultless() {
    let app = "acme".into();
    let builtins = Layout::ALL.map(|it| Template::builtin_named(it.builtin_name(), &app).unwrap());
    let own = builtins.into_iter().chain([Agent::named("codex").unwrap().template()]);
    let examples = schema()["examples"].as_array().unwrap().clone();
    assert_eq!(examples.len(), 2);
    for document in own.map(|it| it.document()).chain(examples) {
        let Review { errors, warnings, unknown_keys, .. } = review(&document, None);
        assert_eq!(lines(&[errors, warnings, unknown_keys].concat()), [""; 0], "{document}");
    }
}

/// The table and the types are written apart, so a key in one must be seen to be in the other.
#[test]
fn every_key_of_every_component_is_stored() {
    fn sample(shape: Shape) -> Value {
        match shape {
            Shape::Bool => json!(true),
            Shape::Color | Shape::HexColor => json!("#123456"),
            Shape::OneOf(words) => json!(words[words.len() - 1]),
            Shape::Number(_) => json!(20.7),
            Shape::Whole(_) => json!(2),
            Shape::List(item, _) => json!([sample(*item)]),
            Shape::Map(value) => json!({"key": sample(*value)}),
            Shape::Object(record) | Shape::Shorthand(record) => {
                record.keys.iter().map(|key| (key.name, sample(key.shape))).collect()
            }
            _ => json!("https://ci.example/"),
        }
    }
    for record in &components::ALL {
        let mut component = sample(Shape::Object(record));
        component["type"] = record.name.into();
        let stored = review(&holding(component.clone()), None).into_template().unwrap().document();
        let keys = component.as_object_mut().unwrap();
        keys.remove("actionId");
        if ["issuerIcon", "spacer"].contains(&record.name) {
            keys.remove("emptyBehavior");
        }
        assert_eq!(stored["cells"][0]["component"], component);
    }
}

#[test]
fn null_is_absent_and_a_whole_fraction_is_whole() {
    let cell = json!({"row": 1.0, "col": 0, "align": null, "component": {"type": "spacer"}});
    assert_errors(with(json!({"grid": {"gap": null}, "cells": [cell], "buttons": null})), &[]);
}
